"""The repairs for a finding. Each one clears its mark."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from pathlib import Path

from ownwords.credit.findings import Code, Finding
from ownwords.repair.citing import Citer
from ownwords.repair.edits import Edit, Repair, apply_edits, combine
from ownwords.repair.habits import Habits
from ownwords.repair.placing import ending
from ownwords.repair.repairer import NEED_QUOTATION_MARKS, Repairer
from ownwords.text.document import Document, Span
from ownwords.text.formats import is_extracted, parse
from ownwords.text.sentences import sentence_spans

_LONGEST_PASSAGE = 100
"""A longer passage is settled this many sentences at a time, so that the menu opens at once."""


def repairs(document: Document, findings: Sequence[Finding], finding: Finding) -> list[Repair]:
    """Returns the repairs for one of a draft's findings, the likeliest first."""
    if finding.code is Code.CREDITED or is_extracted(document.format):
        return []
    repairer = Repairer(document, finding)
    passage = _passage(findings, finding)
    offered: list[Repair | None]
    if finding.own_work:
        offered = [repairer.cite_own_work()]
    elif finding.code in NEED_QUOTATION_MARKS:
        offered = [repairer.quote(passage), repairer.settle(passage)]
    else:
        offered = [
            repairer.replace_citation(),
            repairer.cite(),
            None if finding.quoted else repairer.quote(passage),
            repairer.settle(passage),
        ]
    found = [repair for repair in offered if repair]
    return [repair._replace(preferred=index == 0) for index, repair in enumerate(found)]


def replace_and_cite(
    document: Document, findings: Sequence[Finding], span: Span, text: str
) -> tuple[Edit, ...]:
    """Replaces whole sentences with `text`, and cites the sources that they did not cite.

    `text` is in the draft's markup, and holds whatever citations the sentences are to keep.
    """
    first, end = (_position(findings, offset) for offset in span)
    new = parse(text, document.format)
    sentences = sentence_spans(new.prose) or [Span(0, len(text))]
    old_starts = [span.start + each.start for each in sentence_spans(document.prose[slice(*span)])]
    uncited: dict[tuple[Span, Path], list[Finding]] = defaultdict(list)
    for finding in findings[first:end]:
        # A rewording may split or merge sentences, so the one as far through it is cited.
        through = bisect_left(old_starts, finding.match.sentence.end) / max(1, len(old_starts))
        if not finding.cited:
            sentence = sentences[ceil(through * len(sentences)) - 1]
            uncited[sentence, finding.match.original.path].append(finding)
    citer = Citer(document, Habits(document, span.start))
    cited = [citer.mark(each).at(ending(new, sentence)) for (sentence, _), each in uncited.items()]
    replacement = Edit(span, apply_edits(text, combine(edits[0] for edits in cited)))
    return combine([replacement, *(edit for edits in cited for edit in edits[1:])])


def _position(findings: Sequence[Finding], offset: int) -> int:
    return bisect_left(findings, offset, key=lambda finding: finding.match.span.start)


def _passage(findings: Sequence[Finding], finding: Finding) -> list[Finding]:
    middle = _position(findings, finding.match.span.start)
    near = findings[max(0, middle - _LONGEST_PASSAGE // 2) :][:_LONGEST_PASSAGE]
    number = finding.match.passage
    return [each for each in near if each.match.passage == number]
