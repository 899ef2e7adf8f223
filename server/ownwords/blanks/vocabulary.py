"""The tokens that the small models read, and the numbers they know them by."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

STOP = "."
"""Ends a sentence, and stands before the first."""
NUMBER, NAME, RARE = "<number>", "<name>", "<rare>"
ENDING_LENGTHS = (4, 3, 2)

_TOKEN = regex.compile(
    r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+(?:'(?:t|ll|re|ve|d|m|clock)\b)?"
    r"|(?<=\p{L})'s\b|--|[-.,;:!?()]"
)


def tokens(text: str) -> list[str]:
    """Splits text into words and punctuation. Quotation marks are left out."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("’", "'").replace("—", "--")
    return _TOKEN.findall(text)


def ending_class(word: str, length: int) -> str:
    return f"<-{word[-length:]}>"


class Vocabulary:
    """Words in their usual case, and classes such as `<-ing>` that stand for all other words."""

    def __init__(self, entries: Sequence[str], counts: NDArray[np.int64]) -> None:
        self.entries = list(entries)
        self.counts = counts
        self._ids = {entry.lower(): index for index, entry in enumerate(entries)}
        self.is_word = np.array([entry[0].isalpha() for entry in entries])
        is_class = np.array([entry[0] == "<" for entry in entries])
        self.log_frequency = np.log(counts / counts.sum()).astype(np.float32)
        rare_count = counts[self.is_word].min() / 2
        self.log_share = np.log(np.where(is_class, np.minimum(rare_count / counts, 1), 1))
        """How much of its entry's probability one word gets: all of it, unless it is a class."""

    def __len__(self) -> int:
        return len(self.entries)

    def __contains__(self, word: str) -> bool:
        return word.lower() in self._ids

    def id_of(self, token: str) -> int:
        lower = token.lower()
        if (known := self._ids.get(lower)) is not None:
            return known
        if token[0].isdigit():
            return self._ids[NUMBER]
        if token[0].isupper():
            return self._ids[NAME]
        classes = (ending_class(lower, length) for length in ENDING_LENGTHS)
        return self._ids[next((name for name in classes if name in self._ids), RARE)]

    def encode(self, text: str) -> list[int]:
        return [self.id_of(token) for token in tokens(text)]
