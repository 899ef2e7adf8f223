"""Org, with its own citations and org-ref's, and the LaTeX that it can hold."""

import re
from functools import lru_cache

from ownwords.text.citations.addresses import addresses
from ownwords.text.document import BREAK, Document
from ownwords.text.markup.latex_commands import commands
from ownwords.text.markup.latex_environments import DELIMITED_MATHS, TIGHT_MATHS, environments
from ownwords.text.markup.lines import BLANK, INDENT, LINE, cells, end_line, heading, ruled_lines
from ownwords.text.markup.notes import defined_note, inline_note, note_mark
from ownwords.text.mask import Mask, Match, Step, hiding, regions, rule
from ownwords.text.passages import mark_paragraphs, open_mask, read_passages
from ownwords.text.reference_lists import title_lines

_BLOCK_MARK = re.compile(
    r"\n[ \t]*+(?i:#\+(?:begin|(?P<end>end))_(?P<name>src|example|export|comment|quote|verse))\b"
)
_KEYS = re.compile(r"[@&]((?:[\w-]|[:./+](?=\w))++)")
_CITE_LINK = r"(?:[Pp]aren|[Tt]ext|[Aa]uto|[Ss]mart|foot|full|super)?[Cc]ite[a-z]{0,6}\*?:"
_OUTSIDE = re.compile(r"\w++://|(?:file|doi|attachment|pdf):|[./~]")
_TAGS = re.compile(r":(?:[\w@#%]++:)++")
_FACTS = ("title", "author", "date", "bibliography", "include")
_OPENS = r"(?<![^\s\0(\[{'\"“‘*/_+-].)"
_CLOSES = r"(?![^\s\0.,;:!?'\"”’)\]}\[*/_+-])"


def parse(text: str, citation_macros: tuple[str, ...] = ()) -> Document:
    whole = open_mask(text)
    for opener, closer in regions(_BLOCK_MARK.finditer(whole.prose)):
        if opener["name"].lower() in ("quote", "verse"):
            whole.quotations.append((opener.start() + 1, closer.end()))
        else:
            whole.separate(opener.start() + 1, closer.end())
    whole.commit()
    _commented_trees(whole)
    if "\\begin" in text:
        environments(whole)
    mark_paragraphs(whole)
    return read_passages(text, "org", whole, _steps(citation_macros))


@rule(r"\n(?P<level>\*{1,20}+) COMMENT\b(?:[^\n]++|\n(?!\*++ )|\n(?=(?P=level)\*))*+")
def _commented_trees(mask: Mask, match: Match) -> None:
    mask.separate(match.start() + 1, match.end())


@rule(rf"{INDENT}#(?:\+(?P<name>\w++):?[ \t]*+(?P<value>{LINE})|(?!\S){LINE})", "#")
def _keywords_and_comments(mask: Mask, match: Match) -> None:
    start = match.start() + 1
    name = (match["name"] or "").lower()
    if not name:
        mask.hide(start, match.end())
    elif name == "caption":
        mask.separate(start, match.start("value"))
        end_line(mask, match.end(), match.end())
    else:
        mask.separate(start, match.end())
    if name in _FACTS:
        value = mask.shown(*match.span("value"))
        if name == "include":
            value = value.split('"')[1] if '"' in value else value.partition(" ")[0]
        if not any(sign in value for sign in ("@@", "\\", "{{{")):
            mask.facts.append((name, value.strip('"')))


@rule(r"\n(?:bibliography|\[\[bibliography):(?P<files>[^\s\]]++)\]{0,2}", ":")
def _bibliography_links(mask: Mask, match: Match) -> None:
    mask.facts += [("bibliography", file) for file in match["files"].split(",")]
    mask.separate(match.start() + 1, match.end())


@rule(rf"\n\[fn:(?P<label>[\w-]++)\](?P<body>{LINE}(?:\n(?!\[fn:|\*){LINE})*+)", "[")
def _note_definitions(mask: Mask, match: Match) -> None:
    defined_note(mask, match["label"], match.start() + 1, *match.span("body"))


@rule(rf"{INDENT}\|{LINE}", "|")
def _table_rows(mask: Mask, match: Match) -> None:
    if match[0].lstrip().startswith("|-"):
        mask.separate(*match.span())
    else:
        cells(mask, *match.span())


@rule(rf"[\n\x1e](?P<level>\*++) ++(?:(?:TODO|DONE) ++)?(?:\[#\w\] ++)?(?P<title>{LINE})", "*")
def _headings(mask: Mask, match: Match) -> None:
    heading(mask, match, len(match["level"]))
    title, _, tags = match["title"].rstrip().rpartition(" ")
    if _TAGS.fullmatch(tags):
        start, end, level = mask.headings.pop()
        mask.headings.append((start, start + len(title.rstrip()), level))
        mask.hide(start + len(title), end)


@rule(
    rf"{DELIMITED_MATHS}|{TIGHT_MATHS}|@@\w++:[^\x1e]{{0,1000}}?@@|\{{\{{\{{[^{{}}\x1e]*+\}}\}}\}}"
    rf"|(?P<sign>[=~]){_OPENS}(?=\S)(?:(?!(?P=sign))[^\x1e])++(?<=\S)(?P=sign){_CLOSES}"
    r"|src_\w{1,20}+(?:\[[^\[\]]*+\])?\{[^{}\x1e]*+\}|<<[^<>\x1e]++>>|<\d{4}-\d\d-\d\d[^<>\n]*+>",
    "$\\@{=~<",
)
def _verbatim(mask: Mask, match: Match) -> None:
    mask.blank(*match.span())


@rule(r"\[(?:(?P<cite>cite(?:/[\w/-]++)?:)|fn:(?P<label>[\w-]*+)(?P<inline>:)?)", "[")
def _citations_and_notes(mask: Mask, match: Match) -> None:
    start = match.start()
    closer = mask.closer(start, "[]")
    if closer is None or mask.prose[start - 1] == "[":
        return
    if match["cite"]:
        mask.cite_keys(start, closer + 1, _KEYS.findall(mask.shown(match.end(), closer)))
    elif match["inline"]:
        inline_note(mask, start, match.end(), closer)
    else:
        note_mark(mask, match["label"], start, closer + 1)


@rule(r"\[\[(?P<target>[^\[\]\x1e]++)\](?:\[(?P<text>[^\[\]\x1e]++)\])?\]", "[")
def _links(mask: Mask, match: Match) -> None:
    start, end = match.span()
    target = match["target"]
    if re.match(_CITE_LINK, target):
        mask.cite_keys(start, end, _KEYS.findall(target) or target.partition(":")[2].split(","))
        return
    is_picture = not match["text"] and not target.startswith("http")
    if _OUTSIDE.match(target) and not is_picture:
        mask.link(start, end, target.removeprefix("file:"))
    if match["text"]:
        mask.hide(start, match.start("text"))
        mask.hide(match.end("text"), end)
    else:
        mask.remove(start, end)


@rule(r":(?<=[eftplsr*]:)&?(?P<keys>\w(?:[\w-]|[:.,;/+]&?(?=\w))*+)", ":")
def _bare_links(mask: Mask, match: Match) -> None:
    """org-ref's `cite:key` and `ref:label`."""
    start = match.start()
    kind = _LINK_TYPE.search(mask.prose, max(0, start - 20), start + 1)
    if kind:
        keys = re.split("[,;]&?", match["keys"]) if kind["cite"] else []
        mask.cite_keys(kind.start(), match.end(), keys)


_LINK_TYPE = re.compile(rf"\b(?:(?P<cite>{_CITE_LINK})|(?:(?:eq|auto|page|[cC])?ref|label):)\Z")


@rule(
    rf"{BLANK}|(?P<sign>[*/_+]){_OPENS}(?=[^\s_])"
    rf"(?=(?P<text>(?:(?!(?P=sign))[^\x1e])++)(?<=\S)(?P=sign){_CLOSES})|\\\\",
    "*/_+\\",
)
def _emphasis(mask: Mask, match: Match) -> None:
    if match["sign"]:
        mask.hide(*match.span())
        mask.hide(match.end("text"), match.end("text") + 1)
    elif match[0] == "\\\\":
        mask.blank(*match.span())


@lru_cache(maxsize=16)
def _steps(citation_macros: tuple[str, ...]) -> tuple[Step, ...]:
    new_paragraph = "\n" + BREAK
    return (
        hiding(
            rf"{INDENT}(?::[\w+-]++:(?!\S)|:(?!\S)|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):){LINE}",
            ":",
            new_paragraph,
        ),
        _bibliography_links,
        _note_definitions,
        _keywords_and_comments,
        ruled_lines,
        hiding(r"\n(?:[ \t]*+(?:[-+]|\d{1,3}[.)])|[ \t]++\*) (?:\[[ X-]\] )?", shown=new_paragraph),
        _verbatim,
        _table_rows,
        _headings,
        _citations_and_notes,
        _links,
        addresses,
        _bare_links,
        commands(citation_macros, is_embedded=True),
        _emphasis,
        title_lines,
    )
