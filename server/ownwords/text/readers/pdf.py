"""PDF files, read as a person reads them: by paragraph, past heads, notes and page breaks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ownwords.text.document import Citation, Document, Page, Span, page_number
from ownwords.text.readers.extraction import Extraction
from ownwords.text.readers.faults import BROKEN
from ownwords.text.readers.layout.blocks import Block, blocks_by_page, join_lines
from ownwords.text.readers.layout.flow import join_blocks
from ownwords.text.readers.layout.formulae import formulae
from ownwords.text.readers.layout.front_page import front_page_metadata
from ownwords.text.readers.layout.glyphs import plain_letters
from ownwords.text.readers.layout.lines import Line
from ownwords.text.readers.layout.margins import cut_margins
from ownwords.text.readers.layout.pages import (
    declared_facts,
    declared_labels,
    open_pdf,
    page_lines,
)
from ownwords.text.readers.layout.roles import roles_of
from ownwords.text.readers.layout.tamil import repair_tamil
from ownwords.text.readers.layout.unread import page_faults
from ownwords.text.words import is_tamil

_SAMPLED_PAGES = 12
_NOTE_NUMBER = re.compile(r"(\d{1,3})\.? ?(?=\D)")


def read(path: Path) -> Document:
    with open_pdf(path) as pdf:
        loaded = [page_lines(pdf, index) for index in range(len(pdf))]
        lines = [page or [] for page in loaded]
        body_size = _body_size(lines)
        margins = cut_margins(lines, declared_labels(pdf), body_size)
        pages = blocks_by_page(lines)
        faults = page_faults(pdf, _with_tamil_repaired(pages))
        claims = declared_facts(pdf)
    faults |= {index: BROKEN for index, page in enumerate(loaded) if page is None}
    blocks = _mended([block for page in pages for block in page if block.page not in faults])

    out = Extraction()
    starts = _write(out, blocks, body_size, len(pages))
    paging = tuple(Page(start, margin.label) for start, margin in zip(starts, margins, strict=True))
    document = out.finish("pdf", paging, {index + 1: fault for index, fault in faults.items()})
    front = [block for block in blocks if block.page == 0]
    return replace(
        document,
        citations=_with_footnotes(document, blocks, body_size),
        metadata=front_page_metadata(claims, front, margins[0].lines, body_size),
    )


def _body_size(pages: Sequence[list[Line]]) -> float:
    """Returns the size of the type that most of the text is in."""
    letters: Counter[float] = Counter()
    for page in pages[:: len(pages) // _SAMPLED_PAGES + 1]:
        for line in page:
            letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=10.0)


def _with_tamil_repaired(pages: Sequence[list[Block]]) -> list[str]:
    """Repairs the blocks, and returns the text of each page."""
    texts = ["\n".join([block.text for block in page]) for page in pages]
    if any(map(is_tamil, texts)):
        texts = repair_tamil(texts)
        for page, text in zip(pages, texts, strict=True):
            for block, repaired in zip(page, text.split("\n"), strict=False):
                block.text = repaired
    return texts


def _mended(blocks: list[Block]) -> list[Block]:
    for block in blocks:
        block.text = plain_letters(block.text).strip()
    return [block for block in blocks if block.text]


def _write(out: Extraction, blocks: list[Block], body_size: float, pages: int) -> list[int]:
    """Writes the paragraphs, and returns the offset at which each page starts."""
    starts: list[int] = []
    paragraphs = join_blocks(blocks)
    for paragraph, role in zip(paragraphs, roles_of(paragraphs, body_size), strict=True):
        texts = ["".join(join_lines(one.text, other.text)) for one, other in pairwise(paragraph)]
        for block, text in zip(paragraph, (*texts, paragraph[-1].text), strict=True):
            starts += [out.length] * (block.page + 1 - len(starts))
            for start, end in formulae(text):
                out.skip(Span(out.length + start, out.length + end))
            out.write(text)
        out.end_paragraph(role)
    return starts + [out.length] * (pages - len(starts))


def _with_footnotes(
    document: Document, blocks: Sequence[Block], body_size: float
) -> tuple[Citation, ...]:
    """Gives each raised number the note of that number in small type on its page, if any."""
    notes: dict[tuple[int, tuple[str, ...]], str] = {
        (block.page + 1, (number[1],)): block.text[number.end() :]
        for block in blocks
        if block.size < body_size * 0.95 and (number := _NOTE_NUMBER.match(block.text))
    }

    def resolved(mark: Citation) -> Citation:
        is_raised = notes and mark.kind == "numeric" and document.text[mark.span.start].isdigit()
        note = is_raised and notes.get(
            (page_number(document.pages, mark.span.start) or 0, mark.keys)
        )
        return Citation(mark.span, "footnote", text=note) if note else mark

    return tuple(map(resolved, document.citations))
