"""Putting borrowed words in quotation marks, as the writer has them or as the source does."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

import regex

from ownwords.credit.findings import Finding
from ownwords.credit.quoting import Quotations
from ownwords.repair.edits import Edit, insertion
from ownwords.repair.escaping import escape
from ownwords.repair.habits import Habits
from ownwords.repair.markup import has_gaps, is_replaceable, kept_commands
from ownwords.repair.placing import Ending, before_markup, citations_in, past_markup
from ownwords.text.document import BREAK, Document, Format, Span
from ownwords.text.words import WORD, normalise, word_spans

_CURLY = ("“", "”")
_USUAL_MARKS: dict[Format, tuple[str, str]] = {"latex": ("``", "''"), "typst": ('"', '"')}
_DOUBLE_MARK = regex.compile(r"[\"“”„«»]|``|''")
_TYPED_MARK = regex.compile(rf"{_DOUBLE_MARK.pattern}|&[lr]dquo;|&quot;")
_OPENING_DOUBLE = regex.compile(r"[“„«]|``|&ldquo;|(?<![^\s(\[—])\"")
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
        """Returns None where a quotation already there runs out of the sentence."""
        match = finding.match
        span, source_words, exact = match.span, match.original.text, False
        if match.verbatim:
            span, source_words, exact = self._align(span, source_words)
        else:
            span = self._without_stop(span)
        for quotation in self._quotations.overlapping(span):
            if self._has_words(quotation.start, match.sentence.start) or self._has_words(
                match.sentence.end, quotation.end
            ):
                return None
            span = Span(min(span.start, quotation.start), max(span.end, quotation.end))
        whole = not self._has_words(match.sentence.start, span.start) and not self._has_words(
            span.end, match.sentence.end
        )
        return Borrowed(span, source_words, exact, whole)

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
        return edits, Ending(end, end)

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
        return [Edit(span, f"{opening}{body}{closing}{kept}")], Ending(span.end, span.end)

    def _align(self, span: Span, original: str) -> tuple[Span, str, bool]:
        """Leaves the writer's own words at either end, such as "According to Rao", outside."""
        prose = self._document.prose
        ours, theirs = word_spans(prose, span), word_spans(original, Span(0, len(original)))
        left = [normalise(prose[start:end]) for start, end in ours]
        right = [normalise(original[start:end]) for start, end in theirs]
        if left == right:
            return self._without_stop(span), original, True
        blocks = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()[:-1]
        blocks = [block for block in blocks if block.size > 1]
        if not blocks:
            return self._without_stop(span), original, False
        (first, their_first, _), (last, their_last, size) = blocks[0], blocks[-1]
        return (
            _bracketed(prose, ours[first].start, ours[last + size - 1].end),
            original[
                slice(
                    *_bracketed(
                        original, theirs[their_first].start, theirs[their_last + size - 1].end
                    )
                )
            ],
            len(blocks) == 1,
        )

    def _without_stop(self, span: Span) -> Span:
        """Also leaves out the citations that stand between the last word and the stop."""
        prose = self._document.prose
        last = word_spans(prose, span)[-1].end
        return Span(span.start, _bracketed(prose, span.start, last).end)

    def _replaceable(self, span: Span) -> Span | None:
        start, end = (
            before_markup(self._document, span.start),
            past_markup(self._document, span.end),
        )
        choices = ((start, end), (start, span.end), (span.start, end), span)
        spans = (Span(*choice) for choice in choices)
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


def _bracketed(text: str, start: int, end: int) -> Span:
    """Takes in the bracket or sign that belongs to the last word."""
    tail = _CLOSING_BRACKETS.match(text, end)
    assert tail is not None
    opened = text.count("(", start, end) > text.count(")", start, end)
    return Span(start, tail.end() if opened or ")" not in tail[0] else end)
