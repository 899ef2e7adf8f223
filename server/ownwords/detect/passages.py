"""Joining borrowed sentences into passages."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.choices import Choice

_LONGEST_GAP = 12
_SHORT_SENTENCE = 30  # Characters: too few to be judged, or to break a passage.
_RESEMBLING = 0.3
_NEARBY = 12


def passage_numbers(
    chosen: Sequence[tuple[int, Choice]],
    sentences: Sequence[str],
    evidence_of: Callable[[Sequence[str]], NDArray[np.void]],
) -> list[int]:
    """Takes the number and choice of each borrowed sentence, in order."""
    numbers = [0] * bool(chosen)
    for (earlier_row, earlier), (row, choice) in pairwise(chosen):
        joined = choice.follows(earlier)
        between = sentences[earlier_row + 1 : row] if joined else ()
        if gap := [sentence for sentence in between if len(sentence) > _SHORT_SENTENCE]:
            joined = len(gap) <= _LONGEST_GAP and _bridges(evidence_of(gap), earlier, choice)
        numbers.append(numbers[-1] + (not joined))
    return numbers


def _bridges(gap: NDArray[np.void], earlier: Choice, later: Choice) -> bool:
    """Sentences reworded too far to be marked still resemble that part of the source."""
    resembles = (
        (gap["sources"] == later.source)
        & (gap["candidates"] >= min(earlier.first, later.first) - _NEARBY)
        & (gap["candidates"] <= max(earlier.last, later.last) + _NEARBY)
        & (gap["similarities"] >= _RESEMBLING)
    )
    return bool(3 * resembles.any(axis=1).sum() >= len(gap))
