"""Everything about one sentence that comparing it needs, worked out once and remembered."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.grammar.parsing import grammar_of, parse
from ownwords.detect.grammar.structure import CONTENT_TAGS, Parse, Word
from ownwords.detect.grammar.thesaurus import senses_of, valence_of
from ownwords.runtime.word_table import DIMENSIONS, look_up, term_of

LONGEST_SENTENCE = 5000
"""In characters. Aligning words takes time by the square of the length, so the rest is not read."""

_NEGATION_REACH = 3
_FELT = 1.0
"""The least valence that counts as a feeling."""


class Term(NamedTuple):
    """A word, and what is known of it whatever its sentence."""

    word: Word
    weight: float
    """Its rarity if it is a content word, and otherwise nothing."""
    rarity: float
    vector: bytes
    trigrams: tuple[str, ...]
    reach: frozenset[int]
    """Its senses and their neighbours. Two words whose reaches do not meet are unrelated."""
    valence: float


class Sentence:
    def __init__(self, text: str, parsed: Parse, terms: list[Term]) -> None:
        self.text = text
        self.language = grammar_of(text)
        self.terms = terms
        self.words, self.roles, self.is_question = parsed
        self.keys = [word.key for word in self.words]
        self.places = dict(zip(self.keys, range(len(terms)), strict=True))
        """The last position of each key."""
        self.plain = " ".join([word.form for word in self.words])
        self.weights = [term.weight for term in terms]
        self.mass = sum(self.weights)
        self.trigrams = frozenset(chain.from_iterable([term.trigrams for term in terms]))
        self.negations = [place for place, word in enumerate(self.words) if word.negates]
        self.tenses = {word.tense for word in self.words} - {""}
        self.sentiment = self._sentiment()
        packed = b"".join([term.vector for term in terms])
        self.vectors = np.frombuffer(packed, np.int8).reshape(-1, DIMENSIONS)
        self.directions = self._directions()

    @property
    def feeling(self) -> int:
        """Gives -1, 0 or 1 for an unpleasant, neutral or pleasant sentence."""
        return (self.sentiment >= _FELT) - (self.sentiment <= -_FELT)

    def _sentiment(self) -> float:
        total = 0.0
        for place, term in enumerate(self.terms):
            if term.valence:
                is_negated = any(abs(place - other) <= _NEGATION_REACH for other in self.negations)
                total += -term.valence if is_negated else term.valence
        return total

    def _directions(self) -> NDArray[np.float32]:
        """Unit sums of word vectors: plain, by rarity, and of the words that give the topic."""
        rarities = [term.rarity for term in self.terms]
        topic = [0.0 if abs(term.valence) >= _FELT else term.weight for term in self.terms]
        weights = np.array(
            [[1.0] * len(topic), rarities, topic if any(topic) else rarities], np.float32
        )
        sums = weights @ self.vectors.astype(np.float32)
        unit: NDArray[np.float32] = sums / np.sqrt(np.vecdot(sums, sums) + 1e-9)[:, None]
        return unit


Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class _Remembered(Generic[Key, Value]):
    """A function of many keys at once, which is given only those that it has not seen lately."""

    def __init__(self, compute: Callable[[list[Key]], Iterable[Value]], size: int) -> None:
        self._compute, self._size = compute, size
        self._known: dict[Key, Value] = {}

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        known = self._known
        if len(known) > self._size:
            # Another thread may still be reading the old table, so it is replaced, not cleared.
            known = self._known = {}
        if new := list(set(keys).difference(known)):
            known.update(zip(new, self._compute(new), strict=True))
        return list(map(known.__getitem__, keys))


def _new_terms(words: list[Word]) -> Iterator[Term]:
    forms = [word.form for word in words]
    vectors, rarities = look_up(forms, [term_of(form) for form in forms])
    for word, vector, rarity in zip(words, vectors, rarities.tolist(), strict=True):
        padded = f" {word.form} "
        yield Term(
            word,
            rarity if word.tag in CONTENT_TAGS else 0.0,
            rarity,
            vector.tobytes(),
            tuple({padded[start : start + 3] for start in range(len(word.form))}),
            frozenset().union(*senses_of(word)),
            valence_of(word),
        )


def _new_sentences(texts: list[str]) -> Iterator[Sentence]:
    parses = [parse(text[:LONGEST_SENTENCE]) for text in texts]
    terms = iter(_terms([word for parsed in parses for word in parsed.words]))
    for text, parsed in zip(texts, parses, strict=True):
        yield Sentence(text, parsed, list(islice(terms, len(parsed.words))))


_terms = _Remembered(_new_terms, 20_000)
analyse = _Remembered(_new_sentences, 1_000)
"""Takes texts, and returns a `Sentence` for each."""
