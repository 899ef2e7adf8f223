"""The zip archives of XML that docx, odt and EPUB files are, opened within limits."""

import lzma
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from ownwords.errors import UnreadableError
from ownwords.text.readers.faults import DAMAGED, EMPTY, LOCKED, TOO_DEEP

Element: TypeAlias = etree._Element

MAX_UNPACKED_BYTES = 256 << 20
"""For the parts that hold text. Pictures are never unpacked."""
MAX_TAGS = 6_000_000
"""With attributes. Parsed XML takes memory by the tag, so a small part can be too much."""

# Word keeps both locked documents and old .doc files in this container.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    OSError,
    ValueError,
)


class Archive:
    """Members are found whatever their letter case, as office programs find them."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file
        self._members = {info.filename.replace("\\", "/").lower(): info for info in file.filelist}
        self._bytes_left = MAX_UNPACKED_BYTES
        self._tags_left = MAX_TAGS

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        member = self._members.get(name.lower())
        if member is None:
            raise UnreadableError(DAMAGED)
        if member.flag_bits & 1:
            raise UnreadableError(LOCKED)
        self._bytes_left -= member.file_size
        if self._bytes_left < 0:
            raise UnreadableError(
                f"its text unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB; "
                "split it"
            )
        # Other methods unpack without a bound, and no office format allows them.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError(DAMAGED)
        try:
            with self._file.open(member) as stream:
                # The stated size may be a lie, so no more than that is unpacked.
                data = stream.read(member.file_size + 1)
        except _ZIP_ERRORS as error:
            raise UnreadableError(DAMAGED) from error
        self._tags_left -= data.count(b"<") + data.count(b"=")
        if self._tags_left < 0:
            raise UnreadableError(f"it has more than the limit of {MAX_TAGS:,} XML tags; split it")
        return data

    def xml(self, name: str) -> Element:
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise UnreadableError(TOO_DEEP if "depth" in str(error) else DAMAGED) from error
        etree.strip_elements(root, etree.Entity, with_tail=False)
        return root

    def optional_xml(self, name: str) -> Element:
        """Returns an empty element for a member that is not there."""
        return self.xml(name) if name in self else etree.Element("absent")


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    with path.open("rb") as file:
        opening = file.read(len(_COMPOUND_FILE))
        if not opening:
            raise UnreadableError(EMPTY)
        if opening == _COMPOUND_FILE:
            raise UnreadableError(
                "it is locked with a password, or is an old .doc file under another name; "
                "save a copy as docx without a password"
            )
        try:
            zip_file = zipfile.ZipFile(file)
        except _ZIP_ERRORS as error:
            raise UnreadableError(DAMAGED) from error
        with zip_file:
            yield Archive(zip_file)


def member_name(referrer: str, address: str) -> str:
    """Returns the member that an address in the member `referrer` points to."""
    path = posixpath.join(posixpath.dirname(referrer), unquote(address.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


def local_name(element: Element) -> str:
    """The tag without its namespace, which differs between versions of one format."""
    name: str = element.tag.rpartition("}")[2]
    return name


def attribute(element: Element | None, name: str) -> str:
    """Returns an attribute of any namespace, or "" if it or the element is missing."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def texts_of(root: Element, name: str) -> list[str]:
    """Returns the text of each element of a name, in any namespace, that has some."""
    texts = (" ".join("".join(element.itertext()).split()) for element in root.iter("{*}" + name))
    return [text for text in texts if text]
