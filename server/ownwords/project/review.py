"""The result of checking one draft. Plain data."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ownwords.credit.findings import Finding
from ownwords.library.summary import Problem
from ownwords.text.document import Document, Span
from ownwords.text.words import WORD, Language


@dataclass(frozen=True)
class Review:
    path: Path | None
    document: Document
    sentences: tuple[Span, ...]
    findings: tuple[Finding, ...]
    """In draft order, with the credited ones."""
    skipped: tuple[Problem, ...]
    """The library's files that are this draft in some form, and were not compared with it."""
    unread: tuple[Problem, ...]
    """What could not be read: of the library, and of the draft itself."""
    untied_citations: int
    language: Language
    warnings: tuple[str, ...] = ()


def share_of(review: Review, spans: Iterable[Span]) -> float:
    """Returns the share of the draft's words that lie in spans which do not overlap."""
    return _word_count(review, spans) / max(_word_count(review, review.sentences), 1)


def leaned_on(review: Review) -> list[tuple[Path, float]]:
    """Returns each source of a finding with its share of the draft's words, the largest first."""
    words: dict[Path, int] = defaultdict(int)
    for finding in review.findings:
        words[finding.match.original.path] += _word_count(review, [finding.match.span])
    total = _word_count(review, review.sentences) if words else 0
    ranked = sorted(words, key=lambda path: (-words[path], path))
    return [(path, min(words[path] / max(total, 1), 1.0)) for path in ranked]


def _word_count(review: Review, spans: Iterable[Span]) -> int:
    return sum(len(WORD.findall(review.document.prose, start, end)) for start, end in spans)
