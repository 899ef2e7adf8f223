"""Questions made from held-out text, to fit weights on and to measure with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

import numpy as np
import regex

from ownwords.blanks.cloze import Cloze, tidy
from ownwords.blanks.forms import forms_of
from ownwords.blanks.small.folder import SmallModels
from ownwords.blanks.small.vocabulary import STOP
from ownwords.text.document import BREAK
from ownwords.text.sentences import sentence_spans
from ownwords_train.blanks.reading import Work

Kind = Literal[
    "lures", "like frequency", "grammar", "in a draft", "any word", "content word", "term"
]
"""The last three are open questions. A term is a rare word that the draft or a source has too."""

OPTIONS = 5
_SENTENCE_WORDS = range(6, 36)
_COMMON_WORDS = 100
_RARE_BELOW = np.log(1e-4)
_COMMONEST = {"lures": _RARE_BELOW, "content word": np.log(5e-4), "term": np.log(5e-6)}
"""The log-frequency that the answer must be below."""
_DRAFT_REACH = 4_000
_SOURCE_LENGTH = 15_000
_ATTEMPTS_EACH = 60
_WORD = regex.compile(r"(?<![^\s\"“])[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}]+(?=[\s,.;:!?])")


@dataclass(frozen=True)
class Question:
    kind: Kind
    cloze: Cloze
    answer: str
    options: tuple[str, ...]
    """Shuffled, with the answer among them. An open question has none."""
    draft: str = ""
    """The text around the sentence, without it."""
    sources: str = ""
    """A distant part of the same work, and parts of two others."""


def make_questions(
    works: Sequence[Work], models: SmallModels, kinds: Sequence[Kind], count: int, seed: int = 0
) -> list[Question]:
    """Takes the kinds in turn. Too little text gives fewer questions than were asked for."""
    maker = _Maker(works, models, np.random.default_rng(seed))
    made = map(maker.question, islice(cycle(kinds), count if works else 0))
    return list({question.cloze: question for question in made if question}.values())


class _Maker:
    def __init__(self, works: Sequence[Work], models: SmallModels, random: np.random.Generator):
        self._texts = [work.text for work in works]
        # Long works are drawn from more often, but do not crowd the short ones out.
        shares = np.array([len(text) for text in self._texts]) ** 0.75
        self._shares = shares / max(shares.sum(), 1)
        self._models, self._vocabulary, self._random = models, models.vocabulary, random
        entries = self._vocabulary.entries
        usable = np.array([_WORD.match(f"{entry} ") is not None for entry in entries])
        order = np.argsort(-self._vocabulary.counts, kind="stable")
        self._by_frequency = [entries[place] for place in order if usable[place]]
        self._ranks = {word: rank for rank, word in enumerate(self._by_frequency)}
        self._rare = usable[: self._vocabulary.size] & (
            self._vocabulary.log_frequencies < _RARE_BELOW
        )

    def question(self, kind: Kind) -> Question | None:
        impostors: dict[Kind, Callable[[Cloze, str], list[str]]] = {
            "lures": self._lures,
            "like frequency": self._like_frequency,
            "grammar": self._grammar,
            "in a draft": lambda *gap: self._like_frequency(*gap)[:2] + self._grammar(*gap)[:2],
        }
        for _ in range(_ATTEMPTS_EACH):
            text = self._any_text()
            centre = int(self._random.integers(len(text)))
            if (found := self._gap(text, centre, _COMMONEST.get(kind, 0))) is None:
                continue
            cloze, answer, draft = found
            options: tuple[str, ...] = ()
            if kind in impostors:
                if answer not in self._ranks or not (wrong := impostors[kind](cloze, answer)):
                    continue
                options = tuple(self._sample(list(dict.fromkeys([answer, *wrong])), OPTIONS))
                if kind != "in a draft":
                    return Question(kind, Cloze(cloze.pieces), answer, options)
            sources = self._sources(text, centre)
            if kind != "term" or regex.search(rf"\b{answer}\b", f"{draft} {sources}"):
                return Question(kind, cloze, answer, options, draft, sources)
        return None

    def _any_text(self) -> str:
        return self._texts[self._random.choice(len(self._texts), p=self._shares)]

    def _gap(self, text: str, centre: int, commonest: float) -> tuple[Cloze, str, str] | None:
        prose = text[max(centre - _DRAFT_REACH, 0) : centre + _DRAFT_REACH].replace("\n\n", BREAK)
        sentences = [tidy(prose[start:end]) for start, end in sentence_spans(prose)]
        if len(sentences) < 3:
            return None
        index = int(self._random.integers(1, len(sentences) - 1))
        sentence = sentences[index]
        frequency = self._vocabulary.log_frequency
        words = [word for word in _WORD.finditer(sentence) if frequency(word[0]) < commonest]
        if not words or len(sentence.split()) not in _SENTENCE_WORDS or "_" in sentence:
            return None
        word = words[self._random.integers(len(words))]
        pieces = (sentence[: word.start()], sentence[word.end() :])
        draft = " ".join([*sentences[:index], *sentences[index + 1 :]])
        return Cloze(pieces, sentences[index - 1], sentences[index + 1]), word[0], draft

    def _sources(self, text: str, centre: int) -> str:
        far = text[centre + 2 * _DRAFT_REACH :] or text[: max(centre - 2 * _DRAFT_REACH, 0)]
        others = [other for other in (self._any_text(), self._any_text()) if other is not text]
        return "\n\n".join(part[:_SOURCE_LENGTH] for part in (far, *others))

    def _like_frequency(self, cloze: Cloze, answer: str) -> list[str]:
        rank = self._ranks[answer]
        near = [word for word in self._by_frequency[rank - 50 : rank + 50] if word != answer]
        return self._sample(near, OPTIONS - 1) if rank >= _COMMON_WORDS else []

    def _grammar(self, cloze: Cloze, answer: str) -> list[str]:
        """Other forms of the word, or for a very common word, others as common."""
        is_common = self._ranks[answer] < _COMMON_WORDS
        pool = (
            self._by_frequency[:_COMMON_WORDS] if is_common else forms_of(answer, self._vocabulary)
        )
        return self._sample([word for word in pool if word != answer], OPTIONS - 1)

    def _lures(self, cloze: Cloze, answer: str) -> list[str]:
        """Rare words that suit their nearest neighbours, so that only the whole sentence tells."""
        if self._rare.sum() < 150:
            return []
        left = self._vocabulary.encode(f"{STOP} {cloze.pieces[0]}")
        chances = np.exp(self._models.ngram.next_words(left)) * self._rare
        drawn = self._random.choice(len(chances), 150, replace=False, p=chances / chances.sum())
        following = np.array([*self._vocabulary.encode(cloze.pieces[1]), left[0]][:1] * len(drawn))
        fit = self._models.ngram.log_probabilities(left, np.stack([drawn, following], axis=1))[:, 1]
        best = [self._vocabulary.entries[place] for place in drawn[np.argsort(-fit)[:30]]]
        return self._sample([word for word in best if word[:4] != answer[:4]], OPTIONS - 1)

    def _sample(self, words: Sequence[str], count: int) -> list[str]:
        return [words[place] for place in self._random.permutation(len(words))[:count]]
