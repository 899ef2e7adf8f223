"""The syntax of RTF: nested groups of control words and text."""

import re
from contextlib import suppress
from typing import NamedTuple

from ownwords.errors import UnreadableError
from ownwords.text.readers.faults import DAMAGED, TOO_DEEP

MAX_DEPTH = 200
MAX_CODES = 12_000_000
"""Each Tamil letter takes one or two."""

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<escaped>(?:\\'[0-9a-fA-F]{2})++)"
    rb"|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])"
    rb"|(?P<text>[^\\{}\r\n][^\\{}]*+)",
    re.DOTALL,
)


class Control(NamedTuple):
    word: str
    number: int = 1


class Group(list["Group | Control | bytes | str"]):
    """Escaped text is left as bytes, since the font in force says how to decode it."""

    @property
    def is_optional(self) -> bool:
        """Whether a reader that does not know the group's name is to pass over it."""
        return bool(self) and self[0] == Control("*")

    @property
    def name(self) -> str:
        first = self[self.is_optional : self.is_optional + 1]
        return first[0].word if first and isinstance(first[0], Control) else ""

    def groups(self, name: str | None = None) -> list["Group"]:
        return [item for item in self if isinstance(item, Group) and name in (None, item.name)]

    def number(self, word: str) -> int | None:
        controls = (item for item in self if isinstance(item, Control) and item.word == word)
        return next((control.number for control in controls), None)


def parse_groups(data: bytes) -> tuple[Group, bool]:
    """Returns the outermost group, and whether the file went on to its end."""
    position = data.find(rb"{\rtf", 0, 100) + 1
    if not position:
        raise UnreadableError(DAMAGED)
    if data.count(b"\\") + data.count(b"{") > MAX_CODES:
        raise UnreadableError(f"it has more than the limit of {MAX_CODES:,} RTF codes; split it")
    stack = [Group()]
    # Most codes recur, and sharing them saves most of the time and memory.
    items: dict[bytes, Control | bytes | str] = {}
    while token := _TOKEN.search(data, position):
        position = token.end()
        if token["brace"] == b"{":
            if len(stack) == MAX_DEPTH:
                raise UnreadableError(TOO_DEEP)
            stack.append(Group())
            stack[-2].append(stack[-1])
        elif token["brace"]:
            closed = stack.pop()
            if not stack:
                return closed, True
        elif token["word"] == b"bin":
            position += max(0, int(token["number"] or 0))
        else:
            if token[0] not in items:
                items[token[0]] = _item(token)
            stack[-1].append(items[token[0]])
    return stack[0], False


def _item(token: re.Match[bytes]) -> Control | bytes | str:
    if word := token["word"]:
        return Control(word.decode(), int(token["number"] or 1))
    if escaped := token["escaped"]:
        return bytes.fromhex(escaped.replace(b"\\'", b"").decode())
    if symbol := token["symbol"]:
        return symbol if symbol in b"\\{}" else Control(symbol.decode("latin-1"))
    text = token["text"].translate(None, b"\r\n")
    # Scripts write UTF-8, though the format has no place for it.
    with suppress(UnicodeDecodeError):
        return text.decode()
    return text
