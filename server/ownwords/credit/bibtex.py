"""BibTeX and biblatex files."""

import logging
import re
from urllib.parse import unquote

import regex
from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry
from pylatexenc.latex2text import LatexNodes2Text

from ownwords.credit.works import Work, find_doi, find_years, surname

# Their warnings quote the writer's files, and what fails is reported from here instead.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)

_LATEX = LatexNodes2Text()
_LONGEST_FIELD = 1000
_BRACED = r"(?<group>\{(?:[^{}]++|(?&group))*+\})"
_AND = regex.compile(rf"{_BRACED}(*SKIP)(*FAIL)|\sand\s", regex.IGNORECASE)
_WHOLLY_BRACED = regex.compile(_BRACED)
_FILE_SEPARATOR = re.compile(r"(?<!\\);")
# The colon after a drive letter or `file` separates nothing, escaped or not.
_PART_SEPARATOR = re.compile(r"(?<!\\)(?<!^[A-Za-z])(?<!:[A-Za-z])(?<!^file):")
_ESCAPE = re.compile(r"\{\\([_&%#$])\}|\\([:;_&%#$\\{}])")


def read_bibtex(text: str) -> tuple[list[Work], list[int]]:
    """Returns the entries, and the lines, from 1, on which those that cannot be read begin."""
    library = parse_string(text.replace("\r\n", "\n").replace("\r", "\n"))
    entries = list(library.entries)
    broken = []
    for block in library.failed_blocks:
        if isinstance(block.ignore_error_block, Entry):  # It only repeats a key or a field.
            entries.append(block.ignore_error_block)
        elif block.ignore_error_block is None:
            broken.append((block.start_line or 0) + 1)
    return [_work(entry) for entry in entries if entry.key], broken


def _work(entry: Entry) -> Work:
    # bibtexparser takes a comment before a field for the start of its name.
    fields = {
        field.key.rpartition("\n")[2].strip().lower(): _unwrapped(str(field.value))
        for field in entry.fields
    }
    years = find_years(fields.get("year") or fields.get("date", ""))
    title = ": ".join(fields[name] for name in ("title", "subtitle") if fields.get(name))
    url = _unescaped(fields.get("url", ""))
    return Work(
        key=entry.key,
        title=_text(title) or None,
        surnames=_surnames(fields.get("author") or fields.get("editor", "")),
        year=years[0] if years else None,
        doi=find_doi(_unescaped(fields.get("doi", ""))) or find_doi(url),
        url=url or None,
        files=tuple(
            path for name in ("file", "pdf", "local-url") for path in _files(fields.get(name, ""))
        ),
        other_keys=tuple(fields.get("ids", "").replace(",", " ").split()),
    )


def _unwrapped(value: str) -> str:
    return " ".join(value[: 20 * _LONGEST_FIELD].split())


def _surnames(names: str) -> tuple[str, ...]:
    found = []
    for name in filter(None, _AND.split(names[:_LONGEST_FIELD])):
        name = name.strip()
        found.append(_text(name) if _WHOLLY_BRACED.fullmatch(name) else surname(_text(name)))
    return tuple(filter(None, found))


def _text(latex: str) -> str:
    latex = latex[:_LONGEST_FIELD]
    if "\\" in latex:
        try:
            latex = _LATEX.latex_to_text(latex.replace("\\%", "%").replace("%", "\\%"))
        except Exception:  # pylatexenc fails in many ways on a macro that lacks its arguments.
            latex = latex.replace("\\", "")
    letters = latex.replace("{", "").replace("}", "").replace("~", " ")
    return " ".join(letters.replace("---", "—").replace("--", "–").split())


def _files(field: str) -> list[str]:
    """Reads a list of paths, or of `description:path:type` as Zotero and JabRef write it."""
    paths = []
    for item in _FILE_SEPARATOR.split(field.replace("$\\backslash$", "\\")):
        parts = _PART_SEPARATOR.split(item.strip())
        path = _unescaped(parts[1] if len(parts) >= 3 else max(parts, key=lambda part: "." in part))
        if path.startswith("file:"):
            path = "/" + unquote(path.removeprefix("file:").replace("//localhost", "")).lstrip("/")
        if path:
            paths.append(path.replace("\\", "/"))
    return paths


def _unescaped(value: str) -> str:
    return _ESCAPE.sub(lambda escape: escape[1] or escape[2], value)
