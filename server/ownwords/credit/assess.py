"""From a draft's matches to its findings."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ownwords.credit.bibliography import Bibliography, load_bibliography
from ownwords.credit.coverage import Coverage
from ownwords.credit.findings import Finding, Reference
from ownwords.credit.ignored import IGNORED_FILE, IgnoreList
from ownwords.credit.own_work import with_notes
from ownwords.credit.reference_list import typed_entries
from ownwords.credit.surroundings import Surroundings
from ownwords.credit.ties import Source
from ownwords.detect.matches import Match, Original
from ownwords.settings import Settings
from ownwords.text.document import Document, Metadata, Span


class Assessment(NamedTuple):
    findings: tuple[Finding, ...]
    """In draft order. Credited matches are included, and ignored ones are not."""
    untied_citations: int
    """How many citations were taken as credit though they could not be tied to the source."""
    warnings: tuple[str, ...]
    """Each names a bibliography or ignore list that could not be read."""


class Assessor:
    """Serves one draft, and rereads its bibliographies and the ignore list when they change."""

    def __init__(self, settings: Settings, path: Path | None) -> None:
        self._settings = settings
        self._surroundings = Surroundings(settings, path)
        self._ignore_list = IgnoreList(settings)
        self._bibliographies: dict[Path, Bibliography] = {}
        self._typed: dict[str, str] = {}
        self._sources: dict[Path, tuple[tuple[Metadata, str], tuple[Source, Reference]]] = {}

    @property
    def watched_files(self) -> tuple[Path, ...]:
        """The files, present or not, whose change could alter the last assessment."""
        files = (self._settings.root / IGNORED_FILE, self._surroundings.root, *self._bibliographies)
        return tuple(filter(None, files))

    def assess(
        self, document: Document, sentences: Sequence[Span], matches: Sequence[Match]
    ) -> Assessment:
        """Takes all the draft's sentences, and its matches in order, at most one for each."""
        self._refresh(document)
        unread = (bibliography.warning for bibliography in self._bibliographies.values())
        warnings = tuple(filter(None, (self._ignore_list.warning, *unread)))
        if not matches:
            return Assessment((), 0, warnings)
        coverage = Coverage(document, sentences, matches, self._identify)
        findings = self._ignore_list.without_ignored(document, list(coverage.findings()))
        if self._settings.own_work:
            findings = list(with_notes(findings, self._settings.own_work))
        return Assessment(tuple(findings), len(coverage.untied), warnings)

    def _refresh(self, document: Document) -> None:
        self._ignore_list.refresh()
        command = self._surroundings.command
        self._surroundings.refresh()
        files = self._surroundings.bibliography_files(document)
        bibliographies = {file: load_bibliography(file) for file in files}
        typed = typed_entries(document)
        before = list(self._bibliographies.values()), self._typed, command
        if before != (list(bibliographies.values()), typed, self._surroundings.command):
            self._bibliographies, self._typed = bibliographies, typed
            self._sources.clear()

    def _identify(self, original: Original) -> tuple[Source, Reference]:
        known = self._sources.get(original.path)
        if known is None or known[0] != (original.metadata, original.opening):
            bibliographies = list(self._bibliographies.values())
            source = Source(original, bibliographies, self._typed, self._settings.sources)
            reference = Reference(source.work, source.typed_label, self._surroundings.command)
            known = (original.metadata, original.opening), (source, reference)
            self._sources[original.path] = known
        return known[1]
