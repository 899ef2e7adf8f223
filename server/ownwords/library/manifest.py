"""The one file of an index that is ever replaced: which segment holds which source."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from io import BufferedWriter
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ownwords.library.discovery import Found, Listing, Stamp
from ownwords.runtime.folders import SHIPPED_MODELS, index_folder
from ownwords.settings import Settings
from ownwords.text.document import Format
from ownwords.text.words import Language

MANIFEST_FILE = "manifest.json"
LOCK_FILE = "lock"
TEXTS_FOLDER = "texts"


class Stored(NamedTuple):
    """Where a source's sentences are, and what a summary says of it."""

    segment: str
    slot: int
    format: Format
    sentences: int
    language: Language
    metadata: tuple[str | None, Sequence[str], int | None, str | None]


class SegmentFile(NamedTuple):
    slots: int
    state: str | None
    """Its size and time as written, by which damage is noticed."""


class Entry(NamedTuple):
    found: Found | None
    """The file as it was when it was read. None if it must be read again."""
    stored: Stored | None
    problem: str | None


@dataclass
class Manifest:
    roots: list[str]
    entries: dict[str, Entry] = field(default_factory=dict)
    segments: dict[str, SegmentFile] = field(default_factory=dict)
    unreachable: dict[str, str] = field(default_factory=dict)
    excluded: dict[str, str] = field(default_factory=dict)

    def stale(self, listing: Listing) -> list[str]:
        """Returns the documents that have to be read."""
        return [
            path
            for path, found in listing.documents.items()
            if path not in self.entries or self.entries[path].found != found
        ]

    def describes(self, listing: Listing) -> bool:
        return (
            self.entries.keys() == listing.documents.keys()
            and (self.unreachable, self.excluded) == (listing.unreachable, listing.excluded)
            and not self.stale(listing)
            and not self.outdated_segments()
        )

    def outdated_segments(self) -> set[str]:
        """Returns the segments that still hold a source that was removed or changed."""
        used = Counter(entry.stored.segment for entry in self.entries.values() if entry.stored)
        return {name for name, file in self.segments.items() if used[name] < file.slots}

    def forget_damaged(self, folder: Path) -> bool:
        """Drops each segment that is not as it was written, and says whether there was one."""
        damaged = {
            name for name, file in self.segments.items() if file_state(folder / name) != file.state
        }
        for name in damaged:
            del self.segments[name]
        for path, entry in list(self.entries.items()) if damaged else ():
            if entry.stored and entry.stored.segment in damaged:
                del self.entries[path]
        return bool(damaged)


def folder_for(settings: Settings) -> Path:
    """Returns the folder of this library's index."""
    roots = "\0".join(sorted(map(str, settings.sources)))
    return index_folder() / f"library-{sha256(os.fsencode(roots)).hexdigest()[:24]}"


def file_state(path: Path) -> str | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return f"{status.st_size} {status.st_mtime_ns}"


def load_manifest(folder: Path) -> Manifest | None:
    """Returns None if there is none, it is damaged, or other readers or vectors wrote it."""
    try:
        checksum, _, body = (folder / MANIFEST_FILE).read_bytes().split(b"\n", 2)
    except (OSError, ValueError):
        return None
    if checksum != _checksum(body):
        return None
    saved = json.loads(body)
    manifest = Manifest(**saved)
    manifest.segments = {name: SegmentFile(*file) for name, file in saved["segments"].items()}
    manifest.entries = {
        path: Entry(
            found and Found(Stamp(*found[0]), found[1]), stored and Stored(*stored), problem
        )
        for path, (found, stored, problem) in saved["entries"].items()
    }
    return manifest


def saved_roots(folder: Path) -> list[str]:
    """Returns the library that an index was built for, whichever version built it."""
    try:
        with (folder / MANIFEST_FILE).open("rb") as lines:
            lines.readline()
            return [str(root) for root in json.loads(lines.readline())]
    except (OSError, ValueError, TypeError):
        return []


def save_manifest(folder: Path, manifest: Manifest) -> None:
    body = json.dumps(vars(manifest)).encode()
    draft = folder / f"{MANIFEST_FILE}.new"
    with create_private(draft) as file:
        file.write(b"\n".join([_checksum(body), json.dumps(manifest.roots).encode(), body]))
    draft.replace(folder / MANIFEST_FILE)


def create_private(path: Path) -> BufferedWriter:
    """Opens a file for writing that only its owner can read."""
    return open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600))


def _checksum(body: bytes) -> bytes:
    return b"%08x" % crc32(body, _pipeline_checksum())


@cache
def _pipeline_checksum() -> int:
    """Covers the code and vectors that decide what is stored, so no one must remember a version."""
    package = Path(__file__).parent.parent
    code = [
        file for part in ("text", "library", "runtime") for file in (package / part).rglob("*.py")
    ]
    checksum = 0
    for file in sorted([*code, *(SHIPPED_MODELS / "vectors").glob("*.npy")]):
        checksum = crc32(file.read_bytes(), checksum)
    return checksum
