"""Where in a sentence a mark can go without breaking the markup around it."""

from bisect import bisect_left
from typing import NamedTuple

import regex

from ownwords.text.document import HIDDEN, Citation, Document, Format, Span

_STOPS = ".!?…।:;,"
_HIDDEN_RUN = regex.compile(f"{HIDDEN}+")
_HIDDEN_RUN_BEFORE = regex.compile(f"(?r){HIDDEN}+")
_COMMENTS: dict[Format, str] = {"latex": "%", "typst": " //"}
_ABBREVIATION = regex.compile(r"(?r)(?:(?<!\p{L})(?:\p{L}\.){2,}|\b(?:etc|al|Inc|Ltd|Jr)\.)")


class Ending(NamedTuple):
    before_stop: int
    """Where a citation that the full stop follows goes."""
    after_stop: int
    """Where a footnote's mark goes."""
    needs_stop: bool = False
    """Whether the full stop is part of an abbreviation, so that a citation needs another."""


def ending(document: Document, sentence: Span) -> Ending:
    prose, text = document.prose, document.text
    after = past_markup(document, sentence.end)
    stop = sentence.end
    while stop > sentence.start and prose[stop - 1] in _STOPS and text[stop - 1] in _STOPS:
        stop -= 1
    if _ABBREVIATION.match(prose, sentence.start, sentence.end):
        return Ending(after, after, needs_stop=True)
    if stop == sentence.end or after > sentence.end:
        return Ending(after, after)
    if text[stop - 1] == "\\" and text[stop - 2 : stop] != "\\\\":
        stop -= 1
    elif text[stop - 2 : stop] == "\\@":
        stop -= 2
    return Ending(stop, after)


def past_markup(document: Document, offset: int) -> int:
    """Steps over the closing markup, such as `}` or `*`, that clings to the end of a word."""
    hidden = _HIDDEN_RUN.match(document.prose, offset)
    if hidden is None:
        return offset
    marks = citations_in(document, Span(*hidden.span()))
    end = marks[0].span.start if marks else hidden.end()
    markup = document.text[offset:end]
    if document.format in _COMMENTS:
        markup = markup.partition(_COMMENTS[document.format])[0]
    return offset + len(markup.rstrip("~ \t\r\n\xa0(<"))


def before_markup(document: Document, offset: int) -> int:
    """Steps back over the opening markup that clings to the start of a word."""
    hidden = _HIDDEN_RUN_BEFORE.match(document.prose, 0, offset)
    if hidden is None:
        return offset
    start = hidden.start()
    marks = [each for each in citations_in(document, Span(start, offset)) if each.kind != "link"]
    # Otherwise it is the tail of something else, such as `<p>` or a formula.
    free = start == 0 or document.text[start - 1].isspace()
    return start if free and not marks and not document.text[start].isspace() else offset


def citations_in(document: Document, span: Span) -> tuple[Citation, ...]:
    """Returns those that start in the span."""
    first, end = (
        bisect_left(document.citations, offset, key=lambda citation: citation.span.start)
        for offset in span
    )
    return document.citations[first:end]
