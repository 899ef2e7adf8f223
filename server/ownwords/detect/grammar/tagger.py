"""The English part-of-speech tagger: a small network over a window of five tokens."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.grammar.thesaurus import (
    GRAMMAR_FOLDER,
    Thesaurus,
    irregular_forms,
    shipped_thesaurus,
)
from ownwords.text.words import normalise, stem

BUCKETS = 1 << 15
REACH = 2
"""How many tokens the tagger sees on each side."""
EDGE = ""
"""The token that stands beyond each end of a sentence."""

_STRAIGHT = str.maketrans("’‘“”–—", "''\"\"--")
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "9" * 10
)
_REPEATS = re.compile(r"(.)\1\1+")


def tag(tokens: Sequence[str]) -> list[str]:
    """Returns each token's Penn Treebank tag. Split `don't` as `do`, `n't`, and `'s` off a name."""
    return shipped_tagger().tag(tokens)


class Tagger:
    def __init__(self, file: Path) -> None:
        with np.load(file) as arrays:
            self._tags: list[str] = arrays["tags"].tolist()
            self._clues: NDArray[np.int8] = arrays["clues"]
            self._hidden, self._hidden_bias = arrays["hidden"], arrays["hidden_bias"]
            self._output, self._output_bias = arrays["output"], arrays["output_bias"]
        self._embed = lru_cache(1 << 15)(self._embedding)

    def tag(self, tokens: Sequence[str]) -> list[str]:
        edge = [EDGE] * REACH
        packed = b"".join(map(self._embed, [*edge, *tokens, *edge]))
        # Each row is a view of one token's window; rows overlap.
        shape, step = (len(tokens), len(self._hidden)), self._clues.shape[1]
        windows = np.ndarray(shape, np.int16, packed, strides=(2 * step, 2)).astype(np.float32)
        hidden = np.maximum(windows @ self._hidden + self._hidden_bias, 0)
        best = (hidden @ self._output + self._output_bias).argmax(axis=1)
        return [self._tags[index] for index in best.tolist()]

    def _embedding(self, token: str) -> bytes:
        rows = self._clues.take(clues_of(token, shipped_thesaurus()), axis=0)
        return bytes(rows.sum(axis=0, dtype=np.int16))


@cache
def shipped_tagger() -> Tagger:
    return Tagger(GRAMMAR_FOLDER / "tagger.npz")


def clues_of(token: str, thesaurus: Thesaurus) -> list[int]:
    """Returns the buckets of what can be told of a token alone. The word itself is the first."""
    word = normalise(token.translate(_STRAIGHT))
    shape = _REPEATS.sub(r"\1\1", token[:12].translate(_SHAPES))
    lemma = irregular_forms().get(word, word)
    parts = f"{thesaurus.parts_of_speech(stem(lemma))} {lemma != word}"
    ending = next((end for end in ("ing", "ed", "ly", "er", "est", "s") if word.endswith(end)), "")
    clues = (word, word[-1:], word[-2:], word[-3:], word[-4:], word[:3], shape, parts + ending)
    return [crc32(clue.encode(errors="replace"), kind) % BUCKETS for kind, clue in enumerate(clues)]
