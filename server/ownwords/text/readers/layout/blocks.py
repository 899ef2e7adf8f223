"""Lines grouped into blocks: the part of a paragraph that lies in one column of one page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ownwords.text.hyphens import is_one_word
from ownwords.text.readers.layout.lines import Line

_NEARBY_PAGES = 12
"""How many pages are searched for another spelling of a hyphenated word."""
_CLOSERS = "\"'”’»)]*⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒ "
_STOPS = (".", "?", "!", "…", "।")
_JOINING = "-‐\xad—–/._="
"""A line that ends otherwise is followed by a space."""
_BULLETS = "•◦▪■●○‣⁃∙·➢✓\uf0b7\uf0a7\uf0d8"
_ITEM = re.compile(rf"[{_BULLETS}]|(?:[-–*]|\(?(?:\d{{1,3}}|[a-z]|[ivx]{{2,4}})[.)]|\[\d+\]) ")
_NOTE = re.compile(r"\d{1,3} ?[A-Z][a-z.]")
CAPTION = re.compile(
    r"(?:Supplementary |Extended Data )?(?i:fig\.?|figure|table|box|scheme|listing|algorithm|படம்"
    r"|அட்டவணை) ?[A-Z]?[\dIVX]+(?:\.\d+)?[a-z]?(?:[.:|—–]| [A-Z(|—–-]|$)"
)


@dataclass(slots=True)
class Block:
    text: str
    page: int
    """The index of its page."""
    lines: list[Line]
    size: float
    left: float
    width: float
    is_full: bool
    """Whether its last line reaches the edge of the column, as if more were to follow."""
    is_closed: bool

    @property
    def is_caption(self) -> bool:
        return CAPTION.match(self.text) is not None

    @property
    def is_item(self) -> bool:
        return _ITEM.match(self.text) is not None


def blocks_by_page(pages: list[list[Line]]) -> list[list[Block]]:
    """Returns each page's blocks, in the order in which they are drawn."""
    blocks = []
    for first in range(0, len(pages), _NEARBY_PAGES):
        group = pages[first : first + _NEARBY_PAGES]
        nearby = "\n".join([line.text for lines in group for line in lines])
        blocks += [_page_blocks(lines, page, nearby) for page, lines in enumerate(group, first)]
    return blocks


def is_closed(text: str) -> bool:
    """Says whether the text ends as a sentence does."""
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def is_cut_word(text: str) -> bool:
    return text[-1] == "-" and text[-2:-1] not in ("-", " ", "")


def join_lines(before: str, after: str, nearby: str = "") -> tuple[str, str]:
    """Returns `before` as it stands once `after` follows it, and what goes between them."""
    last = before[-1]
    if last not in _JOINING:
        return before, " "
    word = before[-200:].rpartition(" ")[2]
    if "://" in word or word.startswith("www."):
        first = after.partition(" ")[0].rstrip(".,;)")
        goes_on = word[-1] not in "./" or word.endswith("//") or not first.isalpha()
        return before, "" if goes_on and first[:1].isalnum() else " "
    if last in "._=" or len(word) < 2 or word.endswith("---"):
        return before, " "
    if last in "-‐" and after.startswith(("and ", "or ")):
        # As in `pre- and post-war`.
        return before, " "
    if last == "\xad" or (last in "-‐" and is_one_word(word[:-1], after, nearby)):
        return before[:-1], ""
    return before, ""


def _page_blocks(lines: list[Line], page: int, nearby: str) -> list[Block]:
    blocks = []
    for stack in _stacks(lines):
        edge = max([line.right for line in stack])
        start = 0
        is_address = _is_address(stack)
        for end, (line, following) in enumerate(pairwise(stack), 1):
            if is_address or _parts_paragraphs(line, following, edge):
                blocks.append(_block(stack[start:end], page, edge, nearby))
                start = end
        blocks.append(_block(stack[start:], page, edge, nearby))
    return blocks


def _stacks(lines: list[Line]) -> Iterator[list[Line]]:
    """Yields runs of lines in one type, each right below the one before."""
    drops = [(above.y - below.y) / below.size for above, below in pairwise(lines)]
    usual = sorted([drop for drop in drops if 0.8 < drop < 3])
    limit = usual[len(usual) // 3] * 1.25 if usual else 3
    start = 0
    for end, (above, below) in enumerate(pairwise(lines), 1):
        drop = drops[end - 1]
        if not (
            0.5 < drop < 3
            and below.left < above.right
            and above.left < below.right
            and above.turn == below.turn
            and (
                (drop < limit and 0.92 < above.size / below.size < 1.08)
                or _runs_on(above, below, is_near=drop < limit)
            )
        ):
            yield lines[start:end]
            start = end
    if lines:
        yield lines[start:]


def _runs_on(above: Line, below: Line, is_near: bool) -> bool:
    """A tall formula spreads the lines of a sentence, and code or OCR varies their size."""
    difference = abs(above.size / below.size - 1)
    if is_closed(above.text) or above.text[-1] == ":":
        return False
    if below.text[0].islower():
        return difference < (0.4 if is_near else 0.08)
    is_long = len(above.text) > 30 and abs(above.right - below.right) < above.size * 3
    return is_near and is_long and difference < 0.25


def _is_address(stack: list[Line]) -> bool:
    """Several short, centred lines of uneven length each stand alone."""
    if not 4 <= len(stack) <= 10 or any(len(line.text) > 60 for line in stack):
        return False
    centres = [line.left + line.right for line in stack]
    is_uneven = len({round(line.left / line.size) for line in stack}) >= 3
    is_running = sum(line.text[0].islower() for line in stack) > 1 or is_closed(stack[-1].text)
    return is_uneven and not is_running and max(centres) - min(centres) < stack[0].size


def _parts_paragraphs(line: Line, following: Line, edge: float) -> bool:
    text = following.text
    if text[0].islower() and text[1:2] not in ".)" and line.text[-1] != ":":
        return False
    # An item's own lines hang to the right of its bullet, or at least stay close below it.
    is_after_list = line.text[0] in _BULLETS and following.left < line.left + 1
    if text[0] in _BULLETS or (is_after_list and line.y - following.y > line.size * 1.35):
        return True
    if not is_closed(line.text):
        edge -= 2 * line.size
        return line.right < edge and line.text[-1] not in "-," and _has_room(line, following, edge)
    is_indented = following.left - line.left > line.size * 0.7
    return (
        is_indented
        or _has_room(line, following, edge)
        or bool(_ITEM.match(text) or _NOTE.match(text))
    )


def _has_room(line: Line, following: Line, edge: float) -> bool:
    """Says whether the next line's first word would have fitted on this one."""
    letter = (following.right - following.left) / len(following.text)
    return edge - line.right > (len(following.text.partition(" ")[0]) + 1) * letter * 1.3


def _block(lines: list[Line], page: int, edge: float, nearby: str) -> Block:
    parts: list[str] = []
    for line, following in pairwise(lines):
        text = line.text
        parts += join_lines(text, following.text, nearby) if text[-1] in _JOINING else (text, " ")
    last = lines[-1]
    left = min(lines[0].left, last.left)
    is_full = edge - last.right < max((edge - left) * 0.2, last.size * 7) or is_cut_word(last.text)
    size = (
        lines[0].size if len(lines) < 3 else sorted([line.size for line in lines])[len(lines) // 2]
    )
    return Block(
        "".join(parts) + last.text,
        page,
        lines,
        size,
        left,
        edge - left,
        is_full,
        is_closed(last.text),
    )
