"""Blocks joined into paragraphs, across columns and pages and past whatever lies between."""

import re
from collections import Counter
from dataclasses import replace

from ownwords.text.readers.layout.blocks import Block
from ownwords.text.sentences import paragraph_sentences

Paragraph = list[Block]

_MAX_PAGES_BETWEEN = 3
_MAX_WAITING = 8
_MAX_BLOCKS_BETWEEN = 6
_MIN_COLUMN_LETTERS = 25
_WORDS = re.compile(r"(?:[^\W\d_]\S+ ){3}")


def join_blocks(blocks: list[Block]) -> list[Paragraph]:
    """Returns the paragraphs in an order in which each sentence starts on its own page."""
    paragraphs: list[Paragraph] = []
    waiting: list[tuple[int, Paragraph]] = []
    for index, block in enumerate(blocks):
        best = max(
            (
                (rank, start, paragraph)
                for start, paragraph in waiting
                if (rank := _rank(paragraph[-1], block, blocks[index - 1], index - start - 1))
            ),
            default=None,
        )
        if best is None:
            paragraph = [block]
            paragraphs.append(paragraph)
        else:
            _, start, paragraph = best
            # What was passed over on the way is not waiting for this column.
            waiting = [
                (other, earlier)
                for other, earlier in waiting
                if other != start and (other > start or not _is_same_type(earlier[-1], block))
            ]
            paragraph.append(block)
        if _is_open(block):
            waiting.append((index, paragraph))
            _forget_one(waiting)
    return _in_page_order(paragraphs)


def _is_open(block: Block) -> bool:
    if block.is_closed:
        # The stop may be an abbreviation's.
        return block.is_full and len(paragraph_sentences(block.text[-30:] + " 1 a")) == 1
    return block.text[-1] == "-" or _WORDS.search(block.text) is not None


def _forget_one(waiting: list[tuple[int, Paragraph]]) -> None:
    """Keeps the list short. A table's many rows must not push out the paragraph above it."""
    if len(waiting) > _MAX_WAITING:
        page = waiting[-1][1][-1].page
        ends = [paragraph[-1] for _, paragraph in waiting]
        worth = [_fills_column(end) and page - end.page <= _MAX_PAGES_BETWEEN for end in ends]
        del waiting[worth.index(min(worth))]


def _is_same_type(one: Block, other: Block) -> bool:
    return abs(one.size - other.size) < one.size * 0.05


def _fills_column(block: Block) -> bool:
    return block.is_full and block.width > block.size * _MIN_COLUMN_LETTERS / 2


def _rank(end: Block, block: Block, previous: Block, between: int) -> int:
    """Says how likely it is that `block` goes on from `end`; 0 if it does not."""
    if not _is_same_type(end, block) or block.page - end.page > _MAX_PAGES_BETWEEN + 1:
        return 0
    if block.is_caption or block.is_item or end.lines[-1].turn != block.lines[0].turn:
        return 0
    is_cut_off = _fills_column(end) and not end.is_caption
    is_prose = block.is_closed or (len(block.lines) > 1 and block.width > end.width * 0.45)
    if block.text[0].islower():
        if is_cut_off and (is_prose or not between):
            return 2 + (len(end.lines) > 1)
        return int(not between or (is_prose and between <= _MAX_BLOCKS_BETWEEN))
    if not (is_cut_off and is_prose) or block.lines[0].left - block.left > block.size * 0.7:
        return 0
    # A capital may as well start a new paragraph, so the column must really have ended.
    has_moved_on = block.page > end.page or block.lines[0].y > end.lines[-1].y
    is_column_top = previous.page < block.page or previous.lines[-1].y < block.lines[0].y
    follows_aside = previous.is_caption or not _is_same_type(previous, block)
    is_heading_above = previous.size > block.size * 1.1 and not is_column_top
    if not has_moved_on or not (is_column_top or follows_aside) or is_heading_above:
        return 0
    return 2 + (len(end.lines) > 1) if len(end.lines) > 1 or not between else 0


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
