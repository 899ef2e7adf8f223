"""Training text as numbers, and the vocabulary chosen for it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ownwords.blanks.cloze import OPEN
from ownwords.blanks.small.vocabulary import (
    ENDING_LENGTHS,
    NAME,
    NUMBER,
    RARE,
    STOP,
    Vocabulary,
    ending_class,
    tokens,
)


@dataclass(frozen=True)
class Corpus:
    spellings: list[str]
    """Each distinct token, as it is written."""
    stream: NDArray[np.int32]
    """The whole text, as positions in `spellings`."""
    spread: NDArray[np.float64]
    """For each spelling, the sum over works of the root of its count.

    It ranks a word of many books above the hero of one.
    """

    def sentence_starts(self) -> NDArray[np.intp]:
        stops = np.array([spelling in (STOP, "!", "?") for spelling in self.spellings])
        return np.flatnonzero(stops[self.stream[:-1]]) + 1

    def encoded(self, vocabulary: Vocabulary) -> NDArray[np.uint16]:
        ids = np.array([vocabulary.id_of(spelling) for spelling in self.spellings], np.uint16)
        return ids[self.stream]


def build_corpus(texts: Iterable[str]) -> Corpus:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    parts = [
        np.fromiter(map(numbers.__getitem__, [STOP, *tokens(text)]), np.int32) for text in texts
    ]
    spread = np.zeros(len(numbers))
    for part in parts:
        present, counts = np.unique(part, return_counts=True)
        spread[present] += np.sqrt(counts)
    return Corpus(list(numbers), np.concatenate(parts), spread)


def choose_vocabulary(corpus: Corpus, words: int, endings: int, rarer: int) -> Vocabulary:
    """Numbers the most widespread words and the commonest endings of the rest, and lists more."""
    counts = np.bincount(corpus.stream)
    opening = np.bincount(corpus.stream[corpus.sentence_starts()], minlength=len(counts))
    forms: defaultdict[str, list[int]] = defaultdict(list)
    for index, spelling in enumerate(corpus.spellings):
        if not spelling[0].isdigit() and spelling != OPEN:
            forms[spelling.lower()].append(index)
    spread = corpus.spread.tolist()
    ranked = sorted(forms, key=lambda word: -sum(spread[index] for index in forms[word]))
    # A capital at the start of a sentence says nothing about the word.
    inside = (counts - opening).tolist()
    usual = [_usual_form(word, forms[word], corpus, inside) for word in ranked[: words + rarer]]
    rest: Counter[str] = Counter()
    for word in ranked[words:]:
        for length in ENDING_LENGTHS:
            rest[ending_class(word, length)] += inside[forms[word][-1]]
    classes = [name for name, _ in rest.most_common(endings)]
    numbered = [*dict.fromkeys([*usual[:words], STOP]), NUMBER, NAME, RARE, *classes]
    listed = [word for word in usual[words:] if word[0].isalpha()]
    entries = numbered + listed
    uncounted = Vocabulary(entries, np.ones(len(entries), np.int64), len(numbered))
    totals = np.bincount(corpus.encoded(uncounted), minlength=len(numbered)).tolist()
    totals += [counts[forms[word.lower()]].sum() for word in listed]
    return Vocabulary(entries, np.maximum(totals, 1), len(numbered))


def _usual_form(word: str, forms: list[int], corpus: Corpus, counts: list[int]) -> str:
    commonest = max(forms, key=counts.__getitem__)
    is_usual = counts[commonest] > 0.75 * sum(counts[form] for form in forms)
    return corpus.spellings[commonest] if is_usual else word
