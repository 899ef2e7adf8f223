"""Word documents, as they read with every tracked change accepted."""

import base64
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from ownwords.errors import UnreadableError
from ownwords.text.document import Document, Span
from ownwords.text.readers.archive import (
    Archive,
    Element,
    attribute,
    local_name,
    member_name,
    open_archive,
    texts_of,
)
from ownwords.text.readers.extraction import raised
from ownwords.text.readers.faults import DAMAGED, EMBEDDED
from ownwords.text.readers.fields import apply_field
from ownwords.text.readers.metadata import office_metadata
from ownwords.text.readers.styles import BLOCK_INDENT_POINTS, TWIPS_PER_POINT, Role, Style, role_of
from ownwords.text.readers.xml_walker import Handler, XmlWalker

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_REMOVED = frozenset({"del", "moveFrom"})
# A second copy of a drawing, reading aids, and properties, which hold `tab`s.
_NOT_SHOWN = _REMOVED | frozenset({"Fallback", "rt", "pPr", "rPr", "sdtPr", "tcPr"})
_MENDELEY_TAG = "MENDELEY_CITATION_v3_"


def read(path: Path) -> Document:
    with open_archive(path) as archive:
        main = _related(archive, "").get("officeDocument", "word/document.xml")
        body = archive.xml(main).find("{*}body")
        if body is None:
            raise UnreadableError(DAMAGED)
        walker = _Walker(archive, main)
        walker.walk(body)
        document = walker.out.finish("docx")
        properties = archive.optional_xml("docProps/core.xml")
    titles = walker.out.titles + texts_of(properties, "title")
    authors = texts_of(properties, "creator")
    return replace(document, metadata=office_metadata(document.text, titles, authors))


@dataclass
class _Field:
    start: int
    code: list[str] = field(default_factory=list)


class _Walker(XmlWalker):
    def __init__(self, archive: Archive, main: str) -> None:
        parts = _related(archive, main)
        styles = _styles(archive.optional_xml(parts.get("styles", "")))
        self._role_of = cache(partial(role_of, styles=styles))
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in archive.optional_xml(parts.get(f"{kind}s", ""))
        }
        links = _relationships(archive, main)
        self._targets = {link.get("Id"): link.get("Target", "") for link in links}
        self._fields: list[_Field] = []
        self._raised = False
        handlers: dict[str, Handler] = {
            "p": self._paragraph,
            "r": self._run,
            "t": self._text,
            "instrText": self._field_code,
            "fldChar": self._field_mark,
            "fldSimple": lambda element: self.as_field(element, attribute(element, "instr")),
            "sdt": lambda element: self.as_field(element, _control_code(element)),
            "hyperlink": self._hyperlink,
            "footnoteReference": partial(self._note, "footnote"),
            "endnoteReference": partial(self._note, "endnote"),
            "txbxContent": self.as_text_box,
            "oMath": self._formula,
            "altChunk": lambda element: self.out.lose_paragraph(EMBEDDED),
        }
        super().__init__(handlers, _CHARACTERS, _NOT_SHOWN)

    def _paragraph(self, paragraph: Element) -> None:
        self.walk(paragraph)
        properties = _properties(paragraph, "pPr")
        mark = properties.get("rPr", ())
        # Deleting a paragraph's mark joins it to the next.
        if paragraph.getnext() is not None and any(local_name(p) in _REMOVED for p in mark):
            return
        role = self._role_of(attribute(properties.get("pStyle"), "val"))
        self.out.end_paragraph((_implied_role(properties) or role) if role == "body" else role)

    def _run(self, run: Element) -> None:
        properties = _properties(run, "rPr")
        if "vanish" in properties and attribute(properties["vanish"], "val") in ("", "1", "true"):
            # Hidden text is not read, but a hidden field mark still pairs with a shown one.
            for mark in run.iterchildren("{*}fldChar", "{*}instrText"):
                self.visit(mark)
            return
        self._raised = attribute(properties.get("vertAlign"), "val") == "superscript"
        self.walk(run)

    def _text(self, element: Element) -> None:
        text = element.text or ""
        self.out.write(raised(text) if self._raised else text)

    def _field_code(self, element: Element) -> None:
        if self._fields:
            self._fields[-1].code.append(element.text or "")

    def _field_mark(self, element: Element) -> None:
        kind = attribute(element, "fldCharType")
        if kind == "begin":
            self._fields.append(_Field(self.out.length))
        elif kind == "end" and self._fields:
            closed = self._fields.pop()
            apply_field(self.out, "".join(closed.code), closed.start)

    def _hyperlink(self, element: Element) -> None:
        self.out.link(self.written(element), self._targets.get(attribute(element, "id"), ""))

    def _note(self, kind: str, anchor: Element) -> None:
        # Taking the note out keeps one that refers to itself from being read without end.
        note = self._notes.pop((kind, attribute(anchor, "id")), None)
        if note is not None:
            self.out.note(partial(self.walk, note))

    def _formula(self, element: Element) -> None:
        start = self.out.length
        self.out.write("".join(texts_of(element, "t")))
        self.out.skip(Span(start, self.out.length))


def _relationships(archive: Archive, part: str) -> Element:
    folder, slash, name = part.rpartition("/")
    return archive.optional_xml(f"{folder}{slash}_rels/{name}.rels")


def _related(archive: Archive, part: str) -> dict[str, str]:
    """Returns the members that a part refers to, by their kind, such as `footnotes`."""
    return {
        link.get("Type", "").rpartition("/")[2]: member_name(part, link.get("Target", ""))
        for link in _relationships(archive, part)
    }


def _properties(element: Element, name: str) -> dict[str, Element]:
    properties = next(element.iterchildren("{*}" + name), ())
    return {local_name(child): child for child in properties}


def _styles(root: Element) -> dict[str, Style]:
    return {
        attribute(style, "styleId"): Style(
            attribute(style.find("{*}name"), "val"),
            attribute(style.find("{*}basedOn"), "val"),
            _implied_role(_properties(style, "pPr")),
        )
        for style in root.iterchildren("{*}style")
    }


def _implied_role(properties: dict[str, Element]) -> Role | None:
    indent = properties.get("ind")
    if indent is None or "numPr" in properties or attribute(indent, "hanging") not in ("", "0"):
        return None
    twips = attribute(indent, "left") or attribute(indent, "start")
    is_set_off = twips.isdecimal() and float(twips) >= BLOCK_INDENT_POINTS * TWIPS_PER_POINT
    return "indented" if is_set_off else None


def _control_code(control: Element) -> str:
    """Returns the code of the field that a content control amounts to."""
    properties = _properties(control, "sdtPr")
    tag = attribute(properties.get("tag"), "val")
    if tag.startswith(_MENDELEY_TAG):
        try:
            return "CITATION " + base64.b64decode(tag.removeprefix(_MENDELEY_TAG) + "==").decode()
        except ValueError:
            return "CITATION"
    if "citation" in properties:
        return "CITATION"
    return "BIBLIOGRAPHY" if "bibliography" in properties else tag
