"""Putting borrowed words in quotation marks, as the writer has them or as the source does."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

import regex

from ownwords.credit.findings import Finding
from ownwords.credit.quoting import Quotations
from ownwords.detect.matches import Match
from ownwords.repair.edits import Edit, insertion
from ownwords.repair.escaping import escape
from ownwords.repair.habits import Habits
from ownwords.repair.markup import has_gaps, is_replaceable, kept_commands
from ownwords.repair.placing import Ending, before_markup, citations_in, past_markup
from ownwords.text.document import BREAK, Document, Format, Span
from ownwords.text.words import WORD, normal_words, visible

_CURLY = ("“", "”")
_USUAL_MARKS: dict[Format, tuple[str, str]] = {"latex": ("``", "''"), "typst": ('"', '"')}
_DOUBLE_MARK = regex.compile(r"[\"“”„«»]|``|''")
_TYPED_MARK = regex.compile(rf"{_DOUBLE_MARK.pattern}|&[lr]dquo;|&quot;")
_OPENING_DOUBLE = regex.compile(r"[“„«]|``|&ldquo;|(?<![^\s(\[—])\"")
_LAST_LETTER = regex.compile(r"(?r)[\p{L}\p{N}\p{M}]")
_CLOSING_BRACKETS = regex.compile(r"[)\]%’']*")
_FINAL_STOP = regex.compile(r"(?<!\b\p{L}\.\p{L}|\betc|\.)[.,;:]\Z")


class Borrowed(NamedTuple):
    """The words that a sentence takes, on each side."""

    span: Span
    source_words: str
    exact: bool
    whole: bool
    """Whether they are the whole of the draft's sentence."""


class Quoter:
    def __init__(self, document: Document, habits: Habits) -> None:
        self._document = document
        self._habits = habits
        self._quotations = Quotations(document)

    def borrowed(self, finding: Finding) -> Borrowed | None:
        """Returns None if there is nothing that could be quoted."""
        match = finding.match
        sentence = match.sentence
        if match.verbatim:
            (start, end), source_words, exact = self._align(match.span, match.original.text)
        else:
            (start, end), source_words = self._without_stop(match.span), match.original.text
            exact = False
        for quotation in self._quotations.overlapping(Span(start, end)):
            # One that runs on into another sentence stays, and the words beside it are quoted.
            if self._has_words(quotation.start, sentence.start):
                return self._beside(match, Span(quotation.end, end))
            if self._has_words(sentence.end, quotation.end):
                return self._beside(match, Span(start, quotation.start))
            start, end = min(start, quotation.start), max(end, quotation.end)
        whole = not (self._has_words(sentence.start, start) or self._has_words(end, sentence.end))
        return Borrowed(Span(start, end), source_words, exact, whole)

    def has_marks(self, span: Span) -> bool:
        return _DOUBLE_MARK.search(self._document.prose, *span) is not None

    def wrap(self, borrowed: Borrowed, stop_inside: bool) -> tuple[list[Edit], Ending]:
        """Returns the edits, and where a citation of the quotation goes."""
        document = self._document
        span = borrowed.span
        start, end = before_markup(document, span.start), past_markup(document, span.end)
        if stop_inside and document.text.startswith((".", ",", "?", "!"), end):
            end = past_markup(document, end + 1)
        opening, closing = self._marks(Span(start, end), document.text[start:end])
        edits = [insertion(start, opening), *self._inner_marks(borrowed), insertion(end, closing)]
        return edits, self._ending(end)

    def _inner_marks(self, borrowed: Borrowed) -> Iterator[Edit]:
        """They would end the new quotation early: the source's become single, the writer's go."""
        document = self._document
        are_the_sources = _DOUBLE_MARK.search(borrowed.source_words) is not None
        for mark in _TYPED_MARK.finditer(document.text, *borrowed.span):
            if _DOUBLE_MARK.search(document.prose, *mark.span()):
                opens = _OPENING_DOUBLE.match(document.text, mark.start())
                single = escape("‘" if opens else "’", document.format)
                yield Edit(Span(*mark.span()), single if are_the_sources else "")

    def restore(
        self, finding: Finding, borrowed: Borrowed, stop_inside: bool
    ) -> tuple[list[Edit], Ending] | None:
        """Puts back the source's words. Returns None if that would lose or break markup."""
        document = self._document
        span = self._replaceable(borrowed.span)
        if span is None or has_gaps(finding.match.original) or self._has_link(span):
            return None
        words = _FINAL_STOP.sub("", borrowed.source_words.strip())
        kept = self._kept(finding, span)
        stop = document.text[span.end : span.end + 1]
        if stop in (".", "?", "!") and ((stop_inside and not kept) or words.endswith(stop)):
            span = Span(span.start, span.end + 1)
            if not words.endswith((".", "?", "!")):
                words += stop
        inner = _DOUBLE_MARK.sub("’", _OPENING_DOUBLE.sub("‘", words))
        opening, closing = self._marks(span, inner)
        body = escape(inner, document.format)
        if opening == "``":  # TeX would join a single mark to the double one beside it.
            body = "\\," * body.startswith("`") + body + "\\," * body.endswith("'")
        return [Edit(span, f"{opening}{body}{closing}{kept}")], self._ending(span.end)

    def _beside(self, match: Match, span: Span) -> Borrowed | None:
        first = WORD.search(self._document.prose, *span) if span.start < span.end else None
        if not (first and match.verbatim):
            return None
        words = self._without_stop(Span(first.start(), span.end))
        return Borrowed(words, match.original.text, exact=True, whole=False)

    def _ending(self, end: int) -> Ending:
        return Ending(end, end + self._document.text.startswith((".", ","), end))

    def _align(self, span: Span, original: str) -> tuple[Span, str, bool]:
        """Leaves the writer's own words at either end, such as "According to Rao", outside."""
        prose = self._document.prose
        wording = prose[span.start : span.end]
        if visible(wording) == original:
            return self._without_stop(span), original, True
        left, right = normal_words(wording), normal_words(original)
        if left == right:
            return self._without_stop(span), original, True
        blocks = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()[:-1]
        blocks = [block for block in blocks if block.size > 1]
        if not blocks:
            return self._without_stop(span), original, False
        first, last = blocks[0], blocks[-1]
        ours = _words_between(prose, span, first.a, last.a + last.size)
        theirs = _words_between(original, Span(0, len(original)), first.b, last.b + last.size)
        return ours, original[theirs.start : theirs.end], len(blocks) == 1

    def _without_stop(self, span: Span) -> Span:
        """Also leaves out the citations that stand between the last word and the stop."""
        prose = self._document.prose
        last = _LAST_LETTER.search(prose, *span)
        return _bracketed(prose, span.start, last.end() if last else span.end)

    def _replaceable(self, span: Span) -> Span | None:
        start, end = (
            before_markup(self._document, span.start),
            past_markup(self._document, span.end),
        )
        choices = ((start, end), (start, span.end), (span.start, end), span)
        spans = (Span(*choice) for choice in dict.fromkeys(choices))
        return next((each for each in spans if is_replaceable(self._document, each)), None)

    def _has_link(self, span: Span) -> bool:
        return any(citation.kind == "link" for citation in citations_in(self._document, span))

    def _kept(self, finding: Finding, span: Span) -> str:
        """The writer's citations and labels move to the end of the quotation."""
        text = self._document.text
        kept = [
            ("" if each.kind == "footnote" and self._document.format != "rst" else " ")
            + text[slice(*each.span)]
            for each in citations_in(self._document, span)
            if each.kind != "speaker" and each not in finding.carried_citations
        ]
        return "".join((*kept, *kept_commands(self._document, span)))

    def _marks(self, span: Span, quoted: str) -> tuple[str, str]:
        format = self._document.format
        usual = _USUAL_MARKS.get(format, _CURLY)
        marks = self._habits.quotation_marks or usual
        if marks[0] == "‘" and ("’" in quoted or "'" in quoted):
            return usual
        if marks[0] in ("\\enquote{", "<q>") and not is_replaceable(self._document, span):
            return usual
        if marks[0] == '"' and (format == "latex" or self._follows_stray_mark(span.start)):
            return _CURLY if format != "latex" else usual
        return marks

    def _follows_stray_mark(self, offset: int) -> bool:
        prose = self._document.prose
        return prose.count('"', prose.rfind(BREAK, 0, offset) + 1, offset) % 2 == 1

    def _has_words(self, start: int, end: int) -> bool:
        return start < end and WORD.search(self._document.prose, start, end) is not None


def _words_between(text: str, within: Span, first: int, end: int) -> Span:
    words = list(WORD.finditer(text, *within))
    return _bracketed(text, words[first].start(), words[end - 1].end())


def _bracketed(text: str, start: int, end: int) -> Span:
    """Takes in the bracket or sign that belongs to the last word."""
    tail = _CLOSING_BRACKETS.match(text, end)
    assert tail is not None
    opened = text.count("(", start, end) > text.count(")", start, end)
    return Span(start, tail.end() if opened or ")" not in tail[0] else end)
