"""Sentences as numbers: a hash, a weight and a vector for each word, and an embedding."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ownwords.runtime.ragged import ranges, starts_of
from ownwords.runtime.word_table import DIMENSIONS, VECTOR_LENGTH, look_up, quantise, term_of
from ownwords.text.words import normalise, rough_words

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
        summed = np.empty((len(self), DIMENSIONS), np.float32)
        # A sparse product is a little quicker, but importing scipy takes longer than most files do.
        for row, (start, end) in zip(summed, pairwise(self.starts.tolist()), strict=True):
            np.dot(self.weights[start:end], self.table.take(self.rows[start:end], axis=0), out=row)
        return quantise(summed)

    @property
    def embeddings(self) -> NDArray[np.float32]:
        return self.packed_embeddings.astype(np.float32) / np.float32(VECTOR_LENGTH)

    def word_vectors(self) -> NDArray[np.float32]:
        return self.table[self.rows] / np.float32(VECTOR_LENGTH)

    def take(self, sentences: NDArray[np.intp]) -> "Encoded":
        """Returns the batch made of the given sentences, which may repeat."""
        lengths = self.lengths[sentences]
        chosen = ranges(self.starts[sentences], lengths)
        per_word = self.forms[chosen], self.stems[chosen], self.weights[chosen], self.rows[chosen]
        return Encoded(starts_of(lengths), *per_word, self.table)


class _Vocabulary(dict[str, int]):
    """Gives a row to each word that this process meets, so that each is worked out once."""

    def __init__(self, capacity: int) -> None:
        self._new: list[str] = []
        # Memory is taken only as rows are written.
        self.forms = np.empty(capacity, np.uint32)
        self.stems = np.empty(capacity, np.uint32)
        self.weights = np.empty(capacity, np.float32)
        self.vectors = np.empty((capacity, DIMENSIONS), np.float32)

    def __missing__(self, word: str) -> int:
        self._new.append(word)
        return self.setdefault(word, len(self))

    def rows_of(self, written: Iterable[str]) -> NDArray[np.intp] | None:
        """Returns None if there is no room for the new words."""
        rows = np.fromiter(map(self.__getitem__, written), np.intp)
        if len(self) > len(self.forms):
            return None
        if self._new:
            new = slice(len(self) - len(self._new), len(self))
            forms = [normalise(word) for word in self._new]
            terms = [term_of(form) for form in forms]
            self.forms[new] = [crc32(form.encode()) for form in forms]
            self.stems[new] = [crc32(term.encode()) for term in terms]
            self.vectors[new], self.weights[new] = look_up(forms, terms)
            self._new = []
        return rows


_vocabulary = _Vocabulary(_REMEMBERED_WORDS)


def encode(sentences: Sequence[str]) -> Encoded:
    """Encodes sentences of prose, in any language. A sentence's numbers depend on it alone."""
    global _vocabulary
    split = [rough_words(sentence) for sentence in sentences]
    while (rows := _vocabulary.rows_of(chain.from_iterable(split))) is None:
        # Starting again keeps memory level. Earlier batches keep the table that they use.
        _vocabulary = _Vocabulary(max(_REMEMBERED_WORDS, len(set(chain.from_iterable(split)))))
    known, starts = _vocabulary, starts_of(np.fromiter(map(len, split), np.intp, len(split)))
    return Encoded(
        starts, known.forms[rows], known.stems[rows], known.weights[rows], rows, known.vectors
    )
