"""Checking a draft from start to finish. The editor and the command line both come through here."""

from bisect import bisect_left
from pathlib import Path

import numpy as np

from ownwords.credit.assess import Assessor
from ownwords.detect.detector import Detector
from ownwords.detect.judges import shipped_judges
from ownwords.detect.meaning.vote import load_vote
from ownwords.errors import UnreadableError
from ownwords.library.library import Library
from ownwords.library.summary import Problem
from ownwords.project.review import Review
from ownwords.project.skipping import own_files
from ownwords.settings import Settings
from ownwords.text.document import Document, Format, Span
from ownwords.text.formats import parse
from ownwords.text.language import language_of
from ownwords.text.sentences import sentence_spans

MAX_DRAFT_CHARACTERS = 20_000_000

_NEAREST_SOURCES = 5


class Reviewer:
    """Serves one draft against one state of the library, and remembers its work between edits."""

    def __init__(
        self,
        settings: Settings,
        library: Library,
        path: Path | None,
        format: Format,
        boilerplate: bool = True,
    ) -> None:
        """With `boilerplate` false, text is marked however many sources share it."""
        self._settings = settings
        self._path = path
        self._format = format
        summary = library.summary
        self._sources = summary.sources
        self._skipped = own_files(path, summary) if path else ()
        skipped = {problem.path for problem in self._skipped}
        self._unread = tuple(problem for problem in summary.unread if problem.path not in skipped)
        wanted = np.array(
            [source.sentences > 0 and source.path not in skipped for source in summary.sources],
            bool,
        )
        self.has_sources = bool(wanted.any())
        meaning = load_vote(settings.model).probabilities
        self._detector = Detector(
            library, wanted, shipped_judges(), meaning, settings.sensitivity, boilerplate
        )
        self._assessor = Assessor(settings, path)

    @property
    def watched_files(self) -> tuple[Path, ...]:
        """The files besides the draft and the library whose change could alter a review."""
        return self._assessor.watched_files

    def nearest_sources(self) -> tuple[tuple[Path, float], ...]:
        """Ranks sources by how near they are in subject to the draft last reviewed."""
        cosines = self._detector.source_cosines()
        best = np.argsort(-cosines, kind="stable")[:_NEAREST_SOURCES]
        return tuple((self._sources[n].path, float(cosines[n])) for n in best if cosines[n] > 0)

    def review(self, text: str) -> Review:
        _refuse_if_too_long(text)
        return self.review_document(parse(text, self._format, self._settings.citation_macros))

    def review_document(self, document: Document) -> Review:
        _refuse_if_too_long(document.text)
        sentences = _body_sentences(document)
        texts = [document.prose[start:end] for start, end in sentences]
        language = language_of(texts)
        matches = self._detector.matches(texts, sentences, language)
        findings, untied, warnings = self._assessor.assess(document, sentences, matches)
        unread = self._unread
        if document.unread and self._path:
            unread += (Problem(self._path, document.unread),)
        return Review(
            self._path,
            document,
            sentences,
            findings,
            self._skipped,
            unread,
            untied,
            language,
            warnings,
        )


def warm_up() -> None:
    """Loads the models that the first review will need."""
    shipped_judges()
    load_vote().probabilities([("The tide rose.", "The sea came in.")])


def _body_sentences(document: Document) -> tuple[Span, ...]:
    """Leaves out headings, since a title is no one's wording."""
    sentences = sentence_spans(document.prose)
    for start, end in reversed(document.headings):
        del sentences[bisect_left(sentences, (start,)) : bisect_left(sentences, (end,))]
    return tuple(sentences)


def _refuse_if_too_long(text: str) -> None:
    if len(text) > MAX_DRAFT_CHARACTERS:
        raise UnreadableError(
            f"it is longer than the limit of {MAX_DRAFT_CHARACTERS:,} characters; split it"
        )
