"""The jobs that fill blanks and reword. Each reads the draft itself, and so waits for no check."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ownwords.blanks.candidates import Suggestion
from ownwords.blanks.finding import Blank, blank_at, find_blanks
from ownwords.blanks.installing import Download, missing_transformer
from ownwords.lsp.workers import libraries
from ownwords.rephrase.candidates import Candidate
from ownwords.settings import Settings
from ownwords.text.document import Document, Format, Span
from ownwords.text.formats import parse

if TYPE_CHECKING:
    from ownwords.blanks.filler import Filler
    from ownwords.library.library import Library
    from ownwords.rephrase.rewriter import Rewriter

_PROJECTS_KEPT = 4
_rewriters: "dict[Settings, Rewriter]" = {}


class Text(NamedTuple):
    settings: Settings
    text: str
    format: Format


class Filled(NamedTuple):
    span: Span
    suggestions: list[Suggestion]
    missing: Download | None
    """The model that would do better, if it is not on this machine."""


def fill(text: Text, offset: int) -> Filled | None:
    document, blanks = _read(text)
    if (blank := blank_at(blanks, offset)) is None:
        return None
    library = libraries.latest(text.settings) if text.settings.sources else None
    suggestions = _filler(text.settings, library).suggest(document, blank)
    return Filled(blank.span, suggestions, missing_transformer(text.settings, document, blank))


def rewordings(text: Text, span: Span, degree: float, limit: int) -> list[Candidate]:
    document, _ = _read(text)
    return _rewriter(text.settings).candidates(document, span, degree=degree, limit=limit)


def why_no_rewording(text: Text, span: Span) -> str:
    document, _ = _read(text)
    return _rewriter(text.settings).why_nothing(document, span)


@lru_cache(maxsize=1)
def _read(text: Text) -> tuple[Document, list[Blank]]:
    document = parse(text.text, text.format, text.settings.citation_macros)
    return document, find_blanks(document)


@lru_cache(_PROJECTS_KEPT)
def _filler(settings: Settings, library: "Library | None") -> "Filler":
    from ownwords.blanks.filler import Filler

    filler = Filler(settings)
    if library:
        filler.use_library(library)
    return filler


def _rewriter(settings: Settings) -> "Rewriter":
    """Keeps one at a time, since each may hold a neural model."""
    from ownwords.rephrase.rewriter import Rewriter

    if settings not in _rewriters:
        while _rewriters:
            _rewriters.popitem()[1].close()
        _rewriters[settings] = Rewriter(settings)
    return _rewriters[settings]
