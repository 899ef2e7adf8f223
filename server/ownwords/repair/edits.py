"""Changes to a draft."""

from collections.abc import Iterable
from typing import NamedTuple

from ownwords.text.document import Span


class Edit(NamedTuple):
    span: Span
    text: str


class Repair(NamedTuple):
    title: str
    edits: tuple[Edit, ...]
    """In order; none overlaps or touches another. Offsets are those of the draft before any."""
    preferred: bool = False


def insertion(offset: int, text: str) -> Edit:
    return Edit(Span(offset, offset), text)


def combine(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """Sorts edits and joins those that touch.

    Insertions at one place keep their order, but for new lines, which go last.
    """
    joined: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.span, edit.text.startswith(("\r", "\n")))):
        if joined and edit.span.start <= joined[-1].span.end:
            span, text = joined.pop()
            edit = Edit(Span(span.start, max(span.end, edit.span.end)), text + edit.text)
        joined.append(edit)
    return tuple(joined)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for span, new in edits:
        pieces += text[done : span.start], new
        done = span.end
    return "".join((*pieces, text[done:]))
