"""Plain text, written so that a draft's format shows it as it is."""

import html
import re

from ownwords.text.document import Format

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BACKSLASHED: dict[Format, re.Pattern[str]] = {
    "markdown": re.compile(r"[\\`*\[\]<$@^~|{]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)"),
    "typst": re.compile(r"[\\`*_\[\]<$@#~]|/(?=[/*])|-(?=[-?])"),
    "rst": re.compile(r"[\\`*|]|(?<![^\W_])_|_(?![^\W_])|:(?=:)"),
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
# Org has no escape character. Its manual advises zero-width spaces, and it has named entities.
_ORG_MARKUP = re.compile(
    r"(?<![^\W_])[*/=~+](?=\S)|[_^\\](?=\S)|\[(?=\[|fn:|cite)|([<@{])(?=\1)|(?<=cite):"
)
_ORG_ENTITIES = str.maketrans({"$": r"\dollar{}", "|": r"\vert{}"})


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
        return _ORG_MARKUP.sub("\u200b\\g<0>\u200b", text).translate(_ORG_ENTITIES)
    return text
