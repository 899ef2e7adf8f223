"""Conventions of layout that several formats share."""

import re

from ownwords.text.document import BREAK
from ownwords.text.mask import Mask, Match, hiding, rule

LINE = r"[^\n\x1e]*+"
LINE_END = r"[ \t]*+(?![^\n\x1e])"
INDENT = r"\n[ \t\0]*+"
BLANK = r"_{3,}+(?:\([^()\x1e]{1,300}+\))?"
"""A blank for the writer to fill, with its options. It is prose in every format."""

_QUOTE_MARKER = re.compile(rf"\n(?P<marker>(?:[ \t]*+>)++)(?P<empty>{LINE_END})?")
_CELL_EDGE = re.compile(rf"{BLANK}|\\.|(?P<edge>[|\n])")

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
