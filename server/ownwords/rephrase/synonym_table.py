"""The shipped synonyms. The card in the table's folder says how they were chosen."""

import json
import lzma
from functools import cache
from typing import NamedTuple

from ownwords.runtime.folders import SHIPPED_MODELS

SYNONYMS_FOLDER = SHIPPED_MODELS / "synonyms"
TABLE_FILE = "synonyms.tsv.xz"
COMMON_WORDS_FILE = "common-words.txt.xz"


class Reviewed(NamedTuple):
    """A synonym that may be put into a sentence unasked."""

    text: str
    frames: list[str]
    needs_company: bool
    """Whether it is right only for some senses, so that `company` must show one of them."""
    company: list[str]
    """Stems that go with both words."""


class Sense(NamedTuple):
    """One of WordNet's senses of a word."""

    share: float
    signature: str
    """Words from its definition, and the words related to it."""
    synonyms: dict[str, list[str]]
    """Each with its frames."""


class Entry(NamedTuple):
    reviewed: list[Reviewed]
    senses: list[Sense]
    collocates: list[str]
    """Stems that go so closely with the word that it may be part of an idiom or a term."""


def look_up(lemma: str, part: str) -> Entry | None:
    """`part` is WordNet's letter for the part of speech."""
    if row := _rows().get(f"{lemma}/{part}"):
        reviewed, senses, collocates = json.loads(row)
        return Entry([Reviewed(*r) for r in reviewed], [Sense(*s) for s in senses], collocates)
    return None


def is_common_word(word: str) -> bool:
    """Says whether this form is in use, and is mostly written without a capital."""
    return word in _common_words()


@cache
def _rows() -> dict[str, str]:
    return dict(line.split("\t") for line in _lines(TABLE_FILE))


@cache
def _common_words() -> frozenset[str]:
    return frozenset(_lines(COMMON_WORDS_FILE))


def _lines(name: str) -> list[str]:
    return lzma.decompress((SYNONYMS_FOLDER / name).read_bytes()).decode().splitlines()
