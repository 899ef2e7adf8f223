"""The two trained classifiers: a screen that sees one pair, and a judge that also sees context."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ownwords.runtime.folders import SHIPPED_MODELS
from ownwords.runtime.sessions import open_session
from ownwords.settings import Sensitivity

# A matrix product takes another route for a stray row, which would change a score's last bits.
_ROWS_PER_BLOCK = 8

Classifier = Callable[[NDArray[np.float32]], NDArray[np.float32]]
"""Takes a row of features for each pair, and gives each the probability that it is a borrowing."""


@dataclass(frozen=True)
class Judges:
    screen: Classifier
    judge: Classifier
    thresholds: dict[str, dict[Sensitivity, float]]
    """The least probability that is marked, for "en" and "ta"."""


@cache
def shipped_judges() -> Judges:
    return load_judges(SHIPPED_MODELS / "judge")


def load_judges(folder: Path) -> Judges:
    return Judges(
        onnx_classifier(folder / "screen.onnx"),
        onnx_classifier(folder / "judge.onnx"),
        json.loads((folder / "thresholds.json").read_bytes()),
    )


def onnx_classifier(model: Path | bytes) -> Classifier:
    session = open_session(model)

    def classify(features: NDArray[np.float32]) -> NDArray[np.float32]:
        if not len(features):
            return np.zeros(0, np.float32)
        padded = np.pad(features, ((0, -len(features) % _ROWS_PER_BLOCK), (0, 0)))
        probabilities: NDArray[np.float32] = session.run(["probabilities"], {"X": padded})[0]
        return probabilities[: len(features), 1]

    return classify
