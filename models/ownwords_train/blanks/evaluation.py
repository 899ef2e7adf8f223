"""Where each model ranks the true word of a held-out question."""

from collections.abc import Sequence
from math import inf

from ownwords.blanks.small.folder import SmallModels
from ownwords.blanks.solver import Solver
from ownwords.blanks.transformer.model import Transformer
from ownwords.text.words import Language
from ownwords_train.blanks.questions import Question
from ownwords_train.blanks.weights import BARE_BLANK, SMALL_MODELS, evidence_for


def true_word_ranks(
    questions: Sequence[Question],
    models: Sequence[str],
    language: Language,
    small: SmallModels,
    transformer: Transformer | None = None,
) -> dict[str, list[float]]:
    """Ranks count from zero, and a word that is not offered has an infinite one."""
    ranks: dict[str, list[float]] = {model: [] for model in models}
    for question in questions:
        for model in models:
            evidence = evidence_for(question, small, None if model in SMALL_MODELS else transformer)
            words = _ranked_words(Solver(evidence, model, language), question)
            ranks[model].append(words.index(question.answer) if question.answer in words else inf)
    return ranks


def _ranked_words(solver: Solver, question: Question) -> list[str]:
    if question.options:
        ranked = solver.rank(question.cloze, [(word,) for word in question.options], "options")
    else:
        ranked = solver.solve_gap(question.cloze, BARE_BLANK)
    return [word.lower() for (word,), _ in ranked]
