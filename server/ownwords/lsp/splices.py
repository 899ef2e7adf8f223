"""The difference between two versions of a draft, as one replacement."""

from collections.abc import Callable
from typing import NamedTuple

from ownwords.text.document import Span


class Splice(NamedTuple):
    span: Span
    text: str

    def applied_to(self, old: str) -> str:
        return "".join((old[: self.span.start], self.text, old[self.span.end :]))

    def moved(self, span: Span) -> Span | None:
        """Returns where a span of the old text is now, or None if the splice cuts into it."""
        if span.end <= self.span.start:
            return span
        if span.start < self.span.end:
            return None
        shift = len(self.text) - (self.span.end - self.span.start)
        return Span(span.start + shift, span.end + shift)


def difference(old: str, new: str) -> Splice:
    shorter = min(len(old), len(new))
    head = _common_length(shorter, lambda start, end: old[start:end] == new[start:end])
    tail = _common_length(
        shorter - head,
        lambda start, end: (
            old[len(old) - end : len(old) - start] == new[len(new) - end : len(new) - start]
        ),
    )
    return Splice(Span(head, len(old) - tail), new[head : len(new) - tail])


def _common_length(limit: int, agree: Callable[[int, int], bool]) -> int:
    """Bisects on whole slices, which compare a hundred times faster than characters in a loop."""
    known = 0
    while known < limit:
        middle = (known + limit + 1) // 2
        if agree(known, middle):
            known = middle
        else:
            limit = middle - 1
    return known
