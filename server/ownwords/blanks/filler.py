"""Filling the blanks of a project's drafts with the models that its settings choose."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ownwords.blanks.candidates import Suggestion
from ownwords.blanks.cloze import ARTICLE, agreeing, capitalised
from ownwords.blanks.context import context_of
from ownwords.blanks.evidence import Evidence
from ownwords.blanks.finding import Blank
from ownwords.blanks.installing import LANGUAGE_NAMES, transformer_for
from ownwords.blanks.small.folder import load_small_models
from ownwords.blanks.small.vocabulary import Vocabulary
from ownwords.blanks.solver import Solver
from ownwords.blanks.terms import Terms
from ownwords.blanks.transformer.model import Transformer
from ownwords.errors import OwnwordsError
from ownwords.settings import Settings
from ownwords.text.document import Document, Span
from ownwords.text.words import Language

if TYPE_CHECKING:
    from ownwords.library.library import Library

MAX_SOURCE_SENTENCES = 25_000
"""A larger library gives its terms from an even sample of this many sentences."""

_load_transformer = lru_cache(maxsize=2)(Transformer)
_draft_terms = lru_cache(maxsize=2)(Terms)


class Filler:
    """Loads each model when a blank first needs it. Use it from one thread at a time."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._library: Library | None = None
        self._source_terms: dict[Vocabulary, Terms] = {}

    def use_library(self, library: "Library | None") -> None:
        if library is not self._library:
            self._library, self._source_terms = library, {}

    def suggest(self, document: Document, blank: Blank, limit: int = 10) -> list[Suggestion]:
        """Returns the words for a blank, best first, given the best words for those beside it."""
        context = context_of(document, blank)
        solver = self.solver(self._settings.blank_model, context.language, context.draft)
        others: list[str | None] = [None]
        if len(context.blanks) > 1:
            others = list(solver.solve(context.cloze, context.blanks)[0].filling)
            others[context.blanks.index(blank)] = None
        cloze = context.cloze.narrowed(others)
        ranked = solver.solve_gap(cloze, blank, list(filter(None, others)))
        typed = dict(zip(blank.options, blank.typed_options, strict=True))
        return [
            _suggestion(
                document, blank, word, capitalised(cloze.pieces[0], typed.get(word, word)), chance
            )
            for (word,), chance in ranked[:limit]
        ]

    def solver(self, model: str, language: Language, draft: str = "") -> Solver:
        """Without its transformer, `best` is the small models together."""
        small = load_small_models(self._settings.blank_model_folder, language)
        if model == "best" and not transformer_for(self._settings, language).is_installed:
            model = "small"
        is_large = model in ("best", "transformer")
        transformer = installed_transformer(self._settings, language) if is_large else None
        terms = self._terms(draft, small.vocabulary) if model in ("best", "small") else ()
        return Solver(Evidence(small, transformer, terms), model, language)

    def _terms(self, draft: str, vocabulary: Vocabulary) -> tuple[Terms, ...]:
        if self._library is not None and vocabulary not in self._source_terms:
            total = int(self._library.sentences.starts[-1])
            sample = np.linspace(0, total, min(total, MAX_SOURCE_SENTENCES), endpoint=False)
            prose = " ".join(self._library.prose_of(sample.astype(np.intp)))
            self._source_terms[vocabulary] = Terms(prose, vocabulary)
        own = _draft_terms(draft, vocabulary) if draft else None
        return tuple(filter(None, (own, self._source_terms.get(vocabulary))))


def installed_transformer(settings: Settings, language: Language) -> Transformer:
    download = transformer_for(settings, language)
    if not download.is_installed:
        raise OwnwordsError(
            f"The {LANGUAGE_NAMES[language]} transformer, {download.name}, is not installed. "
            "Run `ownwords download`."
        )
    return _load_transformer(download.folder)


def _suggestion(
    document: Document, blank: Blank, word: str, written: str, chance: float
) -> Suggestion:
    start, end = blank.span
    found = ARTICLE.match(document.prose, 0, start)
    if found is None or (article := agreeing(found["article"], word)) == found["article"]:
        return Suggestion(written, chance, blank.span, written)
    between = document.text[found.end("article") : start]
    return Suggestion(written, chance, Span(found.start(), end), article + between + written)
