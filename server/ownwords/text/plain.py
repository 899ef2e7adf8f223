"""Text with no markup: a plain file, or what a reader has drawn out of a PDF or office file."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ownwords.text.citations.addresses import addresses
from ownwords.text.document import BREAK, Citation, Document, Format, Metadata, Page, Span
from ownwords.text.hyphens import is_one_word
from ownwords.text.markup.lines import block_quotations, ruled_lines
from ownwords.text.mask import Mask, Match, Step, rule
from ownwords.text.passages import mark_paragraphs, open_mask, read_passages
from ownwords.text.reference_lists import title_lines

# Nobody wraps lines this long, so such a line is a paragraph.
_AFTER_LONG_LINE = re.compile(
    r"\n(?:(?<=[.!?\"”)\]]\n)|(?<=[.!?\"”)\]] \n))(?<=[^\n\x1e]{200}\n)"
    r"(?=\t?[A-Z\"“\u0b80-\u0bff][^\n\x1e]{61})"
)


def plain_document(
    text: str,
    format: Format = "text",
    *,
    citations: Iterable[Citation] = (),
    quotations: Iterable[Span] = (),
    headings: Iterable[Span] = (),
    hidden: Iterable[Span] = (),
    pages: Iterable[Page] = (),
    metadata: Metadata | None = None,
    unread: str | None = None,
) -> Document:
    """Reads `text`, adding what is typed in it to what the file's structure gave.

    A blank line ends a paragraph. A given citation's mark is hidden, but for a link's text.
    """
    whole = open_mask(text)
    mark_paragraphs(whole)
    if format == "text":
        whole.prose = _AFTER_LONG_LINE.sub(BREAK, whole.prose)
    for citation in citations:
        start, end = citation.span
        whole.cite(start + 1, end + 1, citation.kind, citation.text, citation.keys)
        if citation.kind not in ("link", "speaker") and end > start:
            whole.remove(start + 1, end + 1)
    whole.quotations += [(start + 1, end + 1) for start, end in quotations]
    whole.headings += [(start + 1, end + 1, 1) for start, end in headings]
    for start, end in hidden:
        holds_break = BREAK in whole.prose[start + 1 : end + 1]
        whole.write(start + 1, min(end, len(text)) + 1, BREAK if holds_break else "")
    whole.commit()
    document = read_passages(text, format, whole, _TYPED if format == "text" else _EXTRACTED)
    return replace(document, pages=tuple(pages), metadata=metadata or Metadata(), unread=unread)


@rule(r"\n[ \t\0]*+(?:[•◦▪‣●]|(?P<unsure>[-*–]|\(?\d{1,2}[.)])(?=[ \t]))[ \t]*+")
def _list_items(mask: Mask, match: Match) -> None:
    """A wrapped line can also start with a dash or a number, but not after a finished line."""
    start = match.start()
    above = mask.prose[max(0, start - 200) : start].rpartition("\n")[2]
    is_finished = not above.strip() or BREAK in above or above.rstrip().endswith(tuple(".:;!?"))
    if not match["unsure"] or is_finished or _list_items.pattern.match("\n" + above):
        mask.separate(start + 1, match.end())


@rule(
    r"\n(?:(?<![^\x1e.!?]\n)|(?<=[.!?] \n))[ \t]*+(?P<title>[^\sa-z][^\n\x1e]{0,60}+)"
    r"\n(?=[^\sa-z][^\n\x1e]{100})"
)
def _titles(mask: Mask, match: Match) -> None:
    """A short, unfinished line above a long one was not wrapped there."""
    if not match["title"].rstrip().endswith(tuple(".,;:!?-")):
        mask.separate(match.start(), match.start() + 1)
        mask.separate(match.end() - 1, match.end())


@rule(r"\n(?<![^\x1e]\n)(?: {4}|\t)[^\n\x1e]++(?:\n(?: {4}|\t)[^\n\x1e]++)*+(?=\x1e|\s*\Z)")
def _indented_quotations(mask: Mask, match: Match) -> None:
    """An indented block is a quotation if the paragraph before leads into it with a colon."""
    if mask.shown(max(0, match.start() - 8), match.start()).endswith(":"):
        mask.quotations.append((match.start() + 1, match.end()))


@rule(
    r"\n(?:(?<=[-‐\xad]\n)|(?<=[-‐\xad] \n)|(?<=[-‐\xad]  \n))[ \t\f]*+(?=\w)(?!(?:and|or)\s)", "\n"
)
def _line_end_hyphens(mask: Mask, match: Match) -> None:
    before = mask.prose[max(0, match.start() - 40) : match.start()]
    word = before.rstrip(" ")
    hyphen = match.start() - len(before) + len(word) - 1
    if word[-2:-1].strip(" -"):
        after = mask.prose[match.end() : match.end() + 40]
        is_split = word[-1] == "\xad" or is_one_word(word[:-1], after)
        mask.hide(hyphen if is_split else hyphen + 1, match.end())


_EXTRACTED: tuple[Step, ...] = (ruled_lines, _list_items, addresses, _line_end_hyphens, title_lines)
_TYPED: tuple[Step, ...] = (_indented_quotations, block_quotations, *_EXTRACTED, _titles)
