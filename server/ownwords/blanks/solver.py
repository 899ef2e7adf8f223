"""Ranking the ways to fill a sentence, with one named model."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

import numpy as np

from ownwords.blanks.cloze import OPEN, Cloze, Filling, capitalised
from ownwords.blanks.evidence import Evidence, Scores
from ownwords.blanks.features import Task
from ownwords.blanks.finding import Blank
from ownwords.blanks.forms import forms_of
from ownwords.blanks.proposals import small_proposals, transformer_proposals
from ownwords.blanks.small.lsa import stem_of
from ownwords.blanks.suitability import Place
from ownwords.text.words import Language

MAX_OPTIONS = 40
_BEAM = 4
_LONGER_WORDS = {"en": 2, "ta": 4}
"""A word of several tokens costs passes of its own, so the small models must rank it this high."""


class Ranked(NamedTuple):
    filling: Filling
    probability: float


@dataclass(frozen=True)
class Solver:
    evidence: Evidence
    model: str
    """A key of `features.FEATURES`."""
    language: Language

    def rank(self, cloze: Cloze, fillings: Sequence[Filling], task: Task) -> list[Ranked]:
        """Returns the fillings best first. Ties keep their order."""
        if not fillings:
            return []
        ranked = map(Ranked, fillings, self.probabilities(cloze, fillings, task))
        return sorted(ranked, key=lambda entry: -entry.probability)

    def probabilities(self, cloze: Cloze, fillings: Sequence[Filling], task: Task) -> list[float]:
        return [exp(score) for score in self.log_probabilities(cloze, fillings, task)]

    def log_probabilities(self, cloze: Cloze, fillings: Sequence[Filling], task: Task) -> Scores:
        weights = self.evidence.small.weights[task][self.model]
        features = self.evidence.features(list(weights), task, cloze, fillings)
        scores = features @ list(weights.values())
        return np.asarray(scores - np.logaddexp.reduce(scores))

    def solve(self, cloze: Cloze, blanks: Sequence[Blank]) -> list[Ranked]:
        """Fills all the gaps together: a beam search in which each step rescores the whole."""
        if len(blanks) == 1:
            return self.solve_gap(cloze, blanks[0])
        task: Task = "options" if all(blank.options for blank in blanks) else "open"
        beam = [Ranked((), 1.0)]
        for index, blank in enumerate(blanks):
            later = [OPEN] * (len(blanks) - index - 1)
            grown = [
                chosen + ranked.filling
                for chosen, _ in beam[:_BEAM]
                # A gap that no word fits stays open, and the others are still solved.
                for ranked in self.solve_gap(
                    cloze.narrowed([*chosen, None, *later]), blank, chosen
                )[:_BEAM]
                or [Ranked((OPEN,), 1.0)]
            ]
            beam = self.rank(cloze.narrowed([None] * (index + 1) + later), grown, task)
        return beam

    def solve_gap(self, cloze: Cloze, blank: Blank, beside: Sequence[str] = ()) -> list[Ranked]:
        """Ranks the words for a cloze of one gap, given those chosen for the gaps beside it."""
        if blank.options:
            return self.rank(cloze, [(option,) for option in self._options(blank)], "options")
        cloze = cloze.agreeing_with(blank.prefix)
        shortlist = self.shortlist(Place(cloze, blank, self.language))
        # A model that has written a word expects it again: "the squirrels chased the squirrels".
        taken = {stem_of(word) for word in beside if len(word) > 2 and word.lower() != "the"}
        fresh = [word for word in shortlist if stem_of(word) not in taken] or shortlist
        return _without_repeats(self.rank(cloze, [(word,) for word in fresh], "open"))

    def shortlist(self, place: Place) -> list[str]:
        def written(words: list[str]) -> list[str]:
            left = place.cloze.pieces[0]
            return list(dict.fromkeys(capitalised(left, place.as_typed(word)) for word in words))

        transformer = self.evidence.transformer
        if transformer is None:
            return written(small_proposals(self.evidence, place))
        words = written(transformer_proposals(self.evidence, place))
        if self.model == "best":
            others = [(word,) for word in written(small_proposals(self.evidence, place))]
            ranked = Solver(self.evidence, "small", self.language).rank(place.cloze, others, "open")
            words += [
                filling[0]
                for rank, (filling, _) in enumerate(ranked)
                if rank < _LONGER_WORDS[self.language]
                or len(transformer.tokens(place.cloze, filling)[0]) == 1
            ]
        return list(dict.fromkeys(words))

    def _options(self, blank: Blank) -> list[str]:
        options = list(blank.options[:MAX_OPTIONS])
        if len(options) == 1:
            options = forms_of(options[0], self.evidence.small.vocabulary)
        prefix = blank.prefix.lower()
        return [option for option in options if option.lower().startswith(prefix)] or options


def _without_repeats(ranked: list[Ranked]) -> list[Ranked]:
    """Merges spellings that differ only in case into the best of them."""
    merged: dict[str, Ranked] = {}
    for filling, probability in ranked:
        first, total = merged.get(filling[0].lower(), (filling, 0.0))
        merged[filling[0].lower()] = Ranked(first, total + probability)
    return sorted(merged.values(), key=lambda entry: -entry.probability)
