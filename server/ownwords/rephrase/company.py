"""The words that a word keeps company with. Building the table and using it share this."""

from collections.abc import Sequence
from functools import lru_cache

from ownwords.text.words import stem

_REACH = 6
_SKIPPED = frozenset(
    """a an the this these those his her its their our my your some any no is are was were be been
    being has have had also not very more most""".split()  # noqa: SIM905
)
_BOUNDARIES = frozenset(
    """about after against among and as at because before between but by can could during for from
    he i if in into it may might must of on or over she should since so such than that then there
    they through to under until we when where which while who will with would you""".split()  # noqa: SIM905
)
_stem = lru_cache(1 << 16)(stem)


def company_of(words: Sequence[str], index: int) -> set[str]:
    """Returns the stems of the word before, and of the first and last of the phrase after.

    These are, near enough, a verb's subject and object, and what an adjective describes.
    `words` are in lower case, with their punctuation.
    """
    before = _phrase(words[max(index - _REACH, 0) : index][::-1])
    after = _phrase(words[index + 1 : index + 1 + _REACH])
    return set(map(_stem, before[:1] + after[:1] + after[-1:]))


def is_content_word(word: str) -> bool:
    return word[:1].isalpha() and word not in _SKIPPED and word not in _BOUNDARIES


def _phrase(words: Sequence[str]) -> list[str]:
    phrase: list[str] = []
    for word in words:
        if is_content_word(word):
            phrase.append(word)
        elif phrase or word not in _SKIPPED:
            break
    return phrase
