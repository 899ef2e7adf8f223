"""From a blank in a document to the sentence that the models read."""

from collections.abc import Sequence
from dataclasses import dataclass

from ownwords.blanks.cloze import OPEN, Cloze, sentences_with_gaps, tidy
from ownwords.blanks.finding import Blank, find_blanks
from ownwords.text.document import HIDDEN, Document, Span
from ownwords.text.sentences import MAX_SENTENCE_LENGTH
from ownwords.text.words import Language

MAX_JOINT_BLANKS = 4
"""How many of a sentence's blanks are solved together."""
NEIGHBOUR_LENGTH = 300
DRAFT_REACH = 40_000
"""How far on each side of a blank the draft's terms are gathered, so that the cost is bounded."""


@dataclass(frozen=True)
class Context:
    cloze: Cloze
    blanks: tuple[Blank, ...]
    """One for each gap of the cloze."""
    draft: str
    """The prose around the sentence, without it."""

    @property
    def language(self) -> Language:
        typed = [blank.prefix + blank.suffix + "".join(blank.options) for blank in self.blanks]
        return self.cloze.language(typed)


def context_of(document: Document, blank: Blank) -> Context:
    """Takes in the other blanks of the sentence, to be solved with this one."""
    start, end = max(blank.span.start - DRAFT_REACH, 0), blank.span.end + DRAFT_REACH
    near = [other for other in find_blanks(document) if start <= other.span.start < end]
    prose = _Window(_overwritten(document.prose, Span(start, end), near), start)
    sentence = _sentences_around(prose, blank.span)[1]
    together = [other for other in near if sentence.start <= other.span.start < sentence.end]
    group = together.index(blank) // MAX_JOINT_BLANKS * MAX_JOINT_BLANKS
    return _context(prose, together[group : group + MAX_JOINT_BLANKS])


def context_of_all(text: str, blanks: Sequence[Blank]) -> Context:
    """Takes all the blanks of a short text as one question."""
    return _context(_Window(_overwritten(text, Span(0, len(text)), blanks), 0), blanks)


@dataclass(frozen=True)
class _Window:
    text: str
    start: int

    def __getitem__(self, span: Span) -> str:
        return self.text[max(span.start - self.start, 0) : max(span.end - self.start, 0)]


def _overwritten(prose: str, window: Span, blanks: Sequence[Blank]) -> str:
    """Makes each blank a bare `___`, keeping the offsets."""
    parts, position = [], window.start
    for blank in blanks:
        start, end = blank.span
        parts += [prose[position:start], OPEN.ljust(end - start, HIDDEN)]
        position = end
    return "".join([*parts, prose[position : window.end]])


def _context(prose: _Window, blanks: Sequence[Blank]) -> Context:
    before, first, _ = _sentences_around(prose, blanks[0].span)
    _, last, after = _sentences_around(prose, blanks[-1].span)
    edges = [first.start, *(edge for blank in blanks for edge in blank.span), last.end]
    pieces = tuple(tidy(prose[Span(*pair)]) for pair in zip(edges[::2], edges[1::2], strict=True))
    neighbours = tidy(prose[before])[-NEIGHBOUR_LENGTH:], tidy(prose[after])[:NEIGHBOUR_LENGTH]
    end = prose.start + len(prose.text)
    draft = prose[Span(prose.start, first.start)] + prose[Span(last.end, end)]
    return Context(Cloze(pieces, *neighbours), tuple(blanks), draft)


def _sentences_around(prose: _Window, blank: Span) -> tuple[Span, Span, Span]:
    """Returns the sentence before, the blank's own, and the one after."""
    reach = MAX_SENTENCE_LENGTH + NEIGHBOUR_LENGTH
    start = max(blank.start - reach, prose.start)
    found = sentences_with_gaps(prose[Span(start, blank.end + reach)])
    spans = [Span(start + span.start, start + span.end) for span in found]
    earlier = [span for span in spans if span.end <= blank.start]
    later = [span for span in spans if span.start > blank.start]
    sentence = spans[len(earlier)] if len(earlier) + len(later) < len(spans) else blank
    nothing = Span(start, start)
    return (earlier or [nothing])[-1], sentence, (later or [nothing])[0]
