"""The keys under which sentences are indexed and looked up: terms and shingles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.runtime.lexicon import Encoded

SHINGLE_WORDS = 5
SHINGLE_STRIDE = 4
"""Every fourth shingle of a source is stored, which finds any shared run of eight words."""

_LIGHTEST_TERM = 3.5  # Commoner words would fill the index and tell little.


class Terms(NamedTuple):
    """Unit-length TF-IDF vectors, as entries in order of sentence."""

    sentences: NDArray[np.int32]
    stems: NDArray[np.uint32]
    values: NDArray[np.float32]


def terms_of(batch: Encoded) -> Terms:
    telling = np.flatnonzero(batch.weights >= _LIGHTEST_TERM)
    keys = batch.sentence_of_word[telling] << 32 | batch.stems[telling]
    words = telling[np.unique(keys, return_index=True)[1]]
    sentences, weights = batch.sentence_of_word[words], batch.weights[words]
    lengths = np.sqrt(np.bincount(sentences, weights * weights))
    values = (weights / lengths[sentences]).astype(np.float32)
    return Terms(sentences.astype(np.int32), batch.stems[words], values)


def shingles_at(forms: NDArray[np.uint32], firsts: NDArray[np.intp]) -> NDArray[np.uint32]:
    """Hashes the run of `SHINGLE_WORDS` words that starts at each of `firsts`."""
    hashes = forms[firsts]
    for step in range(1, SHINGLE_WORDS):
        hashes = hashes * np.uint32(2654435761) + forms[firsts + step]
    return hashes
