"""What a draft gets from the files around it: bibliographies, and its project's way of citing."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ownwords.credit.latex_style import package_command, parenthetical_command
from ownwords.credit.stamps import Stamp, stamp
from ownwords.errors import UnreadableError
from ownwords.settings import Settings
from ownwords.text.decoding import read_text
from ownwords.text.document import Document
from ownwords.text.formats import MAX_TEXT_BYTES, format_of, parse

_NAMES_BIBLIOGRAPHY = re.compile(r"\\(?:(?:no)?bibliography|add(?:bibresource|globalbib))\b")
_SUFFIXES = (".bib", ".bibtex", ".biblatex", "json", ".yml", ".yaml", ".ris", ".xml", ".enl")
_ENOUGH_EXAMPLES = 20


class _LatexFile(NamedTuple):
    bibliographies: tuple[str, ...] = ()
    citations: tuple[str, ...] = ()
    package_command: str | None = None


class Surroundings:
    def __init__(self, settings: Settings, draft: Path | None) -> None:
        self._settings = settings
        self._folder = draft.absolute().parent if draft else settings.root
        self._latex = draft.resolve() if draft and format_of(draft) == "latex" else None
        self._stamps: dict[Path, Stamp] = {}
        self._inherited: list[str] = []
        self.root: Path | None = None
        """The root of the draft's LaTeX project, if that is another file."""
        self.command: str | None = None
        """The command with which the other files of that project cite."""

    def refresh(self) -> None:
        stamps = self._stamps
        if self._latex and (not stamps or any(stamp(path) != stamps[path] for path in stamps)):
            self._read_project(self._latex)

    def bibliography_files(self, document: Document) -> list[Path]:
        """The draft's own come first, since its keys are the ones that will be typeset."""
        names = (*document.bibliographies, *self._inherited)
        named = [self._locate(name, document) for name in names]
        return list(dict.fromkeys([*named, *self._settings.bibliography]))

    def _read_project(self, draft: Path) -> None:
        from ownwords.text.latex_project import find_root, project_files

        root = find_root(draft)
        others = [file for file in project_files(root)[0] if file != draft]
        # A change to a folder may be a new root or chapter.
        self._stamps = {path: stamp(path) for path in (draft, *draft.parents[:2], *others)}
        self.root = root if root != draft else None
        self._inherited = []
        examples: list[str] = []
        usual = None
        for file in others:
            macros = self._settings.citation_macros if len(examples) < _ENOUGH_EXAMPLES else None
            facts = _read_latex(file, self._stamps[file], macros)
            self._inherited += facts.bibliographies
            examples += facts.citations
            usual = usual or facts.package_command
        self.command = parenthetical_command(examples) or usual

    def _locate(self, name: str, document: Document) -> Path:
        written = name
        if document.format == "latex":
            job = self.root or self._latex or Path()
            written = re.sub(r"\\subfix\s*\{?|\}", "", name).replace("\\jobname", job.stem)
        written = os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111
        if not written.lower().endswith(_SUFFIXES):
            written += ".bib"
        folders = (self.root.parent, self._folder) if self.root else (self._folder,)
        places = [
            *(folder / written for folder in folders),
            self._settings.root / written.lstrip("/"),
        ]
        return Path(os.path.normpath(next((place for place in places if stamp(place)), places[0])))


@lru_cache(maxsize=1024)
def _read_latex(file: Path, version: Stamp, macros: tuple[str, ...] | None) -> _LatexFile:
    """With `macros` of None no citations are wanted, so that a chapter need not be parsed."""
    try:
        text = read_text(file) if version and version.size <= MAX_TEXT_BYTES else ""
    except UnreadableError:
        return _LatexFile()  # Whoever checks that file is told why.
    if macros is None and not _NAMES_BIBLIOGRAPHY.search(text):
        return _LatexFile()
    document = parse(text, "latex", macros or ())
    citations = (text[slice(*each.span)] for each in document.citations if each.kind == "key")
    return _LatexFile(document.bibliographies, tuple(citations), package_command(text))
