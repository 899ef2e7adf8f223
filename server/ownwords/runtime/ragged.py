"""Index arithmetic for rows of unequal length that are stored end to end."""

import numpy as np
from numpy.typing import NDArray


def starts_of(lengths: NDArray[np.integer]) -> NDArray[np.intp]:
    """Returns where each row starts, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.intp)
    np.cumsum(lengths, out=starts[1:])
    return starts


def ranges(firsts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.intp]:
    """Joins `range(first, first + length)` for each pair."""
    starts = starts_of(lengths)
    joined: NDArray[np.intp] = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], lengths)
    return joined


def rank_in_group(groups: NDArray[np.integer]) -> NDArray[np.intp]:
    """Numbers from 0 the members of each run of equal values in a sorted array."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)
