"""What the page of a draft shows: its findings and the text it shares, as one kind of mark."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from ownwords.credit.findings import Code
from ownwords.library.summary import Problem
from ownwords.project.classroom import SharedPair
from ownwords.project.review import Review, share_of
from ownwords.report.layout import Paragraph, Piece, paragraphs
from ownwords.report.places import Places
from ownwords.text.document import Span
from ownwords.text.shared_words import cut_at, shared_spans
from ownwords.text.words import visible

_KINDS = {
    Code.COPIED: "Copied",
    Code.PARAPHRASED: "Paraphrased",
    Code.MISSING_QUOTATION_MARKS: "Missing quotation marks",
    Code.MISSING_CITATION: "Missing citation",
    Code.CITES_ANOTHER_SOURCE: "Cites another source",
    Code.CREDITED: "Credited",
}
_COLOURS = 8

Key = TypeVar("Key")


class Mark(NamedTuple):
    span: Span
    source: Path
    original: str
    kind: str
    message: str
    reason: str
    to_review: bool


class SourceShare(NamedTuple):
    share: float
    colour: int


@dataclass(frozen=True)
class MarkedDraft:
    review: Review
    marks: Sequence[Mark]
    """In order, and not overlapping."""

    @cached_property
    def to_review(self) -> list[Span]:
        return [mark.span for mark in self.marks if mark.to_review]

    @cached_property
    def share_to_review(self) -> float:
        return share_of(self.review, self.to_review)

    @cached_property
    def sources(self) -> dict[Path, SourceShare]:
        """The largest share first. The smallest ones have one colour between them."""
        ranked = enumerate(self._shares(lambda mark: mark.source))
        return {path: SourceShare(share, min(rank, _COLOURS - 1)) for rank, (path, share) in ranked}

    @property
    def unread(self) -> list[Problem]:
        """What could not be read of the draft itself."""
        return [problem for problem in self.review.unread if problem.path == self.review.path]

    @cached_property
    def places(self) -> Places:
        return Places(self.review.document)

    def kinds(self) -> list[tuple[str, float]]:
        return self._shares(lambda mark: mark.kind)

    def paragraphs(self) -> list[Paragraph]:
        return paragraphs(self.review.document, [mark.span for mark in self.marks])

    def excerpts(self, mark: Mark) -> list[list[Piece]]:
        """Returns the draft's words and the original, with what they share picked out."""
        texts = _words_at(self.review, mark.span), mark.original
        return [list(map(Piece._make, cut)) for cut in map(cut_at, texts, shared_spans(*texts))]

    def _shares(self, key: Callable[[Mark], Key]) -> list[tuple[Key, float]]:
        spans = defaultdict(list)
        for mark in self.marks:
            spans[key(mark)].append(mark.span)
        shares = [(each, share_of(self.review, spans[each])) for each in spans]
        return sorted(shares, key=lambda item: -item[1])


def mark_drafts(
    reviews: Sequence[Review], pairs: Sequence[SharedPair], names: Mapping[Path, str]
) -> list[MarkedDraft]:
    by_path = {review.path: review for review in reviews}
    # For each essay's sentence, its twin in each other essay, starting with the closest essay.
    twins: dict[Path | None, dict[Span, dict[Path, Span]]] = {path: {} for path in by_path}
    for pair in pairs:
        for first, second in pair.sentences:
            twins[pair.first].setdefault(first, {}).setdefault(pair.second, second)
            twins[pair.second].setdefault(second, {}).setdefault(pair.first, first)

    def shared_mark(span: Span, others: dict[Path, Span]) -> Mark:
        path, twin = next(iter(others.items()))
        return Mark(
            span,
            path,
            _words_at(by_path[path], twin),
            "Shared with another essay",
            f"Shares text with {', '.join(names[other] for other in others)}.",
            "This does not say who copied, or whether both drew on a third text.",
            to_review=True,
        )

    drafts = []
    for review in reviews:
        shared = [shared_mark(*item) for item in twins[review.path].items()]
        drafts.append(MarkedDraft(review, sorted([*_finding_marks(review), *shared])))
    return drafts


def _finding_marks(review: Review) -> Iterator[Mark]:
    for finding in review.findings:
        kind = "Your own earlier work" if finding.own_work else _KINDS[finding.code]
        for match in finding.own_work or [finding.match]:
            source, text = match.original.path, match.original.text
            message = finding.message
            yield Mark(match.span, source, text, kind, message, match.reason, finding.needs_fixing)


def _words_at(review: Review, span: Span) -> str:
    return visible(review.document.prose[span.start : span.end])
