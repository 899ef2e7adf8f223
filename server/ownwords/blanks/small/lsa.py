"""Latent semantic analysis: how well a word belongs with the words around it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ownwords.text.words import normalise, stem

_DISTANCE_POWER = -0.3


def stem_of(token: str) -> str:
    return stem(normalise(token))


class Lsa:
    def __init__(self, stems: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> None:
        self._rows = dict(zip(stems, range(len(stems)), strict=True))
        self._table, self._weights = arrays["table"], arrays["weights"].astype(np.float32)
        # An unknown word is as similar to any other as the average word is.
        self._average = arrays["average"].astype(np.float32)

    def topic(self, left: Sequence[str], right: Sequence[str]) -> NDArray[np.float32]:
        """Sums the tokens on each side of a gap, giving rare and near ones more weight."""
        near = [
            (row, distance)
            for side in (reversed(left), right)
            for distance, token in enumerate(filter(lambda token: token[0].isalpha(), side), 1)
            if (row := self._rows.get(stem_of(token))) is not None
        ]
        rows, distances = np.array(near, np.intp).reshape(-1, 2).T
        weights = self._weights[rows] * distances**_DISTANCE_POWER
        return np.asarray(weights @ self._unit(rows) / np.sqrt(weights.sum() + 1), np.float32)

    def vector(self, words: Sequence[str]) -> NDArray[np.float32]:
        rows = [row for word in words if (row := self._rows.get(stem_of(word))) is not None]
        if not rows:
            return self._average
        weights = self._weights[rows]
        return np.asarray(weights @ self._unit(np.array(rows)) / weights.sum(), np.float32)

    def _unit(self, rows: NDArray[np.intp]) -> NDArray[np.float32]:
        vectors = self._table[rows].astype(np.float32)
        return np.asarray(vectors / np.sqrt((vectors * vectors).sum(axis=1, keepdims=True) + 1e-6))
