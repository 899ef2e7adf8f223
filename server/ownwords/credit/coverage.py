"""Which citations cover each match, and the code that follows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ownwords.credit.carried import is_carried_over, is_within_borrowed_words
from ownwords.credit.findings import Code, Finding, Reference
from ownwords.credit.layout import Layout
from ownwords.credit.ties import Source, Tie
from ownwords.detect.matches import Match, Original
from ownwords.text.document import Citation, Document, Span


@dataclass(slots=True)
class _Credit:
    """What some citations amount to for one source."""

    tied: bool = False
    untied: list[Citation] = field(default_factory=list)
    wrong: list[Citation] = field(default_factory=list)


_NONE = _Credit()
_TIED = _Credit(tied=True)
_MOST_WRONG = 8
"""Every finding of a run lists its wrong citations, so a long run must not list them all."""


class Coverage:
    """Judges the matches of one version of a draft."""

    def __init__(
        self,
        document: Document,
        sentences: Sequence[Span],
        matches: Sequence[Match],
        identify: Callable[[Original], tuple[Source, Reference]],
    ) -> None:
        self._document = document
        self._layout = Layout(document, sentences)
        self._identify = identify
        at = self._layout.sentence_at
        self._matches = {at(match.sentence.start): match for match in matches}
        self._carried: dict[int, dict[Citation, None]] = {}
        self._quotation_credit: dict[tuple[Span, Source], _Credit] = {}
        self.untied: set[Span] = set()
        """The citations that gave credit though they could not be tied to the source."""

    def findings(self) -> Iterator[Finding]:
        for run in self._runs():
            source, reference = self._identify(self._matches[run.start].original)
            for_run = {source: self._credit_for_run(run, source)}
            for index in run:
                match = self._matches[index]
                quotations = self._layout.quotations.overlapping(match.span)
                credit = self._best(for_run[source], quotations, source)
                if not credit.tied and match.also_in:
                    cited = self._cited_elsewhere(match, quotations, run, for_run)
                    if cited:
                        yield self._judge(index, *cited, quotations, _TIED)
                        continue
                yield self._judge(index, match, reference, quotations, credit)

    def _cited_elsewhere(
        self, match: Match, quotations: list[Span], run: range, for_run: dict[Source, _Credit]
    ) -> tuple[Match, Reference] | None:
        """Where several sources hold the sentence, the one that the writer cites is its source."""
        for original in match.also_in:
            source, reference = self._identify(original)
            if source not in for_run:
                for_run[source] = self._credit_for_run(run, source)
            if self._best(for_run[source], quotations, source).tied:
                return replace(match, original=original), reference
        return None

    def _best(self, credit: _Credit, quotations: list[Span], source: Source) -> _Credit:
        if credit.tied or not quotations:
            return credit
        credits = [credit, *(self._credit_for_quotation(span, source) for span in quotations)]
        return max(credits, key=lambda one: (one.tied, bool(one.untied), bool(one.wrong)))

    def _judge(
        self,
        index: int,
        match: Match,
        reference: Reference,
        quotations: list[Span],
        credit: _Credit,
    ) -> Finding:
        quoted = bool(quotations) and self._layout.quotations.enclose(match, quotations)
        bare = match.verbatim and not quoted
        if credit.tied or credit.untied:
            if not credit.tied and credit.untied[-1].span not in self.untied:
                self.untied.update(citation.span for citation in credit.untied)
            code = Code.MISSING_QUOTATION_MARKS if bare else Code.CREDITED
            return Finding(code, match, reference, True, quoted)
        wrong = tuple(credit.wrong[:_MOST_WRONG])
        carried = tuple(self._carried.get(index, ()))
        if bare:
            code = Code.MISSING_QUOTATION_MARKS if wrong else Code.COPIED
        elif wrong or (carried and not _are_quoted(carried, quotations if quoted else [])):
            code = Code.CITES_ANOTHER_SOURCE
        else:
            code = Code.MISSING_CITATION if quoted else Code.PARAPHRASED
        return Finding(code, match, reference, False, quoted, wrong, carried)

    def _runs(self) -> Iterator[range]:
        """Yields each unbroken run of sentences from one source within a paragraph."""
        first = last = -2
        path = None
        for index, match in self._matches.items():
            same = match.original.path is path or match.original.path == path
            if not (same and index == last + 1 and self._layout.follows_on(index)):
                if path is not None:
                    yield range(first, last + 1)
                first = index
            last, path = index, match.original.path
        if path is not None:
            yield range(first, last + 1)

    def _credit_for_run(self, run: range, source: Source) -> _Credit:
        layout = self._layout
        if not layout.citations:
            return _NONE
        lead_in = layout.lead_ins.get(run.start)
        credit = self._credit(run if lead_in is None else [lead_in, *run], source)
        if credit.tied:
            return credit
        # By the writer's word, a neighbour that cites this very source belongs to the run.
        for neighbour, later in ((run.start - 1, run.start), (run.stop, run.stop)):
            if (
                neighbour in layout.citations
                and neighbour not in self._matches
                and layout.follows_on(later)
                and self._credit([neighbour], source).tied
            ):
                return _TIED
        return credit

    def _credit(self, sentences: Iterable[int], source: Source) -> _Credit:
        credit = _NONE
        for index in sentences:
            for citation in self._layout.citations.get(index, ()):
                tie = source.tie(citation)
                if tie is not Tie.SOURCE and self._came_along(citation, index, source):
                    continue
                if credit is _NONE:
                    credit = _Credit()
                if tie is Tie.UNKNOWN:
                    credit.untied.append(citation)
                elif tie is Tie.ANOTHER:
                    credit.wrong.append(citation)
                else:
                    credit.tied = True
        return credit

    def _came_along(self, citation: Citation, index: int, source: Source) -> bool:
        match = self._matches.get(index)
        if match is None:
            return False
        if citation.kind == "link" and is_within_borrowed_words(citation, match, self._document):
            return True
        if is_carried_over(citation, match.original, source):
            self._carried.setdefault(index, {})[citation] = None
            return True
        return False

    def _credit_for_quotation(self, quotation: Span, source: Source) -> _Credit:
        if (quotation, source) not in self._quotation_credit:
            credit = self._credit(self._layout.sentences_of(quotation), source)
            self._quotation_credit[quotation, source] = credit
        return self._quotation_credit[quotation, source]


def _are_quoted(citations: Sequence[Citation], quotations: Sequence[Span]) -> bool:
    return all(
        any(start <= citation.span.start < end for start, end in quotations)
        for citation in citations
    )
