"""OpenDocument text, as it reads with every tracked change accepted."""

import re
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ownwords.errors import UnreadableError
from ownwords.text.document import Document
from ownwords.text.readers.archive import Element, attribute, local_name, open_archive, texts_of
from ownwords.text.readers.extraction import raised
from ownwords.text.readers.faults import DAMAGED, LOCKED
from ownwords.text.readers.fields import apply_field
from ownwords.text.readers.metadata import office_metadata
from ownwords.text.readers.styles import BLOCK_INDENT_POINTS, Role, Style, role_of
from ownwords.text.readers.xml_walker import Handler, XmlWalker

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
# Deleted text is kept apart, under `tracked-changes`.
_NOT_SHOWN = frozenset(
    {"tracked-changes", "annotation", "title", "desc", "binary-data", "ruby-text", "object"}
)
_GENERATED = ("bibliography", "table-of-content", "alphabetical-index", "illustration-index")
_ENTRY_DETAILS = ("author", "year", "title")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_LENGTH = re.compile(r"(-?\d*\.?\d+)(in|cm|mm|pt)")
_POINTS = {"in": 72.0, "cm": 28.35, "mm": 2.835, "pt": 1.0}


def read(path: Path) -> Document:
    with open_archive(path) as archive:
        if archive.optional_xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
            raise UnreadableError(LOCKED)
        content = archive.xml("content.xml")
        shared = archive.optional_xml("styles.xml")
        properties = archive.optional_xml("meta.xml")
    body = content.find("{*}body")
    if body is None:
        raise UnreadableError(DAMAGED)
    walker = _Walker([*shared.iter("{*}style"), *content.iter("{*}style")])
    walker.walk(body)
    document = walker.out.finish("odt")
    titles = walker.out.titles + texts_of(properties, "title")
    authors = texts_of(properties, "initial-creator") or texts_of(properties, "creator")
    return replace(document, metadata=office_metadata(document.text, titles, authors))


class _Walker(XmlWalker):
    def __init__(self, styles: list[Element]) -> None:
        named = {attribute(style, "name"): style for style in styles}
        paragraph_styles = {
            name: Style(name, attribute(style, "parent-style-name"), _implied_role(style))
            for name, style in named.items()
        }
        self._role_of = cache(partial(role_of, styles=paragraph_styles))
        self._lettering = {name: style.find("{*}text-properties") for name, style in named.items()}
        self._marks: dict[str, int] = {}
        handlers: dict[str, Handler] = {
            "p": self._paragraph,
            "h": self._paragraph,
            "span": self._span,
            "a": lambda element: self.out.link(self.written(element), attribute(element, "href")),
            "note": self._note,
            "text-box": self.as_text_box,
            "bibliography-mark": self._entry,
            "reference-mark-start": self._open_mark,
            "reference-mark-end": self._close_mark,
            "note-ref": lambda element: self.as_field(element, "NOTEREF"),
            "section": lambda element: self.as_field(element, attribute(element, "name")),
            **dict.fromkeys(_GENERATED, lambda element: self.as_field(element, "INDEX")),
        }
        super().__init__(handlers, _CHARACTERS, _NOT_SHOWN)

    def walk(self, parent: Element, is_raised: bool = False) -> None:
        self._write(parent.text, is_raised)
        for element in parent:
            self.visit(element)
            self._write(element.tail, is_raised)

    def _write(self, text: str | None, is_raised: bool) -> None:
        if text:
            text = _WHITE_SPACE.sub(" ", text)
            self.out.write(raised(text) if is_raised else text)

    def _paragraph(self, element: Element) -> None:
        self.walk(element)
        role = self._role_of(attribute(element, "style-name"))
        self.out.end_paragraph("heading" if local_name(element) == "h" else role)

    def _span(self, element: Element) -> None:
        lettering = self._lettering.get(attribute(element, "style-name"))
        if attribute(lettering, "display") != "none":
            position = attribute(lettering, "text-position")
            self.walk(element, bool(position) and not position.startswith(("sub", "-", "0")))

    def _note(self, element: Element) -> None:
        for body in element.iterchildren("{*}note-body"):
            self.out.note(partial(self.walk, body))

    def _entry(self, element: Element) -> None:
        details = (attribute(element, name) for name in _ENTRY_DETAILS)
        self.out.cite(self.written(element), " ".join(filter(None, details)))

    def _open_mark(self, element: Element) -> None:
        self._marks[attribute(element, "name")] = self.out.length

    def _close_mark(self, element: Element) -> None:
        # Zotero and Mendeley put a field's whole code in the name of a reference mark.
        name = attribute(element, "name")
        if name in self._marks:
            apply_field(self.out, name, self._marks.pop(name))


def _implied_role(style: Element) -> Role | None:
    properties = style.find("{*}paragraph-properties")
    margin, first_line = (_points(attribute(properties, n)) for n in ("margin-left", "text-indent"))
    return "indented" if margin >= BLOCK_INDENT_POINTS and first_line >= 0 else None


def _points(length: str) -> float:
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _POINTS[match[2]] if match else 0.0
