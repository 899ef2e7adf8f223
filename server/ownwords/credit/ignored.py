"""The matches that the writer has ignored and the sources they have excluded.

Both lists lie in `Settings.root`; docs/findings.md gives their format. The functions here raise
`OwnwordsError` for a list that is damaged, newer or cannot be saved, and leave it as it was.
"""

import hashlib
import os
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ownwords.credit.stamps import Stamp, stamp
from ownwords.credit.stored import change_list, read_list
from ownwords.detect.matches import Match
from ownwords.errors import OwnwordsError
from ownwords.settings import Settings
from ownwords.text.document import Document
from ownwords.text.words import normal_words

if TYPE_CHECKING:
    from ownwords.credit.findings import Finding

IGNORED_FILE = ".ownwords-ignored.json"
EXCLUDED_FILE = ".ownwords-excluded.json"


def ignore_keys(settings: Settings, document: Document, finding: "Finding") -> list[str]:
    """Returns what `ignore` stores for a finding: strings that hold none of its words."""
    matches = finding.own_work or (finding.match,)
    return [
        _key(_stored_name(settings.root, match.original.path), document, match) for match in matches
    ]


def ignore(settings: Settings, keys: Iterable[str]) -> None:
    change_list(settings.root / IGNORED_FILE, "ignored", lambda stored: stored.union(keys))


def ignored_keys(settings: Settings) -> frozenset[str]:
    return read_list(settings.root / IGNORED_FILE, "ignored")


def exclude_sources(settings: Settings, sources: Iterable[Path]) -> None:
    names = {_relative(settings.root, source) for source in sources}
    change_list(settings.root / EXCLUDED_FILE, "excluded", lambda stored: stored | names)


def excluded_sources(settings: Settings) -> frozenset[Path]:
    """Returns absolute paths, with `..` worked out but links not followed."""
    names = read_list(settings.root / EXCLUDED_FILE, "excluded")
    spellings = names | {name.replace("\\", "/") for name in names}  # It may be typed on Windows.
    return frozenset(Path(os.path.normpath(settings.root / name)) for name in spellings)


class IgnoreList:
    """The ignore list as a check uses it. One that cannot be read ignores nothing."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._version: Stamp = None
        self._keys: frozenset[str] = frozenset()
        self._names: set[str] = set()
        self._name = cache(partial(_stored_name, settings.root))
        self.warning: str | None = None

    def refresh(self) -> None:
        version = stamp(self._settings.root / IGNORED_FILE)
        if version != self._version:
            self._version = version
            try:
                self._keys, self.warning = ignored_keys(self._settings), None
            except OwnwordsError as error:
                self._keys, self.warning = frozenset(), f"{error} Until then, nothing is ignored."
            self._names = {key.rpartition(" ")[0] for key in self._keys}

    def without_ignored(self, document: Document, findings: list["Finding"]) -> list["Finding"]:
        if not self._keys:
            return findings
        return [finding for finding in findings if not self._holds(document, finding.match)]

    def _holds(self, document: Document, match: Match) -> bool:
        name = self._name(match.original.path)
        return name in self._names and _key(name, document, match) in self._keys


def _key(source_name: str, document: Document, match: Match) -> str:
    """Names a match by its source and words, so that it survives edits around it."""
    return f"{source_name} {_digest(document.prose[match.sentence.start : match.sentence.end])}"


def _stored_name(root: Path, source: Path) -> str:
    """Returns the name of a source in the ignore list, which is the same on every system."""
    return unicodedata.normalize("NFC", _relative(root, source))


def _relative(root: Path, source: Path) -> str:
    try:
        return Path(os.path.relpath(source, root)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return source.as_posix()


@lru_cache(maxsize=1 << 15)
def _digest(sentence: str) -> str:
    # Stored lists depend on this: a change to it, or to `normal_words`, needs a new version.
    return hashlib.sha256(" ".join(normal_words(sentence)).encode()).hexdigest()[:24]
