"""Finding the source sentences that a draft's sentences could have come from.

Terms narrow the library to a shortlist, and embeddings help to order it. That costs a small part
of a scan of every embedding, and a rewording that shares no term could not be told from honest
writing anyway.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ownwords.library.keys import Terms, terms_of
from ownwords.library.library import Library, Numbers
from ownwords.library.segment import Segment, high_half, low_half, pack
from ownwords.runtime.lexicon import Encoded
from ownwords.runtime.ragged import ranges, rank_in_group
from ownwords.runtime.word_table import VECTOR_LENGTH

CANDIDATES = 8

_SHORTLIST = 96
_LEAST_TERM_COSINE = 0.1
_QUERIES_PER_BATCH = 128
_COSINE_STEPS = 1 << 20
_PLACES_PER_SHINGLE = 4
_PLACES_READ_PER_SEGMENT = 64

Wanted = NDArray[np.bool_]
"""Which sources to search."""


class Candidates(NamedTuple):
    """A row for each query, best first, padded with the sentence number -1."""

    sentences: Numbers
    term_cosines: NDArray[np.float32]
    similarities: NDArray[np.float32]
    """The mean of the term cosine and the embedding cosine."""


def similar_sentences(library: Library, queries: Encoded, wanted: Wanted) -> Candidates:
    shape = (len(queries), CANDIDATES)
    found = Candidates(np.full(shape, -1), np.zeros(shape, np.float32), np.zeros(shape, np.float32))
    for first in range(0, len(queries), _QUERIES_PER_BATCH):
        batch = queries.take(np.arange(first, min(first + _QUERIES_PER_BATCH, len(queries))))
        rows, sentences, term_cosines = _shortlist(library, batch, wanted)
        embedding_cosines = cosines(batch.packed_embeddings[rows], library.embeddings_of(sentences))
        similarities = (term_cosines + embedding_cosines) / 2
        order = np.lexsort((sentences, -similarities, rows))
        ranks = rank_in_group(rows)
        best, places = order[ranks < CANDIDATES], ranks[ranks < CANDIDATES]
        at = first + rows[best], places
        found.sentences[at] = sentences[best]
        found.term_cosines[at] = term_cosines[best]
        found.similarities[at] = similarities[best]
    return found


def shingle_places(
    library: Library, shingles: NDArray[np.uint32], wanted: Wanted
) -> tuple[Numbers, Numbers]:
    """Returns indices into `shingles`, and the library words at which those shingles start."""
    order = np.argsort(shingles)  # Sorted keys are searched faster.
    lowest = pack(shingles[order], np.zeros_like(shingles))
    hits = [np.empty(0, np.uint64)]
    for number, segment in enumerate(library.segments):
        if not len(segment.shingles):
            continue
        firsts = np.searchsorted(segment.shingles, lowest)
        present = np.flatnonzero((segment.shingles.take(firsts, mode="clip") - lowest) >> 32 == 0)
        ends = np.searchsorted(segment.shingles, lowest[present] | np.uint64(0xFFFFFFFF))
        counts = np.minimum(ends - firsts[present], _PLACES_READ_PER_SEGMENT)
        local = low_half(segment.shingles[ranges(firsts[present], counts)])
        words = library.words.from_segment(number, local, wanted)
        hits.append(pack(np.repeat(order[present], counts), words)[words >= 0])
    ordered = np.sort(np.concatenate(hits))
    kept = ordered[rank_in_group(high_half(ordered)) < _PLACES_PER_SHINGLE]
    return high_half(kept), low_half(kept)


def cosines(first: NDArray[np.int8], second: NDArray[np.int8]) -> NDArray[np.float32]:
    """Compares packed embeddings along their last axis."""
    dots = np.einsum("...d,...d->...", first.astype(np.float32), second.astype(np.float32))
    scaled: NDArray[np.float32] = dots / np.float32(VECTOR_LENGTH**2)
    return scaled


def _shortlist(
    library: Library, queries: Encoded, wanted: Wanted
) -> tuple[Numbers, Numbers, NDArray[np.float32]]:
    """Returns queries, their sentences with the best term cosines, and those cosines."""
    terms = terms_of(queries)
    hits = [np.empty(0, np.uint64)]
    for number, segment in enumerate(library.segments):
        if not len(segment.stems):
            continue
        scores = _query_matrix(segment, terms, len(queries)) @ segment.postings
        close = np.flatnonzero(scores.data >= _LEAST_TERM_COSINE)
        rows = np.searchsorted(scores.indptr, close, side="right") - 1
        distances = np.rint((1 - scores.data[close].clip(max=1)) * _COSINE_STEPS).astype(np.intp)
        sentences = library.sentences.from_segment(number, scores.indices[close], wanted)
        hits.append(pack(rows * _COSINE_STEPS + distances, sentences)[sentences >= 0])
    ordered = np.sort(np.concatenate(hits))
    kept = ordered[rank_in_group(high_half(ordered) // _COSINE_STEPS) < _SHORTLIST]
    rows, distances = np.divmod(high_half(kept), _COSINE_STEPS)
    return rows, low_half(kept), (1 - distances / _COSINE_STEPS).astype(np.float32)


def _query_matrix(segment: Segment, terms: Terms, count: int) -> csr_array:
    columns = np.searchsorted(segment.stems, terms.stems)
    present = segment.stems.take(columns, mode="clip") == terms.stems
    starts = np.searchsorted(terms.sentences[present], np.arange(count + 1))
    arrays = (terms.values[present], columns[present].astype(np.int32), starts.astype(np.int32))
    return csr_array(arrays, (count, len(segment.stems)))
