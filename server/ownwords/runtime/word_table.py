"""The shipped word vectors and weights, and what stands in for a word that they lack."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ownwords.runtime.folders import SHIPPED_MODELS
from ownwords.text.words import is_tamil, stem

VECTORS_FOLDER = SHIPPED_MODELS / "vectors"
DIMENSIONS = 192

VECTOR_LENGTH = 400.0
"""Vectors are whole numbers scaled to this length.

Their dot products are then exact in float32, so no result depends on the order in which a
matrix library adds, and so none depends on the size of a batch.
"""

WEIGHT_STEP = 1 / 16
"""Weights are inverse sentence frequencies, in whole steps so that their sums are exact too."""

RARE_WEIGHT = 11.0

_TAMIL_TERM_LENGTH = 5
_SHORTEST_PIECE = 4
_LONGEST_PIECE = 20
_SPELLING_BUCKETS = 2039


@dataclass(frozen=True)
class WordTable:
    rows: dict[str, int]
    vectors: NDArray[np.int8]
    weights: NDArray[np.uint8]

    @classmethod
    def load(cls, folder: Path, language: str) -> "WordTable":
        names = (folder / f"{language}-words.txt").read_text(encoding="utf-8").split()
        rows = {name: row for row, name in enumerate(names)}
        vectors, weights = (
            np.asarray(np.load(folder / f"{language}-{part}.npy", mmap_mode="r"))
            for part in ("vectors", "weights")
        )
        return cls(rows, vectors, weights)

    def save(self, folder: Path, language: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        names = "".join(f"{name}\n" for name in self.rows)
        (folder / f"{language}-words.txt").write_text(names, encoding="utf-8", newline="\n")
        np.save(folder / f"{language}-vectors.npy", self.vectors)
        np.save(folder / f"{language}-weights.npy", self.weights)


@cache
def shipped_table(language: str) -> WordTable:
    return WordTable.load(VECTORS_FOLDER, language)


def term_of(form: str) -> str:
    """Returns what the inflections of a normalised word share."""
    # Tamil piles up more suffixes than its stemmer removes.
    return stem(form)[:_TAMIL_TERM_LENGTH] if is_tamil(form) else stem(form)


def quantise(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    scaled: NDArray[np.int8] = (
        np.rint(vectors * (VECTOR_LENGTH / lengths)).clip(-127, 127).astype(np.int8)
    )
    return scaled


def pooled(embeddings: NDArray[np.int8]) -> NDArray[np.int8]:
    """Returns one vector for a whole document, from those of its sentences."""
    row: NDArray[np.int8] = quantise(embeddings.sum(axis=0, keepdims=True, dtype=np.float64))[0]
    return row


def look_up(
    forms: Sequence[str], terms: Sequence[str]
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Returns a vector and a weight for each normalised word."""
    english = shipped_table("english")
    rows = np.array([english.rows.get(form, -1) for form in forms], np.intp)
    vectors = english.vectors[rows]
    weights = english.weights[rows] * np.float32(WEIGHT_STEP)
    if unknown := np.flatnonzero(rows < 0).tolist():
        vectors[unknown], weights[unknown] = _compose(
            [forms[index] for index in unknown], [terms[index] for index in unknown]
        )
    return vectors, weights


def _compose(
    forms: Sequence[str], terms: Sequence[str]
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Adds the meaning of a word's known pieces, if it has any, to a vector of its spelling."""
    vectors = _spelling_vectors(forms).astype(np.float32)
    weights = np.full(len(forms), RARE_WEIGHT, np.float32)
    english = shipped_table("english")
    for index, (form, term) in enumerate(zip(forms, terms, strict=True)):
        if form.isdigit():
            weights[index] = min(4 + len(form), 8)
        elif not is_tamil(form):
            for piece in _pieces(form, english.rows):
                vectors[index] += english.vectors[english.rows[piece]] * (
                    2 * len(piece) / len(form)
                )
        elif (row := (tamil := shipped_table("tamil")).rows.get(term)) is not None:
            vectors[index, : tamil.vectors.shape[1]] += tamil.vectors[row]
            weights[index] = tamil.weights[row] * WEIGHT_STEP
    return quantise(vectors), weights


def _pieces(form: str, known: dict[str, int]) -> list[str]:
    """Returns the longest known start of a word, and the longest known end of what is left."""
    pieces = []
    for end in range(min(len(form) - 1, _LONGEST_PIECE), _SHORTEST_PIECE - 1, -1):
        if form[:end] in known:
            pieces, form = [form[:end]], form[end:]
            break
    for length in range(min(len(form), _LONGEST_PIECE), _SHORTEST_PIECE - 1, -1):
        if form[-length:] in known:
            return [*pieces, form[-length:]]
    return pieces


def _spelling_vectors(forms: Sequence[str]) -> NDArray[np.int8]:
    """Sums a fixed random vector for each three letters, so that like spellings are near."""
    padded = [f"<{form[: 2 * _LONGEST_PIECE]}>" for form in forms]
    letters = np.frombuffer("".join([*padded, "  "]).encode("utf-32-le"), np.uint32)
    trigrams = letters[:-2] * np.uint32(1_000_003) + letters[1:-1] * np.uint32(8191) + letters[2:]
    ends = np.cumsum([len(word) for word in padded])
    signs = _random_signs()[trigrams % _SPELLING_BUCKETS]
    signs[ends - 1] = signs[ends - 2] = 0  # These straddle two words.
    return quantise(np.add.reduceat(signs, np.r_[0, ends[:-1]], dtype=np.int8).astype(np.float32))


@cache
def _random_signs() -> NDArray[np.int8]:
    # Unlike a Generator's, a bit generator's raw stream is promised never to change.
    bits = np.random.PCG64(0).random_raw(_SPELLING_BUCKETS * DIMENSIONS) & np.uint64(1)
    return (bits.astype(np.int8) * 2 - 1).reshape(_SPELLING_BUCKETS, DIMENSIONS)
