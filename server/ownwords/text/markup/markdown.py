"""Markdown, with the additions of pandoc, Quarto, R Markdown and Jekyll: its blocks."""

import re
from functools import cache

from ownwords.text.document import BREAK, Document
from ownwords.text.markup import html_tags
from ownwords.text.markup.front_matter import front_matter
from ownwords.text.markup.lines import (
    INDENT,
    LINE,
    LINE_END,
    block_quotations,
    cells,
    end_line,
    heading,
    ruled_lines,
)
from ownwords.text.markup.markdown_inline import inline_steps, verbatim
from ownwords.text.markup.notes import defined_note
from ownwords.text.mask import Mask, Match, Step, hiding, regions, rule
from ownwords.text.passages import mark_paragraphs, open_mask, read_passages
from ownwords.text.reference_lists import title_lines

_FENCE = re.compile(
    r"\n[ \t>]*+(?:(?:[-*+]|\d{1,3}[.)]) ++)?(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?P<info>[^\n]*+)"
)
_LIQUID_MARK = re.compile(r"\{%-? *+(?P<end>end)?(?P<name>highlight|comment)\b[^{}\n]*+\}")
_ITEM = r"(?:[-*+]|\(?(?:\d{1,9}|[a-z#]|[ivx]{2,4}|@[\w-]*+)[.)]|[:~])(?=[ \t])"
_CONTAINER = re.compile(rf"\n(?:[ \t]*+(?:{_ITEM}|\[\^|!!!|\?\?\?|<\w)| {{1,3}}\S)")


def parse(text: str, citation_macros: tuple[str, ...] = ()) -> Document:
    whole = open_mask(text)
    front_matter(whole)
    if "`" in text or "~" in text:
        _fenced_code(whole)
    if "<" in text:
        html_tags.comments(whole)
        html_tags.large_elements(whole)
    if "{" in text:
        for opener, closer in regions(_LIQUID_MARK.finditer(whole.prose)):
            whole.separate(opener.start(), closer.end())
        whole.commit()
    mark_paragraphs(whole)
    return read_passages(text, "markdown", whole, _steps(citation_macros))


def _fenced_code(mask: Mask) -> None:
    """A fence that is not closed before the next block opens hides only its own paragraph."""
    opener = None
    for line in _FENCE.finditer(mask.prose):
        if opener is None:
            opener = line
        elif line["fence"].startswith(opener["fence"]):
            if line["info"].strip():
                _unclosed_fence(mask, opener, line.start())
                opener = line
            else:
                mask.separate(opener.start() + 1, line.end())
                opener = None
    if opener:
        _unclosed_fence(mask, opener, len(mask.prose))
    mask.commit()


def _unclosed_fence(mask: Mask, opener: Match, limit: int) -> None:
    blank_line = re.compile(r"\n[ \t]*+\n").search(mask.prose, opener.end(), limit)
    mask.separate(opener.start() + 1, blank_line.start() if blank_line else limit)


@rule(rf"\n(?<![^\x1e]\n)(?: {{4}}|\t){LINE}(?:[\x1e ]*+\n(?: {{4}}|\t){LINE})*+")
def _indented_code(mask: Mask, match: Match) -> None:
    """Under a list item, a note or an HTML tag, indented lines are more of the same."""
    start = match.start()
    above = mask.prose[max(0, start - 5000) : start].rstrip().rpartition(BREAK)[2]
    if not _CONTAINER.search(above):
        mask.separate(start + 1, match.end())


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
    start = mask.prose.rfind("\n", 0, end) + 1
    title = mask.prose[start:end].rstrip()
    if start and title and mask.prose[end - 1] != BREAK and mask.prose[start - 2] in BREAK + "\0":
        mask.headings.append((start, start + len(title), 1 if match["rule"][0] == "=" else 2))
    elif start == 1 and title and mask.prose[end - 1] != BREAK:
        mask.headings.append((start, start + len(title), 1 if match["rule"][0] == "=" else 2))
    mask.separate(end + 1, match.end())


@rule(rf"{INDENT}(?P<marker>{_ITEM})[ \t]++(?:\[[ xX]\] )?")
def _list_items(mask: Mask, match: Match) -> None:
    """A wrapped line can start with a year and a full stop; a list starts with a small number."""
    if len(match["marker"]) < 5 or mask.prose.endswith(BREAK, 0, match.start()):
        mask.separate(match.start() + 1, match.end())


@rule(
    rf"{INDENT}(?:[|+]|[^\n\x1e|]++\|{LINE}\n[ \t]*+:?-[-: ]*+\|){LINE}(?:\n[^\n\x1e|+]*+[|+]{LINE})*+",
    "|",
)
def _tables(mask: Mask, match: Match) -> None:
    cells(mask, *match.span())


@rule(
    r"\n[ \t\0\x1e]{0,40}+(?P<level>#{1,6}+)[ \t]++(?P<title>[^\n\x1e#{]*+(?:[#{](?<=\S.)[^\n\x1e#{]*+|# ?\w[^\n\x1e#{]*+)*+)"
    + LINE,
    "#",
)
def _headings(mask: Mask, match: Match) -> None:
    heading(mask, match, len(match["level"]))


@rule(rf"{INDENT}(?::::|!!! |\?\?\?\+? |\[![A-Za-z]++\]|\[TOC\]){LINE}", ":!?[")
def _containers(mask: Mask, match: Match) -> None:
    end_line(mask, match.start() + 1, match.end())


@cache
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
        hiding(r"\+[-=:+]{4,}+", "+", BREAK),
        *inline_steps(citation_macros),
        title_lines,
    )
