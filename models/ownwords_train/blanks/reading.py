"""Training text: a user's documents, and the compressed collections that large corpora come in."""

import json
import lzma
import re
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ownwords.blanks.cloze import Cloze
from ownwords.errors import UnreadableError
from ownwords.text.decoding import decode
from ownwords.text.document import BREAK, HIDDEN
from ownwords.text.formats import read_document
from ownwords.text.words import Language

Split = Literal["train", "fit", "test"]

_HELD_OUT_IN_200 = {"en": 8, "ta": 28}
_FEWEST_TO_HOLD_OUT = 50
_GUTENBERG_HEADER_END = re.compile(r"\*END\*? ?THE SMALL PRINT.*|\*\*\* ?START OF TH.*")
_GUTENBERG_FOOTER = re.compile(r"End of (the |this )?Project Gutenberg", re.IGNORECASE)
_WORK_HEADING = re.compile(r"^# (\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class Work:
    """One book or article. Paragraphs are separated by a blank line."""

    name: str
    text: str


def read_works(paths: Sequence[Path], report: Callable[[str], None]) -> Iterator[Work]:
    """Reads files and folders, and reports each file that it could not read."""
    for path in paths:
        for file in _files(path):
            try:
                yield from _read(file)
            except (UnreadableError, lzma.LZMAError, tarfile.TarError, EOFError) as error:
                report(f"Left out {file}: {error}.")


def divide(works: Iterable[Work]) -> dict[Language, dict[Split, list[Work]]]:
    """Sorts works by language, and holds some out: half to fit weights on, and half to test."""
    by_language: defaultdict[Language, list[Work]] = defaultdict(list)
    for work in works:
        if work.text.strip():
            by_language[Cloze((work.text[:20_000],)).language()].append(work)
    return {language: _hold_out(found, language) for language, found in by_language.items()}


def _hold_out(works: list[Work], language: Language) -> dict[Split, list[Work]]:
    """A work's name decides, so that it stays on its side as others are added."""
    splits: dict[Split, list[Work]] = {"train": [], "fit": [], "test": []}
    # Among few works, each is too large a part of the text to do without.
    share = _HELD_OUT_IN_200[language] if len(works) >= _FEWEST_TO_HOLD_OUT else 0
    for work in works:
        lot = zlib.crc32(work.name.encode(errors="replace")) % 200
        splits["train" if lot >= share else "fit" if lot % 2 else "test"].append(work)
    return splits


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file() and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def _read(file: Path) -> Iterator[Work]:
    name = file.name.lower()
    if name.endswith(".tar.xz"):
        yield from _books(file)
    elif name.endswith(".jsonl.xz"):
        yield from _articles(file)
    elif name.endswith(".txt.xz"):
        before, *parts = _WORK_HEADING.split(decode(lzma.decompress(file.read_bytes())))
        yield Work(file.name, before)
        yield from map(Work, parts[::2], parts[1::2])
    else:
        prose = read_document(file).prose.replace(HIDDEN, "").replace(BREAK, "\n\n")
        yield Work(file.name, _without_gutenberg_notices(prose))


def _books(file: Path) -> Iterator[Work]:
    with tarfile.open(file, "r|xz") as archive:
        for member in archive:
            if member.isfile() and (content := archive.extractfile(member)):
                # These collections mix old encodings, and a few lost letters do no harm.
                text = content.read().decode(errors="ignore").replace("\r\n", "\n")
                yield Work(Path(member.name).name, _without_gutenberg_notices(text))


def _articles(file: Path) -> Iterator[Work]:
    with lzma.open(file) as lines:
        for number, line in enumerate(lines, 1):
            try:
                article = json.loads(line)
                yield Work(str(article["title"]), str(article["text"]))
            except (ValueError, KeyError, TypeError) as error:
                raise UnreadableError(f"line {number} has no `title` and `text`") from error


def _without_gutenberg_notices(text: str) -> str:
    header = _GUTENBERG_HEADER_END.search(text, 0, 30_000)
    footer = _GUTENBERG_FOOTER.search(text, max(len(text) - 30_000, 0))
    return text[header.end() if header else 0 : footer.start() if footer else None]
