"""How natural wordings are, by the shipped models alone, for ranking rewordings."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ownwords.blanks.cloze import Cloze, tidy
from ownwords.blanks.evidence import Evidence
from ownwords.blanks.small.folder import load_small_models
from ownwords.blanks.small.vocabulary import STOP
from ownwords.blanks.solver import Solver


def option_scores(left: str, options: Sequence[str], right: str) -> NDArray[np.float32]:
    """Returns each option's log-probability, among these options, of standing in the gap."""
    if not options:
        return np.zeros(0, np.float32)
    cloze = Cloze((tidy(left), tidy(right)))
    language = cloze.language(options)
    solver = Solver(Evidence(load_small_models(None, language)), "small", language)
    fillings = [(option,) for option in options]
    return solver.log_probabilities(cloze, fillings, "open").astype(np.float32)


def fluency(sentences: Sequence[str]) -> NDArray[np.float32]:
    """Returns the mean log-probability of each sentence's tokens, less that of their frequency.

    So a rare word in its right place costs nothing. Compare a rewording with its original.
    """
    if not sentences:
        return np.zeros(0, np.float32)
    models = load_small_models(None, Cloze(tuple(sentences)).language())
    encoded = [models.vocabulary.encode(tidy(sentence)) for sentence in sentences]
    lengths = np.array([len(ids) for ids in encoded])
    is_token = np.arange(max(lengths.max(), 1)) < lengths[:, None]
    rows = np.zeros(is_token.shape, np.int64)
    rows[is_token] = [token for ids in encoded for token in ids]
    context = models.vocabulary.encode(STOP)
    lstm, ngram = (model.log_probabilities(context, rows) for model in (models.lstm, models.ngram))
    lifts = (
        np.logaddexp(lstm + np.log(0.7), ngram + np.log(0.3))
        - models.vocabulary.log_frequencies[rows]
    )
    return np.asarray((lifts * is_token).sum(axis=1) / np.maximum(lengths, 1), np.float32)
