"""Reference lists, which two honest works on one subject will share word for word."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ownwords.text.document import BREAK
from ownwords.text.mask import Mask, Match, Rule
from ownwords.text.words import visible

_NUMBER = r"(?:(?:\d{1,2}|[IVX]{1,4})[.)]?\s+)?"
_TITLES = (
    r"(?:select(?:ed)? |list of )?(?:references?|bibliography)(?: list| cited| and notes)?"
    r"|(?:works|literature|sources) (?:cited|consulted)|notes and references"
    r"|மேற்கோள்கள்|உசாத்துணை(?:கள்)?|துணை ?நூ(?:ல்கள்|ற் ?பட்டியல்|ல் பட்டியல்)|பார்வை நூல்கள்"
)
# These also title sections of ordinary prose.
_POSSIBLE_TITLES = r"sources?|citations|further reading|(?:end|foot)?notes|சான்றுகள்|ஆதாரங்கள்"
_TITLE = re.compile(rf"{_NUMBER}(?:(?P<sure>{_TITLES})|{_POSSIBLE_TITLES})[:.]?")
_NEXT_SECTION = re.compile(
    r"\n[ \t\f]*+(?:Appendi(?:x|ces)|APPENDI(?:X|CES)|Annex|Chapter|CHAPTER|Acknowledge?ments?"
    r"|Supplementary|Supporting [Ii]nformation|பின்னிணைப்பு)(?![a-z])[^\n\x1e]{0,80}+(?![^\n\x1e])"
)
_DATE_OR_ADDRESS = re.compile(
    r"\b(?:1[5-9]|20)\d\d[a-z]?\b|\bn\.d\.|\bpp?\. ?\d|பக்?\. ?\d|https?:|www\.|\b10\.\d{4}"
    r"|\b[Ii]bid\b|\w\.(?:pdf|docx|odt|epub|rtf|txt|md|html?)\b"
)
_CAPTION = re.compile(r"[\s\0]*+(?:Fig(?:ure|\.)?|Table|Box) S?\d")
_SENTENCE_WORD = re.compile(
    r"\b(?:is|are|was|were|be|been|has|have|had|we|it|they|that|which|this|these|can|would|not)\b"
)
_ENTRY_MARK = re.compile(r"[.,:;()\[\]]")
_LONGEST_GAP = 400
"""Characters without an entry, after which a list has ended or is interrupted."""


def is_reference(text: str) -> bool:
    """Says whether a paragraph or note describes a work, rather than saying something."""
    words = len(text.split())
    return (
        len(_DATE_OR_ADDRESS.findall(text)) * 80 >= max(words, 1)
        and len(_ENTRY_MARK.findall(text)) * 8 >= words + 4
        and len(_SENTENCE_WORD.findall(text)) * 16 <= words
    )


def _title(mask: Mask, match: Match) -> None:
    """Finds the titles of reference lists that are not marked up as headings."""
    title = visible(match["title"])
    if not title[:1].islower() and _TITLE.fullmatch(title.lower()):
        mask.headings.append((*match.span("title"), 0))
        mask.separate(match.start(), match.start() + 1)
        mask.separate(match.end(), min(match.end() + 1, len(mask.prose)))


_SHORT_LINE = r"[ \t\f\0]*+\x1e?\0*+(?P<title>[^\n\x1e]{5,60}+)(?![^\n\x1e])"
title_lines = Rule(rf"\n{_SHORT_LINE}", _title)
title_paragraphs = Rule(rf"\x1e[ \n\0]*+{_SHORT_LINE}", _title)


def hide_references(found: Mask) -> None:
    """Hides each reference list of a whole document, and the citations within it."""
    found.headings = _distinct(found.headings)
    found.notes.sort()
    hidden: list[tuple[int, int]] = []
    for index, (start, end, level) in enumerate(found.headings):
        title = _TITLE.fullmatch(found.shown(start, end).lower()) if end - start < 100 else None
        if title:
            limit = _section_end(found, index)
            if following := _NEXT_SECTION.search(found.prose, end, limit):
                limit = following.start()
            hidden += _entries(found, end, limit, is_marked=bool(level and title["sure"]))
    for start, end in hidden:
        found.separate(start, end)
    found.commit()
    if hidden:
        found.citations = [
            citation for citation in found.citations if not _holds(hidden, citation.span.start)
        ]
        found.quotations = [span for span in found.quotations if not _holds(hidden, span[0])]


def _distinct(headings: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """Sorts headings. Of two that overlap, one that the markup gave is kept."""
    kept: list[tuple[int, int, int]] = []
    for heading in sorted(headings):
        if not kept or heading[0] >= kept[-1][1]:
            kept.append(heading)
        elif not kept[-1][2]:
            kept[-1] = heading
    return kept


def _section_end(found: Mask, index: int) -> int:
    """Returns the start of the next heading, but for subheadings such as `Primary sources`."""
    level = found.headings[index][2]
    for later in range(index + 1, len(found.headings)):
        start, end, depth = found.headings[later]
        title = found.shown(start, end)
        if not 0 < level < depth or _TITLE.fullmatch(title.lower()):
            return start
        if _NEXT_SECTION.match("\n" + title):
            return start
    return len(found.prose)


def _entries(found: Mask, start: int, end: int, is_marked: bool) -> list[tuple[int, int]]:
    """Returns the entries after a title, and the scraps between two of them.

    A real heading is trusted further than a line of text: its list may resume after a figure,
    and need not look like one at all.
    """
    entries: list[tuple[int, int]] = []
    scraps: list[tuple[int, int]] = []
    reached = start
    for first, last in _paragraphs(found, start, end):
        is_near = first - reached <= _LONGEST_GAP
        if not is_near and not is_marked:
            break
        if _holds(found.notes, last - 1) or _CAPTION.match(found.prose, first):
            continue
        if _is_entry(found.text[first:last]):
            entries += [*scraps, (first, last)] if is_near else [(first, last)]
            scraps, reached = [], last
        elif last - first <= _LONGEST_GAP:
            scraps.append((first, last))
    return entries or (scraps if is_marked else [])


_is_entry = lru_cache(maxsize=2048)(is_reference)


def _paragraphs(found: Mask, start: int, end: int) -> Iterator[tuple[int, int]]:
    for paragraph in found.prose[start:end].split(BREAK):
        if paragraph:
            yield start, start + len(paragraph)
        start += len(paragraph) + 1


def _holds(spans: Sequence[tuple[int, int, *tuple[str, ...]]], position: int) -> bool:
    index = bisect_right(spans, (position + 1,))
    return index > 0 and position < spans[index - 1][1]
