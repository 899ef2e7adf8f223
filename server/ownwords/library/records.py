"""One source, read and turned into what the index stores. It depends on that source alone."""

import json
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ownwords.errors import UnreadableError
from ownwords.library.keys import Terms, terms_of
from ownwords.runtime.lexicon import encode
from ownwords.text.document import Citation, Format, Metadata, Page, Span
from ownwords.text.formats import read_document
from ownwords.text.language import language_of
from ownwords.text.lines import line_starts
from ownwords.text.sentences import sentence_spans
from ownwords.text.words import Language

_SENTENCES_PER_BATCH = 8192
_OPENING_LENGTH = 600


@dataclass(frozen=True)
class Record:
    text: NDArray[np.uint8]
    notes: NDArray[np.uint8]
    """The pages and citations, as JSON."""
    prose: NDArray[np.uint8]
    """The sentences' prose, end to end."""
    prose_sizes: NDArray[np.int32]
    spans: NDArray[np.int32]
    embeddings: NDArray[np.int8]
    word_counts: NDArray[np.int32]
    forms: NDArray[np.uint32]
    terms: Terms


@dataclass(frozen=True)
class Reading:
    record: Record
    format: Format
    language: Language
    metadata: Metadata
    unread: str | None


def read_source(path: Path) -> Reading:
    document = read_document(path)
    spans = sentence_spans(document.prose)
    if not spans and document.unread:
        raise UnreadableError(document.unread)
    sentences = [document.prose[start:end] for start, end in spans]
    prose = [sentence.encode(errors="replace") for sentence in sentences]
    notes = {
        "pages": [(page.start, page.label) for page in document.pages],
        "citations": [(*mark.span, mark.kind, mark.keys, mark.text) for mark in document.citations],
    }
    embeddings, word_counts, forms, *terms = _encode_in_batches(sentences)
    record = Record(
        text=np.frombuffer(document.text.encode(errors="replace"), np.uint8),
        notes=np.frombuffer(json.dumps(notes).encode(), np.uint8),
        prose=np.frombuffer(b"".join(prose), np.uint8),
        prose_sizes=np.fromiter(map(len, prose), np.int32),
        spans=np.fromiter(chain.from_iterable(spans), np.int32).reshape(-1, 2),
        embeddings=embeddings,
        word_counts=word_counts,
        forms=forms,
        terms=Terms(*terms),
    )
    language = language_of(sentences)
    return Reading(record, document.format, language, document.metadata, document.unread)


def _encode_in_batches(sentences: list[str]) -> list[NDArray[Any]]:
    parts = []
    for first in range(0, len(sentences) or 1, _SENTENCES_PER_BATCH):
        batch = encode(sentences[first : first + _SENTENCES_PER_BATCH])
        owners, stems, values = terms_of(batch)
        word_counts = batch.lengths.astype(np.int32)
        parts.append(
            (batch.packed_embeddings, word_counts, batch.forms, owners + first, stems, values)
        )
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


class SourceText:
    """A stored source's text, pages and citations, unpacked when a match must be shown."""

    def __init__(self, text: NDArray[np.uint8], notes: NDArray[np.uint8]) -> None:
        self.text = text.tobytes().decode()
        self.opening = self.text[:_OPENING_LENGTH]
        unpacked = json.loads(notes.tobytes())
        self.pages = tuple(Page(*page) for page in unpacked["pages"])
        self._citations = unpacked["citations"]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) - 1

    def citations_within(self, span: Span) -> tuple[Citation, ...]:
        first, last = (
            bisect_left(self._citations, edge, key=lambda mark: mark[0]) for edge in span
        )
        return tuple(
            Citation(Span(start, end), kind, tuple(keys), text)
            for start, end, kind, keys, text in self._citations[first:last]
        )

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self.text)
