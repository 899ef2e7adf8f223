"""One bibliography file: reading it, and finding the entries that describe a source."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from pathlib import Path, PurePosixPath

from ownwords.credit.csl import read_csl
from ownwords.credit.stamps import Stamp, same_size, stamp
from ownwords.credit.works import Work, holds, name_parts, plain
from ownwords.errors import UnreadableError
from ownwords.text.decoding import read_text
from ownwords.text.formats import MAX_TEXT_BYTES

_TITLE_START = 3
"""Titles are looked up by this many words. A shorter one is weak evidence."""
_SHORTEST_SUBTITLE = 5
_COMMON_TITLES = frozenset(
    {"abstract", "introduction", "preface", "notes", "editorial", "report", "untitled", "contents"}
)
_ZOTERO_FOLDER = re.compile(r"[A-Z0-9]{8}")
_SUBTITLE = re.compile(r"[:—]| [-–] ")


class Bibliography:
    def __init__(self, folder: Path, works: Iterable[Work], warning: str | None = None) -> None:
        self.warning = warning
        self.by_key: dict[str, Work] = {}
        self.by_year: dict[int | None, list[Work]] = defaultdict(list)
        self.by_doi: dict[str | None, list[Work]] = defaultdict(list)
        self._folder = folder
        self._by_title_start: dict[str, list[Work]] = defaultdict(list)
        self._by_file_stem: dict[str, list[tuple[Work, PurePosixPath]]] = defaultdict(list)
        for work in works:
            self._add(work)

    def entries_for(self, source: Path, itself: Work, opening: str) -> list[Work]:
        """Returns the entries for a source, those with the best evidence first.

        `itself` is what the source says of itself, and `opening` is the start of its text.
        """
        found = [
            *self._by_file(source, itself),
            *(self.by_doi.get(itself.doi, []) if itself.doi else []),
            *self._by_title(itself),
            *self._by_opening(itself, opening),
            *self._by_file_name(source, itself),
        ]
        return list(dict.fromkeys(found))

    def files_of(self, work: Work) -> list[Path]:
        """Returns where the copies that an entry names would be."""
        return [self._locate(PurePosixPath(file)) for file in work.files]

    def _add(self, work: Work) -> None:
        for key in filter(None, (work.key, *work.other_keys)):
            self.by_key.setdefault(key, work)
        self.by_year[work.year].append(work)
        self.by_doi[work.doi].append(work)
        for start in {_start(title) for title in _titles(work)}:
            self._by_title_start[start].append(work)
        for file in map(PurePosixPath, work.files):
            self._by_file_stem[_folded(file.stem)].append((work, file))

    def _locate(self, file: PurePosixPath) -> Path:
        return Path(os.path.normpath(self._folder / os.path.expanduser(file)))  # noqa: PTH111

    def _by_file(self, source: Path, itself: Work) -> list[Work]:
        """Paths are often those of another computer, so the longest shared ending decides."""
        namesakes = self._by_file_stem.get(_folded(source.stem), [])
        here = [work for work, file in namesakes if _is_copy(self._locate(file), source)]
        if here:
            return here
        ranked: dict[int, list[Work]] = defaultdict(list)
        for work, file in namesakes:
            depth = _shared_folders(file, source)
            in_zotero = all(_ZOTERO_FOLDER.fullmatch(path.parent.name) for path in (file, source))
            doubtful = in_zotero or _disagree(work, itself)
            if stamp(self._locate(file)) is None and (depth or not doubtful):
                ranked[depth].append(work)
        best = list(dict.fromkeys(ranked[max(ranked, default=0)]))
        return best if len(best) == 1 else []

    def _by_title(self, itself: Work) -> Iterator[Work]:
        whole = plain(itself.title)
        for title in _titles(itself):
            for work in self._by_title_start.get(_start(title), []):
                same = whole in _titles(work) or plain(work.title) == title
                if same and title not in _COMMON_TITLES and not _other_authors(work, itself):
                    yield work

    def _by_opening(self, itself: Work, opening: str) -> Iterator[Work]:
        """Many files declare no title, but begin with it."""
        if itself.title:
            return
        start = plain(opening)
        words = start.split()
        for index in range(len(words)):
            for work in self._by_title_start.get(" ".join(words[index : index + _TITLE_START]), []):
                title = plain(work.title)
                signed = any(holds(start, plain(name)) for name in work.surnames[:1])
                if holds(start, title) and (signed or f"{start} ".startswith(f"{title} ")):
                    yield work

    def _by_file_name(self, source: Path, itself: Work) -> Iterator[Work]:
        """A file may be named by its key, its title, or as `Author - Year - Start of title`."""
        parts = name_parts(source.stem)
        named = [self.by_key[source.stem]] if source.stem in self.by_key else []
        name = plain(source.stem)
        named += (
            work for work in self._by_title_start.get(_start(name), []) if name in _titles(work)
        )
        for index, part in enumerate(parts):
            if part.isdecimal() and len(part) == 4:
                authors, title = " ".join(parts[:index]), "".join(parts[index + 1 :])
                fitting = [
                    work
                    for work in self.by_year.get(int(part), [])
                    if work.surnames
                    and holds(authors, " ".join(name_parts(work.surnames[0])))
                    and "".join(name_parts(work.title or "")).startswith(title)
                ]
                named += fitting if len(fitting) == 1 else []
        if name not in _COMMON_TITLES:
            yield from (work for work in named if not _disagree(work, itself))


def load_bibliography(file: Path) -> Bibliography:
    """Never fails: what could not be read is named in the `warning`."""
    return _load(file, stamp(file))


@lru_cache(maxsize=16)
def _load(file: Path, version: Stamp) -> Bibliography:
    try:
        works, broken = _read(file, version)
    except UnreadableError as error:
        return Bibliography(file.parent, [], f"Could not read the bibliography {file}: {error}.")
    warning = None
    if broken:
        more = f", and {len(broken) - 1} more" if len(broken) > 1 else ""
        warning = f"Could not read the entry at line {broken[0]} of the bibliography {file}{more}."
    return Bibliography(file.parent, works, warning)


def _read(file: Path, version: Stamp) -> tuple[list[Work], list[int]]:
    if version is None or not file.is_file():
        raise UnreadableError("there is no such file")
    if version.size > MAX_TEXT_BYTES:
        raise UnreadableError(f"it is larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
    suffix = file.suffix.lower()
    if suffix not in (".bib", ".bibtex", ".biblatex", ".json", ".csljson"):
        raise UnreadableError("only BibTeX (.bib) and CSL-JSON (.json) are read; export it as one")
    text = read_text(file)
    if suffix.endswith("json"):
        return read_csl(text), []
    from ownwords.credit.bibtex import read_bibtex  # Its libraries load slowly.

    works, broken = read_bibtex(text)
    if not works and not broken and re.search(r"(?m)^[ \t]*[^%@\s]", text) and "@" not in text:
        raise UnreadableError("it holds no BibTeX entry")
    return works, broken


def _titles(work: Work) -> list[str]:
    """Returns the title, and the part on either side of a colon if it is long enough to tell."""
    main, *rest = (plain(part) for part in _SUBTITLE.split(work.title or "", maxsplit=1))
    parts = zip((main, *rest), (_TITLE_START, _SHORTEST_SUBTITLE), strict=False)
    titles = (plain(work.title), *(part for part, fewest in parts if len(part.split()) >= fewest))
    return list(filter(None, dict.fromkeys(titles)))


def _start(title: str) -> str:
    return " ".join(title.split()[:_TITLE_START])


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_copy(file: Path, source: Path) -> bool:
    """Says whether a file with the source's stem is the source, a copy, or another format of it."""
    return file.parent == source.parent or same_size(file, source)


def _shared_folders(file: PurePosixPath, source: Path) -> int:
    pairs = zip(reversed(file.parent.parts), reversed(source.parent.parts), strict=False)
    return len(list(takewhile(lambda pair: _folded(pair[0]) == _folded(pair[1]), pairs)))


def _other_authors(one: Work, other: Work) -> bool:
    ours, theirs = ({*plain(" ".join(work.surnames)).split()} for work in (one, other))
    return bool(ours and theirs and not ours & theirs)


def _disagree(one: Work, other: Work) -> bool:
    return bool(one.doi and other.doi and one.doi != other.doi) or _other_authors(one, other)
