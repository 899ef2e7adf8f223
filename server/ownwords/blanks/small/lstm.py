"""The word-level LSTM language model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ownwords.runtime.sessions import open_session


class Lstm:
    """The graph turns word vectors into a prediction of the next word's vector.

    It was trained to make its outputs sum to one unaided, so a word's log-probability is one dot
    product rather than a softmax over the vocabulary.
    """

    def __init__(self, graph: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._session = open_session(graph)
        self._hidden = self._session.get_inputs()[1].shape[-1]
        self._table = arrays["table"] * arrays["scales"].astype(np.float32)[:, None]
        self._bias = arrays["bias"].astype(np.float32)

    def log_probabilities(self, context: list[int], rows: NDArray[np.int64]) -> NDArray[np.float64]:
        """Scores each token of each row, as a continuation of the context."""
        first, *state = (np.repeat(part[-1:], len(rows), axis=1) for part in self._read(context))
        vectors = self._table[rows.T]
        predicted = np.concatenate([first, self._run(vectors, *state)[0][:-1]])
        scores = np.einsum("tnd,tnd->nt", predicted, vectors) + self._bias[rows]
        return np.asarray(scores, np.float64)

    def next_words(self, context: list[int]) -> NDArray[np.float64]:
        """Returns the log-probability of each word of the vocabulary after the context."""
        return np.asarray(self._table @ self._read(context)[0][-1, 0] + self._bias, np.float64)

    def _read(self, context: list[int]) -> list[NDArray[np.float32]]:
        empty = np.zeros((1, 1, self._hidden), np.float32)
        return self._run(self._table[context][:, None], empty, empty)

    def _run(self, *inputs: NDArray[np.float32]) -> list[NDArray[np.float32]]:
        names = ("vectors", "hidden", "cell")
        return list(self._session.run(None, dict(zip(names, inputs, strict=True))))
