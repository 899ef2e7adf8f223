"""Whether the borrowed words stand in quotation marks."""

from bisect import bisect_left, bisect_right
from functools import lru_cache

from ownwords.detect.matches import Match
from ownwords.text.document import Document, Span
from ownwords.text.words import is_tamil, normal_words

_PHRASE = 3
"""Fewer words in a row than this are shared by chance."""
_UNQUOTED_WORDS = 5
_UNQUOTED_TAMIL_WORDS = 3
"""A sentence that quotes its source may keep this many more of its words in phrases outside."""


class Quotations:
    """A draft's outermost quotations."""

    def __init__(self, document: Document) -> None:
        self._prose = document.prose
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in document.quotations:
            if self._ends and start < self._ends[-1]:
                self._ends[-1] = max(end, self._ends[-1])
            else:
                self._starts.append(start)
                self._ends.append(end)

    def overlapping(self, span: Span) -> list[Span]:
        first = bisect_right(self._ends, span.start)
        if first == len(self._ends) or self._starts[first] >= span.end:
            return []
        last = bisect_left(self._starts, span.end)
        return list(map(Span, self._starts[first:last], self._ends[first:last]))

    def enclose(self, match: Match, quotations: list[Span]) -> bool:
        """Says whether the quotations that overlap a match hold what it takes from the source."""
        start, end = match.span
        if quotations[0].start <= start and end <= quotations[0].end:
            return True
        cuts = [start, *(min(max(cut, start), end) for span in quotations for cut in span), end]
        pieces = tuple(self._prose[cuts[i] : cuts[i + 1]] for i in range(len(cuts) - 1))
        return _is_quoted(pieces, match.original.text, match.verbatim)


@lru_cache(maxsize=8192)
def _is_quoted(pieces: tuple[str, ...], original: str, verbatim: bool) -> bool:
    """The pieces are unquoted and quoted by turns."""
    words = [normal_words(piece) for piece in pieces]
    outside, inside = words[::2], words[1::2]
    if sum(map(len, inside)) > sum(map(len, outside)) and not verbatim:
        return True
    theirs = normal_words(original)
    phrases = set(_phrases(theirs))
    unquoted = sum(_words_in_phrases(piece, phrases) for piece in outside)
    quoted = sum(word in theirs for piece in inside for word in piece)
    allowed = _UNQUOTED_TAMIL_WORDS if is_tamil(original) else _UNQUOTED_WORDS
    return unquoted <= allowed and quoted >= max(unquoted, min(_PHRASE, sum(map(len, outside))))


def _phrases(words: list[str]) -> list[tuple[str, ...]]:
    return [tuple(words[start : start + _PHRASE]) for start in range(len(words) - _PHRASE + 1)]


def _words_in_phrases(words: list[str], phrases: set[tuple[str, ...]]) -> int:
    starts = [start for start, phrase in enumerate(_phrases(words)) if phrase in phrases]
    return len({start + step for start in starts for step in range(_PHRASE)})
