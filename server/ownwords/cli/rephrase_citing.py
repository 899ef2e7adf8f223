"""Keeps `ownwords rephrase` from hiding a borrowing: what comes from the library is cited."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ownwords.cli.options import refresh_with_progress
from ownwords.cli.terminal import say
from ownwords.credit.findings import Finding
from ownwords.repair.edits import apply_edits
from ownwords.repair.offers import replace_and_cite
from ownwords.rephrase.candidates import Candidate, Method
from ownwords.settings import Settings
from ownwords.text.document import Document

if TYPE_CHECKING:
    from ownwords.project.reviewer import Reviewer


class Offer(NamedTuple):
    text: str
    """All of the input, reworded and cited."""
    method: Method
    difference: float
    sources: list[str]
    too_close: bool
    """Whether it is still so near a source's words that it needs quotation marks."""


def cited_offers(
    settings: Settings, document: Document, file: Path | None, candidates: list[Candidate]
) -> list[Offer]:
    """Keeps the candidates' order, but for those that are still too close, which go last."""
    reviewer = _reviewer(settings, document, file) if settings.sources else None
    findings = _to_fix(reviewer, document.text)
    for place in dict.fromkeys(finding.place for finding in findings if not finding.cited):
        say(f"This draws on {place}, so a citation is added.")
    sources = list(dict.fromkeys(str(finding.match.original.path) for finding in findings))
    offers = []
    for each in candidates:
        edits = replace_and_cite(document, findings, each.span, each.text)
        text = apply_edits(document.text, edits)
        too_close = any(finding.match.verbatim for finding in _to_fix(reviewer, text))
        offers.append(Offer(text, each.method, round(each.difference, 3), sources, too_close))
    if all(offer.too_close for offer in offers):
        say("It is still too close to the source's words. Quote them, or reword it further.")
    return sorted(offers, key=lambda offer: offer.too_close)


def _reviewer(settings: Settings, document: Document, file: Path | None) -> "Reviewer":
    from ownwords.library.indexing import require_sources
    from ownwords.project.reviewer import Reviewer

    library = refresh_with_progress(settings)
    for problem in library.summary.unread:
        say(f"Not compared with {problem.path}: {problem.reason}")
    require_sources(settings, library)
    path = file.resolve() if file else None
    # A draft is not compared with itself, but rewording a source is borrowing from it.
    is_a_source = any(source.path == path for source in library.summary.sources)
    return Reviewer(settings, library, None if is_a_source else path, document.format)


def _to_fix(reviewer: "Reviewer | None", text: str) -> list[Finding]:
    findings = reviewer.review(text).findings if reviewer else ()
    return [finding for finding in findings if finding.needs_fixing]
