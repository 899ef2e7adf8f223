"""Text on its way out of a file, with what the file's structure says about it."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import get_args

from ownwords.errors import UnreadableError
from ownwords.text.document import Citation, Document, Format, Page, Span, page_number
from ownwords.text.mask import MAX_CITATION_TEXT
from ownwords.text.plain import plain_document
from ownwords.text.readers.faults import LEGACY_FONT, NO_TEXT, Fault, describe_unread
from ownwords.text.readers.legibility import is_legacy_font
from ownwords.text.readers.styles import Role
from ownwords.text.reference_lists import is_reference

_NOTE_NUMBERS = re.compile(r"[\d,–\- ]+")
_SUPERSCRIPTS = str.maketrans("0123456789-–,", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻˒")
_MIN_BLOCK_QUOTATION = 80


def raised(text: str) -> str:
    """Writes raised figures as superscripts, which is how citations are found in plain text."""
    return text.translate(_SUPERSCRIPTS) if _NOTE_NUMBERS.fullmatch(text) else text


class Extraction:
    """A reader writes its text here in order, and marks spans of what it has written."""

    def __init__(self) -> None:
        self.length = 0
        self.titles: list[str] = []
        """The paragraphs that are styled as the title."""
        self._paragraphs: list[str] = []
        self._parts: list[str] = []
        self._is_blank = True
        self._start = 0
        self._spans: dict[Role, list[Span]] = {role: [] for role in get_args(Role)}
        self._citations: list[Citation] = []
        self._faults: dict[int, tuple[Span, Fault]] = {}
        self._deferred: deque[Callable[[], None]] = deque()
        self._notes: list[tuple[Span, Span]] = []
        self._note_count = 0

    def write(self, text: str) -> None:
        self._parts.append(text)
        self._is_blank = self._is_blank and not text.strip()
        self.length += len(text)

    def end_paragraph(self, role: Role = "body") -> None:
        if self._is_blank:
            return
        text = "".join(self._parts)
        span = Span(self._start, self.length)
        self._paragraphs.append(text)
        self._spans[role].append(span)
        if role == "title":
            self.titles.append(text)
        if role != "skipped" and is_legacy_font(text):
            self._faults[len(self._paragraphs)] = span, LEGACY_FONT
        self._parts, self._is_blank = [], True
        self._start = self.length = self.length + 2

    def lose_paragraph(self, fault: Fault) -> None:
        """Stands in for a part that could not be read."""
        self.end_paragraph()
        self.write("[…]")
        self.end_paragraph()
        self._faults[len(self._paragraphs)] = self._spans["body"][-1], fault

    def skip(self, span: Span) -> None:
        """Marks text that is not prose."""
        self._spans["skipped"].append(span)

    def cite(self, span: Span, works: str) -> None:
        """Marks a citation. `works` is what the file knows of them, beyond what it shows."""
        # A field within a content control, or within another field, is the same citation.
        while self._citations and self._citations[-1].span.start >= span.start:
            works = f"{works} {self._citations.pop().text}".strip()[:MAX_CITATION_TEXT]
        self._citations.append(Citation(span, "author", text=works))

    def link(self, span: Span, target: str) -> None:
        if target and not target.startswith(("#", "mailto:")):
            self._citations.append(Citation(span, "link", text=target))

    def defer(self, write: Callable[[], None]) -> None:
        """Keeps a text box for the end, so that it does not cut into a sentence."""
        self._deferred.append(write)

    def note(self, write_body: Callable[[], None]) -> None:
        """Writes a note's anchor here, and its body at the end."""
        self._note_count += 1
        number = raised(str(self._note_count))
        anchor = Span(self.length, self.length + len(number))
        self.write(number)

        def write() -> None:
            start = self.length
            write_body()
            self._notes.append((anchor, Span(start, self.length)))

        self.defer(write)

    def finish(
        self, format: Format, pages: tuple[Page, ...] = (), faults: Mapping[int, Fault] = {}
    ) -> Document:
        """Takes the pages, if there are any, and the faults of pages by their position."""
        self.end_paragraph()
        while self._deferred:
            self._deferred.popleft()()
            self.end_paragraph()
        text = "\n\n".join(self._paragraphs)
        unread = self._unread(pages, faults)
        if len(self._faults) == len(self._paragraphs):
            raise UnreadableError(unread or NO_TEXT)
        citations = self._described_citations(text)
        entries = [body for _, body in self._notes if is_reference(text[slice(*body)])]
        lost = [span for span, _ in self._faults.values()]
        return plain_document(
            text,
            format,
            citations=citations,
            quotations=self._spans["quotation"] + self._set_off(),
            headings=self._spans["title"] + self._spans["heading"],
            hidden=(*self._spans["skipped"], *entries, *lost),
            pages=[Page(min(page.start, len(text)), page.label) for page in pages],
            unread=unread,
        )

    def _unread(self, pages: tuple[Page, ...], faults: Mapping[int, Fault]) -> str | None:
        if not (faults or self._faults):
            return None
        if not pages:
            numbered = {number: fault for number, (_, fault) in self._faults.items()}
            return describe_unread(numbered, len(self._paragraphs), "paragraph")
        paged = {
            number: fault
            for span, fault in self._faults.values()
            for number in range(
                page_number(pages, span.start) or 1, (page_number(pages, span.end - 1) or 1) + 1
            )
        }
        return describe_unread({**paged, **faults}, len(pages), "page")

    def _described_citations(self, text: str) -> list[Citation]:
        """Gives each citation the words that it shows, and each note those of its body."""

        def shown(span: Span) -> str:
            return " ".join(
                text[span.start : min(span.end, span.start + MAX_CITATION_TEXT)].split()
            )

        known = sorted(self._citations, key=lambda citation: citation.span)
        starts = [citation.span.start for citation in known]
        citations = [
            replace(mark, text=f"{shown(mark.span).strip('()[]')} {mark.text}".strip())
            if mark.kind == "author"
            else mark
            for mark in known
            if mark.span.end <= len(text)
        ]
        for anchor, body in self._notes:
            inside = known[bisect_left(starts, body.start) : bisect_left(starts, body.end)]
            words = " ".join((shown(body), *(mark.text for mark in inside))).strip()
            citations.append(Citation(anchor, "footnote", text=words))
        return citations

    def _set_off(self) -> list[Span]:
        """Returns the paragraphs that are quotations by their indent alone."""
        spans = self._spans["indented"]
        if len(spans) > len(self._spans["body"]):
            return []
        return [span for span in spans if span.end - span.start >= _MIN_BLOCK_QUOTATION]
