"""What every classifier offers the vote, and the data that it is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from onnx import GraphProto

from ownwords.detect.features.comparison import compare_in_batches
from ownwords.detect.features.table import FeatureTable
from ownwords.detect.features.word_rows import word_rows
from ownwords.detect.meaning.pair_files import Pair

Scores = NDArray[np.float64]
Labels = NDArray[np.bool_]


@dataclass(frozen=True)
class Examples:
    features: NDArray[np.float32]
    words: list[NDArray[np.float32]]
    """For each pair, a row for each word. Empty if no classifier reads them."""
    labels: Labels
    languages: list[str]

    @classmethod
    def of(cls, pairs: Sequence[Pair], table: FeatureTable, *, with_words: bool) -> "Examples":
        features, words, languages = [], list[NDArray[np.float32]](), list[str]()
        for batch in compare_in_batches([(pair.first, pair.second) for pair in pairs]):
            features.append(table.rows(batch))
            words += map(word_rows, batch if with_words else ())
            languages += [pair.language for pair in batch]
        labels = np.array([pair.label for pair in pairs], np.bool_)
        return cls(np.concatenate(features), words, labels, languages)

    def take(self, chosen: Labels) -> "Examples":
        rows = np.flatnonzero(chosen).tolist()
        words = [self.words[row] for row in rows] if self.words else []
        languages = [self.languages[row] for row in rows]
        return Examples(self.features[chosen], words, self.labels[chosen], languages)


class Member(Protocol):
    def fit(self, examples: Examples) -> None: ...

    def scores(self, examples: Examples) -> Scores:
        """Returns a number for each pair that rises in line with the log odds of a paraphrase."""

    def graph(self) -> GraphProto:
        """Computes the same from `features` or `words`, as a column named `score`."""
