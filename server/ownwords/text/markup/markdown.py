"""Markdown, with the additions of pandoc, Quarto, R Markdown and Jekyll: its blocks."""

import re
from functools import lru_cache

from ownwords.text.document import BREAK, HIDDEN, Document
from ownwords.text.markup import html_tags
from ownwords.text.markup.front_matter import front_matter
from ownwords.text.markup.latex_environments import environments
from ownwords.text.markup.lines import (
    INDENT,
    LINE,
    LINE_END,
    block_quotations,
    cells,
    end_line,
    fenced_code,
    heading,
    paragraph_above,
    ruled_lines,
)
from ownwords.text.markup.markdown_inline import inline_steps, verbatim
from ownwords.text.markup.notes import defined_note
from ownwords.text.mask import Mask, Match, Step, regions, rule
from ownwords.text.passages import mark_paragraphs, open_mask, read_passages
from ownwords.text.reference_lists import title_lines

_LIQUID_MARK = re.compile(r"\{%-? *+(?P<end>end)?(?P<name>highlight|comment)\b[^{}\n]*+\}")
_ITEM = r"(?:[-*+]|\(?(?:\d{1,9}|[a-i#]|[ivx]{2,4}|@[\w-]*+)[.)]|[:~])(?=[ \t])"
_UNINDENTED_LINE = re.compile(r"\n\w")
_LINE_OF_SENTENCES = re.compile(r"\s++(?=[^\n\x1e]{160})[^\n\x1e={}]*?\S\. [^a-z]")
_CONTAINER = re.compile(rf"\A\n[ \t]|\n[ \t]*+(?:{_ITEM}|\[\^|!!!|\?\?\?|<\w)")


def parse(text: str, citation_macros: tuple[str, ...] = ()) -> Document:
    whole = open_mask(text)
    front_matter(whole)
    if "`" in text or "~" in text:
        fenced_code(whole)
    if "<" in text:
        html_tags.comments(whole)
        html_tags.large_elements(whole)
    if "{" in text:
        for opener, closer in regions(_LIQUID_MARK.finditer(whole.prose)):
            whole.separate(opener.start(), closer.end())
        whole.commit()
        environments(whole)
    mark_paragraphs(whole)
    return read_passages(text, "markdown", whole, _steps(citation_macros))


@rule(rf"\n(?<![^\x1e]\n)(?: {{4}}|\t){LINE}(?:\x1e*+\n(?: {{4}}|\t){LINE})*+")
def _indented_code(mask: Mask, match: Match) -> None:
    """Under a list item, a note or an HTML tag, indented lines are more of the same.

    Nor is a paragraph code because its writer indented the first line, as one does on paper.
    """
    is_prose = _UNINDENTED_LINE.match(mask.prose, match.end()) or _LINE_OF_SENTENCES.match(match[0])
    if not is_prose and not _CONTAINER.search(paragraph_above(mask, match.start())):
        mask.separate(match.start() + 1, match.end())


@rule(
    rf"{INDENT}(?P<start>\[\^)(?P<label>[^\]\s]{{1,100}}+)\]:[ \t]*+"
    rf"(?P<body>{LINE}(?:\n(?![ \t]*+(?:\[\^|#)){LINE})*+)",
    "^",
)
def _note_definitions(mask: Mask, match: Match) -> None:
    defined_note(mask, match["label"], match.start("start"), *match.span("body"))


@rule(
    rf"{INDENT}\[(?P<label>[^\[\]\n\x1e]{{1,200}}+)\]:[ \t]*+<?(?P<target>[^\s>]++)>?"
    rf"(?:[ \t]++[\"'(]{LINE})?{LINE_END}",
    "[",
)
def _link_definitions(mask: Mask, match: Match) -> None:
    mask.definitions.append((match["label"].lower(), match["target"]))
    mask.separate(match.start() + 1, match.end())


@rule(rf"\n(?P<rule>=++|--++){LINE_END}")
def _underlined_headings(mask: Mask, match: Match) -> None:
    end = match.start()
    above, _, title = mask.prose[max(0, end - 300) : end].rpartition("\n")
    is_alone = above.rstrip(HIDDEN).endswith(BREAK) or end == len(title) + 1
    if title.strip() and BREAK not in title and is_alone:
        start = end - len(title)
        mask.headings.append((start, start + len(title.rstrip()), 1 + (match["rule"][0] == "-")))
    mask.separate(end + 1, match.end())


@rule(rf"{INDENT}(?P<marker>{_ITEM})[ \t]++(?:\[[ xX]\] )?")
def _list_items(mask: Mask, match: Match) -> None:
    """A wrapped line can start with a year and a full stop; a list starts with a small number."""
    if len(match["marker"]) < 5 or mask.prose.endswith(BREAK, 0, match.start()):
        mask.separate(match.start() + 1, match.end())


@rule(
    rf"{INDENT}(?:\||\+[-=]|[^\n\x1e|]++\|{LINE}\n[ \t]*+:?-[-: ]*+\|){LINE}"
    rf"(?:\n[^\n\x1e|+]*+[|+]{LINE})*+",
    "|+",
)
def _tables(mask: Mask, match: Match) -> None:
    cells(mask, *match.span())


@rule(
    rf"{INDENT}(?P<level>#{{1,6}}+)[ \t]++"
    rf"(?P<title>(?:[^\n\x1e#]++|#(?<=\S#)|#++(?!{LINE_END}))*+){LINE}",
    "#",
)
def _headings(mask: Mask, match: Match) -> None:
    heading(mask, match, len(match["level"]))


@rule(rf"{INDENT}(?::::|!!! |\?\?\?\+? |\[![A-Za-z]++\]|\[TOC\]){LINE}", ":!?[")
def _containers(mask: Mask, match: Match) -> None:
    end_line(mask, match.start() + 1, match.end())


@lru_cache(maxsize=16)
def _steps(citation_macros: tuple[str, ...]) -> tuple[Step, ...]:
    return (
        _indented_code,
        block_quotations,
        _note_definitions,
        _link_definitions,
        _containers,
        verbatim,
        _underlined_headings,
        ruled_lines,
        _list_items,
        _tables,
        _headings,
        *inline_steps(citation_macros),
        title_lines,
    )
