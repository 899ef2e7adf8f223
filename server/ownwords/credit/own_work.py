"""One quiet note for each passage that reuses the writer's own earlier work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from ownwords.credit.findings import Code, Finding
from ownwords.text.document import Span


def with_notes(findings: Sequence[Finding], own_work: tuple[Path, ...]) -> Iterator[Finding]:
    for _, passage in groupby(findings, key=lambda finding: finding.match.passage):
        group = list(passage)
        if not _is_own(group[0].match.original.path, own_work):
            yield from group
            continue
        # One's own words need no quotation marks, so a citation settles them.
        uncited = [index for index, finding in enumerate(group) if not finding.cited]
        first, end = (uncited[0], uncited[-1] + 1) if uncited else (0, 0)
        yield from (finding._replace(code=Code.CREDITED) for finding in group[:first])
        if uncited:
            yield _note(group[first:end])
        yield from (finding._replace(code=Code.CREDITED) for finding in group[end:])


@lru_cache(maxsize=4096)
def _is_own(source: Path, own_work: tuple[Path, ...]) -> bool:
    return any(source.is_relative_to(path) for path in own_work)


def _note(findings: Sequence[Finding]) -> Finding:
    first, last = findings[0].match, findings[-1].match
    whole = replace(
        first,
        span=Span(first.span.start, last.span.end),
        sentence=Span(first.sentence.start, last.sentence.end),
    )
    return findings[0]._replace(match=whole, own_work=tuple(each.match for each in findings))
