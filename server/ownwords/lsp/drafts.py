"""A draft that is open in the editor. Its text comes from the editor alone, never from disk."""

import asyncio
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from lsprotocol import types
from pygls import uris

from ownwords.lsp.marks import Checked, Mark
from ownwords.lsp.positions import Lines
from ownwords.lsp.splices import difference
from ownwords.text.document import Format, Span
from ownwords.text.formats import format_of, is_extracted

_LANGUAGES: dict[Format, str] = {
    "markdown": "markdown gfm pandoc quarto rmd",
    "latex": "latex tex plaintex rsweave",
    "typst": "typst",
    "rst": "restructuredtext rst",
    "org": "org",
    "html": "html mhtml",
}
_HALF_A_PAIR = re.compile(r"[\ud800-\udfff]")


class Draft:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.uri = item.uri
        self.path = path_of(item.uri)
        self.format = _format(item)
        self.version = item.version
        self.lines = Lines(_well_formed(item.text), encoding)
        self.checked = Checked()
        self.is_shown = False
        """Whether diagnostics have been published for it."""
        self.is_compared = False
        """Whether it has been checked against the library as that now is."""
        self.settled = asyncio.Event()
        """Set while `checked` is up to date, and once the draft is closed."""

    @property
    def text(self) -> str:
        return self.lines.text

    def edit(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                span, text = self.span(change.range), _well_formed(change.text)
            else:
                span, text = difference(self.text, _well_formed(change.text))
            self.lines = self.lines.replaced(span, text)
        self.version = version

    def marks(self) -> Sequence[Mark]:
        """Returns the last check's marks where they are now, but for those edited since."""
        if self.checked.text is self.text:
            return self.checked.marks
        splice = difference(self.checked.text, self.text)
        moved = ((splice.moved(span), note) for span, note in self.checked.marks)
        return [Mark(span, note) for span, note in moved if span]

    def mark_at(self, position: types.Position) -> Mark | None:
        offset = self.offset(position)
        # Where two marks meet, the cursor is on the second.
        marks = reversed(self.marks())
        return next((mark for mark in marks if mark.span.start <= offset <= mark.span.end), None)

    def offset(self, position: types.Position) -> int:
        return self.lines.offset(position.line, position.character)

    def span(self, range: types.Range) -> Span:
        return Span(*sorted((self.offset(range.start), self.offset(range.end))))

    def position(self, offset: int) -> types.Position:
        return types.Position(*self.lines.position(offset))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))


def path_of(uri: str) -> Path | None:
    """Returns None for a buffer that has no file, for which Neovim's URI is `file://`."""
    name = uris.to_fs_path(uri)
    if not name or name == "/" or "\0" in name or not Path(name).is_absolute():
        return None
    return Path(name).resolve()


def _format(item: types.TextDocumentItem) -> Format:
    name = Path(PurePosixPath(uris.urlparse(item.uri)[2]).name)
    by_name = format_of(name) if name.suffix else None
    if by_name and not is_extracted(by_name):
        return by_name
    language = getattr(item.language_id, "value", item.language_id).lower()
    return next((format for format, ids in _LANGUAGES.items() if language in ids.split()), "text")


def _well_formed(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no library can encode."""
    return text if text.isascii() else _HALF_A_PAIR.sub("\ufffd", text)
