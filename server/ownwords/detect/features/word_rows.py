"""A pair as a sequence, for the LSTM: one row for each word of both sentences."""

from typing import get_args

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.features.comparison import NO_PARTNER, Comparison, Side
from ownwords.detect.grammar.structure import Tag
from ownwords.runtime.word_table import RARE_WEIGHT, VECTOR_LENGTH

VECTOR_COLUMNS = 48
"""A row ends with this many of its word's strongest dimensions."""

_CLOSENESS, _LINKED, _IN_ORDER, _WEIGHT, _LOST, _NEGATES, _IN_LONG, _OPPOSED, _SWAPPED = range(9)
_TAG_COLUMNS = {tag: column for column, tag in enumerate(get_args(Tag), _SWAPPED + 1)}

ROW_WIDTH = _SWAPPED + 1 + len(_TAG_COLUMNS) + VECTOR_COLUMNS


def word_rows(pair: Comparison) -> NDArray[np.float32]:
    """Each sentence is followed by a row of zeros, so even an empty pair has rows."""
    short, long = pair.sides
    end = len(short.partners) + 1
    rows = np.zeros((end + len(long.partners) + 1, ROW_WIDTH), np.float32)
    _describe(short, rows[: end - 1])
    _describe(long, rows[end:-1])
    rows[end:-1, _IN_LONG] = 1
    rows[:, _WEIGHT] /= RARE_WEIGHT
    rows[:, _LOST] = rows[:, _WEIGHT] * (1 - rows[:, _CLOSENESS])
    for link in pair.opposites:
        rows[link.short, _OPPOSED] = rows[end + link.long, _OPPOSED] = 1
    for phrase in pair.swap or ():
        rows[phrase[-1], _SWAPPED] = 1
    return rows


def _describe(side: Side, rows: NDArray[np.float32]) -> None:
    sentence, partners = side.sentence, np.array(side.partners)
    rows[:, _CLOSENESS] = side.closeness
    rows[:, _LINKED] = partners != NO_PARTNER
    rows[1:, _IN_ORDER] = partners[1:] == partners[:-1] + 1
    rows[:, _WEIGHT] = sentence.weights
    for place in sentence.negations:
        rows[place, _NEGATES] = 1
    rows[np.arange(len(rows)), [_TAG_COLUMNS[word.tag] for word in sentence.words]] = 1
    rows[:, -VECTOR_COLUMNS:] = sentence.vectors[:, :VECTOR_COLUMNS] / VECTOR_LENGTH
