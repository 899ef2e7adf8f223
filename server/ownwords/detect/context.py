"""The judge's features: a pair's own, and how the sentences around it match the same source."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.evidence import PAIR_FEATURES
from ownwords.library.library import Library, Numbers
from ownwords.library.search import cosines
from ownwords.runtime.word_table import DIMENSIONS

WINDOW = 8
"""How many sentences each side count as context. No edit matters beyond them."""

CONTEXT_FEATURES = (
    "better_side_follows",
    "worse_side_follows",
    "better_side_similarity",
    "worse_side_similarity",
    "better_side_cosine",
    "worse_side_cosine",
    "second_neighbours_follow",
    "second_neighbours_cosine",
    "adjacent_in_place",
    "near_in_place",
    "window_in_place",
    "window_in_order",
    "window_borrowed",
    "third_best_in_place",
    "fifth_best_in_place",
    "source_sentence_taken",
    "window_similarity",
    "worse_half_in_place",
    "better_match_nearby",
)
JUDGE_FEATURES = (*PAIR_FEATURES, *CONTEXT_FEATURES)

_OFFSETS = np.delete(np.arange(-WINDOW, WINDOW + 1), WINDOW)
_BEFORE, _AFTER = WINDOW - 1, WINDOW  # Where the offsets -1 and 1 are.
_SAME_PLACE = 12


class Cases(NamedTuple):
    """Pairs for the judge: a draft sentence, the place of one of its candidates, and features."""

    rows: Numbers
    places: Numbers
    features: NDArray[np.float32]


def judge_cases(library: Library, evidence: NDArray[np.void], first: int, last: int) -> Cases:
    """Describes the sentences from `first` up to `last` of a run of consecutive ones."""
    rows, places = np.nonzero(evidence["judged"][first:last])
    rows += first
    neighbours = rows[:, None] + _OFFSETS
    present = (neighbours >= 0) & (neighbours < len(evidence))
    neighbours = neighbours.clip(0, len(evidence) - 1)
    named = _matches_around(evidence, rows, places, neighbours, present) | _cosines_around(
        library, evidence, evidence["candidates"][rows, places], neighbours, present
    )
    context = np.column_stack([named[name] for name in CONTEXT_FEATURES])
    features = np.hstack([evidence["features"][rows, places], context], dtype=np.float32)
    return Cases(rows, places, features)


def _matches_around(
    evidence: NDArray[np.void],
    rows: Numbers,
    places: Numbers,
    neighbours: Numbers,
    present: NDArray[np.bool_],
) -> dict[str, NDArray[np.floating]]:
    """Arrays here are by case, then neighbour, then that neighbour's candidate."""
    same_source = evidence["sources"][neighbours] == evidence["sources"][rows, places, None, None]
    same_source &= present[:, :, None]
    steps = evidence["candidates"][neighbours] - evidence["candidates"][rows, places, None, None]
    onward = steps * np.sign(_OFFSETS)[:, None]
    # A step of 0 is one source sentence split in two.
    in_order = same_source & (onward >= 0) & (onward <= 2 * np.abs(_OFFSETS)[:, None] + 1)
    in_place = same_source & (np.abs(steps) <= _SAME_PLACE)
    # The root lets several weak matches count.
    strength = np.sqrt(evidence["screened"][neighbours])
    similarity = evidence["similarities"][neighbours]

    follows = (strength * in_order).max(axis=2).astype(np.float64)
    placed = (strength * in_place).max(axis=2).astype(np.float64)
    similar = (similarity * in_order).max(axis=2).astype(np.float64)
    ranked = np.sort(placed, axis=1)
    same_sentence = same_source & (steps == 0)
    rival = (similarity * same_sentence).max(axis=(1, 2), initial=0)
    taken = (strength * same_sentence).max(axis=(1, 2), initial=0)
    own_strength = np.sqrt(evidence["screened"][rows, places])
    adjacent, near = [_BEFORE, _AFTER], slice(_BEFORE - 2, _AFTER + 3)

    def mean(values: NDArray[np.float64], part: slice = slice(None)) -> NDArray[np.float64]:
        shrunk: NDArray[np.float64] = values[:, part].sum(axis=1) / (
            present[:, part].sum(axis=1) + 1
        )
        return shrunk

    return {
        "better_side_follows": follows[:, adjacent].max(axis=1),
        "worse_side_follows": follows[:, adjacent].min(axis=1),
        "better_side_similarity": similar[:, adjacent].max(axis=1),
        "worse_side_similarity": similar[:, adjacent].min(axis=1),
        "second_neighbours_follow": follows[:, _BEFORE - 1] + follows[:, _AFTER + 1],
        "adjacent_in_place": placed[:, adjacent].sum(axis=1),
        "near_in_place": mean(placed, near),
        "window_in_place": mean(placed),
        "window_in_order": mean(follows),
        "window_borrowed": (placed**2).sum(axis=1),
        "third_best_in_place": ranked[:, -3],
        "fifth_best_in_place": ranked[:, -5],
        "source_sentence_taken": (taken - own_strength).clip(min=0),
        "window_similarity": mean(similar),
        "worse_half_in_place": np.minimum(
            placed[:, :WINDOW].max(axis=1), placed[:, WINDOW:].max(axis=1)
        ),
        "better_match_nearby": (rival - evidence["similarities"][rows, places]).clip(min=0),
    }


def _cosines_around(
    library: Library,
    evidence: NDArray[np.void],
    originals: Numbers,
    neighbours: Numbers,
    present: NDArray[np.bool_],
) -> dict[str, NDArray[np.floating]]:
    """Compares the two sentences each side in the draft with those on that side in the source.

    This sees a neighbour that is reworded too far to have the right candidate.
    """
    around, in_source = library.sentences.around(originals, 2)
    theirs = library.embeddings_of(around.ravel()).reshape(*around.shape, DIMENSIONS)
    theirs *= in_source[:, :, None]

    def best(neighbour: int, side: slice) -> NDArray[np.float32]:
        ours = evidence["embedding"][neighbours[:, neighbour], None]
        cosine = cosines(ours, theirs[:, side]).max(axis=1)
        return np.where(present[:, neighbour], cosine.clip(min=0), 0)

    earlier, later = slice(0, 2), slice(3, 5)
    before, after = best(_BEFORE, earlier), best(_AFTER, later)
    return {
        "better_side_cosine": np.maximum(before, after),
        "worse_side_cosine": np.minimum(before, after),
        "second_neighbours_cosine": best(_BEFORE - 1, earlier) + best(_AFTER + 1, later),
    }
