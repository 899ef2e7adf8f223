"""A segment: the records of several sources, with their terms and shingles sorted for search.

A segment never changes. It is one file, which is mapped into memory rather than read.
"""

import json
import mmap
import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ownwords.library.keys import SHINGLE_STRIDE, SHINGLE_WORDS, Terms, shingles_at
from ownwords.library.manifest import create_private
from ownwords.library.records import Record, SourceText
from ownwords.runtime.ragged import ranges, starts_of
from ownwords.runtime.word_table import pooled

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ALIGNMENT = 64
_LOW_HALF = np.uint64(0xFFFFFFFF)


@dataclass(frozen=True)
class Segment:
    """A source's place in a segment is its slot. Each `*_starts` ends with the total."""

    # By slot.
    text_starts: NDArray[np.intp]
    text: NDArray[np.uint8]
    note_starts: NDArray[np.intp]
    notes: NDArray[np.uint8]
    sentence_starts: NDArray[np.intp]
    source_embeddings: NDArray[np.int8]
    # By sentence.
    spans: NDArray[np.int32]
    embeddings: NDArray[np.int8]
    prose_starts: NDArray[np.intp]
    prose: NDArray[np.uint8]
    word_starts: NDArray[np.intp]
    forms: NDArray[np.uint32]
    # By term.
    stems: NDArray[np.uint32]
    posting_starts: NDArray[np.int32]
    posting_sentences: NDArray[np.int32]
    posting_values: NDArray[np.float32]
    shingles: NDArray[np.uint64]
    """Sorted. A shingle's hash is in the high half, and its first word in the low."""

    @cached_property
    def postings(self) -> "csr_array":
        """TF-IDF values, with a row for each of `stems` and a column for each sentence."""
        from scipy.sparse import csr_array

        arrays = (self.posting_values, self.posting_sentences, self.posting_starts)
        matrix = csr_array((len(self.stems), len(self.spans)), dtype=np.float32)
        # The constructor would copy mapped arrays into private memory.
        matrix.data, matrix.indices, matrix.indptr = arrays
        return matrix

    def source_text(self, slot: int) -> SourceText:
        return SourceText(
            _row(self.text, self.text_starts, slot), _row(self.notes, self.note_starts, slot)
        )

    def sentence_prose(self, sentence: int) -> str:
        return _row(self.prose, self.prose_starts, sentence).tobytes().decode()

    def record(self, slot: int) -> Record:
        first, last = self.sentence_starts[slot : slot + 2]
        terms = self._terms_by_sentence[first:last].tocoo()
        return Record(
            text=_row(self.text, self.text_starts, slot),
            notes=_row(self.notes, self.note_starts, slot),
            prose=self.prose[self.prose_starts[first] : self.prose_starts[last]],
            prose_sizes=np.diff(self.prose_starts[first : last + 1]).astype(np.int32),
            spans=self.spans[first:last],
            embeddings=self.embeddings[first:last],
            word_counts=np.diff(self.word_starts[first : last + 1]).astype(np.int32),
            forms=self.forms[self.word_starts[first] : self.word_starts[last]],
            terms=Terms(terms.row, self.stems[terms.col], terms.data),
        )

    @cached_property
    def _terms_by_sentence(self) -> "csr_array":
        return self.postings.T.tocsr()


def build_segment(records: Sequence[Record]) -> Segment:
    def joined(name: str) -> NDArray[Any]:
        return np.concatenate([getattr(record, name) for record in records])

    def starts(name: str) -> NDArray[np.intp]:
        return starts_of(np.array([len(getattr(record, name)) for record in records]))

    sentence_starts, forms = starts("spans"), joined("forms")
    return Segment(
        starts("text"),
        joined("text"),
        starts("notes"),
        joined("notes"),
        sentence_starts,
        np.stack([pooled(record.embeddings) for record in records]),
        joined("spans"),
        joined("embeddings"),
        starts_of(joined("prose_sizes")),
        joined("prose"),
        starts_of(joined("word_counts")),
        forms,
        *_invert([record.terms for record in records], sentence_starts),
        _sorted_shingles(forms, starts("forms")),
    )


def save_segment(path: Path, segment: Segment) -> None:
    """Writes a line of JSON that gives each array's type and shape, and then the arrays."""
    arrays = [getattr(segment, field.name) for field in fields(segment)]
    with create_private(path) as file:
        file.write(
            json.dumps([(array.dtype.str, array.shape) for array in arrays]).encode() + b"\n"
        )
        for array in arrays:
            file.write(bytes(-file.tell() % _ALIGNMENT))
            file.write(array.reshape(-1).data)
        file.flush()
        os.fsync(file.fileno())


def segment_in(mapped: mmap.mmap) -> Segment:
    arrays: list[NDArray[Any]] = []
    layout = json.loads(mapped.readline())
    offset = mapped.tell()
    for dtype, shape in layout:
        offset += -offset % _ALIGNMENT
        arrays.append(np.frombuffer(mapped, dtype, int(np.prod(shape)), offset).reshape(shape))
        offset += arrays[-1].nbytes
    return Segment(*arrays)


def pack(high: NDArray[np.integer], low: NDArray[np.integer]) -> NDArray[np.uint64]:
    """Joins two 32-bit numbers into one, which numpy sorts far faster than it sorts indices."""
    packed: NDArray[np.uint64] = high.astype(np.uint64) << np.uint64(32) | low.astype(np.uint64)
    return packed


def low_half(packed: NDArray[np.uint64]) -> NDArray[np.intp]:
    return (packed & _LOW_HALF).astype(np.intp)


def high_half(packed: NDArray[np.uint64]) -> NDArray[np.intp]:
    return (packed >> np.uint64(32)).astype(np.intp)


def _row(values: NDArray[np.uint8], starts: NDArray[np.intp], row: int) -> NDArray[np.uint8]:
    return values[starts[row] : starts[row + 1]]


def _invert(
    terms: Sequence[Terms], sentence_starts: NDArray[np.intp]
) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]:
    sentences, stems, values = (np.concatenate(column) for column in zip(*terms, strict=True))
    sentences = sentences + np.repeat(sentence_starts[:-1], [len(part.stems) for part in terms])
    order = low_half(np.sort(pack(stems, np.arange(len(stems)))))
    stems = stems[order]
    firsts = np.flatnonzero(np.diff(stems, prepend=-1))
    starts = np.append(firsts, len(stems)).astype(np.int32)
    return stems[firsts], starts, sentences[order].astype(np.int32), values[order]


def _sorted_shingles(forms: NDArray[np.uint32], starts: NDArray[np.intp]) -> NDArray[np.uint64]:
    counts = np.maximum((np.diff(starts) - SHINGLE_WORDS) // SHINGLE_STRIDE + 1, 0)
    firsts = np.repeat(starts[:-1], counts) + SHINGLE_STRIDE * ranges(0 * counts, counts)
    return np.sort(pack(shingles_at(forms, firsts), firsts))
