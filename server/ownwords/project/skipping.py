"""Which of the library's files are the draft itself. Names and places decide, never likeness."""

import os
from pathlib import Path

from ownwords.library.summary import LibrarySummary, Problem
from ownwords.text.formats import format_of, without_backup_marks

_BUILD_FOLDERS = frozenset(
    {
        "build",
        "builds",
        "out",
        "output",
        "outputs",
        "dist",
        "target",
        "site",
        "book",
        "export",
        "aux",
    }
)


def own_files(draft: Path, summary: LibrarySummary) -> tuple[Problem, ...]:
    """Returns the sources, read or not, that must not be compared with the draft."""
    draft = draft.resolve()
    root, parts = draft, [draft]
    if format_of(draft) == "latex":
        from ownwords.text.latex_project import find_root, project_files

        root = find_root(draft)
        parts += project_files(root)[0]
    stems = {_stem(part.name) for part in parts}
    listed = [(source.path, source.link_target or source.path) for source in summary.sources]
    listed += [(problem.path, problem.path) for problem in summary.unread]
    skipped = {}
    for path, real in listed:
        if _stem(real.name) in stems and (reason := _relation(real, draft, root, parts)):
            skipped[path] = Problem(path, reason)
    return tuple(skipped.values())


def _relation(file: Path, draft: Path, root: Path, parts: list[Path]) -> str | None:
    if file == draft:
        return "it is the draft itself"
    if file in parts:
        return "it is part of the same LaTeX project"
    original = file.with_name(without_backup_marks(file.name))
    if original in parts:
        return "it is a backup of the draft"
    for named in (draft, root):
        if _stem(file.name) == _stem(named.name) and _is_output_folder(file.parent, named.parent):
            return f"it has the name of {named.name}, and is taken to be made from it"
    return None


def _stem(name: str) -> str:
    return os.path.splitext(without_backup_marks(name))[0].casefold()  # noqa: PTH122


def _is_output_folder(folder: Path, home: Path) -> bool:
    """Says whether a folder is the draft's own, or a build folder in it or beside it."""
    for base in (home, home.parent):
        if folder.is_relative_to(base) and folder != base:
            top = folder.relative_to(base).parts[0]
            if top.lower().lstrip("_") in _BUILD_FOLDERS and base / top != home:
                return True
    return folder == home
