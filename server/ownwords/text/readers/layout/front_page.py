"""What a PDF says of itself."""

import re
from collections.abc import Sequence
from itertools import groupby

from ownwords.text.document import Metadata
from ownwords.text.readers.layout.blocks import Block
from ownwords.text.readers.metadata import Claims, confirm_metadata

_MASTHEAD = re.compile(
    r"(?i)\b(?:journal|proceedings|transactions|letters|bulletin|gazette|university|article"
    r"|chapter|volume|vol|issn|arxiv|contents)\b|^\d"
)


def front_page_metadata(
    claims: Claims, blocks: Sequence[Block], margins: Sequence[str], body_size: float
) -> Metadata:
    """Takes the file's own properties, and the blocks and margins of its first page."""
    titles = [*claims.titles, _largest_type(blocks, body_size)]
    paragraphs = [block.text for block in blocks]
    # An imprint has a line for each fact, though its lines look like one paragraph.
    small_print = [
        line.text for block in blocks if block.size < body_size * 0.95 for line in block.lines
    ]
    return confirm_metadata(claims._replace(titles=titles), paragraphs, margins, small_print)


def _largest_type(blocks: Sequence[Block], body_size: float) -> str:
    """Returns the words that stand out as the title, or "" if none clearly do."""
    upright = [block for block in blocks if block.lines[0].turn == 0 and len(block.text) > 3]
    size = max((block.size for block in upright), default=0)
    groups = groupby(upright, key=lambda block: block.size > size * 0.97)
    runs = [list(run) for is_largest, run in groups if is_largest]
    # Headings may be as large as the title, which is then known by coming first.
    if size < body_size * 1.25 or len(runs[0]) > 2 or (runs[1:] and runs[0][0] is not upright[0]):
        return ""
    title = " ".join(block.text for block in runs[0]).rstrip("*∗†⁰¹²³⁴⁵⁶⁷⁸⁹ ")
    return title if title.count(" ") >= 2 and not _MASTHEAD.search(title) else ""
