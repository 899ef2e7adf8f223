"""The words and phrases of the writer's own draft and sources, which a blank should favour."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ownwords.blanks.small.vocabulary import Vocabulary, tokens
from ownwords.text.document import HIDDEN

_SMOOTHING_LENGTH = 500
"""Added to a text's length, so that a word of a very short draft is not taken for its subject."""
_SMOOTHING_SIGHTINGS = 3


class Terms:
    """One text, as a small language model of its own."""

    def __init__(self, prose: str, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        # The stops give the first and last words neighbours.
        written = tokens(f". . {prose} . .".replace(HIDDEN, ""))
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._stream = np.array([numbers[token.lower()] for token in written], np.int32)
        self.numbers = dict(numbers)
        self._spellings = set(written)
        self.shares = self._tally(self._stream) / (len(written) + _SMOOTHING_LENGTH)
        """Each word's share of the text, by its number. The last place is for absent words."""

    @cached_property
    def words(self) -> list[str]:
        """By number. A word keeps its capitals only if neither text nor vocabulary drops them."""
        capitals = {word.lower(): word for word in sorted(self._spellings)}
        return [
            self._vocabulary.usual_form(capitals[word]) if word not in self._spellings else word
            for word in self.numbers
        ]

    @cached_property
    def in_general(self) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Each word's number in the vocabulary, and its probability in text at large."""
        ids = np.array([self._vocabulary.id_of(word) for word in self.words], np.intp)
        return ids, np.exp([self._vocabulary.log_frequency(word) for word in self.words])

    def phrase_shares(self, left: Sequence[str], right: Sequence[str]) -> NDArray[np.float64]:
        """How often each word stands next to the one or two tokens on either side of a gap."""
        shares = np.zeros(len(self.shares))
        for direction, side in ((-1, left[::-1]), (1, right)):
            places = np.arange(2, len(self._stream) - 2)
            for distance, token in enumerate(side[:2], 1):
                neighbours = self._stream[places + direction * distance]
                places = places[neighbours == self.numbers.get(token.lower(), -1)]
                shares += self._tally(self._stream[places]) / (len(places) + _SMOOTHING_SIGHTINGS)
        return shares / 4

    def _tally(self, numbers: NDArray[np.int32]) -> NDArray[np.intp]:
        return np.bincount(numbers, minlength=len(self.numbers) + 1)


def favour(share: NDArray[np.float64], in_general: NDArray[np.float64]) -> NDArray[np.float64]:
    """How much likelier, in nats, a word becomes when the writer's texts are given some weight."""
    return np.log1p(0.2 * share / in_general)
