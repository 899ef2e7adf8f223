"""How two words are related, and the feeling that a word carries."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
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

ENGLISH_OPPOSITES = [
    ("before", "after"),
    ("above over", "below under beneath"),
    ("more", "less fewer"),
    ("most", "least fewest"),
    ("up", "down"),
    ("inside", "outside"),
    ("all every each", "some"),
    ("for", "against"),
    ("left", "right"),
    ("rise grow increase climb soar surge", "fall drop decrease decline shrink plunge"),
    ("raise boost", "lower reduce cut"),
    ("support endorse", "oppose"),
    ("approve accept", "reject"),
    ("allow permit", "ban forbid prohibit"),
    ("cause", "prevent"),
    ("help benefit", "harm hurt"),
    ("confirm admit", "deny"),
    ("hire appoint", "dismiss resign sack"),
]
"""Common contrasts that WordNet leaves out, or holds only between rarer senses."""

_GROUPS = [*chain(*ENGLISH_OPPOSITES, *tamil_words.OPPOSITES), *tamil_words.SYNONYMS]
_CONTRASTED = len(_GROUPS) - len(tamil_words.SYNONYMS)
"""The groups before this one come in pairs of opposites."""
_TAMIL_START = re.compile("|".join(s for s in " ".join(_GROUPS).split() if not s.isascii()))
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
    """Those of words derived from it, and its own rare ones."""
    broader: frozenset[int] = frozenset()
    opposite: frozenset[int] = frozenset()


NO_SENSES = Senses()


def relation(first: Senses, second: Senses) -> Relation:
    if first.own & second.own:
        return Relation.SYNONYM
    both_ways = ((first, second), (second, first))
    if any(one.opposite & (other.own | other.broader) for one, other in both_ways):
        return Relation.OPPOSITE
    if any(one.own & (other.broader | other.derived) for one, other in both_ways):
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
    listed = _listed_senses()
    if not word.form.isascii():
        start = _TAMIL_START.match(word.form)
        return listed[start[0]] if start else NO_SENSES
    found = [listed.get(word.key) or listed.get(word.form)]
    if word.tag in CONTENT_TAGS and word.tag != "NUM":
        found += map(shipped_thesaurus().senses_of, _readings(word))
    known = [senses for senses in found if senses] or [NO_SENSES]
    return known[0] if len(known) == 1 else Senses(*map(frozenset.union, *known))


def _readings(word: Word) -> Iterator[str]:
    yield word.key
    if word.phrasal:
        yield word.phrasal
    # The tagger cannot always tell whether `rose` is a flower.
    if lemma := irregular_forms().get(word.form):
        yield stem(lemma)
    # The stemmer keeps the ending of `larger`, but would take it from `larged`.
    if word.tag in ("JJ", "RB") and word.form.endswith(("er", "est")):
        yield stem(re.sub("e(r|st)$", "ed", word.form))


def valence_of(word: Word) -> float:
    """How unpleasant or pleasant a word is, from -4 to 4."""
    if word.tag not in CONTENT_TAGS or word.tag == "NNP":
        return 0.0
    if word.form.isascii():
        return _valences().get(word.form, 0.0)
    start = _TAMIL_FEELING.match(word.form)
    return tamil_words.VALENCES[start[0]] if start else 0.0


@cache
def _listed_senses() -> dict[str, Senses]:
    """Numbers the listed groups below zero, apart from WordNet's senses."""
    listed: dict[str, Senses] = {}
    for number, group in enumerate(_GROUPS):
        opposite = {~(number ^ 1)} if number < _CONTRASTED else set()
        for word in group.split():
            known = listed.get(word, NO_SENSES)
            listed[word] = Senses(known.own | {~number}, opposite=known.opposite | opposite)
            if word.isascii():
                listed[stem(word)] = listed[word]
    return listed


@cache
def irregular_forms() -> dict[str, str]:
    """The dictionary form of words such as `went` and `mice`."""
    forms: dict[str, str] = json.loads((GRAMMAR_FOLDER / "irregular.json").read_bytes())
    return forms


@cache
def _valences() -> dict[str, float]:
    ratings: dict[str, float] = json.loads((GRAMMAR_FOLDER / "sentiment.json").read_bytes())
    return ratings
