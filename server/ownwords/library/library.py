"""An index as it stood at one moment, with its sentences and words numbered in order of path."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ownwords.errors import OwnwordsError
from ownwords.library.discovery import problems
from ownwords.library.manifest import (
    TEXTS_FOLDER,
    Manifest,
    Stored,
    create_private,
    folder_for,
    load_manifest,
)
from ownwords.library.records import SourceText
from ownwords.library.segment import Segment
from ownwords.library.store import Store
from ownwords.library.summary import LibrarySummary, Source
from ownwords.runtime.ragged import starts_of
from ownwords.runtime.word_table import DIMENSIONS
from ownwords.settings import Settings
from ownwords.text.document import Metadata, Span

Numbers = NDArray[np.intp]

_UNPACKED_SOURCES = 16


class Numbering:
    """Numbers sentences, or words, through the whole library, however segments divide it.

    Ties are broken by these numbers, so findings do not depend on the order of indexing.
    """

    def __init__(self, slot_starts: list[Numbers], places: list[tuple[int, int]]) -> None:
        """`places` gives each source's segment and slot."""
        self._slot_starts = slot_starts
        self._segments = np.array([segment for segment, _ in places], np.intp)
        self._sources = [np.full(len(starts) - 1, -1) for starts in slot_starts]
        firsts, ends = np.zeros((2, len(places)), np.intp)
        for source, (segment, slot) in enumerate(places):
            self._sources[segment][slot] = source
            firsts[source], ends[source] = slot_starts[segment][slot : slot + 2]
        self.starts = starts_of(ends - firsts)
        self._shifts = self.starts[:-1] - firsts

    def source_of(self, numbers: Numbers) -> Numbers:
        return np.searchsorted(self.starts, numbers, side="right") - 1

    def around(self, numbers: Numbers, reach: int) -> tuple[Numbers, NDArray[np.bool_]]:
        """Returns a row of each number's neighbours, and which of them are within its source."""
        sources = self.source_of(numbers)[:, None]
        near = numbers[:, None] + np.arange(-reach, reach + 1)
        within = near.clip(self.starts[sources], self.starts[sources + 1] - 1)
        return within, within == near

    def from_segment(
        self, segment: int, local: NDArray[np.integer], wanted: NDArray[np.bool_]
    ) -> Numbers:
        """Returns library numbers, with -1 for those of a forgotten or unwanted source."""
        slots = np.searchsorted(self._slot_starts[segment], local, side="right") - 1
        sources = self._sources[segment][slots]
        return np.where((sources >= 0) & wanted[sources], local + self._shifts[sources], -1)

    def by_segment(self, numbers: Numbers) -> Iterator[tuple[int, Numbers, Numbers]]:
        """Yields each segment, which of `numbers` lie in it, and their numbers there."""
        sources = self.source_of(numbers)
        segments, local = self._segments[sources], numbers - self._shifts[sources]
        for segment in np.flatnonzero(np.bincount(segments)).tolist():
            chosen = np.flatnonzero(segments == segment)
            yield segment, chosen, local[chosen]


class Library:
    def __init__(self, manifest: Manifest, store: Store) -> None:
        entries = sorted(manifest.entries.items())
        self._folder = store.folder
        self.release_pages = store.release_pages
        self._stored = [entry.stored for _, entry in entries if entry.stored]
        unread = {path: entry.problem for path, entry in entries if entry.problem}
        self.summary = LibrarySummary(
            tuple(
                _source(path, entry.stored, entry.found and entry.found.link_target)
                for path, entry in entries
                if entry.stored
            ),
            problems(unread | manifest.unreachable),
            problems(manifest.excluded),
            store.unsaved,
        )
        self.segments = [store.segment(name) for name in manifest.segments]
        numbers = {name: number for number, name in enumerate(manifest.segments)}
        self._places = [(numbers[stored.segment], stored.slot) for stored in self._stored]
        self.sentences = Numbering([part.sentence_starts for part in self.segments], self._places)
        self.words = Numbering(
            [part.word_starts[part.sentence_starts] for part in self.segments], self._places
        )
        self.source_text = _unpacker(self.segments, self._places)

    @cached_property
    def source_embeddings(self) -> NDArray[np.int8]:
        rows = [self.segments[segment].source_embeddings[slot] for segment, slot in self._places]
        return np.array(rows, np.int8).reshape(-1, DIMENSIONS)

    def text_of(self, path: Path) -> str:
        """Returns the text that a source's offsets count in."""
        return self.source_text(self._number_of(path)).text

    def text_file(self, path: Path) -> Path:
        """Writes a source's text where an editor can open it. It is deleted with its segment."""
        stored = self._stored[self._number_of(path)]
        file = self._folder / TEXTS_FOLDER / stored.segment / str(stored.slot) / f"{path.name}.txt"
        if not file.exists():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.parent.mkdir(parents=True, exist_ok=True)
            with create_private(file) as output:
                output.write(self.text_of(path).encode())
        return file

    def prose_of(self, sentences: Numbers) -> list[str]:
        prose = [""] * len(sentences)
        for segment, chosen, local in self.sentences.by_segment(sentences):
            for index, sentence in zip(chosen.tolist(), local.tolist(), strict=True):
                prose[index] = self.segments[segment].sentence_prose(sentence)
        return prose

    def spans_of(self, sentences: Numbers) -> list[Span]:
        spans = self._gather(self.sentences, sentences, lambda part, local: part.spans[local])
        return [Span(*span) for span in spans.tolist()]

    def embeddings_of(self, sentences: Numbers) -> NDArray[np.int8]:
        return self._gather(self.sentences, sentences, lambda part, local: part.embeddings[local])

    def forms_of(self, words: Numbers) -> NDArray[np.uint32]:
        return self._gather(self.words, words, lambda part, local: part.forms[local])

    def sentences_holding(self, words: Numbers) -> Numbers:
        sentences = np.empty_like(words)
        every_source = np.ones(len(self._places), np.bool_)
        for segment, chosen, local in self.words.by_segment(words):
            holding = np.searchsorted(self.segments[segment].word_starts, local, side="right") - 1
            sentences[chosen] = self.sentences.from_segment(segment, holding, every_source)
        return sentences

    def _gather(
        self,
        numbering: Numbering,
        numbers: Numbers,
        take: Callable[[Segment, Numbers], NDArray[Any]],
    ) -> NDArray[Any]:
        model = take(self.segments[0], numbers[:0])
        values = np.empty((len(numbers), *model.shape[1:]), model.dtype)
        for segment, chosen, local in numbering.by_segment(numbers):
            values[chosen] = take(self.segments[segment], local)
        return values

    def _number_of(self, path: Path) -> int:
        for number, source in enumerate(self.summary.sources):
            if source.path == path:
                return number
        raise OwnwordsError(f"{path} is no longer among the sources.")


def open_library(settings: Settings) -> Library | None:
    """Opens the index as it is on disk, if there is a sound one. It reads no source."""
    store = Store(folder_for(settings))
    manifest = load_manifest(store.folder)
    if manifest and not manifest.forget_damaged(store.folder):
        with suppress(OSError):
            return Library(manifest, store)
    return None


def empty_library() -> Library:
    return Library(Manifest([]), Store(Path()))


def _source(path: str, stored: Stored, link_target: str | None) -> Source:
    title, authors, year, doi = stored.metadata
    metadata = Metadata(title, tuple(authors), year, doi)
    target = Path(link_target) if link_target else None
    return Source(Path(path), stored.format, stored.sentences, stored.language, metadata, target)


def _unpacker(
    segments: list[Segment], places: list[tuple[int, int]]
) -> Callable[[int], SourceText]:
    @lru_cache(_UNPACKED_SOURCES)
    def source_text(source: int) -> SourceText:
        segment, slot = places[source]
        return segments[segment].source_text(slot)

    return source_text
