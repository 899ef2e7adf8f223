"""Which paragraphs of a PDF are headings, block quotations or entries of a reference list."""

import re
from collections.abc import Sequence

from ownwords.text.readers.layout.blocks import Block
from ownwords.text.readers.layout.flow import Paragraph
from ownwords.text.readers.styles import Role
from ownwords.text.reference_lists import is_reference

_MAX_HEADING_LENGTH = 120
_MAX_PLAIN_HEADING_WORDS = 6
"""Headings are not checked, so a longer line is not taken for one without larger type."""
_HEADING_WORD = re.compile(r"[^\W\d_]{3}|[\u0b80-\u0bff]{3}")
_ENTRY_LABEL = re.compile(r"\[\d{1,3}\] |\d{1,3}\.? ?(?=\D)")
_FORMULA_SIGN = re.compile(r"[=<>≤≥+@]|://")


def roles_of(paragraphs: Sequence[Paragraph], body_size: float) -> list[Role]:
    roles: list[Role] = []
    for index, paragraph in enumerate(paragraphs):
        block = paragraph[0]
        following = paragraphs[index + 1][0] if index + 1 < len(paragraphs) else None
        if _is_entry(block, body_size):
            roles.append("skipped")
        elif len(paragraph) == 1 and _is_heading(block, following, body_size):
            roles.append("heading")
        elif index and _is_set_off(block, paragraphs[index - 1][-1]):
            roles.append("indented")
        else:
            roles.append("body")
    return roles


def _is_entry(block: Block, body_size: float) -> bool:
    """Finds a numbered reference that no heading announces, as in a footnote."""
    label = _ENTRY_LABEL.match(block.text)
    is_apart = label is not None and (label[0][0] == "[" or block.size < body_size * 0.95)
    return is_apart and is_reference(block.text)


def _is_heading(block: Block, following: Block | None, body_size: float) -> bool:
    text = block.text
    if len(text) > _MAX_HEADING_LENGTH or text[0].islower() or text[-1] in ".,;":
        return False
    if not _HEADING_WORD.search(text) or _FORMULA_SIGN.search(text) or block.is_caption:
        return False
    if block.size > body_size * 1.12:
        # A slide's points and a pulled quotation are large too.
        return not (block.is_item and not text[0].isalnum()) and text[0] not in '“"‘'
    # In the type of the text, a heading is a short line of its own with prose below it.
    return (
        block.size > body_size * 0.94
        and len(block.lines) == 1
        and not block.is_closed
        and text.count(" ") < _MAX_PLAIN_HEADING_WORDS
        and following is not None
        and not following.text[0].islower()
        and len(following.lines) > 1
        and block.width < following.width * 1.05
        and block.lines[0].right - block.left < following.width * 0.85
    )


def _is_set_off(block: Block, above: Block) -> bool:
    """Says whether every line is indented from the paragraph above, as a long quotation's are."""
    return (
        len(block.lines) > 1
        and block.page == above.page
        and block.size < above.size * 1.05
        and block.size * 1.2 < block.left - above.left < block.size * 8
        and abs(block.lines[1].left - block.left) < 2
        and block.lines[0].y < above.lines[-1].y
        and not (block.is_item or above.is_item or block.is_caption)
    )
