"""A pair as a sequence, for the LSTM: one row for each word of both sentences."""

from typing import get_args

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.features.comparison import NO_PARTNER, Comparison, Side
from ownwords.detect.grammar.structure import Tag
from ownwords.runtime.word_table import RARE_WEIGHT, VECTOR_LENGTH

VECTOR_COLUMNS = 48
"""A row ends with this many of its word's strongest dimensions."""

_TAG_NUMBERS = {tag: number for number, tag in enumerate(get_args(Tag))}
_FACTS = 9
ROW_WIDTH = _FACTS + len(_TAG_NUMBERS) + VECTOR_COLUMNS


def word_rows(pair: Comparison) -> NDArray[np.float32]:
    """Each sentence is followed by a row of zeros, so even an empty pair has rows."""
    short, long = pair.sides
    end = len(short.partners) + 1
    rows = np.zeros((end + len(long.partners) + 1, ROW_WIDTH), np.float32)
    _describe(short, rows[: end - 1])
    _describe(long, rows[end:-1])
    rows[end:-1, 6] = 1
    for link in pair.opposites:
        rows[link.short, 7] = rows[end + link.long, 7] = 1
    for phrase in pair.swap or ():
        rows[phrase[-1], 8] = 1
    return rows


def _describe(side: Side, rows: NDArray[np.float32]) -> None:
    sentence, partners = side.sentence, np.array(side.partners)
    rows[:, 0] = side.closeness
    rows[:, 1] = partners != NO_PARTNER
    rows[1:, 2] = partners[1:] == partners[:-1] + 1
    rows[:, 3] = sentence.weights
    rows[:, 3] /= RARE_WEIGHT
    rows[:, 4] = rows[:, 3] * (1 - rows[:, 0])
    rows[sentence.negations, 5] = 1
    rows[range(len(rows)), [_FACTS + _TAG_NUMBERS[word.tag] for word in sentence.words]] = 1
    rows[:, -VECTOR_COLUMNS:] = sentence.vectors[:, :VECTOR_COLUMNS] / VECTOR_LENGTH
