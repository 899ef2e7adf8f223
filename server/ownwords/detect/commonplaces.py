"""Wording that belongs to no one: stock phrases, and boilerplate that many works share."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.extents import Wording
from ownwords.library.keys import SHINGLE_WORDS, shingles_at
from ownwords.library.library import Library
from ownwords.runtime.lexicon import encode

_PHRASE_PRESENT = 0.6
_LEAST_OF_ITS_OWN = 20.0  # The weight of about three telling words.

_MANY_WORKS = 4
_THE_SAME_SENTENCE = 0.8
_THE_SAME_WORK = 0.5
_WORDS_COMPARED = 50_000


def is_stock(ours: Wording, theirs: Wording) -> bool:
    """Says whether two sentences share little but stock phrases."""
    weights = dict(zip(ours.stems, ours.weights, strict=True))
    phrases, shares = _stock_phrases()
    present = np.flatnonzero(
        sum(shares[stem] for stem in weights if stem in shares) >= _PHRASE_PRESENT
    )
    if not len(present):
        return False
    own = set(weights).intersection(theirs.stems).difference(*(phrases[n] for n in present))
    return sum(weights[stem] for stem in own) < _LEAST_OF_ITS_OWN


class Boilerplate:
    """Recognises a sentence that stands in many works. Copies of one work count once."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._same_work: dict[tuple[int, int], bool] = {}

    def includes(self, evidence: np.void) -> bool:
        holders = set(evidence["sources"][evidence["similarities"] >= _THE_SAME_SENTENCE].tolist())
        if len(holders) < _MANY_WORKS:
            return False
        works: list[int] = []
        for source in sorted(holders):
            if not any(self._are_one_work(work, source) for work in works):
                works.append(source)
        return len(works) >= _MANY_WORKS

    def _are_one_work(self, first: int, second: int) -> bool:
        if (first, second) not in self._same_work:
            shorter, longer = sorted(map(self._shingles, (first, second)), key=len)
            shared = len(np.intersect1d(shorter, longer, assume_unique=True))
            self._same_work[first, second] = shared > _THE_SAME_WORK * len(shorter)
        return self._same_work[first, second]

    def _shingles(self, source: int) -> NDArray[np.uint32]:
        start, end = self._library.words.starts[source : source + 2]
        forms = self._library.forms_of(np.arange(start, min(end, start + _WORDS_COMPARED)))
        return np.unique(shingles_at(forms, np.arange(len(forms) - SHINGLE_WORDS + 1)))


@cache
def _stock_phrases() -> tuple[list[set[int]], dict[int, NDArray[np.float64]]]:
    """Returns each phrase's stems, and for each stem its share of each phrase's weight."""
    lines = Path(__file__).with_name("stock_phrases.txt").read_text(encoding="utf-8").splitlines()
    batch = encode([line for line in lines if line and not line.startswith("#")])
    stems, rows = np.unique(batch.stems, return_inverse=True)
    shares = np.zeros((len(stems), len(batch)))
    shares[rows, batch.sentence_of_word] = batch.weights
    phrases = [set(stems[column > 0].tolist()) for column in shares.T]
    return phrases, dict(zip(stems.tolist(), shares / shares.sum(axis=0), strict=True))
