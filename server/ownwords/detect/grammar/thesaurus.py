"""How two words are related, and the feeling that a word carries."""

import json
import re
from bisect import bisect_left
from dataclasses import dataclass
from enum import Enum
from functools import cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ownwords.detect.grammar import tamil_words
from ownwords.detect.grammar.structure import CONTENT_TAGS, Word
from ownwords.runtime.folders import SHIPPED_MODELS
from ownwords.text.words import stem

GRAMMAR_FOLDER = SHIPPED_MODELS / "grammar"

SMALL_OPPOSITES = [
    ("before", "after"),
    ("above over", "below under beneath"),
    ("more", "less fewer"),
    ("most", "least fewest"),
    ("up", "down"),
    ("inside", "outside"),
    ("all every each", "some"),
    ("for", "against"),
]
"""Contrasts between words that WordNet leaves out, or that are not content words."""

_SIDES: dict[str, list[int]] = {}
for _side, _words in enumerate(chain(*SMALL_OPPOSITES, *tamil_words.OPPOSITES)):
    for _word in _words.split():
        _SIDES.setdefault(_word, []).append(_side)
_TAMIL_CONTRAST = re.compile("|".join(word for word in _SIDES if not word.isascii()))
_TAMIL_FEELING = re.compile("|".join(tamil_words.VALENCES))


class Relation(Enum):
    NONE = "none"
    SYNONYM = "synonym"
    KINDRED = "kindred"
    """One is derived from the other, or is a kind of it."""
    SIBLING = "sibling"
    """Both are kinds of one thing, as Monday and Friday are."""
    OPPOSITE = "opposite"


class Senses(NamedTuple):
    """Sets of WordNet senses, by number."""

    own: frozenset[int] = frozenset()
    derived: frozenset[int] = frozenset()
    broader: frozenset[int] = frozenset()
    opposite: frozenset[int] = frozenset()


NO_SENSES = Senses()


def relation(first: Senses, second: Senses) -> Relation:
    if first.own & second.own:
        return Relation.SYNONYM
    if (
        first.opposite & second.own
        or second.opposite & first.own
        or first.opposite & second.broader
        or second.opposite & first.broader
    ):
        return Relation.OPPOSITE
    if (
        first.own & second.broader
        or second.own & first.broader
        or first.own & second.derived
        or second.own & first.derived
    ):
        return Relation.KINDRED
    return Relation.SIBLING if first.broader & second.broader else Relation.NONE


@dataclass(frozen=True)
class Thesaurus:
    """Rows are in order of their stem's hash. Each has one run of `senses` per field of Senses."""

    hashes: memoryview
    parts: memoryview
    starts: memoryview
    senses: memoryview

    def __contains__(self, stem: str) -> bool:
        return self._row(stem) is not None

    def senses_of(self, stem: str) -> Senses:
        row = self._row(stem)
        if row is None:
            return NO_SENSES
        first, senses = row * len(NO_SENSES), self.senses
        own, derived, broader, opposite, end = self.starts[first : first + len(NO_SENSES) + 1]
        return Senses(
            frozenset(senses[own:derived]),
            frozenset(senses[derived:broader]),
            frozenset(senses[broader:opposite]),
            frozenset(senses[opposite:end]),
        )

    def parts_of_speech(self, stem: str) -> int:
        """Returns a code for the parts of speech that the stem can be, and its commonest."""
        row = self._row(stem)
        return 0 if row is None else self.parts[row]

    def _row(self, stem: str) -> int | None:
        wanted = stem_hash(stem)
        row = bisect_left(self.hashes, wanted)
        return row if row < len(self.hashes) and self.hashes[row] == wanted else None


def stem_hash(stem: str) -> int:
    return crc32(stem.encode())


@cache
def shipped_thesaurus() -> Thesaurus:
    with np.load(GRAMMAR_FOLDER / "thesaurus.npz") as file:
        starts = np.concatenate([[0], np.cumsum(file["lengths"], dtype=np.int64)])
        return Thesaurus(file["hashes"].data, file["parts"].data, starts.data, file["senses"].data)


def senses_of(word: Word) -> Senses:
    if listed := _listed_senses(word.form):
        return listed
    if word.tag not in CONTENT_TAGS or word.tag == "NUM" or not word.form.isascii():
        return NO_SENSES
    senses = shipped_thesaurus().senses_of(word.key)
    if word.tag in ("JJ", "RB") and senses == NO_SENSES:
        senses = shipped_thesaurus().senses_of(stem(re.sub("(er|est)$", "", word.form)))
    if word.phrasal:
        return Senses(*map(frozenset.union, senses, shipped_thesaurus().senses_of(word.phrasal)))
    return senses


def valence_of(word: Word) -> float:
    """How unpleasant or pleasant a word is, from -4 to 4."""
    if word.tag not in CONTENT_TAGS or word.tag == "NNP":
        return 0.0
    if word.form.isascii():
        return _valences().get(word.form, 0.0)
    start = _TAMIL_FEELING.match(word.form)
    return tamil_words.VALENCES[start[0]] if start else 0.0


def _listed_senses(form: str) -> Senses | None:
    """Numbers the two sides of each listed contrast below zero, apart from WordNet's senses."""
    start = _TAMIL_CONTRAST.match(form)
    sides = _SIDES.get(start[0] if start else form)
    if sides is None:
        return None
    own, opposite = (frozenset(-1 - (side ^ flip) for side in sides) for flip in (0, 1))
    return NO_SENSES._replace(own=own, opposite=opposite)


@cache
def irregular_forms() -> dict[str, str]:
    """The dictionary form of words such as `went` and `mice`."""
    forms: dict[str, str] = json.loads((GRAMMAR_FOLDER / "irregular.json").read_bytes())
    return forms


@cache
def _valences() -> dict[str, float]:
    ratings: dict[str, float] = json.loads((GRAMMAR_FOLDER / "sentiment.json").read_bytes())
    return ratings
