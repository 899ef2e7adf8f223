"""What passes between the server and the checker. Plain data."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ownwords.credit.findings import Code, Severity
from ownwords.credit.stamps import Stamp
from ownwords.repair.edits import Repair
from ownwords.settings import Settings
from ownwords.text.document import Format, Span


class Setup(NamedTuple):
    """All but the text that a draft's check depends on."""

    settings: Settings
    indexed: bool
    """Whether there is a library to check against. If not, only blanks are found."""
    path: Path | None
    format: Format
    encoding: str


class Place(NamedTuple):
    """Where an original can be read, as lines and columns."""

    file: Path
    """The source, or the text that was extracted from it."""
    start: tuple[int, int]
    end: tuple[int, int]


@dataclass(frozen=True, slots=True, eq=False)
class Note:
    """A finding without its position. It crosses the pipe once, however often its mark moves."""

    code: Code
    severity: Severity
    message: str
    reason: str
    source: Path
    source_and_page: str
    page: int | None
    original: str
    place: Place


class Mark(NamedTuple):
    span: Span
    note: Note


class Reply(NamedTuple):
    marks: list[tuple[int, int, int]]
    """The start, end and note number of each."""
    new_notes: dict[int, Note]
    """Those that the reply before did not use."""
    blanks: list[tuple[int, int]]
    warnings: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    """Why having no marks would not mean that the draft is clean."""
    watched_files: tuple[tuple[Path, Stamp], ...] = ()


@dataclass(frozen=True)
class Checked:
    """The last check of a draft."""

    text: str = ""
    marks: tuple[Mark, ...] = ()
    blanks: tuple[Span, ...] = ()
    warnings: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    watched_files: tuple[tuple[Path, Stamp], ...] = ()
    failed: bool = False


class Offers(NamedTuple):
    """What can be done at a cursor or a selection."""

    note: Note | None = None
    """That of the first mark there, which `repairs` and `ignore_keys` are for."""
    repairs: tuple[Repair, ...] = ()
    ignore_keys: tuple[str, ...] = ()
    words: Span | None = None
    """The words there, if they can be reworded."""
    sentences: Span | None = None
    """The sentences around those words."""
    borrowed: bool = False
    """Whether one of the sentences is marked, so that a rewording has to cite."""
