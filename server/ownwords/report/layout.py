"""Cutting a draft into paragraphs and marked stretches, for a page to show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ownwords.text.document import BREAK, HIDDEN, Document, Span
from ownwords.text.words import is_tamil

_BLANK_LINE = re.compile(r"(?>\r\n?|\n)[^\S\r\n]*+[\r\n]\s*+")
_NOT_WORDS = re.compile(rf"[\s{HIDDEN}{BREAK}]{{2,}}|[\r\n{HIDDEN}{BREAK}]")
_WHITE_SPACE = re.compile(r"\s+")


class Piece(NamedTuple):
    text: str
    special: bool
    """In a draft, whether it is markup; in an excerpt, whether it is shared wording."""


class Stretch(NamedTuple):
    pieces: list[Piece]
    mark: int | None
    """Which of the marked spans it is."""


@dataclass
class Paragraph:
    stretches: list[Stretch]
    is_heading: bool
    is_tamil: bool


def paragraphs(document: Document, marked: Sequence[Span]) -> list[Paragraph]:
    """Lays out all of the text as it was typed. `marked` is in order, and does not overlap."""
    laid_out: list[Paragraph] = []
    headings = iter(document.headings)
    heading = next(headings, None)
    for parts in _cut(document.text, marked):
        start, end = parts[0][0].start, parts[-1][0].end
        while heading and heading.end <= start:
            heading = next(headings, None)
        is_heading = heading is not None and heading.start < end
        if heading and is_heading:
            rest = document.prose[start : heading.start] + document.prose[heading.end : end]
            is_heading = not any(map(str.isalnum, rest))
        stretches = [Stretch(_pieces(document, span), mark) for span, mark in parts]
        laid_out.append(Paragraph(stretches, is_heading, is_tamil(document.text[start:end])))
    return laid_out


def _cut(text: str, marked: Sequence[Span]) -> Iterator[list[tuple[Span, int | None]]]:
    """Yields the parts of each paragraph. A blank line inside a mark does not end a paragraph."""
    parts: list[tuple[Span, int | None]] = []
    position = 0
    for mark, span in enumerate([*marked, Span(len(text), len(text))]):
        for gap in _BLANK_LINE.finditer(text, position, span.start):
            yield [*parts, (Span(position, gap.start()), None)]
            parts, position = [], gap.end()
        parts.append((Span(position, span.start), None))
        if mark < len(marked):
            parts.append((span, mark))
        position = span.end
    yield parts


def _pieces(document: Document, span: Span) -> list[Piece]:
    """Tells prose from markup, and joins the lines of a hard-wrapped paragraph."""
    pieces = []
    position = span.start
    for gap in _NOT_WORDS.finditer(document.prose, *span):
        typed = document.text[gap.start() : gap.end()]
        shown = typed if BREAK in gap[0] else _WHITE_SPACE.sub(" ", typed)
        pieces.append(Piece(document.text[position : gap.start()], False))
        pieces.append(Piece(shown, not typed.isspace()))
        position = gap.end()
    return [*pieces, Piece(document.text[position : span.end], False)]
