"""Whether a citation points at a given source, at another work, or cannot be told."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from urllib.parse import unquote

from ownwords.credit.bibliography import Bibliography
from ownwords.credit.stamps import same_size, stamp
from ownwords.credit.works import Work, find_doi, find_years, holds, name_parts, plain, work_of
from ownwords.detect.matches import Original
from ownwords.text.document import Citation

_ADDRESS_NOISE = re.compile(r"^<?(?:https?://)?(?:www\.)?|(?:\.pdf|/)?(?:[#?>].*)?$")
_COMMON_FILE_NAMES = frozenset({"index", "main", "paper", "article", "fulltext", "readme"})
_REMEMBERED_TIES = 4096
_KEYS_IN_NOTE = re.compile(
    r"(?<!\w)@(\w(?:[\w:./-]*\w)?)|\\\w*cite\w*\*?(?:\[[^\]]*\])*\{([^{}]+)\}|cite[\w:]*:`([^`{]+)"
)


class Tie(Enum):
    SOURCE = auto()
    AUTHOR = auto()
    """It names an author of the source, and nothing says that it means another of their works."""
    UNKNOWN = auto()
    ANOTHER = auto()


class Source:
    """All that a source and the draft's bibliographies say of it."""

    def __init__(
        self,
        original: Original,
        bibliographies: Sequence[Bibliography],
        typed: Mapping[str, str],
        library: Sequence[Path],
    ) -> None:
        self.path = original.path
        self._bibliographies = bibliographies
        self._library = library
        self._typed = typed
        self._ties: dict[tuple[str, tuple[str, ...], str], Tie] = {}
        itself = work_of(original.metadata)
        self._entries = [
            entry
            for bibliography in bibliographies
            for entry in bibliography.entries_for(self.path, itself, original.opening)
        ]
        self._works = [*self._entries, itself]
        self.work = self._works[0]
        self._years = {work.year for work in self._works if work.year}
        self._surnames = {plain(name) for work in self._works for name in work.surnames}
        self._titles = [title for work in self._works if " " in (title := plain(work.title))]
        self._name_parts = name_parts(self.path.stem)
        self.typed_label = self._find_typed_label()
        """The source's number or key in the list that is typed in the draft."""

    def tie(self, citation: Citation) -> Tie:
        """Remembers its answers, since a keystroke changes at most one citation."""
        content = citation.kind, citation.keys, citation.text
        tie = self._ties.get(content)
        if tie is None:
            if len(self._ties) >= _REMEMBERED_TIES:
                self._ties.clear()
            tie = self._ties[content] = self._tie(citation)
        return tie

    def _tie(self, citation: Citation) -> Tie:
        if citation.kind == "link":
            return Tie.SOURCE if self._is_address(citation.text) else Tie.UNKNOWN
        if citation.kind == "speaker":
            return Tie.AUTHOR if self._names_author(plain(citation.text)) else Tie.UNKNOWN
        if citation.kind == "numeric":
            ties = [self._tie_label(number) for number in citation.keys]
        else:
            ties = [self._tie_key(key) for key in cited_keys(citation)]
            if self._names_work(citation.text):
                return Tie.SOURCE
            if citation.kind == "author" or not ties:
                ties += map(self._tie_text, filter(str.strip, citation.text.split(";")))
        return min(ties, key=lambda tie: tie.value, default=Tie.UNKNOWN)

    def entry(self, key: str) -> Work | None:
        """Returns the entry with a key, whichever work it describes."""
        found = (bibliography.by_key.get(key) for bibliography in self._bibliographies)
        return next(filter(None, found), None)

    def _tie_key(self, key: str) -> Tie:
        if entry := self.entry(key):
            return self._tie_entry(entry)
        if key in self._typed:
            return self._tie_label(key)
        parts = name_parts(key)
        if parts == self._name_parts or self._is_address(key.removeprefix("url:")):
            return Tie.SOURCE
        return self._tie_name(" ".join(parts))

    def _tie_entry(self, entry: Work) -> Tie:
        if entry in self._entries:
            return Tie.SOURCE
        if self._entries or self._is_another_file(entry):
            return Tie.ANOTHER
        if entry.doi and self.work.doi and not self._names_author(plain(" ".join(entry.surnames))):
            return Tie.ANOTHER
        return self._tie_name(plain(f"{' '.join(entry.surnames)} {entry.year or ''}"))

    def _is_another_file(self, entry: Work) -> bool:
        files = (file for each in self._bibliographies for file in each.files_of(entry))
        in_library = (file for file in files if any(map(file.is_relative_to, self._library)))
        return any(stamp(file) and not same_size(file, self.path) for file in in_library)

    def _tie_label(self, label: str) -> Tie:
        if label not in self._typed:
            return Tie.UNKNOWN
        text = self._typed[label]
        if self._names_work(text):
            return Tie.SOURCE
        tie = self._tie_name(plain(text))
        return Tie.ANOTHER if tie is Tie.UNKNOWN and self.typed_label else tie

    def _find_typed_label(self) -> str | None:
        return next((label for label, text in self._typed.items() if self._names_work(text)), None)

    def _tie_text(self, text: str) -> Tie:
        """Judges an author and year, or a note."""
        words = " ".join(name_parts(text))
        tie = self._tie_name(plain(text))
        if tie is Tie.UNKNOWN:
            tie = self._tie_name(words)
        if tie is not Tie.UNKNOWN:
            return tie
        named = [
            entry
            for bibliography in self._bibliographies
            for year in set(find_years(text))
            for entry in bibliography.by_year.get(year, [])
            if entry.surnames and holds(words, " ".join(name_parts(entry.surnames[0])))
        ]
        if named and all(self._tie_entry(entry) is Tie.ANOTHER for entry in named):
            return Tie.ANOTHER
        return Tie.UNKNOWN

    def _tie_name(self, words: str) -> Tie:
        years = set(find_years(words))
        if self._names_author(words):
            if years & self._years:
                return Tie.SOURCE
            if not (years and self._years):
                return Tie.AUTHOR
        # A file is often named for its first author and year.
        author = self._name_parts[0] if self._name_parts else ""
        dated = any(str(year) in self._name_parts[1:] for year in years)
        return Tie.SOURCE if dated and holds(words, author) else Tie.UNKNOWN

    def _names_author(self, words: str) -> bool:
        return any(holds(words, name) for name in self._surnames)

    def _names_work(self, text: str) -> bool:
        """Says whether the text holds the source's title, DOI, address or file name."""
        words = plain(text)
        if any(holds(words, title) for title in (*self._titles, plain(self.path.name))):
            return True
        return any(self._is_address(word) for word in text.split() if "/" in word)

    def _is_address(self, target: str) -> bool:
        address = _address(target)
        doi = find_doi(target)
        for work in self._works:
            if (work.doi and doi and _address(doi).startswith(work.doi)) or (
                work.url and _address(work.url) == address
            ):
                return True
        stem = self.path.stem.casefold()
        last = address.rpartition("/")[2]
        if stem in _COMMON_FILE_NAMES:
            return address.endswith(_address(f"{self.path.parent.name}/{self.path.name}"))
        if last == _address(self.path.name) and Path(unquote(target)).suffix:
            return True
        # A saved page is named for its address, but one word may be any site's page on the subject.
        return len(self._name_parts) > 1 and name_parts(last) == self._name_parts


def cited_keys(citation: Citation) -> Sequence[str]:
    """Returns the keys that a mark names, or that are cited in a note."""
    if citation.keys or citation.kind != "footnote":
        return citation.keys
    found = _KEYS_IN_NOTE.findall(citation.text)
    return [key.strip() for groups in found for key in "".join(groups).split(",")]


def _address(target: str) -> str:
    return _ADDRESS_NOISE.sub("", unquote(target.strip()).casefold().replace("\\", ""))
