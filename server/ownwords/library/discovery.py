"""Finding the documents under a set of folders."""

import os
import stat
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from ownwords.errors import OwnwordsError
from ownwords.library.summary import Problem
from ownwords.settings import SETTINGS_FILE, Settings
from ownwords.text.formats import without_backup_marks

MAX_FILES = 200_000

# Any other file is a document: it is read, or reported as unread.
_NOT_DOCUMENTS = frozenset(
    """
    .png .jpg .jpeg .gif .svg .webp .bmp .tif .tiff .heic .avif .ico .eps .emf .wmf .psd
    .zip .tar .gz .tgz .bz2 .xz .zst .7z .rar .dmg .iso
    .mp3 .m4a .wav .flac .ogg .mp4 .m4v .mov .avi .mkv .webm .ttf .otf .woff .woff2
    .bib .bibtex .ris .enw .nbib .csl .json .yaml .yml .toml .ini .cfg .db .sqlite .sqlite-journal
    .aux .bbl .bcf .blg .bst .cls .sty .fls .fdb_latexmk .lof .lot .toc .nav .snm .out .log .synctex
    .css .js .py .pyc .r .sh .lua .exe .dll .so .lock .lck .swp .tmp
    """.split()  # noqa: SIM905
)
_HOUSEKEEPING = frozenset({"__macosx", "__pycache__", "node_modules", "makefile", "icon\r"})


class Stamp(NamedTuple):
    """Changes whenever a file's bytes may have."""

    size: int
    modified: int
    changed: int
    inode: int

    @classmethod
    def of(cls, status: os.stat_result) -> "Stamp":
        return cls(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


class Found(NamedTuple):
    stamp: Stamp
    link_target: str | None


@dataclass
class Listing:
    """Paths are strings here, as building thousands of `Path`s would slow a warm start."""

    documents: dict[str, Found] = field(default_factory=dict)
    unreachable: dict[str, str] = field(default_factory=dict)
    excluded: dict[str, str] = field(default_factory=dict)


def list_library(settings: Settings, excluded: Collection[Path]) -> Listing:
    if not settings.sources:
        raise OwnwordsError(
            f"No sources to compare with: found no {SETTINGS_FILE} that names any, and no "
            f"sources or references folder, at or above {settings.root}. Put what you read in a "
            "folder named sources, or name a folder with --sources."
        )
    return list_documents(settings.sources, settings, excluded)


def list_documents(
    roots: Iterable[Path], settings: Settings, excluded: Collection[Path]
) -> Listing:
    """Follows links, and lists a file once however many of them lead to it."""
    listing = Listing()
    exclusions = _Exclusions(settings, excluded)
    seen: set[str] = set()
    # Links wait their turn, so that a file is known by its own name where it has one.
    pending = [(str(root), os.path.realpath(root)) for root in sorted(roots, reverse=True)]
    links: list[tuple[str, str]] = []
    while pending or links:
        path, real = (pending or links).pop()
        if real in seen:
            continue
        seen.add(real)
        if reason := exclusions.reason(path, real):
            listing.excluded[path] = reason
            continue
        try:
            for entry in _visit(listing, path, real):
                if entry.is_symlink():
                    links.append((entry.path, os.path.realpath(entry.path)))
                else:
                    pending.append((entry.path, real.rstrip(os.sep) + os.sep + entry.name))
        except OSError as error:
            listing.unreachable[path] = error.strerror or str(error)
        if len(seen) > MAX_FILES:
            raise OwnwordsError(f"There are more than {MAX_FILES:,} files; name a smaller folder.")
    return listing


def problems(reasons: dict[str, str]) -> tuple[Problem, ...]:
    return tuple(Problem(Path(path), reason) for path, reason in sorted(reasons.items()))


def is_ignorable(name: str) -> bool:
    """Says whether a file or folder is hidden, a lock file or some program's housekeeping."""
    return name.startswith((".", "~$")) or name.lower() in _HOUSEKEEPING


def is_document(name: str) -> bool:
    stem, _, suffix = without_backup_marks(name).lower().rpartition(".")
    return not is_ignorable(name) and not (stem and f".{suffix}" in _NOT_DOCUMENTS)


def is_our_page(file: Path) -> bool:
    """Says whether a file is one of our reports, which hold the whole of a draft."""
    with file.open("rb") as page:
        return b'<meta name="generator" content="ownwords">' in page.read(1000)


def _visit(listing: Listing, path: str, real: str) -> list[os.DirEntry[str]]:
    """Records a file, or returns what there is to visit in a folder."""
    status = os.stat(path)  # noqa: PTH116
    if stat.S_ISDIR(status.st_mode):
        with os.scandir(path) as entries:
            wanted = [entry for entry in entries if _is_wanted(entry)]
        return sorted(wanted, key=lambda entry: entry.name, reverse=True)
    if not stat.S_ISREG(status.st_mode):
        listing.unreachable[path] = "it is not an ordinary file"
    elif path.endswith(".html") and is_our_page(Path(path)):
        listing.excluded[path] = "it is a report that ownwords wrote"
    else:
        listing.documents[path] = Found(Stamp.of(status), real if real != path else None)
    return []


def _is_wanted(entry: os.DirEntry[str]) -> bool:
    return is_document(entry.name) or (not is_ignorable(entry.name) and os.path.isdir(entry))  # noqa: PTH112


class _Exclusions:
    def __init__(self, settings: Settings, paths: Collection[Path]) -> None:
        self._root = settings.root
        self._paths = {str(path) for path in paths}
        self._patterns = [
            pattern.replace("\\", "/").removeprefix("./").rstrip("/")
            for pattern in settings.exclude
        ]

    def reason(self, path: str, real: str) -> str | None:
        if path in self._paths or real in self._paths:
            return "you excluded it"
        if not self._patterns:
            return None
        full = Path(path)
        names = [full.name, full.as_posix()]
        if full.drive == self._root.drive:
            names.append(Path(os.path.relpath(full, self._root)).as_posix())
        for pattern in self._patterns:
            if any(name == pattern or fnmatch(name.lower(), pattern.lower()) for name in names):
                return f'it matches "{pattern}" in the exclude setting'
        return None
