"""What each model says about each way of filling a sentence, as named features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ownwords.blanks import features
from ownwords.blanks.cloze import OPEN, Cloze, Filling
from ownwords.blanks.features import Task
from ownwords.blanks.small.folder import SmallModels
from ownwords.blanks.small.lstm import Lstm
from ownwords.blanks.small.ngram import Ngram
from ownwords.blanks.small.vocabulary import STOP, tokens
from ownwords.blanks.terms import Terms, favour
from ownwords.blanks.transformer.model import Transformer

Scores = NDArray[np.float64]

_TOKENS_BEFORE = 40
_TOKENS_AFTER = {"options": 30, "open": 5}
_RARITY_RANGE = (np.log(1e4), np.log(1e7))
_OPEN_FLOOR = {"en": -10.0, "ta": -16.0}
"""A transformer gives next to nothing to a term it has never met; that alone must not sink it."""


@dataclass(frozen=True)
class Evidence:
    small: SmallModels
    transformer: Transformer | None = None
    terms: tuple[Terms, ...] = ()

    def features(
        self, names: Sequence[str], task: Task, cloze: Cloze, fillings: Sequence[Filling]
    ) -> Scores:
        """Returns a row for each filling and a column for each name."""
        cloze, fillings = cloze.as_written(fillings)
        words = [[tokens(word) for word in filling] for filling in fillings]
        groups: dict[tuple[str, ...], Callable[[], Scores]] = {
            features.LSTM: lambda: self._sequence(self.small.lstm, task, cloze, words),
            features.NGRAM: lambda: self._sequence(self.small.ngram, task, cloze, words),
            features.LSA: lambda: self._lsa(cloze, words),
            features.TERMS: lambda: self._terms(cloze, words),
            features.TRANSFORMER: lambda: self._transformer(task, cloze, fillings),
            features.RARITY: lambda: self._rarity(words),
        }
        columns: dict[str, Scores] = {}
        for group, measure in groups.items():
            if not set(group).isdisjoint(names):
                columns.update(zip(group, measure().T, strict=True))
        return np.stack([columns[name] for name in names], axis=1)

    def context(self, cloze: Cloze) -> list[int]:
        """Returns the tokens before the first gap, as the small models number them."""
        text = f"{STOP} {cloze.before.rstrip(STOP)} {STOP}" if cloze.before else STOP
        return self.small.vocabulary.encode(f"{text} {cloze.pieces[0]}")[-_TOKENS_BEFORE:]

    def _sequence(
        self, model: Lstm | Ngram, task: Task, cloze: Cloze, words: list[list[list[str]]]
    ) -> Scores:
        """The log-probability of the words given what precedes, and of the rest given them."""
        vocabulary = self.small.vocabulary
        pieces = [vocabulary.encode(piece) for piece in cloze.pieces[1:]]
        pieces[-1] = pieces[-1][: _TOKENS_AFTER[task]]
        length = sum(map(len, pieces)) + max(sum(map(len, filling)) for filling in words)
        rows = np.zeros((len(words), max(length, 1)), np.int64)
        parts = np.zeros((*rows.shape, 2))
        shares = np.zeros((len(words), 2))
        for row, filling in enumerate(words):
            end = 0
            for gap, piece in zip(filling, pieces, strict=True):
                start, middle, end = end, end + len(gap), end + len(gap) + len(piece)
                rows[row, start:end] = [*map(vocabulary.id_of, gap), *piece]
                parts[row, start:middle, 0] = parts[row, middle:end, 1] = 1
                shares[row, 0] += sum(map(vocabulary.log_share, gap))
        scores = model.log_probabilities(self.context(cloze), rows)
        return np.asarray(np.einsum("nt,ntp->np", scores, parts) + shares)

    def _lsa(self, cloze: Cloze, words: list[list[list[str]]]) -> Scores:
        lsa = self.small.lsa
        neighbours = lsa.topic(tokens(cloze.before), tokens(cloze.after))
        scores = np.zeros((len(words), 2))
        for gap, (left, right) in enumerate(sides(cloze)):
            vectors = np.stack([lsa.vector(filling[gap]) for filling in words])
            scores += vectors @ np.stack([lsa.topic(left, right), neighbours], axis=1)
        return scores

    def _terms(self, cloze: Cloze, words: list[list[list[str]]]) -> Scores:
        scores = np.zeros((len(words), 2))
        for gap, (left, right) in enumerate(sides(cloze) if self.terms else ()):
            heads = [(filling[gap] or [STOP])[-1].lower() for filling in words]
            shares = np.zeros_like(scores)
            for terms in self.terms:
                numbers = [terms.numbers.get(head, -1) for head in heads]
                shares[:, 0] += terms.shares[numbers]
                shares[:, 1] += terms.phrase_shares(left, right)[numbers]
            general = np.exp([self.small.vocabulary.log_frequency(head) for head in heads])
            scores += favour(shares, general[:, None])
        return scores

    def _transformer(self, task: Task, cloze: Cloze, fillings: Sequence[Filling]) -> Scores:
        assert self.transformer is not None
        scores = np.array([self.transformer.score(cloze, filling) for filling in fillings])
        lengths = [sum(map(len, self.transformer.tokens(cloze, filling))) for filling in fillings]
        gaps = len(cloze.pieces) - 1
        floor = _OPEN_FLOOR[cloze.language()] * gaps
        floored = np.logaddexp(scores, floor) if task == "open" else scores
        return np.stack([floored, np.array(lengths) - gaps], axis=1)

    def _rarity(self, words: list[list[list[str]]]) -> Scores:
        """Lets a rare word compete with a less rare one. Common words all count alike."""
        frequency, (low, high) = self.small.vocabulary.log_frequency, _RARITY_RANGE
        return np.array(
            [
                [
                    sum(
                        min(max(-frequency(word), low), high) - low
                        for gap in filling
                        for word in gap
                    )
                ]
                for filling in words
            ],
            np.float64,
        )


def sides(cloze: Cloze) -> list[tuple[list[str], list[str]]]:
    """Returns the sentence's tokens to the left and to the right of each gap."""
    pieces, gap = [f"{STOP} {cloze.pieces[0]}", *cloze.pieces[1:]], f" {OPEN} "
    return [
        (tokens(gap.join(pieces[:index])), tokens(gap.join(pieces[index:])))
        for index in range(1, len(pieces))
    ]
