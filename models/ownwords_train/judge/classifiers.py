"""The classifier that serves as both screen and judge, and its export to ONNX."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from skl2onnx import to_onnx
from sklearn.ensemble import HistGradientBoostingClassifier, VotingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

_AGAINST = {
    "left_unaligned_mass",
    "right_unaligned_mass",
    "position_drift",
    "better_match_nearby",
    "source_sentence_taken",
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


def fit_classifier(table: Table, names: Sequence[str]) -> Pipeline:
    """Averages boosted trees and two small networks.

    The networks are the more accurate. The trees are held to "closer is never less borrowed",
    which keeps the average sensible on writing unlike any in training.
    """
    trees = HistGradientBoostingClassifier(
        learning_rate=0.12,
        max_iter=120,
        max_leaf_nodes=10,
        min_samples_leaf=30,
        l2_regularization=5.0,
        max_features=0.2,
        max_bins=48,
        monotonic_cst=[0 if n in _EITHER_WAY else -1 if n in _AGAINST else 1 for n in names],
        early_stopping=False,
        random_state=0,
    )
    members = [("trees", trees), ("first", _network(1)), ("second", _network(2))]
    scaler = StandardScaler().fit(table.features)
    vote = VotingClassifier(
        members, voting="soft", weights=np.array([2, 1, 1]), flatten_transform=False
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        vote.fit(
            scaler.transform(table.features),
            table.borrowed.astype(np.int64),
            sample_weight=table.weights,
        )
    return make_pipeline(scaler, vote)


def exported(model: Pipeline) -> bytes:
    sample = np.zeros((1, model.n_features_in_), np.float32)
    graph: bytes = to_onnx(model, sample, options={"zipmap": False}).SerializeToString()
    return graph


def _network(seed: int) -> MLPClassifier:
    # Stopping after a few passes is part of the regularisation.
    return MLPClassifier(
        (32,), alpha=0.05, max_iter=25, batch_size=256, learning_rate_init=0.003, random_state=seed
    )
