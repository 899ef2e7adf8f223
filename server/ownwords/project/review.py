"""The result of checking one draft. Plain data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ownwords.credit.findings import Finding
from ownwords.library.summary import LibrarySummary, Problem
from ownwords.text.counting import counted
from ownwords.text.document import Document, Span
from ownwords.text.language import LANGUAGE_NAMES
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
    nearest: tuple[tuple[Path, float], ...] = ()
    """The sources nearest in subject, with their cosines. Only a batch fills this in."""

    @cached_property
    def words(self) -> int:
        return _word_count(self, self.sentences)


def share_of(review: Review, spans: Iterable[Span]) -> float:
    """Returns the share of the draft's words that lie in spans which do not overlap."""
    return _word_count(review, spans) / max(review.words, 1)


def leaned_on(review: Review) -> list[tuple[Path, float]]:
    """Returns each source of a finding with its share of the draft's words, the largest first."""
    words: dict[Path, int] = defaultdict(int)
    for finding in review.findings:
        words[finding.match.original.path] += _word_count(review, [finding.match.span])
    ranked = sorted(words, key=lambda path: (-words[path], path))
    return [(path, min(words[path] / max(review.words, 1), 1.0)) for path in ranked]


def language_notes(reviews: Sequence[Review], summary: LibrarySummary) -> list[str]:
    """Says what could not have been found, given the languages of the drafts and the sources."""
    sources = Counter(source.language for source in summary.sources if source.sentences)
    drafts = {review.language for review in reviews if review.sentences}
    notes = [
        f"{counted(number, 'source')} in {LANGUAGE_NAMES[language]}, another language than "
        f"{'a' if len(reviews) > 1 else 'the'} draft's: translation is not detected."
        for language, number in sorted(sources.items())
        if drafts - {language}
    ]
    if "other" in drafts:
        notes.append("Outside English and Tamil only copying is found, not rewording.")
    return notes


def _word_count(review: Review, spans: Iterable[Span]) -> int:
    return sum(len(WORD.findall(review.document.prose, start, end)) for start, end in spans)
