"""What the detector finds. Plain data, so that the editor's process needs no numerical library."""

from dataclasses import dataclass
from pathlib import Path

from ownwords.text.document import Citation, Metadata, Span


@dataclass(frozen=True, slots=True)
class Original:
    """The stretch of a source that was borrowed."""

    path: Path
    span: Span
    text: str
    """The source's words on one line, without markup or citation marks."""
    written: str
    """The source's text over `span`, exactly."""
    page: int | None
    """The position in the file, from 1."""
    page_label: str | None
    """The number printed on that page, where it is known."""
    line: int
    """The line, from 0, in the source's text on which `span` starts."""
    metadata: Metadata
    citations: tuple[Citation, ...]
    """The citations that the source's own sentence carries."""
    opening: str
    """The start of the source's text, where its title and authors stand."""


@dataclass(frozen=True, slots=True)
class Match:
    """A borrowed sentence, whether or not it is credited."""

    span: Span
    """The sentence, or the part of it that is borrowed."""
    sentence: Span
    original: Original
    score: float
    verbatim: bool
    """Whether `span` is the source's words, or so nearly that it needs quotation marks."""
    reason: str
    """Why it was marked, in a line."""
    passage: int
    """Joins the matches of one unbroken stretch from one place in one source."""
    also_in: tuple[Original, ...] = ()
    """Where other sources hold the same sentence. A citation of any of them is credit."""
