"""What a library holds, and what it lacks. Plain data."""

from dataclasses import dataclass
from pathlib import Path

from ownwords.text.document import Format, Metadata
from ownwords.text.words import Language


@dataclass(frozen=True, slots=True)
class Problem:
    """A file that was not compared, or not wholly, and why."""

    path: Path
    reason: str


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    format: Format
    sentences: int
    language: Language
    metadata: Metadata
    link_target: Path | None = None
    """Where the file really is, if a symbolic link leads to it."""


@dataclass(frozen=True)
class LibrarySummary:
    sources: tuple[Source, ...] = ()
    """In order of path. A partly read file is both here and in `unread`."""
    unread: tuple[Problem, ...] = ()
    excluded: tuple[Problem, ...] = ()
    unsaved: str | None = None
    """Why the index could not be stored, if it lives only in this process."""
