"""The text form of `ownwords check`: each sentence beside its original."""

import re
import shutil
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

import click
from rich.cells import cell_len

from ownwords.cli.terminal import harmless, shown_path
from ownwords.credit.findings import Finding
from ownwords.project.review import Review, leaned_on
from ownwords.report.places import Places
from ownwords.text.counting import counted
from ownwords.text.document import Document, Span
from ownwords.text.formats import is_extracted
from ownwords.text.lines import line_starts
from ownwords.text.shared_words import cut_at, shared_spans
from ownwords.text.words import visible

if TYPE_CHECKING:
    from ownwords.project.classroom import SharedPair

_WIDEST = 120
_SOURCES_NAMED = 5
_COLOURS = {"warning": "yellow", "information": "blue", "hint": "green"}
_CHUNK = re.compile(r"\S+")


def print_findings(reviews: Sequence[Review]) -> None:
    columns = shutil.get_terminal_size((_WIDEST, 0)).columns
    width = max((min(columns, _WIDEST) - 6) // 2, 16)
    for review in (review for review in reviews if review.findings):
        name = _line(shown_path(review.path)) if review.path else "-"
        place = _placer(review.document)
        blocks = [
            _finding(f"{name}{place(finding.match.span.start)}", finding, review.document, width)
            for finding in review.findings
        ]
        shares = (f"{_line(p.name)} {share:.0%}" for p, share in leaned_on(review)[:_SOURCES_NAMED])
        click.echo("\n".join([*blocks, f"{name} leans on: {', '.join(shares)}\n"]))


def print_pairs(pairs: "Sequence[SharedPair]") -> None:
    for pair in pairs:
        first, second = _line(shown_path(pair.first)), _line(shown_path(pair.second))
        click.echo(
            f"{first} ({pair.first_share:.0%}) and {second} ({pair.second_share:.0%}) "
            f"share text: {counted(len(pair.sentences), 'sentence')}."
        )


def _placer(document: Document) -> Callable[[int], str]:
    if is_extracted(document.format):
        places = Places(document)
        return lambda offset: f": {_line(places.of(offset))}"
    starts = line_starts(document.text)

    def line_and_column(offset: int) -> str:
        line = bisect_right(starts, offset)
        return f":{line}:{offset - starts[line - 1] + 1}"

    return line_and_column


def _finding(place: str, finding: Finding, document: Document, width: int) -> str:
    match = finding.match
    texts = [harmless(visible(document.prose[slice(*match.span)])), harmless(match.original.text)]
    ours, theirs = (
        _wrapped(text, shared, width)
        for text, shared in zip(texts, shared_spans(*texts), strict=True)
    )
    code = click.style(finding.code, fg=_COLOURS[finding.severity], bold=True)
    rows = [
        f"  {left}{' ' * (width - used)} │ {right}".rstrip()
        for (left, used), (right, _) in zip_longest(ours, theirs, fillvalue=("", 0))
    ]
    return "\n".join(
        [f"{click.style(place, bold=True)}: {code}: {_line(finding.message)}", *rows, ""]
    )


def _wrapped(text: str, shared: list[Span], width: int) -> list[tuple[str, int]]:
    """Returns lines with the shared wording in colour, each with its width on the screen."""
    lines = []
    start = end = used = 0
    for chunk in _CHUNK.finditer(text):
        cells = len(chunk[0]) if chunk[0].isascii() else cell_len(chunk[0])
        if used and used + 1 + cells > width:
            lines.append((_picked_out(text, Span(start, end), shared), used))
            start, used = chunk.start(), 0
        end, used = chunk.end(), used + bool(used) + cells
    return [*lines, (_picked_out(text, Span(start, end), shared), used)]


def _picked_out(text: str, line: Span, shared: list[Span]) -> str:
    return "".join(
        click.style(piece, fg="red", underline=True) if is_shared else piece
        for piece, is_shared in cut_at(text, shared, line)
    )


def _line(text: str) -> str:
    return harmless(text).replace("\n", " ")
