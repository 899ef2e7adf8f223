"""LaTeX's environments and displayed maths, which Markdown and Org can hold too."""

import re

from ownwords.text.mask import Mask, regions

DELIMITED_MATHS = (
    r"\$\$(?:[^$\\\x1e]++|\\[^\x1e]|\$(?!\$))*+\$\$"
    r"|\\\((?:[^\\\x1e]++|\\[^()\x1e])*+\\\)|\\\[(?:[^\\\x1e]++|\\[^\[\]\x1e])*+\\\]"
)
TIGHT_MATHS = r"\$(?!\s|[\d.,]++ [a-z]{2})(?:[^$\\\x1e]++|\\[^\x1e])++(?<=\S)\$(?!\d)"
"""Where a dollar sign can also be money, maths has no space just inside its signs."""

_MATHS = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath|numcases"
_QUOTING = "quote|quotation|verse|displayquote|displaycquote|quoting|blockquote|aquote"
_NOT_PROSE = (
    "[Vv]erbatim|lstlisting|minted|alltt|comment|filecontents|tikzpicture|picture|pspicture"
    "|algorithmic|thebibliography|CSLReferences|Shaded|IEEEeqnarray"
)
_MARK = re.compile(
    rf"\\(?:begin|(?P<end>end)) ?\{{(?P<name>(?P<maths>{_MATHS})|(?P<quoting>{_QUOTING})"
    rf"|{_NOT_PROSE})\*?\}}"
)
_CONDITION_MARK = re.compile(r"\\(?P<name>)(?:if(?!f\b|thenelse)[a-z]*+|(?P<end>fi))\b")
_COMMENT = re.compile(r"(?:[^\\%]++|\\.)*+%")


def environments(mask: Mask) -> None:
    """Hides those that are not prose, and records quotations. Both can hold blank lines."""
    prose = mask.prose
    marks = (mark for mark in _MARK.finditer(prose) if not is_commented(prose, mark.start()))
    for opener, closer in regions(marks):
        if opener["quoting"]:
            mask.quotations.append((opener.start(), closer.end()))
        elif opener["maths"]:
            mask.blank(opener.start(), closer.end())
        else:
            mask.separate(opener.start(), closer.end())
    if "\\iffalse" in prose:
        marks = (m for m in _CONDITION_MARK.finditer(prose) if not is_commented(prose, m.start()))
        for opener, closer in regions(marks):
            if opener[0] == "\\iffalse":
                mask.hide(opener.start(), closer.end())
    mask.commit()


def is_commented(prose: str, position: int) -> bool:
    line = prose[max(0, position - 1000) : position].rpartition("\n")[2]
    return "%" in line and _COMMENT.match(line) is not None
