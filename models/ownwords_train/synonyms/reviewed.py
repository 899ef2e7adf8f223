"""Reads reviewed.txt, and holds it to WordNet."""

import re
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from ownwords.errors import OwnwordsError
from ownwords_train.synonyms.wordnet import Entry, Synset, WordNet

REVIEWED_FILE = Path(__file__).with_name("reviewed.txt")
PLAIN_FRAMES = {
    "n": ["bare", "of", "by"],
    "v": ["object", "passive"],
    "a": ["bare", "modifier"],
    "r": ["bare"],
}

# Similar to, in one group of verbs, see also, broader and narrower.
_NEAR = ("&", "$", "^", "@", "~")
_FRAMES = re.compile(r" \((.*)\)")


class Pair(NamedTuple):
    entry: Entry
    synonym: str
    frames: list[str]
    needs_company: bool


def reviewed_pairs(wordnet: WordNet) -> list[Pair]:
    pairs = list(read_pairs())
    if unlinked := [pair for pair in pairs if not is_linked(wordnet, pair)]:
        names = ", ".join(f"{pair.entry[0]} > {pair.synonym}" for pair in unlinked)
        raise OwnwordsError(f"WordNet does not link these pairs of {REVIEWED_FILE}: {names}.")
    return pairs


def read_pairs() -> Iterator[Pair]:
    part = ""
    for line in REVIEWED_FILE.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            part = line[1]
        elif line and not line.startswith("#"):
            given = _FRAMES.search(line)
            frames = given[1].split() if given else PLAIN_FRAMES[part]
            for word, synonym in _words(_FRAMES.sub("", line)):
                yield Pair((word, part), synonym.lstrip("?"), frames, synonym.startswith("?"))


def is_linked(wordnet: WordNet, pair: Pair) -> bool:
    """Says whether the words share a sense, or have senses that are one or two links apart."""
    ours, theirs = (
        _neighbourhood(wordnet, entry) for entry in (pair.entry, (pair.synonym, pair.entry[1]))
    )
    return not ours.isdisjoint(theirs)


def _words(line: str) -> list[tuple[str, str]]:
    if " = " in line:
        return list(permutations(line.split(" = "), 2))
    word, synonyms = line.split(" > ")
    return [(word, synonym) for synonym in synonyms.split(", ")]


def _neighbourhood(wordnet: WordNet, entry: Entry) -> set[Synset]:
    senses = wordnet.senses.get(entry, [])
    # Adverbs are linked only through the adjectives that they come from.
    senses = senses + [adjective for sense in senses for adjective in wordnet.linked(sense, "\\")]
    return {*senses, *(near for sense in senses for near in wordnet.linked(sense, *_NEAR))}
