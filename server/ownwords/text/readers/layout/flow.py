"""Blocks joined into paragraphs, across columns and pages and past whatever lies between."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from ownwords.text.readers.layout.blocks import Block, is_cut_word
from ownwords.text.sentences import paragraph_sentences

Paragraph = list[Block]

_MAX_PAGES_BETWEEN = 3
_MAX_BLOCKS_BETWEEN = 6
_MAX_WAITING = 8
_MIN_COLUMN_EMS = 12
_WORDS = re.compile(r"(?<!\S)(?:[^\W\d_]\S++ ){2}")


class _Waiting(NamedTuple):
    """A paragraph whose last sentence is unfinished."""

    position: int
    """That of its last block, among all blocks."""
    end: Block
    fills_column: bool
    paragraph: Paragraph
    is_passed: bool = False
    """Whether another paragraph of running text in its type has come since."""


def join_blocks(blocks: list[Block]) -> list[Paragraph]:
    """Returns the paragraphs in an order in which each sentence starts on its own page."""
    paragraphs: list[Paragraph] = []
    waiting: list[_Waiting] = []
    for position, block in enumerate(blocks):
        if waiting and block.page - waiting[0].end.page > _MAX_PAGES_BETWEEN + 1:
            waiting = [w for w in waiting if block.page - w.end.page <= _MAX_PAGES_BETWEEN + 1]
        if waiting and (best := _continued(waiting, block, blocks[position - 1], position)):
            paragraph = best.paragraph
            paragraph.append(block)
            # Older text in the same type would have gone on before this did.
            waiting = [
                other
                for other in waiting
                if other.position > best.position or not _is_same_type(other.end, block)
            ]
        else:
            paragraph = [block]
            paragraphs.append(paragraph)
            if waiting and len(block.lines) > 1 and not block.is_caption:
                waiting = _passed_by(block, waiting)
        if _is_open(block):
            if len(waiting) == _MAX_WAITING:
                # A table's many rows must not push out the paragraph above it.
                weakest = min(waiting, key=lambda other: other.fills_column * len(other.end.text))
                waiting = [other for other in waiting if other is not weakest]
            fills_column = block.is_full and block.width > block.size * _MIN_COLUMN_EMS
            waiting.append(_Waiting(position, block, fills_column, paragraph))
    return _in_page_order(paragraphs)


def _passed_by(block: Block, waiting: list[_Waiting]) -> list[_Waiting]:
    """A paragraph that running text has passed by may still go on, but only close by."""
    kept = []
    for other in waiting:
        if not _is_same_type(other.end, block) or block.width < other.end.width * 0.8:
            kept.append(other)
        elif block.page - other.end.page <= 1:
            kept.append(other._replace(is_passed=True))
    return kept


def _is_open(block: Block) -> bool:
    text = block.text
    if block.is_closed:
        # The stop may be an abbreviation's, as in `et al.` and `Fig.`.
        is_short = block.is_full and text[-1] == "." and " " in text[-6:]
        return is_short and len(paragraph_sentences(text[-12:] + " 1 a")) == 1
    if text[-1] == ":" and not block.is_full:
        return False
    return is_cut_word(text) or _WORDS.search(text) is not None


def _is_same_type(one: Block, other: Block) -> bool:
    is_same_size = abs(one.size - other.size) < one.size * 0.05
    return is_same_size and one.lines[-1].turn == other.lines[0].turn


def _continued(
    waiting: list[_Waiting], block: Block, previous: Block, position: int
) -> _Waiting | None:
    """Returns the paragraph that `block` most likely goes on with, if any."""
    if block.text[0].islower():
        rank = _rank_before_lower_case
    elif _starts_column(block, previous):
        rank = _rank_before_capital
    else:
        return None
    if block.is_caption or block.is_item:
        return None
    # A column as wide as this one counts most, then being on the page before.
    ranked = [
        (
            other.fills_column and round(min(other.end.width / max(block.width, 1), 0.8), 1),
            block.page - other.end.page <= 1,
            likelihood,
            other.position,
            other,
        )
        for other in waiting
        if _is_same_type(other.end, block)
        and (likelihood := rank(other, block, position - other.position - 1))
    ]
    if ranked:
        return max(ranked)[-1]
    # OCR gives each line its own size.
    last = waiting[-1]
    is_next = last.end is previous and last.fills_column and rank is _rank_before_lower_case
    return (
        last
        if is_next and 0.8 < previous.size / block.size < 1.25 and rank(last, block, 0)
        else None
    )


def _starts_column(block: Block, previous: Block) -> bool:
    """A capital may as well start a new paragraph, so the text must be picking up again here."""
    if block.lines[0].left - block.left > block.size * 0.7:
        return False
    if previous.page < block.page or previous.lines[-1].y < block.lines[0].y:
        return True
    is_heading = previous.size > block.size * 1.1
    return previous.is_caption or not (is_heading or _is_same_type(previous, block))


def _is_prose(block: Block, end: Block) -> bool:
    """Tells running text from a figure's labels and a table's cells."""
    return block.is_closed or (len(block.lines) > 1 and block.width > end.width * 0.45)


def _rank_before_lower_case(waiting: _Waiting, block: Block, between: int) -> int:
    end = waiting.end
    if not _is_prose(block, end) and (between or not block.text.split()[0].strip(",;:").isalpha()):
        return 0
    if waiting.fills_column:
        return 1 if end.is_caption else 2 + (len(end.lines) > 1)
    return int(between <= _MAX_BLOCKS_BETWEEN)


def _rank_before_capital(waiting: _Waiting, block: Block, between: int) -> int:
    end = waiting.end
    has_moved_on = block.page > end.page or block.lines[0].y > end.lines[-1].y
    is_cut_off = waiting.fills_column and not waiting.is_passed and end.text[-1] != ":"
    if not (is_cut_off and has_moved_on and _is_prose(block, end)) or end.is_caption:
        return 0
    is_running_text = len(end.lines) > 1 or block.width * 0.85 < end.width < block.width * 1.25
    return 2 if is_running_text else int(not between)


def _in_page_order(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Puts last on each page the paragraph that runs over, and cuts any other that does."""
    occupants = Counter(page for blocks in paragraphs for page in {block.page for block in blocks})
    crossed: set[int] = set()
    placed: list[tuple[int, bool, int, Paragraph]] = []
    # The longest paragraphs are the likeliest to be the main text, and get the first claim.
    by_length = sorted(enumerate(paragraphs), key=lambda pair: -sum(len(b.text) for b in pair[1]))
    for order, blocks in by_length:
        parts = [[blocks[0]]]
        page = blocks[0].page
        for block in blocks[1:]:
            part = parts[-1]
            passed = range(page, block.page)
            must_be_alone = passed[1:] if part[0].page == page else passed
            is_clear = all(occupants[other] <= (other == page) for other in must_be_alone)
            if is_clear and crossed.isdisjoint(passed):
                crossed.update(passed)
                part.append(block)
                page = block.page
                continue
            tail, rest = _split_off_tail(part[-1], block)
            part.append(replace(block, text=tail, page=page))
            if rest:
                parts.append([replace(block, text=rest)])
                page = block.page
        # A part cut off comes first on its page.
        placed += [
            (part[0].page, part[-1].page > part[0].page, -1 if cut else order, part)
            for cut, part in enumerate(parts)
        ]
    return [entry[3] for entry in sorted(placed, key=lambda entry: entry[:3])]


def _split_off_tail(end: Block, block: Block) -> tuple[str, str]:
    """Splits a block after the sentence that began before it."""
    lead = end.text[-30:] + " "
    ends = (span.end - len(lead) for span in paragraph_sentences(lead + block.text))
    cut = next((offset for offset in ends if offset > 0), len(block.text))
    return block.text[:cut], block.text[cut:].lstrip()
