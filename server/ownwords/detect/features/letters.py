"""Shared runs of letters. Tamil joins and splits words freely, so whole words miss much."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ownwords.text.words import normal_words

LETTER_FEATURES = ("left_letters_shared", "right_letters_shared", "letter_runs_shared")

_RUN = 4


def letter_features(pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
    runs = {text: _runs(text) for text in {text for pair in pairs for text in pair}}
    rows = []
    for left, right in pairs:
        shared = len(runs[left] & runs[right])
        rows.append((shared / len(runs[left]), shared / len(runs[right]), shared))
    return np.array(rows, np.float32).reshape(-1, len(LETTER_FEATURES))


def _runs(text: str) -> set[str]:
    letters = "".join(normal_words(text))
    return {letters[at : at + _RUN] for at in range(max(len(letters) - _RUN, 0) + 1)}
