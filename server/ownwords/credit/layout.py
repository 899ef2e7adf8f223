"""Which sentence each citation belongs to, and which sentences introduce others."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

import regex

from ownwords.credit.quoting import Quotations
from ownwords.text.document import BREAK, Citation, Document, Span
from ownwords.text.words import words

_POINTER = regex.compile(
    r"(?:\P{L}*+(?:see|also|cf|sources?|from|via|ஆதாரம்|காண்க)\b)*+\P{L}*+", regex.IGNORECASE
)
_LONGEST_POINTER = 20
_LONGEST_NAME = 7
_NARRATIVE = re.compile(
    r"\\(?:[cC]itet|[tT]extcite|[cC]iteauthor|citeA)|:cite:t|citet:|\[cite/[ta]|\w[^(\[]*\("
)
_GOES_ON = regex.compile(r"[\0 ]*+(?:[,:]|['’]s\b)|\s*+[\0\s]*+\p{Ll}")
_LIST_MARK = regex.compile(
    r"(?r)(?:^[ \t]*(?:[-*+•]|\d+[.)]|#\.)|\\item|<li>(?:\s*<p>)?)\s*", regex.M
)
_OPEN_END = re.compile(r"[:,—]|[.”\"’][”\"’\0 ]*+:")
_DASH = regex.compile(r"(?r)(?:[—–―]|--|&mdash;)\s*")
_NEAR = 60
"""The markup between a block quotation and its attribution is no longer than this."""


class Layout:
    """Sentences are known by their position in the list given."""

    def __init__(self, document: Document, sentences: Sequence[Span]) -> None:
        self.sentences = sentences
        self.quotations = Quotations(document)
        self._document = document
        self._starts = [sentence.start for sentence in sentences]
        self.citations: dict[int, list[Citation]] = defaultdict(list)
        for citation in document.citations:
            self.citations[self._owner(citation)].append(citation)
        self.lead_ins: dict[int, int] = {}
        """For a sentence in a list or block, the cited sentence that introduces it."""
        for index in self.citations:
            if 0 <= index < len(sentences) - 1 and self._ends_open(index):
                self._introduce(index)

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def follows_on(self, index: int) -> bool:
        """Says whether a sentence is in the same paragraph as the one before."""
        return 0 < index < len(self._starts) and (
            self._document.prose.find(BREAK, self.sentences[index - 1].end, self._starts[index]) < 0
        )

    def sentences_of(self, quotation: Span) -> range:
        """Returns the sentences that a quotation reaches into, with those that attribute it."""
        first = max(self.sentence_at(quotation.start), 0)
        first += self.sentences[first].end <= quotation.start
        end = bisect_left(self._starts, quotation.end)
        if end in self.citations and self._is_attribution(end, quotation):
            end += 1
        if first - 1 in self.citations and self._presents(first - 1, quotation):
            first -= 1
        return range(first, end)

    def _owner(self, citation: Citation) -> int:
        start = citation.span.start
        index = bisect_right(self._starts, start) - 1
        if index < 0 or start >= self.sentences[index].end:
            index = self._owner_between(citation, index)
            if index < 0 or self._starts[index] < start:
                return index
        if start - self._starts[index] < _LONGEST_POINTER and self._points_back(citation, index):
            return index - 1
        return index

    def _points_back(self, citation: Citation, index: int) -> bool:
        """Says whether the sentence is like "See Rao (2020).", which speaks of the one before."""
        prose = self._document.prose
        (start, end), (first, last) = citation.span, self.sentences[index]
        return (
            last - end < _LONGEST_POINTER
            and _POINTER.fullmatch(f"{prose[first:start]} {prose[end:last]}") is not None
            and len(words(prose[start:end])) <= _LONGEST_NAME
            and not self.quotations.overlapping(self.sentences[index])
            and self.follows_on(index)
        )

    def _owner_between(self, citation: Citation, before: int) -> int:
        """Returns the sentence on either side, or -1 for a citation that stands by itself."""
        prose = self._document.prose
        start, end = citation.span
        after = before + 1
        joins_before = before >= 0 and prose.find(BREAK, self.sentences[before].end, start) < 0
        joins_after = after < len(self._starts) and prose.find(BREAK, end, self._starts[after]) < 0
        if joins_after and (not joins_before or self._opens_sentence(citation, after)):
            return after
        if joins_before:
            return before
        for index in (after, before):
            if 0 <= index < len(self._starts) and self._attributes(citation, index):
                return index
        return -1

    def _opens_sentence(self, citation: Citation, index: int) -> bool:
        end = citation.span.end
        if self._starts[index] < end or _GOES_ON.match(self._document.prose, end):
            return True
        around = self.quotations.overlapping(citation.span)
        if around and around[0].start >= self.sentences[index - 1].end:
            return True  # It is an argument of the quotation that follows.
        return is_narrative(self._document, citation)

    def _attributes(self, citation: Citation, index: int) -> bool:
        """Says whether a citation that has a paragraph to itself is that of a quoted sentence."""
        start = citation.span.start
        return any(
            quotation.start <= start <= quotation.end + _NEAR
            and "]:" not in self._document.text[quotation.end : start]  # A footnote's definition.
            for quotation in self.quotations.overlapping(self.sentences[index])
        )

    def _is_attribution(self, index: int, quotation: Span) -> bool:
        start = min(self._starts[index], self.citations[index][0].span.start)
        return _DASH.search(self._document.text, quotation.end, start) is not None and (
            start - quotation.end <= _NEAR
        )

    def _presents(self, index: int, quotation: Span) -> bool:
        """Says whether a sentence such as "Rao (2020) describes it." leads to a quotation."""
        return self._starts[index + 1] >= quotation.start and (
            self._ends_open(index)
            or (
                not self.quotations.overlapping(self.sentences[index])
                and any(
                    is_narrative(self._document, citation) for citation in self.citations[index]
                )
            )
        )

    def _ends_open(self, index: int) -> bool:
        last = self.sentences[index].end - 1
        return _OPEN_END.match(self._document.prose, last) is not None

    def _introduce(self, lead_in: int) -> None:
        """A colon carries a sentence into the next paragraph, or through each item of a list."""
        is_list = self._is_item(lead_in + 1)
        for index in range(lead_in + 1, len(self._starts)):
            if index > lead_in + 1 and not (
                self.follows_on(index) or (is_list and self._is_item(index))
            ):
                break
            self.lead_ins[index] = lead_in
            if index in self.citations and self._ends_open(index):
                break

    def _is_item(self, index: int) -> bool:
        start = self._starts[index]
        return _LIST_MARK.match(self._document.text, max(0, start - _NEAR), start) is not None


def is_narrative(document: Document, citation: Citation) -> bool:
    """Says whether a citation is part of its sentence's grammar, as in "Rao (2020) found"."""
    start, end = citation.span
    if citation.kind in ("speaker", "footnote", "link"):
        return citation.kind == "speaker"
    if document.text.startswith("@", start):
        return document.format == "markdown"
    return _NARRATIVE.match(document.text, start, end) is not None
