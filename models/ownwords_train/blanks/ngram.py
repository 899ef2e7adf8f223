"""Counting the trigram model, and pruning it to the n-grams that matter most."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ownwords.blanks.small.ngram import STEPS_PER_NAT

DISCOUNT = 0.8

Keys = NDArray[np.int64]
Counts = NDArray[np.float64]


def train_ngram(ids: NDArray[np.uint16], size: int, kept: int) -> dict[str, NDArray[Any]]:
    """Keeps about `kept` n-grams of each order.

    An order is fitted to what the one above leaves over, by its discount or by pruning. That is
    Kneser-Ney smoothing, and it stays sound however much is pruned.
    """
    wide = ids.astype(np.int64)
    keys, whole = np.unique(wide[:-2] << 32 | wide[1:-1] << 16 | wide[2:], return_counts=True)
    del wide
    counts = whole.astype(np.float64)
    frequencies = (np.bincount(ids, minlength=size) + 1) / (len(ids) + size)
    pairs, pair_of = np.unique((keys & 0xFFFFFFFF).astype(np.uint32), return_inverse=True)
    bigrams = pairs.astype(np.int64)
    plain = np.bincount(pair_of, counts)
    shorter = (plain / _history_totals(bigrams, plain))[pair_of]
    arrays, left_over = _prune("trigram", keys, counts, shorter, kept)
    counts = np.bincount(pair_of, left_over).astype(np.float64)
    lower, left_over = _prune("bigram", bigrams, counts, frequencies[bigrams & 0xFFFF], kept)
    unigrams = np.bincount(bigrams & 0xFFFF, left_over, size) + 0.5
    return arrays | lower | {"unigrams": (unigrams / unigrams.sum()).astype(np.float32)}


def _history_totals(keys: Keys, counts: NDArray[Any]) -> Counts:
    history = np.cumsum(np.diff(keys >> 16, prepend=-1) > 0)
    return np.bincount(history, counts)[history].astype(np.float64)


def _prune(
    name: str, keys: Keys, counts: Counts, shorter: Counts, kept: int
) -> tuple[dict[str, NDArray[Any]], Counts]:
    """Returns the stored form of the n-grams that are kept, and what each leaves over."""
    own = np.maximum(counts - DISCOUNT, 1e-9)
    probabilities = own / _history_totals(keys, counts)
    # The square makes one sighting worth little, however surprising it is.
    gain = own**2 / counts * np.log(probabilities / shorter)
    threshold = np.partition(gain, -kept)[-kept] if len(gain) > kept else 0
    keep = gain > max(threshold, 0)
    # Rounding the cost up keeps each history's sum below one.
    costs = np.ceil(-np.log(probabilities[keep]) * STEPS_PER_NAT).clip(max=255).astype(np.uint8)
    steps = np.diff(keys[keep], prepend=0).astype("<i8").view(np.uint8).reshape(-1, 8).T.copy()
    return {f"{name}_steps": steps, f"{name}_costs": costs}, counts - own * keep
