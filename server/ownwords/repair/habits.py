"""How a draft cites and quotes, judged from the examples nearest to one place."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from ownwords.text.document import Citation, Document
from ownwords.text.lines import LINE_END

_EXAMPLES = 25
"""How many on each side are looked at, so that a long draft costs no more than a short one."""
_AUTHOR_YEAR = re.compile(r"\w\.?(,? )\d{4}")
_QUOTES = {
    "“": "”",
    '"': '"',
    "‘": "’",
    "«": "»",
    "„": "“",
    "``": "''",
    "\\enquote{": "}",
    "<q>": "</q>",
    "&ldquo;": "&rdquo;",
}


class Habits:
    def __init__(self, document: Document, offset: int) -> None:
        self._document = document
        self._offset = offset

    @cached_property
    def kind(self) -> str | None:
        """The kind of citation that it uses most."""
        kinds = (citation.kind for citation in self._citations)
        return commonest(kind for kind in kinds if kind not in ("link", "speaker"))

    def marks(self, kind: str) -> list[str]:
        """Returns its citations of a kind as they are typed."""
        text = self._document.text
        return [text[slice(*each.span)] for each in self._citations if each.kind == kind]

    @cached_property
    def space(self) -> str:
        """What it puts between a word and a LaTeX citation command."""
        text = self._document.text
        starts = (citation.span.start for citation in self._citations if citation.kind == "key")
        before = (text[start - 1 : start + 1] for start in starts)
        usual = commonest("~" if "~" in pair else pair[:1] for pair in before)
        return "~" if usual == "~" or (usual is None and self._document.format == "latex") else " "

    @cached_property
    def before_year(self) -> str:
        found = map(_AUTHOR_YEAR.search, self.marks("author"))
        return commonest(match[1] for match in found if match) or ", "

    @cached_property
    def quotation_marks(self) -> tuple[str, str] | None:
        document = self._document
        middle = bisect_left(document.quotations, (self._offset,))
        near = document.quotations[max(0, middle - _EXAMPLES) : middle + _EXAMPLES]
        opening = commonest(
            mark for start, _ in near for mark in _QUOTES if document.text.startswith(mark, start)
        )
        return (opening, _QUOTES[opening]) if opening else None

    @cached_property
    def line_end(self) -> str:
        found = LINE_END.search(self._document.text)
        return found[0] if found else "\n"

    @cached_property
    def _citations(self) -> tuple[Citation, ...]:
        citations = self._document.citations
        middle = bisect_left(citations, self._offset, key=lambda citation: citation.span.start)
        return citations[max(0, middle - _EXAMPLES) : middle + _EXAMPLES]


def commonest(values: Iterable[str]) -> str | None:
    return next((value for value, _ in Counter(values).most_common(1)), None)
