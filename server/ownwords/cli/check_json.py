"""The JSON form of `ownwords check`. docs/command-line.md describes it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ownwords.cli.terminal import shown_path
from ownwords.credit.findings import Finding
from ownwords.library.summary import Problem
from ownwords.project.batch import Batch
from ownwords.project.review import Review, leaned_on

if TYPE_CHECKING:
    from ownwords.project.classroom import SharedPair


def as_json(batch: Batch, pairs: "list[SharedPair]") -> dict[str, object]:
    return {
        "drafts": [_draft(review) for review in batch.reviews],
        "unread": _problems(batch.unread),
        "skipped": _problems(batch.skipped),
        "excluded": _problems(batch.summary.excluded),
        "shared": [_pair(pair) for pair in pairs],
    }


def _draft(review: Review) -> dict[str, object]:
    return {
        "path": shown_path(review.path) if review.path else "-",
        "language": review.language,
        "sentences": len(review.sentences),
        "findings": [_finding(finding, review) for finding in review.findings],
        "leans_on": [
            {"path": shown_path(path), "share": round(share, 4)}
            for path, share in leaned_on(review)
        ],
        "nearest_sources": [
            {"path": shown_path(path), "cosine": round(cosine, 3)}
            for path, cosine in review.nearest
        ],
        "untied_citations": review.untied_citations,
        "warnings": review.warnings,
    }


def _finding(finding: Finding, review: Review) -> dict[str, object]:
    match, original = finding.match, finding.match.original
    return {
        "code": finding.code,
        "severity": finding.severity,
        "needs_fixing": finding.needs_fixing,
        "start": match.span.start,
        "end": match.span.end,
        "text": review.document.text[match.span.start : match.span.end],
        "score": match.score,
        "passage": match.passage,
        "message": finding.message,
        "reason": match.reason,
        "source": {
            "path": shown_path(original.path),
            "page": original.page,
            "printed_page": original.page_label,
            "start": original.span.start,
            "end": original.span.end,
            "text": original.written,
        },
    }


def _pair(pair: "SharedPair") -> dict[str, object]:
    return {
        "paths": [shown_path(pair.first), shown_path(pair.second)],
        "shares": [round(pair.first_share, 4), round(pair.second_share, 4)],
        "sentences": pair.sentences,
    }


def _problems(problems: Iterable[Problem]) -> list[dict[str, str]]:
    return [{"path": shown_path(problem.path), "reason": problem.reason} for problem in problems]
