"""How well the words of two sentences line up, for many pairs at once.

Similarities and weights are multiples of a power of two, so sums are exact and padding a pair to
fit its batch never changes its numbers.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ownwords.runtime.lexicon import Encoded
from ownwords.runtime.word_table import VECTOR_LENGTH

ALIGNMENT_FEATURES = (
    "embedding_cosine",
    "left_length",
    "right_length",
    "length_ratio",
    "left_mass",
    "right_mass",
    "shared_mass",
    "left_shared",
    "right_shared",
    "left_aligned",
    "right_aligned",
    "least_aligned",
    "aligned_mass",
    "left_unaligned_mass",
    "right_unaligned_mass",
    "left_words_aligned",
    "right_words_aligned",
    "left_common_words_aligned",
    "synonym_share",
    "ordered_mass",
    "left_ordered",
    "right_ordered",
    "order_kept",
    "left_subsequence",
    "right_subsequence",
    "subsequence_length",
    "left_aligned_in_pairs",
    "right_aligned_in_pairs",
    "left_aligned_nearby",
    "scattered_words",
    "bigram_containment",
    "trigram_containment",
    "fivegram_containment",
    "position_drift",
)

Floats = NDArray[np.float32]

_UNRELATED = 0.15  # Words with a lower cosine count for nothing.
_SYNONYMOUS = 0.85  # Words with a higher cosine count in full.
_STEPS = 32
_CONTENT_WEIGHT = 4.0
_CELLS_PER_BATCH = 1 << 17


def alignment_features(left: Encoded, right: Encoded) -> Floats:
    """Compares each sentence of `left` with the sentence in the same place in `right`."""
    features = np.zeros((len(left), len(ALIGNMENT_FEATURES)), np.float32)
    for pairs in _batches(left.lengths, right.lengths):
        named = _compare(_Padded.of(left, pairs), _Padded.of(right, pairs))
        features[pairs] = np.column_stack([named[name] for name in ALIGNMENT_FEATURES])
    return features


@dataclass(frozen=True)
class _Padded:
    """Sentences as rows of one length. Padding has no weight."""

    lengths: NDArray[np.intp]
    real: NDArray[np.bool_]
    stems: NDArray[np.uint32]
    weights: Floats
    vectors: Floats

    @classmethod
    def of(cls, batch: Encoded, sentences: NDArray[np.intp]) -> "_Padded":
        lengths = batch.lengths[sentences]
        places = np.arange(lengths.max())
        real = places < lengths[:, None]
        words = batch.starts[sentences, None] + places * real
        vectors = batch.table[batch.rows[words]]
        return cls(lengths, real, batch.stems[words], batch.weights[words] * real, vectors)

    def direction(self) -> NDArray[np.float64]:
        summed = (self.weights[:, None, :] @ self.vectors)[:, 0].astype(np.float64)
        unit: NDArray[np.float64] = summed / np.linalg.norm(summed, axis=1, keepdims=True)
        return unit


def _batches(left: NDArray[np.intp], right: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    """Groups pairs of like size, to waste little on padding. Pairs with no words are left out."""
    sizes = np.maximum(left, right)
    order = np.flatnonzero(np.minimum(left, right))
    order = order[np.argsort(-sizes[order], kind="stable")]
    while len(order):
        count = max(1, _CELLS_PER_BATCH // max(int(sizes[order[0]]), 16) ** 2)
        yield order[:count]
        order = order[count:]


def _compare(left: _Padded, right: _Padded) -> dict[str, NDArray[np.number]]:
    real = left.real[:, :, None] & right.real[:, None, :]
    same = (left.stems[:, :, None] == right.stems[:, None, :]) & real
    alike = _word_similarity(left, right)
    alike *= real
    np.maximum(alike, same, out=alike)
    return {
        "embedding_cosine": (left.direction() * right.direction()).sum(axis=1),
        "left_length": left.lengths,
        "right_length": right.lengths,
        "length_ratio": left.lengths / right.lengths,
        **_coverage(left, right, same, alike),
        **_order(left, right, alike),
        **_phrases(left, right, same, alike),
    }


def _word_similarity(left: _Padded, right: _Padded) -> Floats:
    scale = _STEPS / (_SYNONYMOUS - _UNRELATED)
    alike: Floats = left.vectors @ right.vectors.transpose(0, 2, 1)
    alike *= np.float32(scale / VECTOR_LENGTH**2)
    alike -= np.float32(scale * _UNRELATED)
    np.rint(alike, out=alike).clip(0, _STEPS, out=alike)
    alike /= _STEPS
    return alike


def _coverage(
    left: _Padded, right: _Padded, same: NDArray[np.bool_], alike: Floats
) -> dict[str, NDArray[np.number]]:
    """How much of each sentence has a counterpart anywhere in the other."""
    left_mass, right_mass = left.weights.sum(axis=1), right.weights.sum(axis=1)
    left_best, right_best = alike.max(axis=2), alike.max(axis=1)
    left_shared = (left.weights * same.any(axis=2)).sum(axis=1)
    right_shared = (right.weights * same.any(axis=1)).sum(axis=1)
    left_aligned = (left.weights * left_best).sum(axis=1)
    right_aligned = (right.weights * right_best).sum(axis=1)
    common = left.real & (left.weights < _CONTENT_WEIGHT)
    return {
        "left_mass": left_mass,
        "right_mass": right_mass,
        "shared_mass": np.minimum(left_shared, right_shared),
        "left_shared": left_shared / left_mass,
        "right_shared": right_shared / right_mass,
        "left_aligned": left_aligned / left_mass,
        "right_aligned": right_aligned / right_mass,
        "least_aligned": np.minimum(left_aligned / left_mass, right_aligned / right_mass),
        "aligned_mass": np.minimum(left_aligned, right_aligned),
        "left_unaligned_mass": left_mass - left_aligned,
        "right_unaligned_mass": right_mass - right_aligned,
        "left_words_aligned": left_best.sum(axis=1) / left.lengths,
        "right_words_aligned": right_best.sum(axis=1) / right.lengths,
        "left_common_words_aligned": (left_best * common).sum(axis=1) / (common.sum(axis=1) + 1),
        "synonym_share": (left_aligned - left_shared) / (left_mass - left_shared + 4),
    }


def _order(left: _Padded, right: _Padded, alike: Floats) -> dict[str, NDArray[np.number]]:
    """How much lines up without any word changing its place in the order."""
    weighted = alike * np.minimum(left.weights[:, :, None], right.weights[:, None, :])
    mass, length = np.split(_best_subsequence(np.concatenate([weighted, alike])), 2)
    best = weighted.max(axis=2)
    own_place = np.arange(alike.shape[1]) / left.lengths[:, None]
    other_place = weighted.argmax(axis=2) / right.lengths[:, None]
    drift = np.rint(np.abs(own_place - other_place) * _STEPS) / _STEPS
    return {
        "ordered_mass": mass,
        "left_ordered": mass / left.weights.sum(axis=1),
        "right_ordered": mass / right.weights.sum(axis=1),
        "order_kept": mass / (best.sum(axis=1) + 1),
        "left_subsequence": length / left.lengths,
        "right_subsequence": length / right.lengths,
        "subsequence_length": length,
        "position_drift": (drift * best).sum(axis=1) / (best.sum(axis=1) + 1),
    }


def _best_subsequence(gains: Floats) -> Floats:
    """The longest common subsequence, where each pair of words brings its own gain."""
    pairs, rows, columns = gains.shape
    best = np.zeros((pairs, columns + 1), np.float32)
    for row in range(rows):
        np.maximum.accumulate(
            np.maximum(best[:, :-1] + gains[:, row], best[:, 1:]), axis=1, out=best[:, 1:]
        )
    return best[:, -1]


def _phrases(
    left: _Padded, right: _Padded, same: NDArray[np.bool_], alike: Floats
) -> dict[str, NDArray[np.number]]:
    """Whether words keep their neighbours, and so whether more than a subject's terms is shared."""
    beside = np.zeros_like(alike)
    beside[:, 1:, 1:] = alike[:, :-1, :-1]
    np.maximum(beside[:, :-1, :-1], alike[:, 1:, 1:], out=beside[:, :-1, :-1])
    paired = np.minimum(alike, beside)
    # A word put between two that are kept is as telling as a synonym.
    framed = np.zeros_like(alike)
    framed[:, 1:-1, 1:-1] = np.minimum(alike[:, :-2, :-2], alike[:, 2:, 2:])
    np.maximum(framed, paired, out=framed)
    left_mass = left.weights.sum(axis=1)
    shared_content = same.any(axis=2) & (left.weights >= _CONTENT_WEIGHT)
    bigrams = same[:, :-1, :-1] & same[:, 1:, 1:]
    trigrams = bigrams[:, :-1, :-1] & bigrams[:, 1:, 1:]
    fivegrams = trigrams[:, :-2, :-2] & trigrams[:, 2:, 2:]
    shared_content[:, 1:] &= ~(bigrams.any(axis=2) & shared_content[:, :-1])
    return {
        "left_aligned_in_pairs": (left.weights * paired.max(axis=2)).sum(axis=1) / left_mass,
        "right_aligned_in_pairs": (right.weights * paired.max(axis=1)).sum(axis=1)
        / right.weights.sum(axis=1),
        "left_aligned_nearby": (left.weights * framed.max(axis=2)).sum(axis=1) / left_mass,
        "scattered_words": shared_content.sum(axis=1),
        "bigram_containment": bigrams.any(axis=2).sum(axis=1) / left.lengths,
        "trigram_containment": trigrams.any(axis=2).sum(axis=1) / left.lengths,
        "fivegram_containment": fivegrams.any(axis=2).sum(axis=1) / left.lengths,
    }
