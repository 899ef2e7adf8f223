"""The features by name, and their values for pairs of sentences. Training uses this too."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.features import coverage, semantic, surface
from ownwords.detect.features.comparison import Comparison
from ownwords.detect.features.sentence import LONGEST_SENTENCE, Sentence
from ownwords.detect.features.surface import Features
from ownwords.detect.grammar.structure import Parse
from ownwords.errors import OwnwordsError

GROUPS: dict[str, Callable[[Comparison], Features]] = {
    "overlap": surface.overlap,
    "vectors": surface.vectors,
    "order": surface.order,
    "characters": surface.characters,
    "phrases": surface.phrases,
    "coverage": coverage.coverage,
    "substitutions": semantic.substitutions,
    "entities": semantic.entities,
    "numbers": semantic.numbers,
    "negation": semantic.negation,
    "sentiment": semantic.sentiment,
    "roles": semantic.roles,
    "counts": semantic.counts,
}
"""A trained model finds its features by name, so a name's meaning must never change."""

TAMIL18 = (*semantic.COUNTS, "shared_words", "word2vec_cosine", "word_order")


class FeatureTable:
    """Computes the named features, and skips the groups that hold none of them."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        wanted = set(names)
        self._groups = [GROUPS[group] for group, held in _grouped().items() if wanted & set(held)]
        self._aligns = not wanted.issubset(word_features())
        if self._aligns and (unknown := wanted.difference(feature_sets()["all"])):
            raise OwnwordsError(f"there is no feature `{min(unknown)}`")

    def rows(self, pairs: Sequence[Comparison]) -> NDArray[np.float32]:
        rows = []
        for pair, found in zip(pairs, self._aligned(pairs), strict=True):
            for group in self._groups:
                found |= group(pair)
            rows.append(list(map(found.__getitem__, self.names)))
        return np.array(rows, np.float32).reshape(len(pairs), len(self.names))

    def _aligned(self, pairs: Sequence[Comparison]) -> list[Features]:
        if not self._aligns:
            return [{} for _ in pairs]
        from ownwords.detect.features.alignment import ALIGNMENT_FEATURES, alignment_features
        from ownwords.runtime.lexicon import encode

        short = encode([pair.short.text[:LONGEST_SENTENCE] for pair in pairs])
        long = encode([pair.long.text[:LONGEST_SENTENCE] for pair in pairs])
        rows = alignment_features(short, long).tolist()
        return [dict(zip(ALIGNMENT_FEATURES, row, strict=True)) for row in rows]


def word_features() -> tuple[str, ...]:
    """All but the alignment features, which the borrowing judge already reads for itself."""
    return tuple(name for names in _grouped().values() for name in names)


def feature_sets() -> dict[str, tuple[str, ...]]:
    from ownwords.detect.features.alignment import ALIGNMENT_FEATURES

    everything = word_features() + ALIGNMENT_FEATURES
    return {"all": everything, "tamil18": TAMIL18, **_grouped(), "alignment": ALIGNMENT_FEATURES}


def choose_features(choices: Iterable[str]) -> tuple[str, ...]:
    """Expands the names of sets, groups and single features, in any letter case."""
    sets = feature_sets()
    known = {name.lower(): (name,) for name in sets["all"]} | sets
    chosen: list[str] = []
    for choice in choices:
        name = choice.lower().replace("-", "_")
        if name not in known:
            hint = "".join(f" Did you mean `{s}`?" for s in get_close_matches(name, known, n=1))
            raise OwnwordsError(
                f"There is no feature `{choice}`.{hint} The sets are {', '.join(sets)}."
            )
        chosen += known[name]
    return tuple(dict.fromkeys(chosen))


@cache
def _grouped() -> dict[str, tuple[str, ...]]:
    nothing = Sentence("", Parse([], [], False), [])
    return {name: tuple(group(Comparison(nothing, nothing))) for name, group in GROUPS.items()}
