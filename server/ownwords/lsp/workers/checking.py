"""The checker's main job: keeping a review of each open draft."""

import gc
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from ownwords.blanks.finding import find_blanks
from ownwords.credit.findings import Code, Finding
from ownwords.credit.stamps import stamp
from ownwords.detect.matches import Original
from ownwords.lsp.marks import Note, Place, Reply, Setup
from ownwords.lsp.positions import Lines
from ownwords.lsp.splices import Splice
from ownwords.lsp.workers import libraries
from ownwords.lsp.workers.process import WorkerLostError
from ownwords.project.review import Review
from ownwords.text.document import Document
from ownwords.text.formats import format_of, is_extracted, parse
from ownwords.text.language import LANGUAGE_NAMES

if TYPE_CHECKING:
    from ownwords.library.library import Library

_ONLY_SOURCE = "There is nothing to check against: the only source is this draft itself."
_SENTENCES_TO_TELL_A_LANGUAGE = 5

_drafts: "dict[str, OpenDraft]" = {}
_note_numbers = count()


def warm_up() -> None:
    from ownwords.project import reviewer

    reviewer.warm_up()
    gc.freeze()


def check(uri: str, setup: Setup, change: Splice | str) -> Reply:
    """Takes the whole text, or how it differs from that of the last check."""
    text = change if isinstance(change, str) else change.applied_to(open_draft(uri).document.text)
    library = libraries.opened(setup.settings) if setup.indexed else None
    draft = _drafts.get(uri)
    if isinstance(change, str) or not draft or (draft.setup, draft.library) != (setup, library):
        draft = _drafts[uri] = OpenDraft(setup, library)
    reply = draft.check(text)
    libraries.release_pages()
    return reply


def forget_draft(uri: str) -> None:
    _drafts.pop(uri, None)


def open_draft(uri: str) -> "OpenDraft":
    if uri not in _drafts:
        raise WorkerLostError("the checker was started again")
    return _drafts[uri]


class OpenDraft:
    def __init__(self, setup: Setup, library: "Library | None") -> None:
        from ownwords.project.reviewer import Reviewer

        self.setup, self.library = setup, library
        self.reviewer = None
        if library:
            self.reviewer = Reviewer(setup.settings, library, setup.path, setup.format)
        self.document = Document(setup.format, "", "")
        self.findings: tuple[Finding, ...] = ()
        self._numbers: dict[object, int] = {}

    def check(self, text: str) -> Reply:
        if self.reviewer is None:
            self.document = parse(text, self.setup.format, self.setup.settings.citation_macros)
            return Reply([], {}, self._blanks())
        before = {path: stamp(path) for path in self.reviewer.watched_files}
        review = self.reviewer.review(text)
        self.document, self.findings = review.document, review.findings
        watched = [(path, before.get(path) or stamp(path)) for path in self.reviewer.watched_files]
        warnings = (*review.warnings, *self._language_warnings(review))
        gaps = () if self.reviewer.has_sources or not review.skipped else (_ONLY_SOURCE,)
        return Reply(*self._marks(), self._blanks(), warnings, gaps, tuple(watched))

    def note(self, finding: Finding) -> Note:
        original = finding.match.original
        return Note(
            finding.code,
            finding.severity,
            finding.message,
            finding.match.reason,
            original.path,
            finding.place,
            original.page,
            original.text,
            self._place(original),
        )

    def _marks(self) -> tuple[list[tuple[int, int, int]], dict[int, Note]]:
        known, self._numbers = self._numbers, {}
        marks, new = [], {}
        for finding in self.findings:
            if finding.code is Code.CREDITED:
                continue
            match = finding.match
            key = (
                *(finding.code, match.original.path, match.original.span, match.reason),
                *(not finding.own_work, not finding.wrong_citations, not finding.carried_citations),
            )
            if key not in known:
                known[key] = next(_note_numbers)
                new[known[key]] = finding
            number = self._numbers[key] = known[key]
            marks.append((*match.span, number))
        # A source's text is unpacked for its notes, so those of one source are made together.
        by_source = sorted(new, key=lambda number: new[number].match.original.path)
        return marks, {number: self.note(new[number]) for number in by_source}

    def _language_warnings(self, review: Review) -> list[str]:
        """A few sentences may be a quotation, and say little of the draft's language."""
        assert self.library is not None
        sources = self.library.summary.sources
        if len(review.sentences) < _SENTENCES_TO_TELL_A_LANGUAGE or not sources:
            return []
        if any(source.language == review.language for source in sources):
            return []
        name = LANGUAGE_NAMES[review.language]
        return [f"The draft is in {name}, but no source is. Translation is not detected."]

    def _blanks(self) -> list[tuple[int, int]]:
        return [(blank.span.start, blank.span.end) for blank in find_blanks(self.document)]

    def _place(self, original: Original) -> Place:
        assert self.library is not None
        text, (start, end) = self.library.text_of(original.path), original.span
        line_start = text.rfind("\n", 0, start) + 1
        line_start = max(line_start, text.rfind("\r", line_start, start) + 1)
        lines = Lines(text[line_start:end], self.setup.encoding)
        _, column = lines.position(start - line_start)
        further_lines, end_column = lines.position(end - line_start)
        file = original.path
        if is_extracted(format_of(file) or "text"):
            with suppress(OSError):
                file = self.library.text_file(file).absolute()
        return Place(file, (original.line, column), (original.line + further_lines, end_column))
