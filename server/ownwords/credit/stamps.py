"""Noticing cheaply that a file has changed."""

from pathlib import Path
from typing import NamedTuple


class FileVersion(NamedTuple):
    modified: int
    size: int
    inode: int


Stamp = FileVersion | None


def stamp(path: Path) -> Stamp:
    """Returns a value that differs once the file is written, replaced, made or removed."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return FileVersion(status.st_mtime_ns, status.st_size, status.st_ino)


def same_size(one: Path, other: Path) -> bool:
    """Says whether two files are there and could be copies of each other."""
    ours, theirs = stamp(one), stamp(other)
    return ours is not None and theirs is not None and ours.size == theirs.size
