"""A reference list that is typed in the draft, as numbered lines or `\\bibitem`s."""

import re
from functools import lru_cache
from typing import NamedTuple

from ownwords.text.document import Document

_LABEL = re.compile(
    r"[\r\n][ \t]*(?:[-*+] +|<p>)?(?:\\?\[(\d{1,4})\\?\]:?|(\d{1,4})\\?[.)])[ \t]"
    r"|\\bibitem\s*(?:\[[^\]]{0,200}\])?\{([^{}]{1,200})\}"
)
_ENTRY_END = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]|\\end\{")
_LONGEST_ENTRY = 1000


class TypedEntry(NamedTuple):
    label: str
    text: str


def typed_entries(document: Document) -> tuple[TypedEntry, ...]:
    """Returns the entries that follow the last citation which could point at one."""
    text = document.text
    for citation in reversed(document.citations):
        start, end = citation.span
        is_label = text[start - 1 : start] in "\r\n" and text[end : end + 1] == " "
        if (citation.kind == "numeric" and not is_label) or (
            citation.kind == "key" and document.format == "latex"
        ):
            return _entries(text[end:])
    return ()


@lru_cache(maxsize=8)
def _entries(tail: str) -> tuple[TypedEntry, ...]:
    labels = list(_LABEL.finditer(tail))
    ends = [label.start() for label in labels[1:]] + [len(tail)]
    texts = {}
    # A numbered list in the body comes before the references, which replace it here.
    for label, end in zip(labels, ends, strict=False):
        entry = tail[label.end() : min(end, label.end() + _LONGEST_ENTRY)].strip()
        texts[label[1] or label[2] or label[3]] = _ENTRY_END.split(entry)[0]
    return tuple(map(TypedEntry, texts, texts.values()))
