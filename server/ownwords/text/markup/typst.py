"""Typst: its markup, and the functions that give credit. Other code is left to `typst_code`."""

import re

from ownwords.text.citations.addresses import addresses
from ownwords.text.citations.bracketed import cite_raised
from ownwords.text.citations.names import CROSS_REFERENCE
from ownwords.text.document import BREAK, Document
from ownwords.text.markup.emphasis import emphasis
from ownwords.text.markup.lines import INDENT, LINE, fenced_code, heading
from ownwords.text.markup.notes import inline_note
from ownwords.text.markup.typst_code import code
from ownwords.text.mask import Mask, Match, Step, hiding, regions, rule
from ownwords.text.passages import mark_paragraphs, open_mask, read_passages
from ownwords.text.reference_lists import title_lines

_LABEL = r"\w(?:[\w-]|[.:](?=\w))*+"
_LABELS = re.compile(rf"<({_LABEL})>|label\(\"([^\"]++)\"")
_DOMAIN = re.compile(r"\.[a-z]{2,4}\Z")
_STRINGS = re.compile(r'"([^"]*+)"')
_LAST_STRING = re.compile(r'(?<!: )"[^"]++"\)\Z')
_NAMED = re.compile(
    r"\b(title|author|date): *+(\((?:[^()]*+)\)|\"[^\"]*+\"|\[[^\[\]]*+\]|datetime[^)]*+)"
)
_ATTRIBUTION = re.compile(r"attribution: *+[\[\"]([^\[\]\"]++)")
_COMMENT_MARK = re.compile(r"(?P<name>)/(?:\*(?<![\w\"/*]/\*)|(?P<end>(?<=\*/)))")
_LONG_QUOTATION = re.compile(r"#quote(?:\([^()]{0,300}+\))?\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]")


def parse(text: str, citation_macros: tuple[str, ...] = ()) -> Document:
    whole = open_mask(text)
    if "```" in text:
        fenced_code(whole)
    if "/*" in text:
        for opener, closer in regions(_COMMENT_MARK.finditer(whole.prose)):
            whole.hide(opener.start(), closer.end())
        whole.commit()
    whole.quotations += [match.span() for match in _LONG_QUOTATION.finditer(whole.prose)]
    mark_paragraphs(whole)
    return read_passages(text, "typst", whole, _STEPS)


@rule(
    r"\\[^\x1e]|://[^\s\"\]]*+|\"[^\s\"]{1,200}+\"|(?P<comment>//[^\n\x1e]*+)"
    r"|(?P<other>```(?:[^`\x1e]++|`(?!``))*+```|`[^`\x1e]*+`|\$(?:[^$\\\x1e]++|\\[^\x1e])++\$)",
    "/`$",
)
def _verbatim(mask: Mask, match: Match) -> None:
    """Comments, raw text and maths. Escapes, addresses and file names are passed over."""
    if match.lastgroup:
        mask.write(*match.span(), " " if match["other"] else "")


@rule(r"#(?<!\\#)(?P<name>cite|footnote|quote|link|super|heading|bibliography|set document)\b", "#")
def _functions(mask: Mask, match: Match) -> int | None:
    start, name = match.start(), match["name"]
    called = mask.closer(match.end(), "()")
    opener = called + 1 if called else match.end()
    arguments = mask.typed(match.end(), opener)
    closer = mask.closer(opener, "[]")
    if name == "cite":
        mask.cite_keys(start, closer + 1 if closer else opener, _labels(arguments)[:1])
    elif name == "bibliography":
        files = _STRINGS.findall(arguments)
        mask.facts += [("bibliography", f) for f in files if f.endswith((".bib", ".yml", ".yaml"))]
    elif name == "set document":
        for fact, value in _NAMED.findall(arguments):
            mask.facts += [(fact, text) for text in _STRINGS.findall(value) or [value.strip("[]")]]
    elif name == "link":
        _link(mask, start, opener, closer, arguments)
    elif name == "quote":
        _quote(mask, start, opener, closer, arguments)
    elif closer is None:
        if name == "footnote" and called:
            mask.cite(start, opener, "footnote", arguments[1:-1].strip('[]"'))
            mask.remove(start, opener)
    elif name == "footnote":
        inline_note(mask, start, opener + 1, closer)
    elif name == "super":
        cite_raised(mask, start, closer + 1, mask.shown(opener + 1, closer))
    else:
        mask.headings.append((opener + 1, closer, 1))
        mask.separate(start, opener + 1)
        mask.separate(closer, closer + 1)
    return opener


def _labels(arguments: str) -> list[str]:
    return [short or long for short, long in _LABELS.findall(arguments)]


def _link(mask: Mask, start: int, opener: int, closer: int | None, arguments: str) -> None:
    if target := _STRINGS.match(arguments, 1):
        mask.link(start, closer + 1 if closer else opener, target[1])


def _quote(mask: Mask, start: int, opener: int, closer: int | None, arguments: str) -> None:
    attribution = _ATTRIBUTION.search(arguments)
    keys = _labels(arguments) or re.findall(rf"@({_LABEL})", arguments)
    end = closer + 1 if closer else opener
    if keys:
        mask.cite(start, end, "key", keys=keys)
    elif attribution:
        mask.cite(start, end, "speaker", attribution[1])
    edge = BREAK if "block: true" in arguments else ""
    if mask.prose.startswith("[", opener):
        mask.write(start, opener + 1, edge)
        if closer:
            mask.write(closer, end, edge)
    elif quoted := _LAST_STRING.search(mask.prose, start, opener):
        mask.write(start, quoted.start(), edge)
        mask.write(opener - 1, opener, edge)


@rule(r"#include\s+\"(?P<file>[^\"\n]++)\"", "#")
def _includes(mask: Mask, match: Match) -> None:
    mask.facts.append(("include", match["file"]))


@rule(rf"@(?<!\\@)(?P<label>{_LABEL})(?:\[[^\[\]\x1e]{{0,100}}+\])?", "@")
def _references(mask: Mask, match: Match) -> None:
    """The same sign cites a work and refers to a figure, which only the text's labels can tell."""
    if mask.prose[match.start() - 1].isalnum() and _DOMAIN.search(match["label"]):
        return
    mask.remove(*match.span())
    if not CROSS_REFERENCE.match(match["label"]):
        mask.references.append((*match.span(), "key", match["label"]))


@rule(rf"<(?<!\\<)(?P<label>{_LABEL})>", "<")
def _label_definitions(mask: Mask, match: Match) -> None:
    mask.definitions.append((match["label"], ""))
    mask.remove(*match.span())


@rule(rf"{INDENT}(?P<level>=++)[ \t]++(?P<title>{LINE})", "=")
def _headings(mask: Mask, match: Match) -> None:
    heading(mask, match, len(match["level"]))


@rule(r"\\u\{(?P<code>[\da-fA-F]{2,5})\}|\\[~-]|~|---?|-\?", "\\~-")
def _shorthands(mask: Mask, match: Match) -> None:
    if match["code"]:
        letter = chr(int(match["code"], 16))
        mask.write(*match.span(), letter if letter.isprintable() else " ")
    elif match[0][0] != "\\":
        mask.write(*match.span(), {"~": " ", "---": "—", "--": "–"}.get(match[0], ""))


_STEPS: tuple[Step, ...] = (
    _verbatim,
    _includes,
    _functions,
    code,
    addresses,
    _references,
    _label_definitions,
    hiding(rf"{INDENT}(?:[-+/]|\d{{1,3}}\.)[ \t]", shown="\n" + BREAK),
    _headings,
    _shorthands,
    emphasis,
    title_lines,
)
