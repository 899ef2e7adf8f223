"""A citation by bibliography key, in each format's syntax and the draft's own variety of it."""

import json
import re

from ownwords.credit.latex_style import parenthetical_command
from ownwords.repair.escaping import escape
from ownwords.repair.habits import commonest
from ownwords.text.document import Format

_PANDOC_KEY = re.compile(r"\w+(?:(?:[:.#$%&\-+?<>~/]|://)\w+)*")
_TYPST_KEY = re.compile(r"[\w:.-]*[\w-]")
_SAFE_KEY = re.compile(r"[^\s{}\[\]\\%#~,;`\"]+")
_MYST_ROLE = re.compile(r"\{(?:cite|footcite)[\w:]*\}")
_RST_ROLE = re.compile(r":(?:cite|footcite)[\w:]*:")
_ORG_REF = re.compile(r"(?:\[\[)?(\w*cite\w*):(&?)")
_TAKES_A_PAGE = re.compile(r"cite(?:p|alp)?|(?:paren|auto|foot|smart)cite")


def key_citation(
    key: str, pages: str, format: Format, examples: list[str], command: str | None
) -> str | None:
    """Returns None if the format has no keys, or cannot spell this one.

    `examples` are the draft's citations by key, and `command` is its LaTeX project's.
    """
    if format not in ("markdown", "latex", "typst", "rst", "org") or not _SAFE_KEY.fullmatch(key):
        return None
    raw = [example for example in examples if example.lstrip("~").startswith("\\")]
    if format == "latex" or 2 * len(raw) > len(examples):
        return _latex(key, pages, parenthetical_command(raw) or command or "cite")
    pages = escape(pages, format)
    if format == "markdown":
        return _markdown(key, pages, examples)
    if format == "typst":
        return _typst(key, pages)
    if format == "rst":
        return _sphinx(key, pages, _usual(_RST_ROLE, examples) or ":cite:p:")
    return _org(key, pages, examples)


def _latex(key: str, pages: str, command: str) -> str:
    note = escape(pages, "latex").replace(" ", "~").replace("–", "--")
    takes_note = pages and _TAKES_A_PAGE.fullmatch(command)
    return f"\\{command}[{note}]{{{key}}}" if takes_note else f"\\{command}{{{key}}}"


def _markdown(key: str, pages: str, examples: list[str]) -> str:
    if role := _usual(_MYST_ROLE, examples):
        return _sphinx(key, pages, role)
    spelled = key if _PANDOC_KEY.fullmatch(key) else f"{{{key}}}"
    return f"[@{spelled}, {pages}]" if pages else f"[@{spelled}]"


def _typst(key: str, pages: str) -> str:
    if _TYPST_KEY.fullmatch(key):
        return f"@{key}[{pages}]" if pages else f"@{key}"
    supplement = f", supplement: [{pages}]" if pages else ""
    return f"#cite(label({json.dumps(key, ensure_ascii=False)}){supplement})"


def _sphinx(key: str, pages: str, role: str) -> str:
    role = re.sub(r"(?<=cite:)\w+", "p", role)
    # Other tools than sphinxcontrib-bibtex define a bare `cite` role, which takes only keys.
    return f"{role}`{key}{{{pages}}}`" if pages and role[1:-1] == "cite:p" else f"{role}`{key}`"


def _org(key: str, pages: str, examples: list[str]) -> str:
    link = _usual(_ORG_REF, examples)
    if link is None:
        return f"[cite:@{key} {pages}]" if pages else f"[cite:@{key}]"
    name, _, ampersand = link.removeprefix("[[").partition(":")
    target = f"{parenthetical_command([name]) or 'cite'}:{ampersand}{key}"
    if pages:
        return f"[[{target} {pages}]]" if ampersand else f"[[{target}][{pages}]]"
    return f"[[{target}]]" if link.startswith("[[") else target


def _usual(pattern: re.Pattern[str], examples: list[str]) -> str | None:
    """Returns the commonest opening that fits the pattern, if most examples have one."""
    found = [match[0] for match in map(pattern.match, examples) if match]
    return commonest(found) if 2 * len(found) > len(examples) else None
