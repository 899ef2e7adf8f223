"""Running heads, running feet and printed page numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

from ownwords.text.readers.layout.lines import Line

_EDGE_LINES = 6
_FIGURES = re.compile(r"\d+")
_ROMAN = re.compile(r"(?=[ivx]{1,7}$|[IVX]{2,7}$)(?i:x{0,3}(?:ix|iv|v?i{0,3}))")
_NUMBER = r"(\d{1,5})(?: ?(?:/|of) ?\d{1,5})?"
_BARE_NUMBER = re.compile(rf"(?:[-–—\[(|] ?|(?i:page|p\.|பக்கம்) ?)?{_NUMBER}(?: ?[-–—\])|])?")
_NUMBER_IN_HEAD = (
    re.compile(rf"^{_NUMBER} "),
    re.compile(rf"(?<![/f]) {_NUMBER}$"),
    re.compile(rf"\b[Pp]age {_NUMBER}\b"),
)
_NUMBERED_PART = re.compile(r"(?i:fig|table|chapter|section|question|exercise|part)\w*\.? \d+$")
_DECLARED_LABEL = re.compile(r"[A-Za-z]{0,2}-?\d{1,7}|[ivxlc]{1,8}")
_YEARS = range(1800, 2100)


class Margins(NamedTuple):
    """What one page has outside its text."""

    lines: list[str]
    label: str | None


class _Edge(NamedTuple):
    """The lines nearest the top or the bottom of a page, outermost first."""

    lines: list[Line]
    gaps: list[int]
    """The numbers of lines after which there is a gap, in rising order."""
    is_top: bool


def cut_margins(
    pages: list[list[Line]], declared: Sequence[str], body_size: float
) -> list[Margins]:
    """Removes the heads, feet and numbers from each page's lines, and returns them.

    `declared` is the label that the file gives each page, or "".
    """
    edges = [_edges(lines, body_size) for lines in pages]
    sideways = [_sideways(lines) for lines in pages]
    repeats = Counter(
        wording
        for pair, others in zip(edges, sideways, strict=True)
        for wording in {_wording(line) for line in (*pair[0].lines, *pair[1].lines, *others)}
    )
    numbers = _page_numbers(edges, repeats)
    labels = _labels(numbers, edges, declared)
    cuts = []
    for index, (pair, others) in enumerate(zip(edges, sideways, strict=True)):
        numbered = numbers[index][1] if index in numbers else None
        found = [line for line in others if repeats[_wording(line)] > 1]
        for edge in pair:
            found += _furniture(edge, repeats, numbered, len(pages), body_size)
        cuts.append({id(line): line for line in found})
    # Where most pages have nothing else, what recurs is the text itself.
    emptied = [
        bool(lines) and len(cut) == len(lines) for lines, cut in zip(pages, cuts, strict=True)
    ]
    is_text = sum(emptied) * 2 > len(pages)
    for lines, cut, is_emptied in zip(pages, cuts, emptied, strict=True):
        if is_text and is_emptied:
            lines[:] = [line for line in lines if not _is_number(line)]
            cut.clear()
        elif cut:
            lines[:] = [line for line in lines if id(line) not in cut]
    return [
        Margins([line.text for line in cut.values()], label)
        for cut, label in zip(cuts, labels, strict=True)
    ]


def _main_turn(lines: list[Line]) -> int:
    return lines[len(lines) // 2].turn if lines else 0


def _sideways(lines: list[Line]) -> list[Line]:
    """Libraries stamp long notices along the side of a page."""
    turn = _main_turn(lines)
    return [line for line in lines if line.turn != turn and len(line.text) > 40]


def _edges(lines: list[Line], body_size: float) -> tuple[_Edge, _Edge]:
    turn = _main_turn(lines)
    rising = sorted([line for line in lines if line.turn == turn], key=attrgetter("y"))
    top, bottom = rising[: -_EDGE_LINES - 2 : -1], rising[: _EDGE_LINES + 1]
    return _edge(top, body_size, is_top=True), _edge(bottom, body_size, is_top=False)


def _edge(lines: list[Line], body_size: float, is_top: bool) -> _Edge:
    # Larger type is a title or a heading.
    kept = list(takewhile(lambda line: line.size < body_size * 1.15 or _is_number(line), lines))
    gaps = [
        count
        for count, (line, inner) in enumerate(pairwise(lines[: len(kept) + 1]), 1)
        if abs(line.y - inner.y) > body_size * 1.6
    ]
    return _Edge(kept[:_EDGE_LINES], [1] if len(lines) == 1 else gaps, is_top)


def _wording(line: Line) -> str:
    return _FIGURES.sub("", line.text).strip() if len(line.text) < 400 else line.text


def _is_number(line: Line) -> bool:
    return len(line.text) < 20 and bool(
        _BARE_NUMBER.fullmatch(line.text) or _ROMAN.fullmatch(line.text)
    )


def _furniture(
    edge: _Edge, repeats: Counter[str], numbered: Line | None, pages: int, body_size: float
) -> list[Line]:
    """Returns the outermost lines that recur from page to page or give the page's number."""
    count = 0
    for depth, line in enumerate(edge.lines, 1):
        is_number = line is numbered or (depth in edge.gaps and _is_number(line))
        uses = repeats[_wording(line)]
        if not is_number:
            if uses < 2:
                break
            # Forms repeat real sentences, and footnotes cite one work again and again.
            if line.text[-1] in ".?!" and (line.size > body_size * 0.95 or line.text[0].isdigit()):
                return edge.lines[: max((gap for gap in edge.gaps if gap <= count), default=0)]
        if is_number or depth in edge.gaps or (count == depth - 1 and uses > pages * 0.6):
            count = depth
    return edge.lines[:count]


def _page_numbers(
    edges: list[tuple[_Edge, _Edge]], repeats: Counter[str]
) -> dict[int, tuple[int, Line]]:
    """Returns, by page index, each number that keeps step with the pages near it, and its line."""
    offers = [
        {number - index: line for edge in pair for number, line in _numbers_at(edge, repeats)}
        for index, pair in enumerate(edges)
    ]
    votes = Counter(offset for page in offers for offset in page)
    numbers = {}
    for index, page in enumerate(offers):
        near = offers[max(0, index - 2) : index] + offers[index + 1 : index + 3]
        for offset in sorted(page, key=votes.__getitem__):
            line, number = page[offset], index + offset
            is_familiar = _is_number(line) or repeats[_wording(line)] > 1 or votes[offset] > 3
            is_in_step = is_familiar and any(offset in other for other in near)
            is_alone = offset == 1 or (len(offers) == 1 and number not in _YEARS)
            if is_in_step or (is_alone and _is_number(line)):
                numbers[index] = number, line
    return numbers


def _numbers_at(edge: _Edge, repeats: Counter[str]) -> list[tuple[int, Line]]:
    numbers = []
    for depth, line in enumerate(edge.lines[:3]):
        is_apart = any(depth < gap <= depth + 3 for gap in edge.gaps)
        # A line at the foot that does not recur, or that ends as a sentence does, is a footnote.
        is_head = line.text[-1] != "." and (
            repeats[_wording(line)] > 1 or (edge.is_top and depth == 0)
        )
        if bare := _BARE_NUMBER.fullmatch(line.text):
            if is_apart or depth == 0:
                numbers.append((int(bare[1]), line))
        elif is_apart and is_head and not _NUMBERED_PART.match(line.text):
            found = (pattern.search(line.text) for pattern in _NUMBER_IN_HEAD)
            numbers += [(int(number[1]), line) for number in found if number]
    return numbers


def _labels(
    numbers: dict[int, tuple[int, Line]], edges: list[tuple[_Edge, _Edge]], declared: Sequence[str]
) -> list[str | None]:
    labels = [
        _unprinted_label(index, *page)
        for index, page in enumerate(zip(edges, declared, strict=True))
    ]
    for index, (number, _) in numbers.items():
        labels[index] = str(number)
    # A chapter's first page shows no number, but its neighbours settle it.
    for before, after in pairwise(numbers):
        offset = numbers[before][0] - before
        if numbers[after][0] - after == offset:
            labels[before:after] = [str(index + offset) for index in range(before, after)]
    return labels


def _unprinted_label(index: int, edges: tuple[_Edge, _Edge], declared: str) -> str | None:
    for edge in edges:
        if 1 in edge.gaps and edge.lines and _ROMAN.fullmatch(edge.lines[0].text):
            return edge.lines[0].text
    # Many programs label the pages 1, 2, 3 whatever is printed on them.
    return declared if declared != str(index + 1) and _DECLARED_LABEL.fullmatch(declared) else None
