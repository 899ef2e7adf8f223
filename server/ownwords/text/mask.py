"""Overwriting markup in place, so that offsets into the prose are offsets into the text.

A format is a sequence of rules. Each is one pass of a pattern over the prose so far, and its
changes show when the pass ends. Patterns spell `HIDDEN` as `\\0` and `BREAK` as `\\x1e`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from ownwords.text.document import BREAK, HIDDEN, Citation, Span
from ownwords.text.words import visible

MAX_CITATION_TEXT = 2000
"""The most characters of a note or target that a citation keeps."""

MAX_NESTING = 20
"""Brackets around more levels than this count as unclosed, which keeps the work linear."""

Match = re.Match[str]
Kind = Literal["key", "numeric", "author", "footnote", "speaker", "link"]


class Note(NamedTuple):
    start: int
    end: int
    label: str
    """Empty for a note typed where it is marked."""
    text: str


@dataclass(slots=True)
class Mask:
    """Prose in the making, and what has been found in it."""

    text: str
    prose: str
    citations: list[Citation] = field(default_factory=list)
    quotations: list[tuple[int, int]] = field(default_factory=list)
    headings: list[tuple[int, int, int]] = field(default_factory=list)
    """The start, end and level of each. Level 0 is a plain line that titles a reference list."""
    notes: list[Note] = field(default_factory=list)
    withheld: list[tuple[int, int]] = field(default_factory=list)
    """Stretches to hide once the format's rules have found the keys cited in them."""
    references: list[tuple[int, int, Kind, str]] = field(default_factory=list)
    """Footnote marks, links and Typst references whose label is defined somewhere else."""
    definitions: list[tuple[str, str]] = field(default_factory=list)
    facts: list[tuple[str, str]] = field(default_factory=list)
    """Values of `title`, `author`, `date`, `doi`, `bibliography` and `include`."""
    _edits: list[tuple[int, int, str]] = field(default_factory=list)
    _closers: dict[str, dict[int, int]] = field(default_factory=dict)

    def write(self, start: int, end: int, shown: str) -> None:
        """Shows `shown` in place of a stretch. Of two edits that overlap, the earlier wins."""
        self._edits.append((start, end, shown))

    def hide(self, start: int, end: int) -> None:
        self._edits.append((start, end, ""))

    def blank(self, start: int, end: int) -> None:
        """Hides a stretch that parts the words on either side."""
        self._edits.append((start, end, " "))

    def separate(self, start: int, end: int) -> None:
        """Hides a stretch that ends a paragraph."""
        self._edits.append((start, end, BREAK))

    def remove(self, start: int, end: int) -> None:
        """Hides a mark with the space before it, so that no gap is left before a full stop."""
        if self.prose[end : end + 1].isalnum():
            self.blank(start, end)
        else:
            self.hide(start - (self.prose[start - 1] in " ~\xa0"), end)

    def cite(
        self, start: int, end: int, kind: Kind, text: str = "", keys: Iterable[str] = ()
    ) -> None:
        self.citations.append(Citation(Span(start, end), kind, tuple(keys), text))

    def cite_keys(self, start: int, end: int, keys: Iterable[str]) -> None:
        """Removes a mark that names bibliography keys. With no key yet, it gives no credit."""
        self.remove(start, end)
        if named := [key.strip() for key in keys if key.strip()]:
            self.cite(start, end, "key", keys=named)

    def link(self, start: int, end: int, target: str) -> None:
        """Records a link, unless it leads only to another part of the text or to a mailbox."""
        if target and not target.startswith(("#", "mailto:")):
            self.cite(start, end, "link", target)

    def typed(self, start: int, end: int) -> str:
        """Returns a stretch as it was typed, on one line."""
        return visible(self.text[start : min(end, start + MAX_CITATION_TEXT)])

    def shown(self, start: int, end: int) -> str:
        """Returns what is left of a stretch, on one line."""
        return visible(self.prose[start : min(end, start + MAX_CITATION_TEXT)])

    def closer(self, position: int, brackets: str) -> int | None:
        """Returns where the bracket at `position` closes, if it does within its paragraph."""
        if not self.prose.startswith(brackets[0], position):
            return None
        if brackets not in self._closers:
            self._closers[brackets] = _pair_brackets(self.prose, brackets)
        return self._closers[brackets].get(position)

    def commit(self) -> None:
        if not self._edits:
            return
        pieces: list[str] = []
        done = 0
        for start, end, shown in sorted(self._edits, key=lambda edit: (edit[0], -edit[1])):
            if end > done and end > start:
                if start < done:
                    start, shown = done, ""
                pieces += (self.prose[done:start], shown[: end - start].ljust(end - start, HIDDEN))
                done = end
        pieces.append(self.prose[done:])
        self.prose = "".join(pieces)
        self._edits.clear()
        self._closers.clear()


Step = Callable[[Mask], None]
Action = Callable[[Mask, Match], int | None]


@dataclass(frozen=True, eq=False)
class Rule:
    """Runs `action` on each match. The action may return a later place to go on from."""

    source: str
    action: Action
    needs: str = ""
    """Characters of which every match holds one. Looking for them is far quicker than a pass."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        # Compiled at first use, since most texts need few of the rules.
        return re.compile(self.source)

    def __call__(self, mask: Mask) -> None:
        prose = mask.prose
        if self.needs and not any(map(prose.__contains__, self.needs)):
            return
        search, action = self.pattern.search, self.action
        position = 0
        while match := search(prose, position):
            position = action(mask, match) or match.end()
        mask.commit()


def rule(source: str, needs: str = "") -> Callable[[Action], Rule]:
    return lambda action: Rule(source, action, needs)


def hiding(source: str, needs: str = "", shown: str = "") -> Rule:
    """Returns a rule that shows `shown` in place of each match."""
    return Rule(source, lambda mask, match: mask.write(*match.span(), shown), needs)


def regions(marks: Iterable[Match]) -> Iterator[tuple[Match, Match]]:
    """Pairs marks by their `name` group, where a mark with an `end` group is a closing one.

    A mark that is never closed is left out, so it cannot swallow the text after it.
    """
    unclosed: dict[str, list[Match]] = {}
    for mark in marks:
        openers = unclosed.setdefault((mark["name"] or "").lower(), [])
        if mark["end"] is None:
            openers.append(mark)
        elif openers:
            yield openers.pop(), mark


def _pair_brackets(prose: str, brackets: str) -> dict[int, int]:
    closers = {}
    # Each open bracket, with how many levels have closed within it.
    openers: list[list[int]] = []
    opener, closer = map(re.escape, brackets)
    for mark in re.finditer(rf"{opener}|{closer}|{BREAK}|\\[\\{opener}{closer}]", prose):
        if mark[0] == brackets[0]:
            openers.append([mark.start(), 0])
        elif mark[0] == BREAK:
            openers.clear()
        elif mark[0] == brackets[1] and openers:
            start, depth = openers.pop()
            if depth < MAX_NESTING:
                closers[start] = mark.start()
            if openers:
                openers[-1][1] = max(openers[-1][1], depth + 1)
    return closers
