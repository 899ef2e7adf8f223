"""What every format is read into."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

HIDDEN = "\x00"
"""In `Document.prose`, markup that takes no room: the letters on either side are one word."""

BREAK = "\x1e"
"""In `Document.prose`, the end of a paragraph, heading, list item or table cell."""

Format = Literal[
    "text", "markdown", "latex", "typst", "rst", "org", "html", "pdf", "docx", "odt", "epub", "rtf"
]


class Span(NamedTuple):
    """Code point offsets into `Document.text`; `end` is one past the last."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Citation:
    """One place where a text gives credit."""

    span: Span
    kind: Literal["key", "numeric", "author", "footnote", "speaker", "link"]
    keys: tuple[str, ...] = ()
    """Bibliography keys for `key`, and each number for `numeric`."""
    text: str = ""
    """What names the work: the author and year, a note's body, the speaker, or a link's target."""


@dataclass(frozen=True, slots=True)
class Page:
    start: int
    label: str | None = None
    """The number printed on the page, where it is known."""


@dataclass(frozen=True, slots=True)
class Metadata:
    """What a work says of itself. Nothing here is guessed."""

    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None


@dataclass(frozen=True)
class Document:
    """A draft or a source, read."""

    format: Format
    text: str
    """The decoded file with its line ends as they are, or the text extracted from it."""
    prose: str
    """`text` with all that is not prose overwritten by `HIDDEN`, spaces or `BREAK`.

    It has the same length, so offsets agree. Markup, maths, code, comments, citation marks and
    reference lists are not prose. Line ends within a paragraph are white space.
    """
    citations: tuple[Citation, ...] = ()
    """In order of their start."""
    quotations: tuple[Span, ...] = ()
    """Quoted stretches, with their quotation marks, in order of their start."""
    headings: tuple[Span, ...] = ()
    pages: tuple[Page, ...] = ()
    metadata: Metadata = field(default_factory=Metadata)
    bibliographies: tuple[str, ...] = ()
    """The bibliography files that the text names, as it writes them."""
    includes: tuple[str, ...] = ()
    """The files that the text pulls in, as it writes them."""
    unread: str | None = None
    """If a part could not be read: which, why, how much was read, and what to do."""


def page_number(pages: tuple[Page, ...], offset: int) -> int | None:
    """Returns the position in the file, from 1, of the page that holds `offset`."""
    return bisect_right(pages, offset, key=lambda page: page.start) or None
