"""Small PDF, docx, odt and EPUB files, built as bytes."""

import io
import re
import textwrap
import unicodedata
import zipfile
import zlib
from typing import NamedTuple
from urllib.parse import quote
from xml.sax.saxutils import escape

import pypdfium2

_TURNS = ("1 0 0 1 0 0", "0 1 -1 0 792 0", "-1 0 0 -1 612 792", "0 -1 1 0 -180 792")


class Text(NamedTuple):
    """Lines in Courier, where a letter is 0.6 of `size` wide. `y` is the first baseline."""

    text: str
    x: float = 72
    y: float = 720
    size: float = 10
    leading: float = 1.2
    turn: int = 0
    """Quarter turns of the whole page under the text."""

    def draw(self, codes):
        for row, line in enumerate(self.text.split("\n")):
            shown = bytes(codes[character] for character in line).hex()
            y = self.y - row * self.size * self.leading
            place = f"{_TURNS[self.turn]} cm BT /F0 {self.size} Tf {self.x} {y} Td"
            yield f"q {place} <{shown}> Tj ET Q"


class Picture(NamedTuple):
    """Rows of grey bytes, drawn in a box (x, y, width, height)."""

    rows: list[bytes]
    box: tuple = (0, 0, 612, 792)

    def draw(self, codes):
        x, y, width, height = self.box
        yield (
            f"q {width} 0 0 {height} {x} {y} cm BI /W {len(self.rows[0])} /H {len(self.rows)} "
            f"/CS /G /BPC 8 /F [/AHx /Fl] ID {zlib.compress(b''.join(self.rows)).hex()}> EI Q"
        )


def wrap(text, width=78):
    """Breaks long lines at spaces, and keeps the line ends that are there."""
    lines = text.split("\n")
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)


def as_drawn(text):
    """Puts Tamil vowel signs in the order in which many PDFs store them."""
    return re.sub("([க-ஹ])([ெேை])", r"\2\1", unicodedata.normalize("NFD", text))


def make_pdf(pages, info=None, catalog="", locked=False):
    """Each page is a string, with blank lines between paragraphs, or a list of Text and Picture.

    Any script may be used, up to 95 different characters outside ASCII.
    """
    pages = [[Text(wrap(page))] if isinstance(page, str) else page for page in pages]
    used = {c for page in pages for item in page if isinstance(item, Text) for c in item.text}
    codes = {chr(code): code for code in range(32, 127)}
    codes |= {c: code for code, c in enumerate(sorted(used - set(codes) - {"\n"}), 161)}
    mapping = " ".join(f"<{code:02x}> <{c.encode('utf-16-be').hex()}>" for c, code in codes.items())
    font = (
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding "
        f"/ToUnicode 4 0 R /FirstChar 32 /LastChar 255 /Widths [{'600 ' * 224}] >>"
    )
    kids = " ".join(f"{6 + 2 * index} 0 R" for index in range(len(pages)))
    fields = (f"/{k} <feff{v.encode('utf-16-be').hex()}>" for k, v in (info or {}).items())
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 612 792] "
        "/Resources << /Font << /F0 3 0 R >> >> >>",
        font,
        _stream(f"begincmap {len(codes)} beginbfchar {mapping} endbfchar endcmap"),
        f"<< {' '.join(fields)} >>",
    ]
    for page in pages:
        objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R >>")
        objects.append(_stream("\n".join(line for item in page for line in item.draw(codes))))
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'a1' * 32}> /U <{'b2' * 32}> >>"
    return _pdf_file(objects, lock if locked else "")


def scan_of(text):
    """A picture of a page of text, as a scanner makes it."""
    page = pypdfium2.PdfDocument(make_pdf([text]))[0]
    return Picture([bytes(row) for row in page.render(scale=1.5, grayscale=True).to_numpy()])


def _stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"


def _pdf_file(objects, trailer):
    file = io.StringIO("", newline="")
    file.write("%PDF-1.4\n")
    entries = ["0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        entries.append(f"{file.tell():010} 00000 n \n")
        file.write(f"{number} 0 obj\n{body}\nendobj\n")
    table = file.tell()
    file.write(
        f"xref\n0 {len(entries)}\n{''.join(entries)}trailer\n<< /Size {len(entries)} /Root 1 0 R "
        f"/Info 5 0 R /ID [<00> <00>] {trailer} >>\nstartxref\n{table}\n%%EOF\n"
    )
    return file.getvalue().encode()


def make_zip(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


_OFFICE = "http://schemas.openxmlformats.org"
_WORD_NAMES = (
    f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main" '
    f'xmlns:m="{_OFFICE}/officeDocument/2006/math" xmlns:mc="{_OFFICE}/markup-compatibility/2006"'
)
_OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"
_DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'


def word_run(text):
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def word_paragraph(*content, style=None):
    """Each part is text, or XML if it starts with `<`."""
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    runs = "".join(part if part.startswith("<") else word_run(part) for part in content)
    return f"<w:p>{properties}{runs}</w:p>"


def field_mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(code):
    halves = (code[:9], code[9:])
    runs = (
        word_run(half).replace("w:t>", "w:instrText>").replace("w:t ", "w:instrText ")
        for half in halves
    )
    return field_mark("begin") + "".join(runs) + field_mark("separate")


def field(code, shown):
    return field_start(code) + word_run(shown) + field_mark("end")


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def make_docx(paragraphs, core="", **parts):
    """Each paragraph is text, or XML if it starts with `<w:`. `parts` are such as `footnotes`."""
    body = "".join(p if p.startswith("<w:") else word_paragraph(word_run(p)) for p in paragraphs)
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    word = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="{word}.{name.replace("document", "document.main")}+xml"/>'
        for name in parts
    )
    members = {
        "[Content_Types].xml": f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
        '<Default Extension="xml" ContentType="application/xml"/><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": _relationships({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _relationships(
            {name: f"{name}.xml" for name in parts if name != "document"}
        ),
        "docProps/core.xml": f"<coreProperties {_DUBLIN_CORE}>{core}</coreProperties>",
    }
    for name, xml in parts.items():
        members[f"word/{name}.xml"] = f"<w:{name} {_WORD_NAMES}>{xml}</w:{name}>"
    return make_zip(members)


def _relationships(targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{_OFFICE}/officeDocument/2006/relationships/{kind}" '
        f'Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{links}</Relationships>'


def make_odt(body, styles="", meta="", manifest=""):
    """`body` is the XML inside `office:text`."""
    names = " ".join(
        f'xmlns:{name}="{_OPEN_DOCUMENT}:{name}:1.0"'
        for name in ("office", "text", "style", "table", "drawing", "meta", "manifest")
    )
    return make_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": f"<manifest:manifest {names}>{manifest}</manifest:manifest>",
            "meta.xml": f"<office:document-meta {names} {_DUBLIN_CORE}><office:meta>{meta}"
            "</office:meta></office:document-meta>",
            "content.xml": f"<office:document-content {names}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:text>{body}</office:text>"
            "</office:body></office:document-content>",
        }
    )


def make_epub(chapters, metadata="", extra=None):
    """`chapters` maps each file's address to the HTML of its body, in reading order."""
    items = "".join(
        f'<item id="c{index}" href="{quote(name)}" media-type="application/xhtml+xml"/>'
        for index, name in enumerate(chapters)
    )
    spine = "".join(f'<itemref idref="c{index}"/>' for index in range(len(chapters)))
    files = {
        f"book/{name}": '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Untitled</title>'
        f"</head><body>{body}</body></html>"
        for name, body in sorted(chapters.items())
        if body is not None
    }
    return make_zip(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": f'<container xmlns="{_OPEN_DOCUMENT}:container">'
            '<rootfiles><rootfile full-path="book/package.opf"/></rootfiles></container>',
            "book/package.opf": f'<package xmlns="http://www.idpf.org/2007/opf" {_DUBLIN_CORE}>'
            f"<metadata>{metadata}</metadata><manifest>{items}</manifest><spine>{spine}</spine>"
            "</package>",
            **files,
            **(extra or {}),
        }
    )
