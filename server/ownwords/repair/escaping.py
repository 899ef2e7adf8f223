"""Plain text, written so that a draft's format shows it as it is."""

import html
import re

from ownwords.text.document import Format

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BACKSLASHED: dict[Format, re.Pattern[str]] = {
    "markdown": re.compile(r"[\\`*\[\]<$@^~|{]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)"),
    "typst": re.compile(r"[\\`*_\[\]<$@#~]|/(?=[/*])|-(?=[-?])"),
    "rst": re.compile(r"[\\`*|]|_(?![^\W_])|:(?=:)"),
}
_LATEX = str.maketrans(
    {character: "\\" + character for character in "{}$&#%_"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "“": "``",
        "”": "''",
        "‘": "`",
        "’": "'",
    }
)
# Org has no escape character. Its manual advises a zero-width space, and it has named entities.
_ORG_OPENING = re.compile(r"(?<![^\s\-({'\"‘“])[*/=~+](?=\S)|[\\$|]")
_ORG_ENTITIES = {
    "*": "ast",
    "/": "slash",
    "=": "equal",
    "~": "tilde",
    "+": "plus",
    "\\": "backslash",
    "$": "dollar",
    "|": "vert",
}
_ORG_BROKEN_UP = re.compile(r"[_^](?=\S)|\[(?=\[|fn:|cite)|<(?=<)|@(?=@)|\{(?=\{)|\bcite\w*(?=:)")


def escape(text: str, format: Format) -> str:
    """The result is on one line, and is not meant to begin one."""
    text = _CONTROL.sub("", " ".join(text.split()))
    if format in _BACKSLASHED:
        return _BACKSLASHED[format].sub(r"\\\g<0>", text)
    if format == "latex":
        return text.translate(_LATEX)
    if format == "html":
        return html.escape(text, quote=False)
    if format == "org":
        text = _ORG_BROKEN_UP.sub("\\g<0>\u200b", text)
        return _ORG_OPENING.sub(lambda mark: f"\\{_ORG_ENTITIES[mark[0]]}{{}}", text)
    return text
