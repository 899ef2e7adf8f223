"""The pages of a PDF file, through PDFium."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from ownwords.errors import UnreadableError
from ownwords.text.readers.faults import DAMAGED, EMPTY, LOCKED, PROTECTED
from ownwords.text.readers.layout.lines import Line, TextLayer
from ownwords.text.readers.metadata import Claims

MAX_PAGES = 10_000

_REFUSALS = {pdfium.FPDF_ERR_PASSWORD: LOCKED, pdfium.FPDF_ERR_SECURITY: PROTECTED}
_MAX_PROPERTY_BYTES = 20_000


@contextmanager
def open_pdf(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    # Opening it here gives the system's own reason if it cannot be opened.
    with path.open("rb") as file:
        if not file.read(1):
            raise UnreadableError(EMPTY)
    try:
        pdf = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        raise UnreadableError(_REFUSALS.get(error.err_code, DAMAGED)) from error
    try:
        if len(pdf) > MAX_PAGES:
            raise UnreadableError(
                f"it has {len(pdf):,} pages, more than the limit of {MAX_PAGES:,}; split it"
            )
        yield pdf
    finally:
        pdf.close()


def page_lines(pdf: pypdfium2.PdfDocument, index: int) -> list[Line] | None:
    """Returns None for a page that is damaged."""
    # The raw calls save the cost of pypdfium2's wrappers, which is paid on every page.
    page = pdfium.FPDF_LoadPage(pdf, index)
    if not page:
        return None
    text_page = pdfium.FPDFText_LoadPage(page)
    try:
        return TextLayer(text_page).lines() if text_page else None
    finally:
        pdfium.FPDFText_ClosePage(text_page)
        pdfium.FPDF_ClosePage(page)


def declared_labels(pdf: pypdfium2.PdfDocument) -> list[str]:
    return _strings(pdfium.FPDF_GetPageLabel, pdf, range(len(pdf)))


def declared_facts(pdf: pypdfium2.PdfDocument) -> Claims:
    keys = (b"Title", b"Author", b"CreationDate")
    title, authors, created = _strings(pdfium.FPDF_GetMetaText, pdf, keys)
    return Claims([title], authors, created.removeprefix("D:"))


def _strings(
    getter: Callable[..., int], pdf: pypdfium2.PdfDocument, keys: Sequence[object]
) -> list[str]:
    """Unlike pypdfium2's own methods, this survives text that is not valid UTF-16."""
    buffer = ctypes.create_string_buffer(_MAX_PROPERTY_BYTES)
    sizes = (getter(pdf, key, buffer, len(buffer)) for key in keys)
    return [
        ctypes.string_at(buffer, size - 2).decode("utf-16-le", "replace")
        if 2 < size <= len(buffer)
        else ""
        for size in sizes
    ]
