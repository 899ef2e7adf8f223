"""reStructuredText, with Sphinx's roles and directives."""

import re

from ownwords.text.citations.addresses import addresses
from ownwords.text.citations.names import role_keys
from ownwords.text.document import BREAK, Document
from ownwords.text.markup.emphasis import emphasis
from ownwords.text.markup.lines import INDENT, LINE, LINE_END, cells, end_line, paragraph_above
from ownwords.text.markup.notes import defined_note, note_mark
from ownwords.text.mask import Mask, Match, Step, hiding, rule
from ownwords.text.passages import mark_paragraphs, open_mask, read_passages
from ownwords.text.reference_lists import title_lines

_DEEPER = rf"(?:\x1e*+\n(?P=indent)[ \t]{LINE})*+"
_ITEM = r"(?:[-*+•]|\(?(?:\d{1,3}|[a-i#]|[ivx]{2,4})[.)])[ \t]"
_EXPLICIT = re.compile(
    r" *+(?:\[(?P<note>[^\]\s]++)\]|_`?(?P<target>[^:`\n]++)`?:(?P<address>[^\x1e]*+)"
    r"|(?P<directive>[\w:-]+?) ?::(?=\s|\Z)(?P<argument>[^\n\x1e]*+)"
    rf"(?:\n[ \t]++:[\w-]++:{LINE})*+)"
)
_CONTAINER = re.compile(rf"\n[ \t]*+(?:{_ITEM}|\x1e|:[\w ]++:)")
_LINK = re.compile(r"(?P<text>.*?)\s?<(?P<target>[^<>]++)>", re.DOTALL)
_ADMONITIONS = frozenset(
    """note warning tip important caution attention danger error hint admonition seealso topic
    sidebar rubric abstract""".split()  # noqa: SIM905
)
_QUOTING = frozenset(("epigraph", "pull-quote", "highlights"))
_WITH_PROSE_BODY = _QUOTING | frozenset(
    """figure table list-table container compound class only glossary versionadded versionchanged
    deprecated function method attribute data module""".split()  # noqa: SIM905
)
_PROSE_ROLES = frozenset(("", "emphasis", "strong", "term", "dfn", "abbr", "sub", "sup", "title"))
_FACT_FIELDS = {"title": "title", "author": "author", "authors": "author", "date": "date",
                "doi": "doi", "bibliography": "bibliography"}  # fmt: skip
_USUAL_ORDER = '#*=-~^"'


def parse(text: str, citation_macros: tuple[str, ...] = ()) -> Document:
    whole = open_mask(text)
    mark_paragraphs(whole)
    return read_passages(text, "rst", whole, _STEPS)


@rule(rf"\n(?P<indent>[ \t]*+)\.\.(?![^\s])(?P<body>{LINE}{_DEEPER})")
def _explicit_blocks(mask: Mask, match: Match) -> int | None:
    """Comments, link targets, notes and directives."""
    start, end = match.end("indent"), match.end()
    block = _EXPLICIT.match(mask.prose, *match.span("body"))
    directive = (block["directive"] or "").lower() if block else ""
    if block is None:
        # An empty comment only parts two blocks.
        is_empty = not match["body"].partition("\n")[0].strip() and BREAK in match["body"][:3]
        end = match.start("body") if is_empty else end
    elif block["note"]:
        defined_note(mask, block["note"], start, block.end(), end)
        if block["note"][0].isalpha():
            mask.separate(start, end)
        return block.end()
    elif block["target"]:
        mask.definitions.append((block["target"].lower(), "".join(block["address"].split())))
    elif directive in ("include", "bibliography"):
        mask.facts += [(directive, file) for file in block["argument"].split()]
    elif directive in _ADMONITIONS:
        mask.separate(start, block.start("argument"))
        mask.separate(block.end("argument"), block.end())
        return block.end()
    elif directive.removeprefix("py:") in _WITH_PROSE_BODY:
        if directive in _QUOTING:
            mask.quotations.append((start, end))
        end = block.end()
    mask.separate(start, end)
    return end


@rule(rf"\n(?P<indent>[ \t]*+){LINE}(?:(?<=::)|(?<=:: ))(?P<code>(?!\n){_DEEPER})", ":")
def _literal_blocks(mask: Mask, match: Match) -> None:
    mask.separate(mask.prose.rindex(":", 0, match.start("code")), match.end())


@rule(rf"\n(?<![^\x1e]\n)[ \t]++(?P<body>{LINE}(?:\x1e*+\n[ \t]{LINE})*+)")
def _block_quotations(mask: Mask, match: Match) -> None:
    """An indented block is a quotation, unless it goes on with a list item or a directive."""
    above = paragraph_above(mask, match.start())
    is_title = re.compile(r"\n[^\w\s]{4}").match(mask.prose, match.end())
    if not (_CONTAINER.search(above) or _CONTAINER.match(match[0]) or is_title):
        mask.quotations.append(match.span("body"))


@rule(rf"\n:(?P<name>\w[\w -]{{0,40}}+):(?=\s)(?P<value>{LINE}(?:\n[ \t]{LINE})*+)", ":")
def _fields(mask: Mask, match: Match) -> None:
    name, value = match["name"].lower(), mask.shown(*match.span("value"))
    if name in _FACT_FIELDS:
        mask.facts += [(_FACT_FIELDS[name], part.strip()) for part in value.split(";")]
    is_prose = name not in _FACT_FIELDS and value.count(" ") >= 8
    mask.separate(match.start() + 1, match.start("value") if is_prose else match.end())


@rule(rf"\n(?P<sign>[=\-~^\"'`#*+.:_])(?P=sign){{2,}}+(?: ++[=-]++)*+{LINE_END}")
def _adornments(mask: Mask, match: Match) -> None:
    """Underlines of headings, and also overlines, transitions and the borders of tables."""
    end = match.start()
    line = mask.prose[max(0, end - 300) : end].rpartition("\n")[2]
    if BREAK not in line and any(map(str.isalnum, line)) and " " not in match[0].strip():
        level = _USUAL_ORDER.find(match["sign"]) + 1 or len(_USUAL_ORDER) + 1
        mask.headings.append(
            (end - len(line.lstrip()), end - len(line) + len(line.rstrip()), level)
        )
    end_line(mask, end + 1, match.end())


@rule(rf"{INDENT}\+[-=]{LINE}(?:\n[ \t]*+[|+]{LINE})*+", "+")
def _grid_tables(mask: Mask, match: Match) -> None:
    cells(mask, *match.span())


@rule(
    r"\\[^\x1e]|(?P<code>``[^\x1e]{1,1000}?``)"
    r"|(?::(?P<role>[\w:+.-]{1,40}):)?`(?P<text>[^`\x1e]++)`(?P<link>__?(?!_))?"
    r"|\[(?P<note>[#*]|#?[\w.-]{1,60}+)\]_|\|(?<!\w\|)\w[\w -]{0,40}+\|_{0,2}+(?!\w)",
    "`[|",
)
def _inline(mask: Mask, match: Match) -> None:
    start, end = match.span()
    role = match["role"] or ""
    if match["note"]:
        note_mark(mask, match["note"], start, end)
    elif "cite" in role:
        mask.cite_keys(start, end, role_keys(match["text"]))
    elif match["text"] and (role in _PROSE_ROLES or role in ("ref", "doc")):
        _interpreted(mask, match, is_label=role in ("ref", "doc"))
    elif match[0][0] != "\\":
        mask.blank(start, end)


def _interpreted(mask: Mask, match: Match, is_label: bool) -> None:
    start, end = match.span()
    first, last = match.span("text")
    link = _LINK.fullmatch(match["text"]) if match["text"].endswith(">") else None
    if link:
        last = first + link.end("text")
        if match["link"]:
            mask.link(start, end, "".join(link["target"].split()))
    elif match["link"]:
        mask.references.append((start, end, "link", mask.shown(first, last).lower()))
    elif is_label:
        last = first
    mask.hide(start, first)
    mask.hide(last, end)


_STEPS: tuple[Step, ...] = (
    _explicit_blocks,
    _literal_blocks,
    hiding(r"\n[ \t]*+>>> [^\x1e]*+", ">", "\n" + BREAK),
    _block_quotations,
    _fields,
    _adornments,
    hiding(rf"\n[ \t]*+{_ITEM}", shown="\n" + BREAK),
    _grid_tables,
    hiding(r"\n[ \t]*+\| ", "|", "\n"),
    hiding(r"\\ (?<!\\\\ )", "\\"),
    _inline,
    addresses,
    emphasis,
    title_lines,
)
