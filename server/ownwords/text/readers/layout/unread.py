"""The pages of a PDF whose text could not be read."""

from collections.abc import Sequence
from contextlib import closing, suppress

import pypdfium2

from ownwords.text.readers.faults import RUBBISH, SCANNED, Fault
from ownwords.text.readers.layout.blocks import CAPTION
from ownwords.text.readers.legibility import is_legacy_font, is_scrambled, is_unmapped

_MAX_STAMP_LENGTH = 200
"""A scanned page may still have this much text: a library's stamp, or a page number."""
_PARAGRAPH_LENGTH = 200
_ENOUGH_SCANS = 8
"""Drawing a page is slow, so after this many scans in a row the rest are taken for scans."""
_MIN_BOOK_PAGES = 40
"""A book's covers are pictures with some words on them, and are not missed."""


def page_faults(pdf: pypdfium2.PdfDocument, texts: Sequence[str]) -> dict[int, Fault]:
    """Takes each page's text without its margins, and returns the faults by page index."""
    faults = dict.fromkeys(_scanned(pdf, texts), SCANNED)
    odd = [index for index, text in enumerate(texts) if _is_odd(text)]
    # A few odd pages among sound ones are code, formulae, gene sequences or a chart's labels.
    if len(odd) * 3 < sum(map(bool, texts)):
        odd = [index for index in odd if is_unmapped(texts[index], least=_PARAGRAPH_LENGTH)]
    return faults | dict.fromkeys(odd, RUBBISH)


def _is_odd(text: str) -> bool:
    return is_unmapped(text, least=20) or (is_scrambled(text) and not is_legacy_font(text))


def _scanned(pdf: pypdfium2.PdfDocument, texts: Sequence[str]) -> list[int]:
    covers = (0, len(texts) - 1) if len(texts) >= _MIN_BOOK_PAGES and any(texts[1:3]) else ()
    sparse = [
        index
        for index, text in enumerate(texts)
        if len(text) <= _MAX_STAMP_LENGTH and index not in covers and not CAPTION.search(text)
    ]
    if not sparse:
        return []
    # Few files need this, and it loads numpy.
    from ownwords.text.readers.layout.pictures import picture_share, shows_text

    shares = {}
    for index in sparse:
        with suppress(pypdfium2.PdfiumError), closing(pdf[index]) as page:
            shares[index] = picture_share(page)
    whole = [index for index, share in shares.items() if share > 0.9 and not texts[index]]
    # A file that is mostly whole-page pictures is a scan, whatever they look like.
    scanned = whole if len(whole) * 2 >= len(texts) else []
    doubtful = [index for index in shares if shares[index] > (0.6 if texts[index] else 0.15)]
    streak = 0
    for index in sorted(set(doubtful) - set(scanned)):
        if streak < _ENOUGH_SCANS:
            with closing(pdf[index]) as page:
                streak = streak + 1 if shows_text(page) else 0
        scanned += [index] if streak else []
    return scanned
