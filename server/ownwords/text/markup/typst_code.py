"""Typst's code, from `#` to the end of its expression. Content blocks within it are prose."""

import re

from ownwords.text.document import BREAK
from ownwords.text.mask import Mask

_NAME = r"[A-Za-z_][\w-]*+(?:\.[A-Za-z_][\w-]*+)*+"
_IN_MARKUP = re.compile(rf"\\[^\x1e]|#(?:context )?(?:(?P<name>{_NAME})|(?=[(\[{{]))|[\[\]\x1e]")
_IN_CODE = re.compile(r"\"(?:[^\"\\\n\x1e]++|\\.)*+\"?|[()\[\]{};\n\x1e]")
_METHOD = re.compile(rf"\.{_NAME}(?=\()")
# Code goes on past a blank line only if what follows is indented and is not a sentence.
_MORE_CODE = re.compile(r"\x1e\n(?:[)\]}]|[ \t]++(?![A-Z]\w*+,? \w++,? \w|[^\0-\x7f]))")
_MORE_CONTENT = re.compile(r"\x1e\n[ \t\])]")
_STATEMENTS = ("let", "set", "show", "import", "include")
_CONTROLS = ("if", "for", "while")
_INLINE = ("emph", "strong", "text", "underline", "highlight", "smallcaps", "box", "link", "quote")

_STATEMENT, _CONTROL, _ARGUMENTS, _CONTENT, _BRACKET = range(5)


def code(mask: Mask) -> None:
    if "#" in mask.prose or "]" in mask.prose:
        _Scanner(mask).run()
        mask.commit()


class _Scanner:
    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        self.open: list[tuple[int, bool]] = []
        """What encloses the place being read, and whether its content blocks are inline."""
        self.code_start = 0

    def run(self) -> None:
        prose, position = self.mask.prose, 0
        while True:
            in_code = self._in_code()
            mark = (_IN_CODE if in_code else _IN_MARKUP).search(prose, position)
            if mark is None:
                break
            position = self._read_code(mark) if in_code else self._read_markup(mark)
        if in_code:
            self.mask.hide(self.code_start, len(prose))

    def _in_code(self) -> bool:
        return bool(self.open) and self.open[-1][0] in (_STATEMENT, _CONTROL, _ARGUMENTS)

    def _read_markup(self, mark: re.Match[str]) -> int:
        start, end = mark.span()
        if mark[0][0] == "#":
            self.code_start = start
            if mark["name"] in _STATEMENTS:
                self.open.append((_STATEMENT, False))
                return end
            if mark["name"] in _CONTROLS:
                self.open.append((_CONTROL, True))
                return end
            return self._after_value(end, mark["name"] in _INLINE)
        if mark[0] == "[":
            self.open.append((_BRACKET, False))
        elif mark[0] == BREAK:
            self._closes_all(start, _MORE_CONTENT)
        elif mark[0] == "]":
            kind, is_inline = self.open.pop() if self.open else (_CONTENT, True)
            if kind == _CONTENT:
                is_apart = self._in_code() and not is_inline
                self.mask.write(start, end, BREAK if is_apart else "")
                self.code_start = end
                return self._after_block(end, is_inline)
        return end

    def _read_code(self, mark: re.Match[str]) -> int:
        start, end = mark.span()
        kind, is_inline = self.open[-1]
        if mark[0] in "({":
            self.open.append((_ARGUMENTS, is_inline))
        elif mark[0] == "[":
            self.mask.write(self.code_start, end, "" if is_inline else BREAK)
            self.open.append((_CONTENT, is_inline))
        elif mark[0] in ")}" and kind == _ARGUMENTS:
            self.open.pop()
            is_condition = mark[0] == ")" and self._in_code()
            return end if is_condition else self._after_block(end, is_inline)
        elif mark[0] == "]" or (mark[0] in ";\n\x1e" and kind != _ARGUMENTS):
            self.open.pop()
            return self._end_code(start) + (mark[0] == ";")
        elif mark[0] == BREAK and self._closes_all(start, _MORE_CODE):
            return self._end_code(start)
        return end

    def _closes_all(self, position: int, more: re.Pattern[str]) -> bool:
        """What is still open at a blank line was half typed, unless `more` of it follows."""
        prose = self.mask.prose
        if prose.startswith("\n", position + 1) and not more.match(prose, position):
            self.open.clear()
        return not self.open

    def _after_block(self, position: int, is_inline: bool) -> int:
        if not self._in_code():
            return self._after_value(position, is_inline)
        if self.open[-1][0] == _CONTROL and not self.mask.prose.startswith(" else", position):
            self.open.pop()
            return self._end_code(position)
        return position

    def _after_value(self, position: int, is_inline: bool) -> int:
        """An expression goes on only if a call or a content block follows directly."""
        prose = self.mask.prose
        if method := _METHOD.match(prose, position):
            position = method.end()
        if prose.startswith(("(", "{"), position):
            self.open.append((_ARGUMENTS, is_inline))
        elif prose.startswith("[", position):
            self.mask.hide(self.code_start, position + 1)
            self.open.append((_CONTENT, is_inline))
        else:
            return self._end_code(position + prose.startswith(";", position))
        return position + 1

    def _end_code(self, position: int) -> int:
        self.mask.hide(self.code_start, position)
        return position
