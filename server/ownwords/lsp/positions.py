"""The one place where code point offsets and the protocol's positions are converted.

pygls has its own conversions, but they split lines at form feeds, clamp wrongly, and take time in
proportion to the whole text.
"""

from bisect import bisect_left, bisect_right

from ownwords.text.document import Span
from ownwords.text.lines import LINE_END, line_starts

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Lines:
    """A text and where its lines start. An edit gives a new one."""

    def __init__(self, text: str, encoding: str, starts: list[int] | None = None) -> None:
        self.text = text
        self.encoding = encoding
        self._starts = starts or line_starts(text)
        self._codec, self._unit = _CODECS[encoding]
        self._last_offset = self._last_column = 0

    def replaced(self, span: Span, new: str) -> "Lines":
        text = "".join((self.text[: span.start], new, self.text[span.end :]))
        shift = len(text) - len(self.text)
        # An edit can join or part a CR and an LF, so the character on each side is read again.
        end = span.end + shift
        before = self._starts[: max(1, bisect_left(self._starts, span.start))]
        line_ends = LINE_END.finditer(text, max(0, span.start - 1), end + 1)
        inside = [match.end() for match in line_ends if match.end() <= end]
        after = [at + shift for at in self._starts[bisect_right(self._starts, span.end) :]]
        return Lines(text, self.encoding, before + inside + after)

    def line_span(self, line: int) -> Span:
        """Returns the line without its line end."""
        if line >= len(self._starts):
            return Span(len(self.text), len(self.text))
        start = self._starts[line]
        if line + 1 == len(self._starts):
            return Span(start, len(self.text))
        end = self._starts[line + 1]
        return Span(start, end - (2 if self.text.endswith("\r\n", start, end) else 1))

    def offset(self, line: int, column: int) -> int:
        """A position past the end of its line is the end of that line."""
        start, end = self.line_span(line)
        most = self.text[start : min(end, start + column)]
        if most.isascii():
            return start + len(most)
        units = most.encode(self._codec, "replace")[: column * self._unit]
        return start + len(units.decode(self._codec, "ignore"))

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        start, column = self._starts[line], 0
        if self.text.isascii():
            return line, offset - start
        # Going on from the last answer keeps many marks on one enormous line linear.
        if start <= self._last_offset <= offset:
            start, column = self._last_offset, self._last_column
        column += len(self.text[start:offset].encode(self._codec, "replace")) // self._unit
        self._last_offset, self._last_column = offset, column
        return line, column
