"""Stars, underscores and backslash escapes, which Markdown, Typst and reST use alike."""

import re

from ownwords.text.document import HIDDEN
from ownwords.text.markup.lines import BLANK
from ownwords.text.mask import Mask, Match, rule

_BLANK = re.compile(BLANK)
_CLOSING_UNDERSCORES = re.compile(r"[^_\x1e]{1,1000}+(?<=\S)___(?![\w(])")


@rule(
    r"\\(?:[!-/:-@\[-`{-~]|(?= ?\n)| )|__*+|\*\**+|~(?:~|(?P<low>\w{1,9})~)|==(?:(?=\w)|(?<=\w==))",
    "\\_*~=",
)
def emphasis(mask: Mask, match: Match) -> int | None:
    start, end = match.span()
    before, after = mask.prose[start - 1], mask.prose[end : end + 1]
    if match[0].startswith("___"):
        return _underscores(mask, match)
    if match[0][0] == "\\":
        # The backslash is hidden where it does no harm: `\[3\]` is a citation, `\&lt;` no entity.
        sign = match[0][1:]
        mask.write(start, end, sign if sign in "])&" else HIDDEN + sign)
    elif match["low"]:
        mask.write(start, end, HIDDEN + match["low"])
    elif match[0][0] == "_":
        if not (before.isalnum() and after.isalnum()):
            mask.hide(start, end)
    elif not (before.isspace() and after == " ") and not (before + after).isdigit():
        mask.hide(start, end)
    return None


def _underscores(mask: Mask, match: Match) -> int | None:
    """Three underscores are a blank, unless they and three more enclose words."""
    start, end = match.span()
    prose = mask.prose
    opens = match[0] == "___" and prose[end : end + 1].isalnum() and not prose[start - 1].isalnum()
    if opens and (closer := _CLOSING_UNDERSCORES.match(prose, end)):
        mask.hide(start, end)
        mask.hide(closer.end() - 3, closer.end())
        return closer.end()
    blank = _BLANK.match(prose, start)
    return blank.end() if blank else None
