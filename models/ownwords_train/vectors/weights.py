"""Word weights: how rarely a sentence holds a term."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ownwords.runtime.word_table import RARE_WEIGHT, WEIGHT_STEP, term_of
from ownwords.text.words import normal_words

_term_of = cache(term_of)


def terms_of(sentence: str) -> list[str]:
    return [_term_of(form) for form in normal_words(sentence)]


def sentence_rates(sentences: Iterable[Sequence[str]], terms: Sequence[str]) -> NDArray[np.float64]:
    """Returns the share of the sentences that hold each term."""
    counts: Counter[str] = Counter()
    total = 0
    for sentence in sentences:
        counts.update(set(sentence))
        total += 1
    return np.array([counts[term] / total for term in terms])


def stored_weights(rates: NDArray[np.float64]) -> NDArray[np.uint8]:
    weights = -np.log(np.maximum(rates, np.exp(-RARE_WEIGHT)))
    steps: NDArray[np.uint8] = np.rint(weights / WEIGHT_STEP).clip(1).astype(np.uint8)
    return steps
