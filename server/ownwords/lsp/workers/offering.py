"""The checker's jobs for code actions. They read a draft's last review."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from ownwords.credit.findings import Code, Finding
from ownwords.credit.ignored import ignore_keys
from ownwords.lsp.marks import Offers
from ownwords.lsp.workers.checking import OpenDraft, open_draft
from ownwords.repair.edits import Edit, Repair, apply_edits
from ownwords.rephrase.candidates import DEFAULT_LIMIT, Candidate
from ownwords.rephrase.scope import rewordable_span, sentences_at, touches
from ownwords.text.document import Span


def offers_at(uri: str, selection: Span) -> Offers:
    from ownwords.repair.offers import repairs

    draft = open_draft(uri)
    offers = Offers()
    if words := rewordable_span(draft.document, selection):
        around = sentences_at(draft.document, words)
        sentences = Span(around[0].start, around[-1].end)
        borrowed = _is_borrowed(draft.findings, sentences)
        offers = Offers(words=words, sentences=sentences, borrowed=borrowed)
    if finding := _finding_at(draft.findings, selection):
        offers = offers._replace(
            note=draft.note(finding),
            repairs=tuple(repairs(draft.document, draft.findings, finding)),
            ignore_keys=tuple(ignore_keys(draft.setup.settings, draft.document, finding)),
        )
    return offers


def as_repairs(uri: str, candidates: Sequence[Candidate]) -> list[Repair]:
    """A rewording of a marked sentence gets its citation, and is dropped unless the mark clears."""
    from ownwords.repair.offers import replace_and_cite

    draft = open_draft(uri)
    offered: list[Repair] = []
    for each in candidates:
        edits: tuple[Edit, ...] = (Edit(each.span, each.text),)
        if _is_borrowed(draft.findings, each.span):
            edits = replace_and_cite(draft.document, draft.findings, each.span, each.text)
            if not _clears(draft, each.span, edits):
                continue
        offered.append(Repair(each.label, edits))
        if len(offered) == DEFAULT_LIMIT:
            break
    return offered


def _finding_at(findings: Sequence[Finding], selection: Span) -> Finding | None:
    shown = (each for each in _touching(findings, selection) if each.code is not Code.CREDITED)
    return next(shown, None)


def _is_borrowed(findings: Sequence[Finding], span: Span) -> bool:
    return any(each.needs_fixing for each in _touching(findings, span))


def _touching(findings: Sequence[Finding], span: Span) -> Iterator[Finding]:
    first = bisect_left(findings, span.start, key=lambda each: _extent(each).end)
    end = bisect_right(findings, span.end, key=lambda each: _extent(each).start)
    return (each for each in findings[first:end] if touches(_extent(each), span))


def _extent(finding: Finding) -> Span:
    """A mark may cover a part of its sentence or, for the writer's own work, several."""
    span, sentence = finding.match.span, finding.match.sentence
    return Span(min(span.start, sentence.start), max(span.end, sentence.end))


def _clears(draft: OpenDraft, span: Span, edits: Sequence[Edit]) -> bool:
    assert draft.reviewer is not None
    growth = [(edit.span, len(edit.text) - (edit.span.end - edit.span.start)) for edit in edits]
    start = span.start + sum(grown for old, grown in growth if old.end < span.start)
    end = span.end + sum(grown for old, grown in growth if old.start <= span.end)
    review = draft.reviewer.review(apply_edits(draft.document.text, edits))
    return not _is_borrowed(review.findings, Span(start, end))
