"""A trigram model with Kneser-Ney smoothing, pruned to a fixed size."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

STEPS_PER_NAT = 12
"""A probability is stored as one byte of its negative logarithm."""


class Ngram:
    """A key holds an n-gram's numbers, 16 bits each, the last word lowest."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._unigrams = arrays["unigrams"].astype(np.float64)
        self._bigrams = _Order(arrays["bigram_steps"], arrays["bigram_costs"])
        self._trigrams = _Order(arrays["trigram_steps"], arrays["trigram_costs"])

    def log_probabilities(self, context: list[int], rows: NDArray[np.int64]) -> NDArray[np.float64]:
        """Scores each token of each row, as a continuation of the context."""
        ids = np.hstack([np.tile([context[0], *context][-2:], (len(rows), 1)), rows])
        first, second, word = ids[:, :-2], ids[:, 1:-1], ids[:, 2:]
        return np.log(self._trigrams.over(first << 16 | second, word, self._bigram(second, word)))

    def next_words(self, context: list[int]) -> NDArray[np.float64]:
        """Returns the log-probability of each word of the vocabulary after the context."""
        first, second = [context[0], *context][-2:]
        shorter = self._bigrams.after(second, self._unigrams)
        return np.log(self._trigrams.after(first << 16 | second, shorter))

    def before(self, following: int) -> NDArray[np.float64]:
        """Returns the log-probability of one token after each word of the vocabulary."""
        return np.log(self._bigram(np.arange(len(self._unigrams)), np.array([following])))

    def _bigram(self, history: NDArray[np.int64], word: NDArray[np.int64]) -> NDArray[np.float64]:
        return self._bigrams.over(history, word, self._unigrams[word])


class _Order:
    def __init__(self, steps: NDArray[np.uint8], costs: NDArray[np.uint8]) -> None:
        # The gaps between the keys are stored byte by byte, which compresses far better.
        gaps = np.ascontiguousarray(steps.T).view("<i8").ravel()
        self._keys = np.append(np.cumsum(gaps), np.iinfo(np.int64).max)
        self._sums = np.append(0, np.cumsum(np.exp(np.append(costs, np.inf) / -STEPS_PER_NAT)))

    def over(
        self, history: NDArray[np.int64], word: NDArray[np.int64], shorter: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """What a history's kept n-grams leave over is shared out by the next shorter model."""
        start, end = (np.searchsorted(self._keys, edge << 16) for edge in (history, history + 1))
        key = history << 16 | word
        place = np.searchsorted(self._keys, key)
        own = (self._sums[place + 1] - self._sums[place]) * (self._keys[place] == key)
        return np.asarray(own + self._left_over(start, end) * shorter, np.float64)

    def after(self, history: int, shorter: NDArray[np.float64]) -> NDArray[np.float64]:
        """The same, for every word at once."""
        start, end = np.searchsorted(self._keys, [history << 16, (history + 1) << 16])
        probabilities: NDArray[np.float64] = self._left_over(start, end) * shorter
        probabilities[self._keys[start:end] & 0xFFFF] += np.diff(self._sums[start : end + 1])
        return probabilities

    def _left_over(self, start: NDArray[np.intp], end: NDArray[np.intp]) -> NDArray[np.float64]:
        return np.asarray(np.maximum(1 - (self._sums[end] - self._sums[start]), 1e-4), np.float64)
