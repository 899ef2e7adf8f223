"""Whether a page without text is a scan of text, or only blank or a figure."""

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

_HEIGHT = 1100
"""In pixels, at which a line of ordinary type is 7 to 15 high."""
_STRIPS = 5
"""A page is judged in upright strips, so that a skewed scan still shows gaps between lines."""
_LINE_HEIGHTS = range(4, 32)
_MIN_OUTLINES = 200


def picture_share(page: pypdfium2.PdfPage) -> float:
    """Returns how much of the page is covered by pictures, or by letters drawn as shapes."""
    width, height = page.get_size()
    area = 0.0
    outlines = 0
    for item in page.get_objects(max_depth=4):
        if item.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            # Inside a form, an image's bounds are not in the page's units.
            outermost = item
            while outermost.container is not None:
                outermost = outermost.container
            left, bottom, right, top = outermost.get_bounds()
            area += (right - left) * (top - bottom)
        elif item.type == pdfium.FPDF_PAGEOBJ_PATH:
            outlines += pdfium.FPDFPath_CountSegments(item)
        if outlines > _MIN_OUTLINES * 10:
            return 1.0
    return min(1.0, area / max(1.0, width * height))


def shows_text(page: pypdfium2.PdfPage) -> bool:
    """Says whether the page's pictures are lines of text. Its own text is left out."""
    for item in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_TEXT], max_depth=4):
        pdfium.FPDFPageObj_SetIsActive(item, False)
    bitmap = page.render(scale=_HEIGHT / max(1.0, *page.get_size()), grayscale=True)
    grey = bitmap.to_numpy().reshape(bitmap.height, -1)
    ink = grey < np.percentile(grey[::8, ::8], 70) * 0.75
    # Scanners leave dark edges.
    rows, columns = (length // 30 for length in ink.shape)
    ink = ink[rows : len(ink) - rows, columns : ink.shape[1] - columns]
    return _is_writing(ink) or _is_writing(ink.T, least=25)


def _is_writing(ink: NDArray[np.bool_], least: int = 2) -> bool:
    lines = written = 0
    for strip in np.array_split(ink, _STRIPS, axis=1):
        strokes = (strip[:, 1:] & ~strip[:, :-1]).sum(axis=1)
        # A few strokes in a row are specks, rules or the tails of letters.
        busy = np.concatenate(([False], strokes > 4, [False]))
        for top, bottom in np.flatnonzero(busy[1:] != busy[:-1]).reshape(-1, 2):
            band = strip[top:bottom]
            if bottom - top in _LINE_HEIGHTS and _is_line(band, int(strokes[top:bottom].max())):
                lines += 1
                written += int(band.sum())
    return lines >= 40 or (lines >= least and written > ink.sum() * 0.4)


def _is_line(band: NDArray[np.bool_], strokes: int) -> bool:
    """Words fill a line closely with thin strokes, where a chart's labels leave gaps."""
    width = band.shape[1]
    return bool(strokes >= width / 12 and band.any(axis=0).mean() > 0.5 and band.mean() < 0.6)
