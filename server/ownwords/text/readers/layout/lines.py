"""The lines of a page, with their places.

Asking PDFium about a letter costs as much as extracting it did, so only a few are asked about.
"""

import ctypes
import re
from dataclasses import dataclass

import pypdfium2.raw as pdfium

from ownwords.text.readers.extraction import raised
from ownwords.text.readers.layout.line_numbers import without_line_numbers
from ownwords.text.readers.layout.tamil import LONG_I, seat_vowel_signs

# PDFium writes this, and no line end, for a hyphen that ends a line; also for a glyph mapped to 0.
_HYPHEN_OR_NUL = "\ufffe"
_PIECE = re.compile(r"[^ \r\n](?:[^\r\n\ufffe]*[^ \r\n])?")
_PLAIN_WORD = re.compile(" [A-Za-z\u0b85-\u0bb9][a-z\u0b80-\u0bff]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_PADDING = "\uffff"
_NOTE_MARK = re.compile(
    r"[0-9](?:(?<=[A-Za-z.,;:)”’\"\u0b80-\u0bff][0-9])|(?<=[a-z.,;:)”’\"] [0-9])|(?<=\n[0-9]))"
    r"[0-9]{0,2}(?:[,–-] ?[0-9]{1,3})*+(?![0-9]|\.[0-9])"
)


@dataclass(slots=True)
class Line:
    """Places are in points, turned so that the line runs to the right. `y` grows upwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    turn: int
    """Quarter turns from upright."""


class TextLayer:
    """The text of one page, and the place of any letter in it."""

    def __init__(self, handle: pdfium.FPDF_TEXTPAGE) -> None:
        self._handle = handle
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        count = max(0, pdfium.FPDFText_CountChars(handle))
        buffer = (ctypes.c_ushort * (count + 1))()
        length = max(0, pdfium.FPDFText_GetText(handle, 0, count, buffer) - 1)
        self.text = str(memoryview(buffer)[:length], "utf-16-le", "replace").replace("\xa0", " ")
        self._is_padded = len(self.text) != length
        if self._is_padded:
            # PDFium counts in UTF-16.
            self.text = _ASTRAL.sub(lambda letter: letter[0] + _PADDING, self.text)
        self._has_gaps = length != count

    def lines(self) -> list[Line]:
        """Returns the lines in the order in which they are drawn."""
        text = self.text
        if LONG_I in text and self._is_upright(text.index(LONG_I)):
            text = seat_vowel_signs(text, self._centre)
        text = _NOTE_MARK.sub(self._raise_mark, without_line_numbers(text))
        lines: list[Line] = []
        for piece in _PIECE.finditer(text):
            line = self._line(piece)
            if not (lines and _absorb(lines[-1], line)):
                lines.append(line)
        for line in lines:
            if line.text[-1] == _HYPHEN_OR_NUL:
                line.text = line.text[:-1] + "-"
            if self._is_padded:
                line.text = line.text.replace(_PADDING, "") or "?"
        return lines

    def _line(self, piece: re.Match[str]) -> Line:
        text, handle, box, matrix = piece[0], self._handle, self._box, self._matrix
        first, end = piece.span()
        last = end - 1
        # Note marks, symbols and run-in headings have their own sizes, so a plain word is measured.
        word = _PLAIN_WORD.search(text, len(text) // 2) or _PLAIN_WORD.search(text)
        middle = first + word.start() + 1 if word else first
        if self._has_gaps:
            first, middle, last = map(self._index, (first, middle, last))
        pdfium.FPDFText_GetMatrix(handle, middle, matrix)
        pdfium.FPDFText_GetCharOrigin(handle, middle, self._x, self._y)
        size = abs(pdfium.FPDFText_GetFontSize(handle, middle))
        pdfium.FPDFText_GetLooseCharBox(handle, first, box)
        if matrix.a > abs(matrix.b):
            left = box.left
            pdfium.FPDFText_GetLooseCharBox(handle, last, box)
            return Line(text, left, box.right, self._y.value, size * abs(matrix.d) or 1, 0)
        return self._turned_line(text, last, size)

    def _turned_line(self, text: str, last: int, size: float) -> Line:
        box, matrix, x, y = self._box, self._matrix, self._x.value, self._y.value
        turn = 2 if abs(matrix.a) > abs(matrix.b) else 1 if matrix.b > 0 else 3
        left = (box.bottom, -box.right, -box.top)[turn - 1]
        pdfium.FPDFText_GetLooseCharBox(self._handle, last, box)
        right = (box.top, -box.left, -box.bottom)[turn - 1]
        scale = max(abs(matrix.c), abs(matrix.d))
        return Line(text, left, right, (-x, -y, x)[turn - 1], size * scale or 1, turn)

    def _index(self, offset: int) -> int:
        """PDFium leaves some control characters out of the text, but counts them."""
        return (
            pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, offset)
            if self._has_gaps
            else offset
        )

    def _is_upright(self, offset: int) -> bool:
        pdfium.FPDFText_GetMatrix(self._handle, self._index(offset), self._matrix)
        return bool(self._matrix.a > abs(self._matrix.b))

    def _centre(self, offset: int) -> float:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._handle, self._index(offset), box)
        return float(box.left + box.right) / 2

    def _raise_mark(self, mark: re.Match[str]) -> str:
        """Turns figures into superscripts if they are printed above the letter before them."""
        start = mark.start()
        before = len(self.text[max(0, start - 3) : start].rstrip()) + max(0, start - 3) - 1
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._handle, self._index(before), box)
        right, bottom, height = box.right, box.bottom, box.top - box.bottom
        pdfium.FPDFText_GetLooseCharBox(self._handle, self._index(start), box)
        is_raised = height * 0.2 < box.bottom - bottom < height and abs(box.left - right) < height
        return raised(mark[0]) if is_raised else mark[0]


def _absorb(line: Line, piece: Line) -> bool:
    """Adds a piece to a line if it is the rest of it. PDFium ends a line at many a subscript."""
    size = line.size if line.size > piece.size else piece.size
    if abs(line.y - piece.y) > size * 0.7 or line.turn != piece.turn:
        return False
    gap = piece.left - line.right
    if not -2 * size < gap < 2 * size:
        return False
    is_initial = len(line.text) == 1 and line.size > piece.size * 1.8
    if len(piece.text) > len(line.text):
        line.y, line.size = piece.y, piece.size
    line.text += " " + piece.text if gap > size * 0.15 and not is_initial else piece.text
    line.right = max(line.right, piece.right)
    return True
