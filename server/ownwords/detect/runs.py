"""Runs of a source's exact words, wherever sentences begin and end on either side."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.library.keys import SHINGLE_STRIDE, SHINGLE_WORDS, shingles_at
from ownwords.library.library import Library, Numbers
from ownwords.library.search import Wanted, shingle_places
from ownwords.runtime.ragged import ranges, starts_of

_SHORTEST_RUN = SHINGLE_WORDS + SHINGLE_STRIDE - 1
_LIGHTEST_RUN = 58.0  # About twelve English words, or eight Tamil ones.
_MARGIN = 8
"""How many words a run is followed into the sentences each side. Those are all in the window."""

_FEWEST_WORDS_INSIDE = 5
_SHORTEST_SENTENCE = 3  # A table's "Yes" is no one's wording, even in a copied table.


class Words(NamedTuple):
    """The words of consecutive sentences."""

    starts: Numbers
    forms: NDArray[np.uint32]
    weights: NDArray[np.float32]


class Run(NamedTuple):
    """The part of a run that lies in one sentence of the draft."""

    first_word: int
    length: int
    source: int
    first_original: int
    last_original: int
    """The library's sentences that hold that part."""


def copied_runs(
    library: Library, wanted: Wanted, words: Words, first: int, last: int
) -> dict[int, Run]:
    """Returns the longest copied run of each sentence, from `first` up to `last`, that has one."""
    rows, shifts = _alignments(library, wanted, words, first, last)
    if not len(rows):
        return {}
    pairs, starts, ends = _equal_stretches(library, words, rows, shifts)
    rows, (shifts, sources) = rows[pairs], shifts[pairs].T
    inner_starts = np.maximum(starts, words.starts[rows])
    inside = np.minimum(ends, words.starts[rows + 1]) - inner_starts
    weight_before = np.append(0, np.cumsum(words.weights, dtype=np.float64))
    long_enough = np.flatnonzero(
        (ends - starts >= _SHORTEST_RUN)
        & (weight_before[ends] - weight_before[starts] >= _LIGHTEST_RUN)
        & (inside >= np.diff(words.starts)[rows].clip(_SHORTEST_SENTENCE, _FEWEST_WORDS_INSIDE))
    )
    keys = (shifts, starts - ends, -inside, rows)
    order = long_enough[np.lexsort([key[long_enough] for key in keys])]
    best = order[np.unique(rows[order], return_index=True)[1]]
    origins = inner_starts[best] + shifts[best]
    columns = (
        inner_starts[best] - words.starts[rows[best]],
        inside[best],
        sources[best],
        library.sentences_holding(origins),
        library.sentences_holding(origins + inside[best] - 1),
    )
    return dict(
        zip(rows[best].tolist(), map(Run._make, np.column_stack(columns).tolist()), strict=True)
    )


def _alignments(
    library: Library, wanted: Wanted, words: Words, first: int, last: int
) -> tuple[Numbers, Numbers]:
    """Returns sentences, each with a shift from its words to a source's words, and that source."""
    begin = max(words.starts[first] - _MARGIN, 0)
    end = min(words.starts[last] + _MARGIN, len(words.forms)) - SHINGLE_WORDS + 1
    found, places = shingle_places(library, shingles_at(words.forms, np.arange(begin, end)), wanted)
    found += begin
    # A shingle speaks for each sentence whose words, with their margins, hold it.
    lowest = np.searchsorted(words.starts[1:] + _MARGIN, found + SHINGLE_WORDS).clip(min=first)
    beyond = np.searchsorted(words.starts[:-1] - _MARGIN, found, side="right").clip(max=last)
    counts = (beyond - lowest).clip(min=0)
    shifts = np.column_stack([places - found, library.words.source_of(places)])
    table = np.column_stack([ranges(lowest, counts), np.repeat(shifts, counts, axis=0)])
    table = table[np.lexsort(table.T)]
    table = table[np.diff(table, axis=0, prepend=-1).any(axis=1)]
    return table[:, 0], table[:, 1:]


def _equal_stretches(
    library: Library, words: Words, rows: Numbers, shifts: Numbers
) -> tuple[Numbers, Numbers, Numbers]:
    """Returns each stretch's alignment, and where it starts and ends among the draft's words."""
    shift, source = shifts.T
    begins = np.maximum(words.starts[rows] - _MARGIN, library.words.starts[source] - shift).clip(
        min=0
    )
    ends = np.minimum(words.starts[rows + 1] + _MARGIN, library.words.starts[source + 1] - shift)
    lengths = ends.clip(max=len(words.forms)) - begins
    ours = ranges(begins, lengths)
    equal = words.forms[ours] == library.forms_of(ours + np.repeat(shift, lengths))
    edges = starts_of(lengths)
    opens, closes = equal.copy(), equal.copy()
    continues = equal[1:] & equal[:-1]
    continues[edges[1:-1] - 1] = False
    opens[1:] &= ~continues
    closes[:-1] &= ~continues
    pairs = np.searchsorted(edges, np.flatnonzero(opens), side="right") - 1
    return pairs, ours[opens], ours[closes] + 1
