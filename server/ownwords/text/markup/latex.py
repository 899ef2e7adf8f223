"""LaTeX: the preamble, environments, comments and maths. Commands are in `latex_commands`."""

import re
from functools import lru_cache

from ownwords.text.citations.addresses import addresses
from ownwords.text.document import BREAK, HIDDEN, Document
from ownwords.text.markup.latex_commands import commands
from ownwords.text.markup.latex_environments import DELIMITED_MATHS, environments, is_commented
from ownwords.text.markup.lines import BLANK
from ownwords.text.mask import Mask, Match, Step, rule
from ownwords.text.passages import mark_paragraphs, open_mask, read_passages
from ownwords.text.reference_lists import title_lines

_DOCUMENT_MARK = re.compile(r"\\(?:begin|(?P<end>end))\s?\{document\}")
_CITING_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand)\*?\{?\\(\w++)\}?\[1\]\{[^\n#]{0,60}?"
    r"\\[a-z]{0,9}cite[a-z]*+(?:\[[^\]\n]{0,40}\])?\{#1\}"
)
_INCLUDE = re.compile(
    r"\\(?:(?:input|include|subfile(?:include)?"
    r"|(?:sub)?(?:import|inputfrom|includefrom)\*? ?\{(?P<folder>[^{}\n]*+)\})"
    r" ?\{(?P<name>[^{}\n]++)\}|input (?P<bare>[\w./-]++)|(?P<end>end\{document\}))"
)
_LONG_QUOTATION = re.compile(
    r"\\blockquote(?:\[[^\[\]]*+\]){0,2}\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
)
_SHOWN = {"``": "“", "''": "”", "`": "‘", "---": "—", "--": "–", "~": " ", "&": BREAK}


def parse(text: str, citation_macros: tuple[str, ...] = ()) -> Document:
    whole = open_mask(text)
    environments(whole)
    for folder, name in _includes(whole):
        whole.facts.append(("include", f"{folder}/{name}" if folder else name))
    for quotation in _LONG_QUOTATION.finditer(whole.prose):
        if not is_commented(whole.prose, quotation.start()):
            whole.quotations.append(quotation.span())
    mark_paragraphs(whole)
    defined_macros = _outside_document(whole)
    return read_passages(text, "latex", whole, _steps(citation_macros + defined_macros))


def included_files(text: str) -> tuple[tuple[str, str], ...]:
    """Returns the folder, if one is given, and the name of each file that the text pulls in."""
    mask = open_mask(text)
    environments(mask)
    return tuple(_includes(mask))


def _includes(mask: Mask) -> list[tuple[str, str]]:
    found = []
    for match in _INCLUDE.finditer(mask.prose):
        if is_commented(mask.prose, match.start()):
            continue
        if match["end"]:
            break
        mask.separate(*match.span())
        name = (match["name"] or match["bare"]).strip().strip('"')
        # `#1` is the parameter of a macro being defined.
        if name and "#" not in name:
            found.append(((match["folder"] or "").rstrip("/"), name))
    mask.commit()
    return found


def _outside_document(mask: Mask) -> tuple[str, ...]:
    """Hides the preamble and what follows the end. Returns the citation macros it defines."""
    macros = None
    for mark in _DOCUMENT_MARK.finditer(mask.prose):
        if is_commented(mask.prose, mark.start()):
            continue
        if mark["end"]:
            mask.separate(mark.start(), len(mask.prose))
            break
        if macros is None:
            facts, macros, (start, end) = _preamble(mask.prose[: mark.start()])
            mask.facts += facts
            mask.separate(1, start)
            mask.separate(max(end, 1), mark.end())
    mask.commit()
    return macros or ()


@lru_cache(maxsize=4)
def _preamble(source: str) -> tuple[list[tuple[str, str]], tuple[str, ...], tuple[int, int]]:
    """Returns its facts, its citation macros, and the abstract, which some classes put there."""
    mask = Mask(source, source)
    _verbatim(mask)
    macros = tuple(_CITING_DEFINITION.findall(mask.prose))
    start = mask.prose.find("\\abstract{") + len("\\abstract")
    closer = mask.closer(start, "{}") if mask.prose.endswith("\\abstract", 0, start) else None
    commands(())(mask)
    return mask.facts, macros, (start + 1, closer) if closer else (0, 0)


@rule(
    r"\\(?:(?P<plain>[\\%$]|(?:url|href|path)\{[^{}\s]*+\})"
    r"|(?:verb\*?|lstinline|mintinline\{\w++\})(?P<fence>[^\sA-Za-z{\[])[^\n\x1e]{0,500}?(?P=fence))"
    rf"|{DELIMITED_MATHS}|%[^\n\x1e]*+|\$(?:[^$\\\x1e]++|\\[^\x1e])++\$",
    "\\%$",
)
def _verbatim(mask: Mask, match: Match) -> None:
    """Comments, code and maths, in which nothing is a command."""
    if match[0][0] == "%":
        mask.hide(*match.span())
    elif not match["plain"]:
        mask.blank(*match.span())


@rule(rf"\\(?:\\\*?(?:\[[-\d.]++\w\w\])?|[^\x1e]?)|\}}\{{?|[{{~&$]|``?|''|---?|{BLANK}|[_^]")
def _punctuation(mask: Mask, match: Match) -> None:
    start, end = match.span()
    mark = match[0]
    if mark.startswith("\\\\"):
        ends_row = "&" in mask.prose[max(0, start - 200) : start].rpartition("\n")[2]
        mask.write(start, end, BREAK if ends_row else " ")
    elif mark[0] == "\\":
        escaped = mark[1:]
        is_space = escaped in (" ", "\n", "\t", ",", ";", ":")
        mask.write(start, end, HIDDEN + escaped if escaped in "&%$#_{}" else " " * is_space)
    elif mark in ("}{", "_", "^"):
        mask.blank(start, end)
    elif not mark.startswith("___"):
        mask.write(start, end, _SHOWN.get(mark, ""))


@lru_cache(maxsize=16)
def _steps(citation_macros: tuple[str, ...]) -> tuple[Step, ...]:
    return (_verbatim, commands(citation_macros), addresses, _punctuation, title_lines)
