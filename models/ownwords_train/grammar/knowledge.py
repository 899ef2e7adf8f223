"""Converts WordNet and the VADER lexicon to the tables that `thesaurus.py` reads."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

import numpy as np

from ownwords.detect.grammar.thesaurus import Senses, stem_hash
from ownwords.text.words import stem
from ownwords_train.synonyms.wordnet import PARTS, Entry, Synset, WordNet

_SENSES_KEPT = 5
_SENSES_WITH_RELATIVES = 3
_PARTICLES = {"up", "down", "off", "out", "over", "away", "back", "on", "in", "into", "after"}


def write_thesaurus(wordnet: WordNet, folder: Path) -> None:
    entries: dict[int, list[Entry]] = defaultdict(list)
    for lemma, part in wordnet.senses:
        head, _, particle = lemma.partition(" ")
        if head.isalpha() and (not particle or (part == "v" and particle in _PARTICLES)):
            entries[stem_hash(f"{stem(head)} {particle}".strip())].append((lemma, part))
    rows = {key: _senses(wordnet, entries[key]) for key in sorted(entries)}
    rows = {key: row for key, row in rows.items() if row[0]}
    runs = [run for row in _numbered(list(rows.values())) for run in row]
    np.savez(
        folder / "thesaurus.npz",
        hashes=np.array(list(rows), np.uint32),
        parts=np.array([_parts_of_speech(wordnet, entries[key]) for key in rows], np.uint8),
        lengths=np.array([len(run) for run in runs], np.uint8),
        senses=np.array([sense for run in runs for sense in run], np.uint16),
    )
    (folder / "LICENSE-WordNet.txt").write_text(wordnet.licence, encoding="utf-8")


def write_irregular_forms(wordnet_folder: Path, folder: Path) -> None:
    forms = {}
    for name in ("noun", "adj", "verb"):
        for line in (wordnet_folder / f"{name}.exc").read_text("latin-1").splitlines():
            form, lemma, *_ = line.split()
            if form.isalpha() and lemma.isalpha() and stem(form) != stem(lemma):
                forms[form] = lemma
    _write_json(folder / "irregular.json", forms)


def write_sentiment(folder: Path) -> None:
    lexicon = (files("vaderSentiment") / "vader_lexicon.txt").read_text(encoding="utf-8")
    rated = (line.split("\t")[:2] for line in lexicon.splitlines())
    words = {word: float(mean) for word, mean in rated if word.isalpha() and len(word) > 2}
    _write_json(folder / "sentiment.json", words)
    licence = distribution("vaderSentiment").read_text("LICENSE.txt") or ""
    (folder / "LICENSE-VADER.txt").write_text(licence, encoding="utf-8")


def opposites(wordnet: WordNet, sense: Synset, part: str) -> list[Synset]:
    """A word with no antonym of its own takes that of the broader word: `soar` of `rise`."""
    inherited = [] if part == "n" else _broader(wordnet, sense)
    return wordnet.linked(sense, "!") or [
        found for parent in inherited for found in wordnet.linked(parent, "!")
    ]


def _senses(wordnet: WordNet, entries: list[Entry]) -> list[list[Synset]]:
    """Returns one list for each field of `Senses`."""
    own, derived, broader, opposite = row = [list[Synset]() for _ in Senses._fields]
    for lemma, part in entries:
        # Names are left out: a lower-case lemma is found only in the senses of common words.
        senses = [sense for sense in wordnet.senses[lemma, part] if lemma in sense.words]
        own += senses[:_SENSES_KEPT]
        derived += senses[_SENSES_KEPT : 3 * _SENSES_KEPT]
        for sense in senses[:_SENSES_WITH_RELATIVES]:
            derived += wordnet.linked(sense, "+", "\\", "$", "=")[:4]
            broader += _broader(wordnet, sense)
            opposite += opposites(wordnet, sense, part)
    derived[:] = [sense for sense in derived if sense not in own]
    return row


def _broader(wordnet: WordNet, sense: Synset) -> list[Synset]:
    # An adjective without an antonym is a satellite, and is "similar to" just its head.
    is_satellite = not wordnet.linked(sense, "!")
    return wordnet.linked(sense, "@", "&") if is_satellite else wordnet.linked(sense, "@")


def _numbered(rows: list[list[list[Synset]]]) -> Iterator[list[list[int]]]:
    """Drops the senses that only one stem has, which relate it to nothing; the rest fit 16 bits."""
    uses = Counter(sense for row in rows for sense in dict.fromkeys(s for run in row for s in run))
    numbers = {sense: n for n, sense in enumerate(s for s, count in uses.items() if count > 1)}
    for row in rows:
        yield [sorted({numbers[sense] for sense in run if sense in numbers}) for run in row]


def _parts_of_speech(wordnet: WordNet, entries: list[Entry]) -> int:
    """Sets a bit for each part of speech, and above those puts the number of the commonest."""
    shortest = min(len(lemma) for lemma, _ in entries)
    uses: Counter[int] = Counter()
    for lemma, part in entries:
        if len(lemma) == shortest:
            uses[list(PARTS).index(part)] += 1 + sum(wordnet.counts((lemma, part)))
    return sum(1 << part for part in uses) | uses.most_common(1)[0][0] << len(PARTS)


def _write_json(file: Path, table: dict[str, str] | dict[str, float]) -> None:
    file.write_text(json.dumps(table, sort_keys=True, separators=(",", ":")) + "\n", "utf-8")
