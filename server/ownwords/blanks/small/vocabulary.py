"""The tokens that the small models read, and the numbers they know them by."""

import unicodedata
from collections.abc import Sequence
from math import log

import numpy as np
import regex
from numpy.typing import NDArray

STOP = "."
"""Ends a sentence, and stands before the first."""
NUMBER, NAME, RARE = "<number>", "<name>", "<rare>"
ENDING_LENGTHS = (4, 3, 2)

_COUNT_OF_UNSEEN = 0.2

_TOKEN = regex.compile(
    r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+(?:'(?:t|ll|re|ve|d|m|clock)\b)?"
    r"|(?<=\p{L})'s\b|--|___|[-.,;:!?()]"
)


def tokens(text: str) -> list[str]:
    """Splits text into words and punctuation. Quotation marks are left out."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("’", "'").replace("—", "--")
    found: list[str] = _TOKEN.findall(text)
    return found


def ending_class(word: str, length: int) -> str:
    return f"<-{word[-length:]}>"


class Vocabulary:
    """Words in their usual case, and classes such as `<-ing>` that stand for all other words."""

    def __init__(
        self, entries: Sequence[str], counts: NDArray[np.int64], size: int | None = None
    ) -> None:
        """The first `size` entries have a number. The rest are rarer words, read as their class."""
        self.entries = list(entries)
        self.counts = counts
        self.size = size or len(entries)
        self._places = dict(zip(map(str.lower, entries), range(len(entries)), strict=True))
        self._total = float(counts[: self.size].sum())
        self.log_frequencies = np.log(counts[: self.size] / self._total).astype(np.float32)

    def __contains__(self, word: str) -> bool:
        return word.lower() in self._places

    def count(self, word: str) -> float:
        place = self._places.get(word.lower())
        return _COUNT_OF_UNSEEN if place is None else float(self.counts[place])

    def log_frequency(self, word: str) -> float:
        return log(self.count(word) / self._total)

    def log_share(self, token: str) -> float:
        """How much of its number's probability a token gets: all, unless it is read as a class."""
        return min(log(self.count(token) / self.counts[self.id_of(token)]), 0)

    def id_of(self, token: str) -> int:
        lower = token.lower()
        if (place := self._places.get(lower, self.size)) < self.size:
            return place
        if token[0].isdigit():
            return self._places[NUMBER]
        if self.usual_form(token)[0].isupper():
            return self._places[NAME]
        classes = (ending_class(lower, length) for length in ENDING_LENGTHS)
        return self._places[next((name for name in classes if name in self._places), RARE)]

    def encode(self, text: str) -> list[int]:
        return [self.id_of(token) for token in tokens(text)]

    def usual_form(self, word: str) -> str:
        place = self._places.get(word.lower())
        return word if place is None else self.entries[place]

    def words_like(self, prefix: str, suffix: str = "") -> list[str]:
        """Returns the words with these letters at their ends, the most widespread first."""
        start, end = prefix.lower(), suffix.lower()
        return [
            self.entries[place]
            for word, place in self._places.items()
            if word.startswith(start) and word.endswith(end) and word[0].isalpha()
        ]
