"""Each kind of repair, for one finding."""

from collections.abc import Iterator, Sequence

from ownwords.credit.findings import Code, Finding
from ownwords.credit.layout import is_narrative
from ownwords.repair.citing import Citer, Mark
from ownwords.repair.edits import Edit, Repair, combine, insertion
from ownwords.repair.habits import Habits
from ownwords.repair.placing import Ending, ending
from ownwords.repair.quoting import Borrowed, Quoter
from ownwords.text.document import BREAK, Citation, Document, Span
from ownwords.text.words import WORD

NEED_QUOTATION_MARKS = (Code.COPIED, Code.MISSING_QUOTATION_MARKS)
_SOURCE_GAP = 12
"""Room for the white space and markup between two sentences, but not for a third."""


class Repairer:
    def __init__(self, document: Document, finding: Finding) -> None:
        self._document = document
        self._finding = finding
        self._name = finding.match.original.path.name
        self._habits = Habits(document, finding.match.span.start)
        self._quoter = Quoter(document, self._habits)
        self._mark = self._citer().mark([finding])

    def cite(self) -> Repair:
        end = self._ending(self._finding)
        joined = self._mark.joined(self._document, end)
        edits = [joined] if joined else self._mark.at(end)
        return self._repair(f"Cite {self._name} {self._mark.description}", edits)

    def replace_citation(self) -> Repair | None:
        """Only a mark that names one work, and is no part of the sentence's grammar, can go."""
        citations = self._finding.wrong_citations or self._finding.carried_citations
        if len(citations) != 1 or not _is_removable(self._document, citations[0]):
            return None
        text = self._document.text
        start, end = citations[0].span
        old = " ".join(text[start:end].split())
        start = len(text[max(0, start - 2) : start].rstrip(" ~\xa0")) + max(0, start - 2)
        edits = [Edit(Span(start, end), ""), *self._mark.at(self._ending(self._finding))]
        return self._repair(f"Cite {self._name} instead of {old}", edits)

    def quote(self, passage: Sequence[Finding]) -> Repair | None:
        finding = self._finding
        borrowed = self._quoter.borrowed(finding)
        mark = None if finding.cited else self._mark
        quoted = borrowed and self._quote(finding, borrowed, mark)
        if not quoted:
            return None
        edits, restored = quoted
        if mark is None and not restored and borrowed and borrowed.whole:
            edits = self._joined_to_neighbours(edits, passage)
        if mark is None:
            title = f"Quote the exact words of {self._name}" if restored else "Add quotation marks"
        else:
            exact = ", putting back its exact words" if restored else ""
            title = f"Quote and cite {self._name}{exact}"
        return self._repair(title, edits)

    def settle(self, passage: Sequence[Finding]) -> Repair | None:
        """Quotes what is copied, and cites each run of sentences once."""
        passage = [finding for finding in passage if finding.needs_fixing]
        if len(passage) < 2:
            return None
        citer = self._citer()
        edits: list[Edit] = []
        for run in _runs(self._document, passage):
            settled = self._settle_run(run, citer)
            if settled is None:
                return None
            edits += settled
        quotes = any(finding.code in NEED_QUOTATION_MARKS for finding in passage)
        cites = not all(finding.cited for finding in passage)
        verb = "Quote and cite" if quotes and cites else "Quote" if quotes else "Cite"
        title = f"{verb} the whole passage from {self._name} ({len(passage)} sentences)"
        return self._repair(title, edits, passage)

    def cite_own_work(self) -> Repair:
        finding = self._finding
        citer = self._citer()
        runs = _runs(self._document, [finding._replace(match=each) for each in finding.own_work])
        edits = [edit for run in runs for edit in citer.mark(run).at(self._ending(run[-1]))]
        return self._repair(f"Cite your earlier work, {self._name}", edits)

    def _joined_to_neighbours(self, edits: list[Edit], passage: Sequence[Finding]) -> list[Edit]:
        """Extends a quotation of the sentence before or after, instead of opening another."""
        opening, *inner, closing = edits
        first, last = opening, closing
        finding, text = self._finding, self._document.text
        start, end = opening.span.start - 1, closing.span.end + 1
        for other in (each for each in passage if each.quoted):
            near = other.match.sentence
            if near.end <= start < near.end + 2 and _follow_in_source(other, finding):
                if text.endswith(f".{closing.text} ", 0, start + 1):
                    first = Edit(Span(start - len(closing.text), start), "")
            elif (
                near.start == end
                and _follow_in_source(finding, other)
                and text.startswith(f" {opening.text}", end - 1)
            ):
                last = Edit(Span(end, end + len(opening.text)), "")
        return [first, *inner, last]

    def _settle_run(self, run: list[Finding], citer: Citer) -> list[Edit] | None:
        mark = None if all(finding.cited for finding in run) else citer.mark(run)
        edits: list[Edit] = []
        stretches = list(self._stretches(run))
        for finding, borrowed in stretches:
            last = mark if finding is run[-1] else None
            if finding.code not in NEED_QUOTATION_MARKS:
                edits += last.at(self._ending(finding)) if last else []
                continue
            quoted = borrowed and self._quote(finding, borrowed, last, finding is not run[-1])
            if not quoted:
                return None
            edits += quoted[0]
        return edits

    def _stretches(self, run: list[Finding]) -> Iterator[tuple[Finding, Borrowed | None]]:
        """Sentences copied whole and in order share one pair of marks, and yield only the last."""
        pairs = [
            (each, self._quoter.borrowed(each) if each.code in NEED_QUOTATION_MARKS else None)
            for each in run
        ]
        start = None
        for (finding, borrowed), (later, next_borrowed) in zip(
            pairs, [*pairs[1:], (None, None)], strict=True
        ):
            if borrowed and start is not None:
                borrowed = borrowed._replace(span=Span(start, borrowed.span.end))
            start = None
            if borrowed and later and next_borrowed and _follow_in_source(finding, later):
                between = Span(finding.match.sentence.start, later.match.sentence.end)
                plain = all(each.exact and each.whole for each in (borrowed, next_borrowed))
                if plain and not self._quoter.has_marks(between):
                    start = borrowed.span.start
                    continue
            yield finding, borrowed

    def _quote(
        self, finding: Finding, borrowed: Borrowed, mark: Mark | None, more_follows: bool = False
    ) -> tuple[list[Edit], bool] | None:
        """Also says whether the source's words were put back."""
        stop_inside = borrowed.whole and (mark.is_note if mark else more_follows or finding.cited)
        restored = None if borrowed.exact else self._quoter.restore(finding, borrowed, stop_inside)
        if not (restored or finding.match.verbatim):
            return None
        edits, end = restored or self._quoter.wrap(borrowed, stop_inside)
        return [*edits, *(mark.at(end) if mark else [])], restored is not None

    def _repair(self, title: str, edits: list[Edit], passage: Sequence[Finding] = ()) -> Repair:
        # With a mark before it, a full stop that no space follows would not end its sentence.
        ends = (finding.match.sentence.end for finding in passage or [self._finding])
        prose = self._document.prose
        spaces = [insertion(end, " ") for end in ends if prose[end : end + 1].isalpha()]
        return Repair(title, combine([*edits, *spaces]))

    def _citer(self) -> Citer:
        return Citer(self._document, self._habits)

    def _ending(self, finding: Finding) -> Ending:
        return ending(self._document, finding.match.sentence)


def _runs(document: Document, passage: Sequence[Finding]) -> list[list[Finding]]:
    """Splits a passage wherever one citation would not carry on."""
    runs = [[passage[0]]]
    for finding in passage[1:]:
        gap = document.prose[runs[-1][-1].match.sentence.end : finding.match.sentence.start]
        if BREAK in gap or WORD.search(gap):
            runs.append([])
        runs[-1].append(finding)
    return runs


def _follow_in_source(earlier: Finding, later: Finding) -> bool:
    return 0 <= later.match.original.span.start - earlier.match.original.span.end < _SOURCE_GAP


def _is_removable(document: Document, citation: Citation) -> bool:
    return (
        citation.kind in ("key", "numeric", "author")
        and len(citation.keys) <= 1
        and ";" not in citation.text
        and not is_narrative(document, citation)
        and WORD.search(document.prose, *citation.span) is None
    )
