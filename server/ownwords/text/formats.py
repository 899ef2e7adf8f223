"""Which reader a file gets. Readers are imported when first needed, as some load slowly."""

import re
from importlib import import_module
from pathlib import Path

from ownwords.errors import UnreadableError
from ownwords.text.decoding import read_text
from ownwords.text.document import Document, Format

_MARKUP_SUFFIXES: dict[Format, str] = {
    "text": ".txt .text",
    "markdown": ".md .markdown .mdown .mkd .qmd .rmd",
    "latex": ".tex .ltx .latex",
    "typst": ".typ",
    "rst": ".rst",
    "org": ".org",
    "html": ".html .htm .xhtml",
}
_EXTRACTED: tuple[Format, ...] = ("pdf", "docx", "odt", "epub", "rtf")
_FORMATS: dict[str, Format] = {
    suffix: name for name, suffixes in _MARKUP_SUFFIXES.items() for suffix in suffixes.split()
} | {f".{name}": name for name in _EXTRACTED}

_BACKUP_MARKS = re.compile(r"^#(?=.*#$)|#$|\.~\d+~$|~$|\.(?:bak|backup|orig|old)$", re.IGNORECASE)

MAX_FILE_BYTES = 1 << 30
MAX_TEXT_BYTES = 64 << 20


def format_of(path: Path) -> Format | None:
    """A file with no suffix is taken for plain text, and a backup for what it is a backup of."""
    suffix = Path(without_backup_marks(path.name)).suffix
    return _FORMATS.get(suffix.lower()) if suffix else "text"


def without_backup_marks(name: str) -> str:
    """Returns the name of the file that an editor's backup was made from."""
    return _BACKUP_MARKS.sub("", name) or name


def is_extracted(format: Format) -> bool:
    """Says whether `Document.text` is drawn out of the file, rather than being the file."""
    return format in _EXTRACTED


def parse(text: str, format: Format, citation_macros: tuple[str, ...] = ()) -> Document:
    """Reads text that a writer types."""
    document: Document = import_module(f"ownwords.text.markup.{format}").parse(
        text, citation_macros
    )
    return document


def read_document(path: Path, citation_macros: tuple[str, ...] = ()) -> Document:
    """Reads a file of any format. Raises `UnreadableError` if none of it can be read."""
    format = format_of(path)
    if format is None:
        raise UnreadableError(f"{path.suffix} files cannot be read; save it as PDF, docx or text")
    limit = MAX_FILE_BYTES if is_extracted(format) else MAX_TEXT_BYTES
    try:
        if path.stat().st_size > limit:
            raise UnreadableError(f"it is larger than the limit of {limit >> 20} MB; split it")
        if not is_extracted(format):
            return parse(read_text(path), format, citation_macros)
        document: Document = import_module(f"ownwords.text.readers.{format}").read(path)
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from error
    return document
