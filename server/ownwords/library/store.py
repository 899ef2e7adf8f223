"""An index's folder in the cache. If that cannot be written, the index lives in memory instead."""

import mmap
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ownwords.library.manifest import (
    LOCK_FILE,
    MANIFEST_FILE,
    TEXTS_FOLDER,
    Manifest,
    SegmentFile,
    file_state,
    save_manifest,
    saved_roots,
)
from ownwords.library.segment import Segment, save_segment, segment_in
from ownwords.runtime.folders import index_folder


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.unsaved: str | None = None
        self._segments: dict[str, Segment] = {}
        self._maps: dict[str, mmap.mmap] = {}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Waits for any other writer. The system frees the lock of one that was killed."""
        from filelock import FileLock

        with ExitStack() as stack:
            with self._saving():
                self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.folder.mkdir(mode=0o700, exist_ok=True)
                stack.enter_context(FileLock(self.folder / LOCK_FILE, mode=0o600))
            yield

    def segment(self, name: str) -> Segment:
        if name not in self._segments:
            with (self.folder / name).open("rb") as file:
                self._maps[name] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            self._segments[name] = segment_in(self._maps[name])
        return self._segments[name]

    def add(self, segment: Segment) -> tuple[str, SegmentFile]:
        """Returns the segment's name, and what the manifest says of it."""
        name = f"{uuid.uuid4().hex}.segment"
        self._segments[name] = segment
        if not self.unsaved:
            with self._saving():
                save_segment(self.folder / name, segment)
                del self._segments[name]
            if self.unsaved:
                _remove(self.folder / name)
        return name, SegmentFile(len(segment.sentence_starts) - 1, file_state(self.folder / name))

    def release(self, name: str) -> None:
        self._segments.pop(name, None)
        self._maps.pop(name, None)

    def release_pages(self) -> None:
        """Hands the pages that searches have touched back to the system's file cache."""
        if sys.platform != "win32":
            for mapped in self._maps.values():
                mapped.madvise(mmap.MADV_DONTNEED)

    def commit(self, manifest: Manifest) -> None:
        if not self.unsaved:
            with self._saving():
                save_manifest(self.folder, manifest)

    def leftovers(self, manifest: Manifest) -> list[Path]:
        """Returns the files that the manifest does not need. They may hold forgotten sources."""
        needed = {MANIFEST_FILE, LOCK_FILE, TEXTS_FOLDER, *manifest.segments}
        found = [path for path in self.folder.glob("*") if path.name not in needed]
        texts = self.folder.glob(f"{TEXTS_FOLDER}/*")
        return found + [path for path in texts if path.name not in manifest.segments]

    def tidy(self, manifest: Manifest) -> None:
        if not self.unsaved:
            for path in self.leftovers(manifest):
                _remove(path)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.unsaved = (
                f"The index could not be saved in {self.folder.parent}: {error.strerror or error}. "
                "Sources will be read again next time. OWNWORDS_CACHE can name another folder."
            )


def clear_indexes() -> None:
    """Removes the index of every library, and nothing else that the cache folder may hold."""
    for folder in _index_folders():
        shutil.rmtree(folder)


def forget_vanished_libraries() -> None:
    for folder in _index_folders():
        if (roots := saved_roots(folder)) and not any(Path(root).exists() for root in roots):
            _remove(folder)


def _index_folders() -> list[Path]:
    return list(index_folder().glob("library-" + "[0-9a-f]" * 24))


def _remove(path: Path) -> None:
    # Windows refuses while another process maps the file. A later run tries again.
    with suppress(OSError):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
