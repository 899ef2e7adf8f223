"""Features of what two sentences share on the surface: words, letters, phrases and order."""

from collections import Counter
from itertools import pairwise
from math import log1p, sqrt

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein

from ownwords.detect.features.comparison import NO_PARTNER, Comparison

Features = dict[str, float]


def overlap(pair: Comparison) -> Features:
    short, long = pair.short, pair.long
    shared = len(short.places.keys() & long.places.keys())
    total = len(short.places) + len(long.places)
    counts, other_counts = Counter(short.keys), Counter(long.keys)
    product = sum([counts[key] for key in long.keys if key in counts])
    square = sum([count * count for count in counts.values()])
    other_square = sum([count * count for count in other_counts.values()])
    return {
        "jaccard": share(shared, total - shared),
        "dice": share(2 * shared, total),
        "euclidean": sqrt(square + other_square - 2 * product),
        "cosine": share(product, sqrt(square * other_square)),
        "short_length": log1p(len(short.keys)),
        "long_length": log1p(len(long.keys)),
        "letter_ratio": share(len(short.plain), len(long.plain)),
    }


def vectors(pair: Comparison) -> Features:
    plain, weighted, _ = np.vecdot(pair.short.directions, pair.long.directions).tolist()
    return {"word2vec_cosine": plain, "weighted_vector_cosine": weighted}


def order(pair: Comparison) -> Features:
    short, long = pair.sides
    # Each word's position in one sentence against its position, or zero, in the other.
    apart = together = 0
    for place, partner in enumerate(short.partners, 1):
        apart += (place - partner - 1) ** 2
        together += (place + partner + 1) ** 2
    alone = sum([n * n for n, partner in enumerate(long.partners, 1) if partner == NO_PARTNER])
    weights, partners = pair.short.weights, short.partners
    moved = [place for place in pair.moved if weights[place]]
    linked = [partner for partner in partners if partner != NO_PARTNER]
    return {
        "word_order": 1 - sqrt(share(apart + alone, together + alone)),
        "moved_share": share(sum([weights[place] for place in moved]), pair.short.mass),
        "moved_alone": sum([_is_stranded(partners, place) for place in moved]),
        "steps_back": sum([after < before for before, after in pairwise(linked)]),
        "word_edits": Levenshtein.normalized_distance(pair.short.keys, pair.long.keys),
    }


def _is_stranded(partners: list[int], place: int) -> bool:
    """Says whether a word has lost both its neighbours."""
    partner = partners[place]
    return partner - 1 not in partners[place - 1 : place] and (
        partner + 1 not in partners[place + 1 : place + 2]
    )


def characters(pair: Comparison) -> Features:
    short, long = pair.short, pair.long
    shared = len(short.trigrams & long.trigrams)
    in_order = (len(short.plain) + len(long.plain) - Indel.distance(short.plain, long.plain)) / 2
    return {
        "short_character_trigrams": share(shared, len(short.trigrams)),
        "long_character_trigrams": share(shared, len(long.trigrams)),
        "short_characters_in_order": share(in_order, len(short.plain)),
        "long_characters_in_order": share(in_order, len(long.plain)),
    }


def phrases(pair: Comparison) -> Features:
    short, long = pair.short.keys, pair.long.keys
    bigrams = len(set(pairwise(short)).intersection(pairwise(long)))
    lengths = [length for _, _, length in pair.runs]
    return {
        "short_bigrams": share(bigrams, len(short) - 1),
        "long_bigrams": share(bigrams, len(long) - 1),
        "shared_phrases": sum([length >= 3 for length in lengths]),
        "longest_phrase": share(max(lengths, default=0), len(short)),
        "words_in_order": share(sum(lengths), len(short)),
    }


def share(part: float, whole: float) -> float:
    return part / whole if whole > 0 else 0.0
