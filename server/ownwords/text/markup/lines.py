"""Conventions of layout that several formats share."""

import re

from ownwords.text.document import BREAK
from ownwords.text.mask import Mask, Match, hiding, rule

LINE = r"[^\n\x1e]*+"
LINE_END = r"[ \t]*+(?![^\n\x1e])"
INDENT = r"\n[ \t\0\x1e]*+"
BLANK = r"_{3,}+(?:\([^()\x1e]{1,300}+\))?"
"""A blank for the writer to fill, with its options. It is prose in every format."""

_QUOTE_MARKER = re.compile(rf"\n(?P<marker>(?:[ \t]*+>)++)(?P<empty>{LINE_END})?")
_FENCE = re.compile(
    r"\n[ \t>]*+(?:(?:[-*+]|\d{1,3}[.)]) ++)?(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?P<info>[^\n]*+)"
)
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_CELL_EDGE = re.compile(rf"{BLANK}|\\.|(?P<edge>[|\n](?:[-:=+| ]{{1,400}}+(?![^\n\x1e]))?)")

ruled_lines = hiding(rf"\n[ \t\0]*+(?:[-_*=~][ \t]*+){{3,}}+{LINE_END}", shown="\n" + BREAK)


@rule(rf"\n[ \t]*+(?P<body>>{LINE}(?:\n(?![ \t]*+(?:#|[-*+] |\d+\. )){LINE})*+)", ">")
def block_quotations(mask: Mask, match: Match) -> None:
    """Lines after `>`. As in Markdown, the quotation runs on to the end of the paragraph."""
    # `> [!NOTE]` opens a box of the writer's own words.
    if not match["body"].startswith("> [!") or match["body"][4:9].lower() == "quote":
        mask.quotations.append((match.start("body"), match.start() + len(match[0].rstrip())))
    for line in _QUOTE_MARKER.finditer(mask.prose, *match.span()):
        if line["empty"] is None:
            mask.hide(*line.span("marker"))
        else:
            mask.separate(*line.span("marker"))
    if not mask.prose.endswith(BREAK, 0, match.start()):
        mask.write(match.start(), match.start("body") + 1, "\n" + BREAK)


def fenced_code(mask: Mask) -> None:
    """A fence that is not closed before the next block opens hides only its own paragraph."""
    opener = None
    for line in _FENCE.finditer(mask.prose):
        if opener is None:
            opener = line
        elif line["fence"].startswith(opener["fence"]):
            if line["info"].strip():
                _unclosed_fence(mask, opener, line.start())
                opener = line
            else:
                mask.separate(opener.start("fence"), line.end())
                opener = None
    if opener:
        _unclosed_fence(mask, opener, len(mask.prose))
    mask.commit()


def _unclosed_fence(mask: Mask, opener: Match, limit: int) -> None:
    blank_line = _BLANK_LINE.search(mask.prose, opener.end(), limit)
    mask.separate(opener.start("fence"), blank_line.start() if blank_line else limit)


def paragraph_above(mask: Mask, position: int) -> str:
    """Returns the paragraph before `position`, from the line feed that it follows."""
    above = mask.prose[max(0, position - 5000) : position].rstrip(BREAK)
    return above[above.rfind(BREAK + "\n") + 1 :]


def end_line(mask: Mask, start: int, end: int) -> None:
    """Hides the rest of a line from `start`, and ends the paragraph with it."""
    mask.separate(start, end if end > start else min(end + 1, len(mask.prose)))


def heading(mask: Mask, line: Match, level: int) -> None:
    """Keeps the `title` group of a line, as a heading."""
    start, end = line.span("title")
    end = start + len(line["title"].rstrip())
    mask.headings.append((start, end, level))
    mask.separate(line.start(), start)
    end_line(mask, end, line.end())


def cells(mask: Mask, start: int, end: int) -> None:
    """Ends a paragraph at each upright bar and line end of a table."""
    for mark in _CELL_EDGE.finditer(mask.prose, start, end):
        if mark["edge"]:
            mask.separate(*mark.span())
    end_line(mask, end, end)
