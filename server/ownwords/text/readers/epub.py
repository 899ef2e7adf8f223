"""EPUB books, chapter by chapter in reading order."""

import html
import re
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

from ownwords.errors import UnreadableError
from ownwords.text.decoding import decode
from ownwords.text.document import BREAK, HIDDEN, Citation, Document, Metadata, Span
from ownwords.text.markup.html import parse
from ownwords.text.readers.archive import (
    Archive,
    Element,
    attribute,
    member_name,
    open_archive,
    texts_of,
)
from ownwords.text.readers.faults import (
    BROKEN,
    DAMAGED,
    LEGACY_FONT,
    NO_TEXT,
    PROTECTED,
    Fault,
    describe_unread,
)
from ownwords.text.readers.legibility import is_legacy_font
from ownwords.text.readers.metadata import ANY_DOI
from ownwords.text.words import WORD, visible

_BODY = re.compile(r"<body\b", re.IGNORECASE)
_MARKUP = re.compile(r"(?P<entity>&#?\w{1,32};)|(?! [^\s<])(?:\s|<[/!?a-zA-Z][^<>]*+>)++")
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")


def read(path: Path) -> Document:
    book = _Book()
    faults: dict[int, Fault] = {}
    with open_archive(path) as archive:
        container = archive.xml("META-INF/container.xml")
        package_name = attribute(container.find(".//{*}rootfile"), "full-path")
        package = archive.xml(package_name)
        names = _chapter_names(package, package_name)
        if not names:
            raise UnreadableError(DAMAGED)
        if not _encrypted(archive).isdisjoint(names):
            raise UnreadableError(PROTECTED)
        for number, name in enumerate(names, 1):
            if fault := book.add(archive.read(name)) if name in archive else BROKEN:
                faults[number] = fault
    unread = describe_unread(faults, len(names), "chapter") if faults else None
    document = book.finish(_metadata(package), unread)
    if not WORD.search(document.prose):
        raise UnreadableError(unread or NO_TEXT)
    return document


def _chapter_names(package: Element, package_name: str) -> list[str]:
    """Returns the members of the spine that hold text, but for the table of contents."""
    items = {
        item.get("id"): member_name(package_name, item.get("href", ""))
        for item in package.iter("{*}item")
        if "nav" not in item.get("properties", "").split()
        and not item.get("media-type", "").startswith("image/")
    }
    order = (entry.get("idref") for entry in package.iter("{*}itemref"))
    return list(dict.fromkeys(items[key] for key in order if key in items))


def _encrypted(archive: Archive) -> set[str]:
    """Books without DRM list their fonts here too."""
    references = archive.optional_xml("META-INF/encryption.xml").iter("{*}CipherReference")
    return {member_name("", reference.get("URI", "")) for reference in references}


def _metadata(package: Element) -> Metadata:
    """The package is the book's own imprint, so unlike a PDF's properties it is believed."""
    authors = (
        " ".join((creator.text or "").split())
        for creator in package.iter("{*}creator")
        if attribute(creator, "role") in ("", "aut")
    )
    years = (
        _YEAR.match((date.text or "").strip())
        for date in package.iter("{*}date")
        if attribute(date, "event") in ("", "publication", "original-publication")
    )
    doi = ANY_DOI.search(" ".join(texts_of(package, "identifier")))
    return Metadata(
        title=next(iter(texts_of(package, "title")), None),
        authors=tuple(name for name in authors if name and name.lower() != "unknown"),
        year=min((int(year[0]) for year in years if year), default=None),
        doi=doi[1] if doi else None,
    )


class _Book:
    """Joins chapters into one text, without the tags, so that a person can read it."""

    def __init__(self) -> None:
        self._text: list[str] = []
        self._prose: list[str] = []
        self._length = 0
        self._citations: list[Citation] = []
        self._quotations: list[Span] = []
        self._headings: list[Span] = []

    def add(self, data: bytes) -> Fault | None:
        try:
            source = decode(data)
        except UnreadableError:
            return BROKEN
        body = _BODY.search(source)
        chapter = parse(source[body.start() if body else 0 :] + "<p>", ())
        if is_legacy_font(visible(chapter.prose[:20_000])):
            return LEGACY_FONT
        moves = self._write(chapter)

        def moved(span: Span) -> Span:
            return Span(_moved(span.start, moves), _moved(span.end, moves))

        self._citations += [replace(mark, span=moved(mark.span)) for mark in chapter.citations]
        self._quotations += map(moved, chapter.quotations)
        self._headings += map(moved, chapter.headings)
        return None

    def finish(self, metadata: Metadata, unread: str | None) -> Document:
        return Document(
            "epub",
            "".join(self._text),
            "".join(self._prose),
            citations=tuple(self._citations),
            quotations=tuple(self._quotations),
            headings=tuple(self._headings),
            metadata=metadata,
            unread=unread,
        )

    def _write(self, chapter: Document) -> list[tuple[int, int, int]]:
        """Returns each stretch that is kept: its start and end there, and its start here."""
        moves = []
        position = 0
        for markup in _MARKUP.finditer(chapter.text):
            start, end = markup.span()
            moves.append((position, start, self._length))
            self._append(chapter.text[position:start], chapter.prose[position:start])
            prose = chapter.prose[start:end].replace(HIDDEN, "")
            if markup["entity"]:
                text = html.unescape(markup[0])
                self._append(text, prose[: len(text)].ljust(len(text), HIDDEN))
            elif BREAK in prose or end == len(chapter.text):
                if self._length and self._text[-1] != "\n\n":
                    self._append("\n\n", BREAK + "\n")
            elif prose or markup[0][0].isspace() or markup[0][-1].isspace():
                self._append(" ", " " if prose else HIDDEN)
            position = end
        return moves

    def _append(self, text: str, prose: str) -> None:
        if text:
            self._text.append(text)
            self._prose.append(prose)
            self._length += len(text)


def _moved(offset: int, moves: list[tuple[int, int, int]]) -> int:
    """An offset within markup goes to the end of the stretch before it."""
    start, end, destination = moves[bisect_right(moves, offset, key=lambda move: move[0]) - 1]
    return destination + min(offset, end) - start
