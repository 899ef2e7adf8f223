"""What a word processor's paragraph styles say of the paragraphs that have them."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

Role = Literal["body", "title", "heading", "quotation", "indented", "skipped"]
"""An `indented` paragraph is a quotation set off by hand, unless most paragraphs are like it."""

BLOCK_INDENT_POINTS = 20
"""The least indent of every line by which a writer sets a paragraph off."""
TWIPS_PER_POINT = 20

_ROLE_IN_NAME = re.compile(
    r"(?P<title>^title$)"
    r"|(?P<heading>head(?:ing)?\d*$|^subtitle$|^kop\d$|berschrift|^titre\d?$|^t[ií]tulo\d?$)"
    r"|(?P<skipped>bibliograph|^references?(?:list|text|entry)?$|^workscited$|^(?:toc|contents)\d"
    r"|sourcecode|^code(?:block)?$|preformatted)"
    r"|(?P<quotation>quot|^blocktext$|^extract$|zitat)"
    r"|(?P<body>^list)"
)
_ROLES: tuple[Role, ...] = ("title", "heading", "skipped", "quotation", "body")
_MAX_ANCESTORS = 20


class Style(NamedTuple):
    name: str
    parent: str = ""
    role: Role | None = None
    """What the style's formatting implies, if its names say nothing."""


def role_of(style_id: str, styles: Mapping[str, Style]) -> Role:
    """Goes by the nearest style in the line of inheritance whose name says something."""
    implied: Role | None = None
    for _ in range(_MAX_ANCESTORS):
        style = styles.get(style_id, Style(style_id))
        # OpenDocument writes a space in a name as _20_.
        if named := _ROLE_IN_NAME.search(re.sub(r"_20_|[ _-]", "", style.name.lower())):
            return next(role for role in _ROLES if named[role])
        implied = implied or style.role
        if not style.parent:
            break
        style_id = style.parent
    return implied or "body"
