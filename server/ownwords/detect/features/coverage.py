"""Features of how much of each sentence the other accounts for, and of what is left over."""

from math import log1p
from typing import NamedTuple

from ownwords.detect.features.comparison import NO_PARTNER, Comparison, Side
from ownwords.detect.features.sentence import Sentence
from ownwords.detect.features.surface import Features, share


class _Weights(NamedTuple):
    """Content words count by their rarity."""

    same_words: float
    covered: float
    spelling_covered: float
    uncovered_mass: float
    rarest_uncovered: float


class _Gaps(NamedTuple):
    """Counts of words with no partner, each as log(1 + n)."""

    nouns_left: float
    verbs_left: float
    modifiers_left: float
    small_words_left: float
    longest_gap: float
    edge_gaps: float


_NAMES = [
    f"{side}_{name}" for side in ("short", "long") for name in _Weights._fields + _Gaps._fields
]


def coverage(pair: Comparison) -> Features:
    short, long = pair.sides
    values = _weights(short, pair.long) + _gaps(short) + _weights(long, pair.short) + _gaps(long)
    return dict(zip(_NAMES, values, strict=True))


def _weights(side: Side, other: Sentence) -> _Weights:
    different = misspelled = 0.0
    uncovered = [0.0]
    for place in side.unshared:
        term = side.sentence.terms[place]
        if term.weight:
            spelled = len(other.trigrams.intersection(term.trigrams)) / len(term.trigrams)
            different += term.weight
            misspelled += term.weight * (1 - spelled)
            uncovered.append(term.weight * (1 - side.closeness[place]))
    mass = side.sentence.mass
    return _Weights(
        same_words=1 - share(different, mass),
        covered=1 - share(sum(uncovered), mass),
        spelling_covered=1 - share(misspelled, mass),
        uncovered_mass=log1p(sum(uncovered)),
        rarest_uncovered=max(uncovered),
    )


def _gaps(side: Side) -> _Gaps:
    sentence = side.sentence
    alone = [place for place in side.unshared if side.partners[place] == NO_PARTNER]
    count = [sentence.words[place].tag for place in alone].count
    # The places in one gap all exceed their rank by the same amount.
    gaps = [place - rank for rank, place in enumerate(alone)]
    kept = [place for place, near in enumerate(side.closeness) if near and sentence.weights[place]]
    return _Gaps(
        nouns_left=log1p(count("NN")),
        verbs_left=log1p(count("VM")),
        modifiers_left=log1p(count("JJ") + count("RB")),
        small_words_left=log1p(count("PRP") + count("AUX") + count("OTHER")),
        longest_gap=log1p(max(map(gaps.count, set(gaps)), default=0)),
        edge_gaps=log1p(len(sentence.words) - (kept[-1] - kept[0] + 1 if kept else 0)),
    )
