"""Sentences as numbers: a hash, a weight and a vector for each word, and an embedding."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ownwords.runtime.ragged import ranges, starts_of
from ownwords.runtime.word_table import DIMENSIONS, VECTOR_LENGTH, look_up, quantise, term_of
from ownwords.text.words import normalise, words

_REMEMBERED_WORDS = 1 << 17


@dataclass(frozen=True)
class Encoded:
    """A batch of sentences. Arrays with an entry for each word run through all of them."""

    starts: NDArray[np.intp]
    """Where each sentence's words start, and where the last sentence's end."""
    forms: NDArray[np.uint32]
    """Hashes of the normalised words."""
    stems: NDArray[np.uint32]
    weights: NDArray[np.float32]
    rows: NDArray[np.intp]
    """Each word's row in `table`."""
    table: NDArray[np.float32]
    """Word vectors of length `VECTOR_LENGTH`."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        return np.diff(self.starts)

    @cached_property
    def sentence_of_word(self) -> NDArray[np.intp]:
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def packed_embeddings(self) -> NDArray[np.int8]:
        """The weighted sum of each sentence's word vectors, scaled to `VECTOR_LENGTH`."""
        shape = (len(self), len(self.table))
        return quantise(csr_array((self.weights, self.rows, self.starts), shape) @ self.table)

    @property
    def embeddings(self) -> NDArray[np.float32]:
        return self.packed_embeddings / np.float32(VECTOR_LENGTH)

    def word_vectors(self) -> NDArray[np.float32]:
        return self.table[self.rows] / np.float32(VECTOR_LENGTH)

    def take(self, sentences: NDArray[np.intp]) -> "Encoded":
        """Returns the batch made of the given sentences, which may repeat."""
        lengths = self.lengths[sentences]
        chosen = ranges(self.starts[sentences], lengths)
        per_word = (self.forms, self.stems, self.weights, self.rows)
        return Encoded(starts_of(lengths), *(array[chosen] for array in per_word), self.table)


class _Vocabulary:
    """The words that this process has met, as they were written, each worked out once."""

    def __init__(self, capacity: int) -> None:
        self.rows: dict[str, int] = {}
        # Memory is taken only as rows are written.
        self.forms = np.empty(capacity, np.uint32)
        self.stems = np.empty(capacity, np.uint32)
        self.weights = np.empty(capacity, np.float32)
        self.vectors = np.empty((capacity, DIMENSIONS), np.float32)

    def add(self, written: Sequence[str]) -> None:
        new = slice(len(self.rows), len(self.rows) + len(written))
        forms = [normalise(word) for word in written]
        terms = [term_of(form) for form in forms]
        self.forms[new] = [crc32(form.encode()) for form in forms]
        self.stems[new] = [crc32(term.encode()) for term in terms]
        self.vectors[new], self.weights[new] = look_up(forms, terms)
        self.rows.update(zip(written, range(new.start, new.stop), strict=True))


_vocabulary = _Vocabulary(_REMEMBERED_WORDS)


def encode(sentences: Sequence[str]) -> Encoded:
    """Encodes sentences of prose, in any language. A sentence's numbers depend on it alone."""
    global _vocabulary
    split = [words(sentence) for sentence in sentences]
    written = list(chain.from_iterable(split))
    known = _vocabulary
    if new := set(written).difference(known.rows):
        if len(known.rows) + len(new) > len(known.forms):
            # Starting again keeps memory level. Earlier batches keep the table that they use.
            new = set(written)
            known = _vocabulary = _Vocabulary(max(_REMEMBERED_WORDS, len(new)))
        known.add(list(new))
    rows = np.fromiter(map(known.rows.__getitem__, written), np.intp, len(written))
    starts = starts_of(np.fromiter(map(len, split), np.intp, len(split)))
    return Encoded(
        starts, known.forms[rows], known.stems[rows], known.weights[rows], rows, known.vectors
    )
