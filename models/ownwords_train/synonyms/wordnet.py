"""Reads WordNet 3.0's database files, whose format is in the manual page wndb(5)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ownwords.errors import OwnwordsError

DEBIAN_FOLDER = Path("/usr/share/wordnet")
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

Entry = tuple[str, str]
"""A lemma, and its part of speech as a key of `PARTS`."""
Address = tuple[str, str]
"""A part of speech, and an offset in its data file."""

_PART_OF_SENSE_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# An adjective may be marked as standing only before its noun, or only after it.
_POSITION = re.compile(r"\((?:a|p|ip)\)$")


@dataclass(frozen=True, eq=False)
class Synset:
    words: tuple[str, ...]
    pointers: tuple[tuple[str, Address], ...]
    frames: dict[str, frozenset[int]]
    """For each verb, the numbers of the sentence frames that it takes."""
    placed: frozenset[str]
    """The adjectives that cannot stand everywhere that an adjective can."""
    gloss: str


class WordNet:
    def __init__(self, folder: Path) -> None:
        if not (folder / "cntlist.rev").is_file():
            raise OwnwordsError(f"{folder} does not hold WordNet. On Debian, install wordnet-base.")
        self.licence = "".join(
            line[4:].strip() + "\n"
            for line in (folder / "data.adv").read_text("latin-1").splitlines()
            if line.startswith("  ")
        )
        self._synsets = {
            (part, line[:8]): _synset(line)
            for part, name in PARTS.items()
            for line in _lines(folder / f"data.{name}")
        }
        self.senses: dict[Entry, list[Synset]] = {}
        """Commonest first."""
        for part, name in PARTS.items():
            for lemma, _, count, *rest in map(str.split, _lines(folder / f"index.{name}")):
                offsets = rest[-int(count) :]
                self.senses[lemma.replace("_", " "), part] = [
                    self._synsets[part, offset] for offset in offsets
                ]
        self._counts = {
            (key.split("%")[0], _PART_OF_SENSE_KEY[key.split("%")[1][0]], int(number)): int(count)
            for key, number, count in map(str.split, _lines(folder / "cntlist.rev"))
        }

    def counts(self, entry: Entry) -> list[int]:
        """Returns how often each sense was met in WordNet's sense-tagged texts."""
        lemma, part = entry
        numbers = range(1, len(self.senses[entry]) + 1)
        return [self._counts.get((lemma.replace(" ", "_"), part, n), 0) for n in numbers]

    def linked(self, synset: Synset, *symbols: str) -> list[Synset]:
        """Follows the pointers that have these symbols, such as `@` to the broader sense."""
        return [self._synsets[address] for symbol, address in synset.pointers if symbol in symbols]


def _lines(file: Path) -> Iterator[str]:
    return (line for line in file.read_text("latin-1").splitlines() if not line.startswith("  "))


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition(" | ")
    fields = iter(head.split()[3:])
    written = [(next(fields), next(fields))[0] for _ in range(int(next(fields), 16))]
    words = tuple(_POSITION.sub("", word).replace("_", " ") for word in written)
    pointers = []
    for _ in range(int(next(fields))):
        symbol, offset, part, _ = (next(fields) for _ in range(4))
        pointers.append((symbol, ("a" if part == "s" else part, offset)))
    frames: dict[str, frozenset[int]] = {}
    for _ in range(int(next(fields, "0"))):
        _, frame, which = next(fields), int(next(fields)), int(next(fields), 16)
        for word in (words[which - 1],) if which else words:
            frames[word] = frames.get(word, frozenset()) | {frame}
    placed = frozenset(word for word, mark in zip(words, written, strict=True) if mark[-1] == ")")
    return Synset(words, tuple(pointers), frames, placed, gloss.strip())
