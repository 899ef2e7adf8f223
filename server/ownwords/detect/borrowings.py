"""From a chosen place in the library to what the writer is shown: the two spans, and why."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ownwords.detect.choices import Choice
from ownwords.detect.commonplaces import is_stock
from ownwords.detect.extents import Extent, Wording, borrowed_extent
from ownwords.detect.matches import Original
from ownwords.library.library import Library
from ownwords.runtime.lexicon import Encoded, encode
from ownwords.runtime.ragged import ranges, starts_of
from ownwords.text.document import Span, page_number
from ownwords.text.words import WORD, visible, word_spans

_TELLING_WEIGHT = 4.0
_CLOSING_MARKS = "\"'”’»"
_CITATION_REACH = 3  # A citation may follow the full stop.


class Borrowing(NamedTuple):
    span: Span
    """Within the draft's sentence."""
    original: Original
    verbatim: bool
    reason: str
    stock: bool


def describe(library: Library, borrowed: Sequence[tuple[str, Choice]]) -> list[Borrowing]:
    """Takes sentences of a draft, each with the place that it came from."""
    choices = [choice for _, choice in borrowed]
    sources, firsts, lasts = np.array([choice[:3] for choice in choices], np.intp).T
    # Each original comes with the sentence on either side, which is empty at a source's edge.
    counts = lasts - firsts + 3
    numbers = ranges(firsts - 1, counts)
    owners = np.repeat(sources, counts)
    within = numbers.clip(
        library.sentences.starts[owners], library.sentences.starts[owners + 1] - 1
    )
    spans = library.spans_of(within)
    prose = [
        text * real
        for text, real in zip(library.prose_of(within), (within == numbers).tolist(), strict=True)
    ]
    ours, theirs = encode([text for text, _ in borrowed]), encode(prose)
    edges = starts_of(counts).tolist()
    described = {}
    # One source at a time, so that each is unpacked once.
    for index in np.argsort(sources, kind="stable").tolist():
        (text, choice), first, last = borrowed[index], edges[index], edges[index + 1]
        starts = (theirs.starts[first : last + 1] - theirs.starts[first]).tolist()
        our_words, their_words = _wording(ours, index, index + 1), _wording(theirs, first, last)
        extent = borrowed_extent(our_words, their_words, starts, choice)
        taken = their_words.part(extent.theirs)
        described[index] = Borrowing(
            _without_enclosing_marks(text, _span_of_words(text, extent.ours, len(our_words.forms))),
            _original(
                library, choice.source, prose[first:last], spans[first:last], starts, extent.theirs
            ),
            extent.verbatim,
            _reason(our_words, taken, extent, choice),
            is_stock(our_words, taken),
        )
    return [described[index] for index in range(len(borrowed))]


def _wording(batch: Encoded, first: int, last: int) -> Wording:
    words = slice(batch.starts[first], batch.starts[last])
    return Wording(
        *(column[words].tolist() for column in (batch.forms, batch.stems, batch.weights))
    )


def _span_of_words(sentence: str, words: range, count: int) -> Span:
    """A span that reaches the last word takes the closing punctuation with it."""
    if len(words) == count:
        return Span(0, len(sentence))
    spans = word_spans(sentence, Span(0, len(sentence)))
    return Span(
        spans[words.start].start, len(sentence) if words.stop == count else spans[words[-1]].end
    )


def _without_enclosing_marks(sentence: str, span: Span) -> Span:
    """A finding starts at a word. If that leaves out an opening mark, the closing one goes too."""
    first_word = WORD.search(sentence, span.start)
    start = first_word.start() if first_word else span.start
    return Span(start, len(sentence[: span.end].rstrip(_CLOSING_MARKS)) if start else span.end)


def _original(
    library: Library,
    number: int,
    prose: list[str],
    spans: list[Span],
    starts: list[int],
    words: range,
) -> Original:
    first, last = bisect_right(starts, words.start) - 1, bisect_right(starts, words[-1]) - 1
    parts = {
        n: _span_of_words(
            prose[n],
            range(
                max(words.start, starts[n]) - starts[n], min(words.stop, starts[n + 1]) - starts[n]
            ),
            starts[n + 1] - starts[n],
        )
        for n in range(first, last + 1)
    }
    span = Span(spans[first].start + parts[first].start, spans[last].start + parts[last].end)
    source, unpacked = library.summary.sources[number], library.source_text(number)
    page = page_number(unpacked.pages, span.start)
    return Original(
        path=source.path,
        span=span,
        text=visible(" ".join(prose[n][start:end] for n, (start, end) in parts.items())),
        written=unpacked.text[span.start : span.end],
        page=page,
        page_label=unpacked.pages[page - 1].label if page else None,
        line=unpacked.line_at(span.start),
        metadata=source.metadata,
        citations=unpacked.citations_within(
            Span(spans[first].start, spans[last].end + _CITATION_REACH)
        ),
        opening=unpacked.opening,
    )


def _reason(ours: Wording, theirs: Wording, extent: Extent, choice: Choice) -> str:
    if extent.verbatim:
        copied = ours.forms[extent.ours.start : extent.ours.stop]
        nearly = "" if copied == theirs.forms else ", with small changes"
        return f"These {len(copied)} words follow the source word for word{nearly}."
    telling = {
        stem
        for stem, weight in zip(ours.stems, ours.weights, strict=True)
        if weight >= _TELLING_WEIGHT
    }
    shared = len(telling.intersection(theirs.stems))
    why = (
        "the sentences around it follow the same part of the source"
        if choice.in_company
        else "it makes the same statement in much the same way"
    )
    return f"{shared} of its {len(telling)} key words are in the original, and {why}."
