"""Draws each word's vector towards those of its synonyms, since rewording swaps one for another."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ownwords.runtime.word_table import term_of
from ownwords_train.synonyms.wordnet import Synset, WordNet

_NEAR_SYNONYM = 0.5  # The weight of a similar adjective or verb, against a true synonym's.
_UNSEEN_SENSE = 0.5
_PULL = 1.5


def synonym_links(wordnet: WordNet, words: Sequence[str]) -> csr_array:
    """Returns how likely each two words are to share a sense. A word stands for its inflections."""
    terms: dict[str, int] = {}
    term_of_word = np.array([terms.setdefault(term_of(word), len(terms)) for word in words])
    senses: dict[Synset, int] = {}
    counts: dict[tuple[int, int], float] = defaultdict(float)
    for entry, synsets in wordnet.senses.items():
        if (term := terms.get(term_of(entry[0]))) is None:
            continue
        for rank, (synset, count) in enumerate(zip(synsets, wordnet.counts(entry), strict=True), 1):
            often = count + _UNSEEN_SENSE / rank
            counts[term, senses.setdefault(synset, len(senses))] += often
            for near in wordnet.linked(synset, "&", "$", *("@" if entry[1] == "v" else "")):
                counts[term, senses.setdefault(near, len(senses))] += often * _NEAR_SYNONYM
    rows, columns = np.array(list(counts)).T
    shares = np.array(list(counts.values()))
    shares /= np.bincount(rows, shares)[rows]
    meanings = csr_array((np.sqrt(shares), (rows, columns)), (len(terms), len(senses)))
    return meanings[term_of_word] @ meanings[term_of_word].T


def retrofitted(
    vectors: NDArray[np.float32], links: csr_array, rarity: NDArray[np.float32]
) -> NDArray[np.float32]:
    """A link counts for more where the vectors already agree, which picks out the usual sense."""
    pairs = links.tocoo()
    other = pairs.row != pairs.col
    rows, columns = pairs.row[other], pairs.col[other]
    agreement = np.concatenate(
        [
            np.einsum("nd,nd->n", vectors[left], vectors[right])
            for left, right in zip(
                np.array_split(rows, 64), np.array_split(columns, 64), strict=True
            )
        ]
    )
    commonness = np.exp(-0.35 * (rarity - 5).clip(min=0))
    weights = pairs.data[other] * agreement.clip(0.05, 0.6) * commonness[columns]
    summed = csr_array((weights, (rows, columns)), links.shape) @ vectors
    totals = np.bincount(rows, weights, len(vectors))[:, None]
    moved: NDArray[np.float32] = (vectors + _PULL * summed / (totals + 0.05)).astype(np.float32)
    return moved
