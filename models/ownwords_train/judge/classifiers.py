"""Gradient-boosted trees, told which way each feature points, and their export to ONNX."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from skl2onnx import to_onnx
from sklearn.ensemble import HistGradientBoostingClassifier

_AGAINST = {
    "left_unaligned_mass",
    "right_unaligned_mass",
    "position_drift",
    "better_match_nearby",
}
_EITHER_WAY = {"left_length", "right_length", "length_ratio", "left_mass", "right_mass", "tamil"}


class Table(NamedTuple):
    features: NDArray[np.float32]
    borrowed: NDArray[np.bool_]
    weights: NDArray[np.float64]
    folds: NDArray[np.intp]

    @classmethod
    def joined(cls, tables: Sequence["Table"]) -> "Table":
        return cls(*(np.concatenate(column) for column in zip(*tables, strict=True)))

    def without_fold(self, fold: int | None) -> "Table":
        return Table(*(column[self.folds != fold] for column in self))


def fit_trees(table: Table, names: Sequence[str]) -> HistGradientBoostingClassifier:
    """With so few real examples, "closer is never less borrowed" is what carries to new writers."""
    model = HistGradientBoostingClassifier(
        learning_rate=0.08,
        max_iter=200,
        max_leaf_nodes=10,
        min_samples_leaf=30,
        l2_regularization=5.0,
        max_features=0.2,
        max_bins=63,
        monotonic_cst=[0 if n in _EITHER_WAY else -1 if n in _AGAINST else 1 for n in names],
        early_stopping=False,
        random_state=0,
    )
    return model.fit(table.features, table.borrowed, sample_weight=table.weights)


def exported(model: HistGradientBoostingClassifier) -> bytes:
    sample = np.zeros((1, model.n_features_in_), np.float32)
    graph: bytes = to_onnx(model, sample, options={"zipmap": False}).SerializeToString()
    return graph
