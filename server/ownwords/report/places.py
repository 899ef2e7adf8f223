"""Saying where in a draft something is, in terms by which its writer can find it."""

import re
from bisect import bisect_right

from ownwords.text.document import Document, page_number
from ownwords.text.formats import is_extracted
from ownwords.text.lines import line_starts

_PARAGRAPH_START = re.compile(r"\A\s*+|\n[^\S\n]*+\n\s*+")
_OPENING = re.compile(r"\S+(?: +\S+){0,4}")


class Places:
    """A typed draft has lines and a PDF has pages, but a Word file has only its paragraphs."""

    def __init__(self, document: Document) -> None:
        self._document = document
        if is_extracted(document.format):
            self._starts = [match.end() for match in _PARAGRAPH_START.finditer(document.text)]
        else:
            self._starts = line_starts(document.text)

    def of(self, offset: int) -> str:
        """Returns `line 12`, `page 3`, or `paragraph 4, “The old ferry carried salt…”`."""
        document = self._document
        if page := page_number(document.pages, offset):
            return f"page {page}"
        number = bisect_right(self._starts, offset)
        if not is_extracted(document.format):
            return f"line {number}"
        start = self._starts[number - 1]
        opening = _OPENING.match(document.text, start, start + 80)
        assert opening is not None
        return f"paragraph {number}, “{opening[0]}…”"
