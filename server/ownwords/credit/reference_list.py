"""A reference list that is typed in the draft, as numbered lines or `\\bibitem`s."""

import re
from functools import lru_cache
from typing import NamedTuple

from ownwords.text.document import Document
from ownwords.text.words import WORD

_LABEL = re.compile(
    r"(?:\r\n|\r|\n){1,2}[ \t]*(?:[-*+] +)?(?:\\?\[(\d{1,4})\\?\]:?|(\d{1,4})\\?[.)])[ \t]+"
    r"|\\bibitem\s*(?:\[[^\]]{0,200}\])?\{([^{}]{1,200})\}"
)
_ENTRY_END = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]|\s*\\end\{|\s*\Z")
_LONGEST_ENTRY = 1000


class ListEnd(NamedTuple):
    """The last entry of a numbered list."""

    number: int
    label: str
    """As it is typed, with the line ends before it and the space after."""
    end: int


def typed_entries(document: Document) -> dict[str, str]:
    """Returns the text of each entry by its number or key."""
    start = _after_citations(document)
    return _read(document.text[start:], document.prose[start:])[0]


def typed_list_end(document: Document) -> ListEnd | None:
    start = _after_citations(document)
    last = _read(document.text[start:], document.prose[start:])[1]
    return last and last._replace(end=start + last.end)


def _after_citations(document: Document) -> int:
    """The list follows the last citation that could point into it."""
    text = document.text
    for citation in reversed(document.citations):
        start, end = citation.span
        if citation.kind == "key" and document.format == "latex":
            return end
        if citation.kind == "numeric" and text[start - 1 : start] not in "\r\n":
            return end
    return len(text)


@lru_cache(maxsize=4)
def _read(text: str, prose: str) -> tuple[dict[str, str], ListEnd | None]:
    labels = list(_LABEL.finditer(text))
    limits = [label.start() for label in labels[1:]] + [len(text)]
    entries = {}
    last = None
    for label, limit in zip(labels, limits, strict=False):
        found = _ENTRY_END.search(text, label.end(), min(limit, label.end() + _LONGEST_ENTRY))
        assert found is not None
        is_prose = WORD.search(prose, label.end(), found.start()) is not None
        if label[2] and is_prose:
            continue  # An ordinary numbered list.
        number = label[1] or label[2]
        entries[number or label[3]] = text[label.end() : found.start()]
        if number and not is_prose:
            last = ListEnd(int(number), label[0], found.start())
    return entries, last
