"""Bringing an index up to date with the files."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from ownwords.errors import OwnwordsError
from ownwords.library.discovery import Found, Listing, list_library
from ownwords.library.library import Library
from ownwords.library.manifest import Entry, Manifest, Stored, folder_for, load_manifest
from ownwords.library.reading_pool import Failure, read_sources
from ownwords.library.records import Reading, Record
from ownwords.library.segment import build_segment
from ownwords.library.store import Store, forget_vanished_libraries
from ownwords.settings import Settings

Progress = Callable[[int, int], None]

MAX_SENTENCES = 10_000_000

# Removing a source rewrites its segment, and a search visits every segment.
_SEGMENT_SENTENCES = 60_000
_MOST_SMALL_SEGMENTS = 6
_READING_ROUNDS = 3

_PENDING = Entry(None, None, "it has not been indexed yet")
_UNSETTLED = Entry(None, None, "it kept changing while it was read")


def update_library(
    settings: Settings,
    excluded: Collection[Path] = (),
    progress: Progress | None = None,
    folder: Path | None = None,
) -> Library:
    """Reads what was added or changed, and forgets what was removed.

    The index is kept in the cache, unless a folder is given for it.
    """
    listing = list_library(settings, excluded)
    store = Store(folder or folder_for(settings))
    manifest = load_manifest(store.folder)
    if manifest and _is_sound(manifest, store, listing):
        # Another process may replace a segment before it is mapped.
        with suppress(OSError):
            return Library(manifest, store)
    with store.locked():
        manifest = load_manifest(store.folder) or Manifest(list(map(str, settings.sources)))
        manifest.forget_damaged(store.folder)
        _Update(manifest, store, progress).run(lambda: list_library(settings, excluded))
        library = Library(manifest, store)
    forget_vanished_libraries()
    return library


def require_sources(settings: Settings, library: Library) -> None:
    """Raises an error that says why, if there is nothing to compare with."""
    summary = library.summary
    if any(source.sentences for source in summary.sources):
        return
    names = ", ".join(map(str, settings.sources))
    if not any(root.exists() for root in settings.sources):
        raise OwnwordsError(f"The sources were not found: {names} does not exist.")
    if summary.unread:
        raise OwnwordsError(f"None of the sources in {names} could be read.")
    why = "is excluded or empty" if summary.excluded else "is empty"
    raise OwnwordsError(f"No sources to compare with: {names} {why}. Put what you read there.")


def _is_sound(manifest: Manifest, store: Store, listing: Listing) -> bool:
    return (
        not manifest.forget_damaged(store.folder)
        and manifest.describes(listing)
        and not store.leftovers(manifest)
    )


def _live_sentences(manifest: Manifest) -> Counter[str]:
    counts: Counter[str] = Counter()
    for entry in manifest.entries.values():
        if entry.stored:
            counts[entry.stored.segment] += entry.stored.sentences
    return counts


class _Update:
    """One writer's work. The manifest is saved after each segment, so a kill loses little."""

    def __init__(self, manifest: Manifest, store: Store, progress: Progress | None) -> None:
        self._manifest = manifest
        self._store = store
        self._progress = progress or (lambda done, total: None)
        self._batch: dict[str, tuple[Entry, Record]] = {}
        self._batch_sentences = 0

    def run(self, list_files: Callable[[], Listing]) -> None:
        failed: dict[str, Found] = {}
        # Listing again finds the files that changed or vanished while they were read.
        for round_number in range(_READING_ROUNDS + 1):
            listing = list_files()
            stale = [
                path
                for path in self._manifest.stale(listing)
                if failed.get(path) != listing.documents[path]
            ]
            self._adopt(listing, stale, _PENDING if round_number < _READING_ROUNDS else _UNSETTLED)
            if not stale or round_number == _READING_ROUNDS:
                break
            failed |= self._read({path: listing.documents[path] for path in stale})
        self._compact()
        self._store.commit(self._manifest)
        self._store.tidy(self._manifest)

    def _adopt(self, listing: Listing, stale: list[str], placeholder: Entry) -> None:
        manifest = self._manifest
        known = manifest.entries | dict.fromkeys(stale, placeholder)
        manifest.entries = {path: known[path] for path in listing.documents}
        manifest.unreachable, manifest.excluded = listing.unreachable, listing.excluded

    def _read(self, files: dict[str, Found]) -> dict[str, Found]:
        """Returns the files that failed for a reason that may pass."""
        failed = {}
        total = sum(_live_sentences(self._manifest).values())
        self._progress(0, len(files))
        results = read_sources([(path, found.stamp.size) for path, found in files.items()])
        for done, (path, result) in enumerate(results, 1):
            if isinstance(result, Failure):
                found = files[path] if result.lasting else None
                self._manifest.entries[path] = Entry(found, None, result.reason)
                if not result.lasting:
                    failed[path] = files[path]
            elif (total := total + len(result.record.spans)) > MAX_SENTENCES:
                raise OwnwordsError(
                    f"The sources hold more than the limit of {MAX_SENTENCES:,} sentences. "
                    "Name a smaller folder, or exclude some."
                )
            else:
                self._add(path, _entry_for(files[path], result), result.record)
            self._progress(done, len(files))
        self._flush()
        return failed

    def _compact(self) -> None:
        """Rewrites the segments that hold a forgotten source, and joins small ones."""
        manifest = self._manifest
        sizes = _live_sentences(manifest)
        outdated = manifest.outdated_segments()
        small = {name for name in manifest.segments if sizes[name] < _SEGMENT_SENTENCES // 4}
        if len(small) > _MOST_SMALL_SEGMENTS:
            outdated |= small
        for path, entry in list(manifest.entries.items()):
            if entry.stored and entry.stored.segment in outdated:
                segment = self._store.segment(entry.stored.segment)
                self._add(path, entry, segment.record(entry.stored.slot))
        self._flush()
        for name in outdated:
            del manifest.segments[name]
            self._store.release(name)

    def _add(self, path: str, entry: Entry, record: Record) -> None:
        self._batch[path] = (entry, record)
        self._batch_sentences += len(record.spans)
        if self._batch_sentences >= _SEGMENT_SENTENCES:
            self._flush()
            self._store.commit(self._manifest)

    def _flush(self) -> None:
        if not self._batch:
            return
        paths = sorted(self._batch)
        name, file = self._store.add(build_segment([self._batch[path][1] for path in paths]))
        self._manifest.segments[name] = file
        for slot, path in enumerate(paths):
            entry = self._batch[path][0]
            assert entry.stored is not None
            stored = entry.stored._replace(segment=name, slot=slot)
            self._manifest.entries[path] = entry._replace(stored=stored)
        self._batch, self._batch_sentences = {}, 0


def _entry_for(found: Found, reading: Reading) -> Entry:
    """The segment and slot are filled in when the segment is written."""
    sentences, metadata = len(reading.record.spans), astuple(reading.metadata)
    stored = Stored("", 0, reading.format, sentences, reading.language, metadata)
    return Entry(found, stored, reading.unread)
