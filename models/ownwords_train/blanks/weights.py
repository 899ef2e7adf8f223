"""Fitting how much each feature counts, on questions made from held-out text."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize

from ownwords.blanks.evidence import Evidence, Scores
from ownwords.blanks.features import FEATURES, LSTM, NGRAM, TASKS, Task, Weights
from ownwords.blanks.finding import Blank
from ownwords.blanks.small.folder import SmallModels
from ownwords.blanks.solver import Solver
from ownwords.blanks.suitability import Place
from ownwords.blanks.terms import Terms
from ownwords.blanks.transformer.model import Transformer
from ownwords.text.document import Span
from ownwords.text.words import Language
from ownwords_train.blanks.questions import Question

SMALL_MODELS = ("ngram", "lstm", "lsa", "both", "small")
BARE_BLANK = Blank(Span(0, 0))

_PULL = 4.0
"""How firmly a weight is held to its starting value, which matters when questions are few."""
_LOWEST = dict.fromkeys((*LSTM, *NGRAM), -0.15) | {"lsa": 0.5, "lsa_neighbours": 0.2}
"""Wrong words are chosen for suiting their place, so a free fit learns to distrust what suits.

That would fail on questions of grammar, and on any made in another way.
"""

Example = tuple[Scores, int]
"""The features of each candidate, and which is right."""


def starting_weights() -> Weights:
    """Language models share a weight of one, and the rest start low."""

    def start(name: str, features: Sequence[str]) -> float:
        if name.startswith(("lstm", "ngram")):
            sharing = ("lstm_word" in features) + ("ngram_word" in features)
            return (0.3 if "transformer" in features else 1) / sharing
        return {"transformer": 1, "lsa": 1, "terms": 0.2, "phrases": 0.2}.get(name, 0)

    return {
        task: {
            model: {name: start(name, features) for name in features}
            for model, features in FEATURES.items()
        }
        for task in TASKS
    }


def evidence_for(
    question: Question, small: SmallModels, transformer: Transformer | None
) -> Evidence:
    texts = filter(None, (question.draft, question.sources))
    return Evidence(small, transformer, tuple(Terms(text, small.vocabulary) for text in texts))


def fit_weights(
    small: SmallModels,
    transformer: Transformer | None,
    language: Language,
    questions: Sequence[Question],
    progress: Callable[[int, int], None],
) -> None:
    """Updates `small.weights`: for `best` if given a transformer, else for the small models."""
    widest, models = ("best", ("transformer", "best")) if transformer else ("small", SMALL_MODELS)
    examples: dict[Task, list[Example]] = {task: [] for task in TASKS}
    for done, question in enumerate(questions, 1):
        solver = Solver(evidence_for(question, small, transformer), widest, language)
        task: Task = "options" if question.options else "open"
        words = question.options or solver.shortlist(Place(question.cloze, BARE_BLANK, language))
        if question.answer in words:
            fillings = [(word,) for word in words]
            features = solver.evidence.features(FEATURES[widest], task, question.cloze, fillings)
            examples[task].append((features, words.index(question.answer)))
        progress(done, len(questions))
    for task in TASKS:
        for model in models:
            weights = small.weights[task][model]
            columns = [FEATURES[widest].index(name) for name in weights]
            chosen = [(features[:, columns], right) for features, right in examples[task]]
            fitted = _fit(chosen, weights)
            weights.update(zip(list(weights), fitted.round(4).tolist(), strict=True))


def _fit(examples: Sequence[Example], starting: dict[str, float]) -> Scores:
    """Conditional logistic regression. A feature that never varies keeps its starting weight."""
    start = np.array(list(starting.values()), np.float64)
    if not examples:
        return start
    features = np.concatenate([rows - rows[right] for rows, right in examples])
    sizes = [len(rows) for rows, _ in examples]
    firsts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: Scores) -> tuple[float, Scores]:
        scores = features @ weights
        totals = np.logaddexp.reduceat(scores, firsts)
        gradient = np.exp(scores - np.repeat(totals, sizes)) @ features
        drift = weights - start
        return totals.sum() + _PULL * drift @ drift / 2, gradient + _PULL * drift

    # LSA cannot tell the forms of a word apart. Frequency should break those ties, and no more.
    lowest = _LOWEST | ({"rarity": -0.02} if tuple(starting) == FEATURES["lsa"] else {})
    bounds = [(lowest.get(name), None) for name in starting]
    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x)
