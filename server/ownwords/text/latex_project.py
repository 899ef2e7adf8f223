"""A LaTeX project: one root file, and the files that it pulls in."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ownwords.errors import UnreadableError
from ownwords.text.decoding import read_text
from ownwords.text.formats import MAX_TEXT_BYTES, format_of
from ownwords.text.markup.latex import included_files

_FOLDERS_SEARCHED = 4
_FILES_PER_FOLDER = 200
_PARTS_OF_TEX = ("glyphtounicode", "epsf", "xy", "xypic", "amssym", "amssym.def", "insbox")
_NAMED_ROOT = re.compile(
    r"^[ \t]*+(?:%++ *+! *+TEX ++root *+= *+(?P<comment>.+)"
    r"|\\documentclass\[(?P<subfile>[^\]\n]++)\]\{subfiles\})",
    re.IGNORECASE | re.MULTILINE,
)
_DOCUMENT_CLASS = re.compile(r"^[^%\n]{0,200}?\\documentclass\b(?P<rest>.*)", re.MULTILINE)


class _Outline(NamedTuple):
    named_root: str | None = None
    stands_alone: bool = False
    includes: tuple[tuple[str, str], ...] = ()


def find_root(path: Path) -> Path:
    """Returns the file that LaTeX is run on to typeset `path`, which may be `path` itself.

    That is the file it names in a `% !TEX root` comment or as a subfile, or else the nearest
    root, in its folder or just above, that pulls it in.
    """
    outline = _outline(path)
    named = _locate(outline.named_root, [path.parent]) if outline.named_root else None
    if named and format_of(named) == "latex":
        return named
    if outline.stands_alone:
        return path
    target = path.resolve()
    for candidate in _files_nearby(target):
        if _outline(candidate).stands_alone and target in project_files(candidate)[0]:
            return candidate
    return path


def project_files(root: Path) -> tuple[list[Path], list[str]]:
    """Returns the files, resolved and in reading order, and the names that were not found."""
    root = root.resolve()
    files: dict[Path, None] = {}
    missing: dict[str, None] = {}
    # Each file comes with the folder that `\import` has made current for it.
    pending = [(root, root.parent)]
    while pending:
        path, base = pending.pop()
        if path in files:
            continue
        files[path] = None
        children = []
        for folder, name in _outline(path).includes:
            places = [place / folder for place in (base, root.parent, path.parent)]
            if (child := _locate(name, places)) is None:
                if name.removesuffix(".tex") not in _PARTS_OF_TEX:
                    missing[f"{folder}/{name}" if folder else name] = None
            elif format_of(child) == "latex":
                children.append((child, child.parent if folder else base))
        pending += reversed(children)
    return list(files), list(missing)


def _files_nearby(path: Path) -> Iterator[Path]:
    for folder in islice(path.parents, _FOLDERS_SEARCHED):
        yield from sorted(folder.glob("*.tex"))[:_FILES_PER_FOLDER]
        if folder == Path.home() or (folder / ".git").exists():
            return


def _locate(name: str, folders: list[Path]) -> Path | None:
    for folder in folders:
        for candidate in (folder / f"{name}.tex", folder / name):
            try:
                if candidate.is_file():
                    return candidate.resolve()
            except (OSError, ValueError):
                continue
    return None


def _outline(path: Path) -> _Outline:
    """A file that cannot be read has none. Whoever checks that file reports why."""
    try:
        status = path.stat()
        if status.st_size > MAX_TEXT_BYTES or not path.is_file():
            return _Outline()
        return _read_outline(path, status.st_mtime_ns, status.st_size)
    except (OSError, UnreadableError):
        return _Outline()


@lru_cache(maxsize=1024)
def _read_outline(path: Path, modified: int, size: int) -> _Outline:
    text = read_text(path).replace("\r", "\n")
    named = _NAMED_ROOT.search(text, 0, 5000)
    document_class = _DOCUMENT_CLASS.search(text) if "\\documentclass" in text else None
    is_part = not document_class or re.search("subfiles|standalone", document_class["rest"])
    return _Outline(
        (named["comment"] or named["subfile"]).strip().strip('"') if named else None,
        not is_part,
        included_files(text),
    )
