"""Latent semantic analysis of which stems occur together, with gensim's LSI decomposition."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ownwords.blanks.small.lsa import stem_of
from ownwords_train.blanks.corpus import Corpus
from ownwords_train.blanks.counting import latent_dimensions, pair_counts, positive_pmi
from ownwords_train.blanks.export import text_array

_COMMONEST_LEFT_OUT = 20
_MAX_CELLS = 15_000_000
_LEVELS_PER_DEVIATION = 2.5
"""Under four bits a number once compressed. Finer steps answered no more questions."""
_ABSENT = 0xFFFF


def train_lsa(corpus: Corpus, size: int, dimensions: int) -> dict[str, NDArray[Any]]:
    """A stem's document is all the text within seven words of it, the nearest two counted twice."""
    stems, ids = _stem_stream(corpus, size)
    counts = pair_counts(ids, len(stems), [1, 2]) + pair_counts(ids, len(stems), range(3, 8)) / 2
    weights = positive_pmi((counts + counts.T).tocsr())
    if weights.nnz > _MAX_CELLS:
        weights.data[weights.data < np.partition(weights.data, -_MAX_CELLS)[-_MAX_CELLS]] = 0
        weights.eliminate_zeros()
    found, values = latent_dimensions(weights, min(dimensions, len(stems) // 2))
    vectors = found * np.sqrt(values)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    surprise = -np.log(np.bincount(ids, minlength=len(stems)) / len(ids))
    return {
        "stems": text_array(stems),
        "table": np.rint(vectors * np.sqrt(len(values)) * _LEVELS_PER_DEVIATION).astype(np.int8),
        "weights": np.maximum(surprise - 5, 0.2).astype(np.float16),
        "average": vectors.mean(axis=0),
    }


def _stem_stream(corpus: Corpus, size: int) -> tuple[list[str], NDArray[np.uint16]]:
    of_spelling = [stem_of(word) if word[0].isalpha() else "" for word in corpus.spellings]
    spread: Counter[str] = Counter()
    for stem, amount in zip(of_spelling, corpus.spread.tolist(), strict=True):
        spread[stem] += amount
    del spread[""]
    stems = [stem for stem, _ in spread.most_common(size)]
    del stems[: min(_COMMONEST_LEFT_OUT, len(stems) // 100)]
    numbers = {stem: number for number, stem in enumerate(stems)}
    ids = np.array([numbers.get(stem, _ABSENT) for stem in of_spelling], np.uint16)[corpus.stream]
    return stems, ids[ids != _ABSENT]
