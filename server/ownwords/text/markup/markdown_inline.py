"""Markdown within a paragraph."""

import re

from ownwords.text.citations.addresses import addresses
from ownwords.text.citations.bracketed import cite_numbers, cite_raised
from ownwords.text.citations.names import CROSS_REFERENCE, role_keys
from ownwords.text.document import HIDDEN
from ownwords.text.markup import html_tags
from ownwords.text.markup.emphasis import emphasis
from ownwords.text.markup.latex_commands import commands
from ownwords.text.markup.latex_environments import DELIMITED_MATHS, TIGHT_MATHS
from ownwords.text.markup.notes import inline_note, note_mark
from ownwords.text.mask import Mask, Match, Step, hiding, rule

_KEY = (
    r"@(?<![\w\\.+]@)(?:\{(?P<braced>[^{}\s]++)\}|(?P<key>\w(?:\w|[:.#$%&+?<>~/=-]{1,3}+(?=\w))*+))"
)
_KEYS = re.compile(_KEY)
_TARGET = re.compile(r"\s*+(?:<(?P<bracketed>[^<>]*+)>|(?P<bare>\S*+))")
_ADDRESS = re.compile(r"\s*+(?:https?://|www\.)\S*+\s*+")
_MATHS_SIGN = re.compile(r"[\^_=+<>]|\\[A-Za-z]|(?<=\\\()[A-Za-z]\\\)")
_ROLE = re.compile(r"\{[\w:]++\}\Z")
_LONGEST_CITATION = 2000


def inline_steps(citation_macros: tuple[str, ...]) -> tuple[Step, ...]:
    return (
        _templates,
        hiding(r"<[A-Za-z][\w.+-]*+@[\w.-]++>", "@", " "),
        html_tags.tags,
        commands(citation_macros, is_embedded=True),
        _brackets,
        hiding(r"\{(?:[#.:=]|-\}|[a-z-]{1,20}+=)[^{}\x1e]*+\}", "{"),
        addresses,
        _keys,
        _raised,
        emphasis,
        html_tags.entities,
    )


@rule(
    r"\\[\\`$]|`(?P<more>`{0,3}+)(?!`)(?P<code>(?:[^`\x1e]++|(?!`(?P=more)(?!`))`++)++)`(?P=more)"
    rf"|``*+|{DELIMITED_MATHS}|{TIGHT_MATHS}",
    "`$\\",
)
def verbatim(mask: Mask, match: Match) -> int | None:
    """Code and maths, in which nothing is markup."""
    role = _ROLE.search(mask.prose, max(0, match.start() - 24), match.start())
    if role and match["code"]:
        keys = role_keys(match["code"]) if "cite" in role[0] else []
        mask.cite_keys(role.start(), match.end(), keys)
    elif match[0].startswith(("\\(", "\\[")) and not _MATHS_SIGN.search(match[0], 2):
        # These are also the escapes of plain brackets.
        return match.start() + 2
    elif len(match[0]) > 2 or match[0][0] == "`":
        mask.blank(*match.span())
    return None


@rule(r"\{\{(?P<shortcode>[^{}\x1e]*+)\}\}|\{%(?P<liquid>[^{}\x1e]*+)\}|\\@ref\([^()\s]*+\)", "{@")
def _templates(mask: Mask, match: Match) -> None:
    name, *values = (match["shortcode"] or match["liquid"] or "").strip("<>%- ").split() or [""]
    if name == "cite":
        keys = " ".join(values).split(" -")[0]
        mask.cite_keys(*match.span(), keys.replace('"', "").split())
        return
    if name == "include" and values and match["shortcode"]:
        mask.facts.append(("include", values[0].strip("\"'")))
    mask.blank(*match.span())


@rule(r"\[(?<!\\\[)", "[")
def _brackets(mask: Mask, match: Match) -> int | None:
    start = match.start()
    closer = mask.closer(start, "[]")
    if closer is None:
        return None
    prose = mask.prose
    if prose[start - 1] == "^":
        inline_note(mask, start - 1, start + 1, closer)
        return None
    if (end := mask.closer(closer + 1, "()")) is not None:
        return _link(mask, start, closer, end + 1)
    if closer - start > _LONGEST_CITATION:
        return None
    label = prose[start + 1 : closer]
    if label.startswith("^") and " " not in label:
        note_mark(mask, label[1:], start, closer + 1)
    elif "@" in label and _KEYS.search(label):
        _cite(mask, start, closer + 1)
    elif label.startswith("[") and label.endswith("]") and not label[1:2].isdigit():
        target = label[1:-1].partition("|")[0]
        mask.link(start, closer + 1, target)
        mask.hide(start, start + 2 + (len(target) + 1 if "|" in label else 0))
        mask.hide(closer - 1, closer + 1)
    else:
        return _labelled_link(mask, start, closer, label)
    return closer


def _link(mask: Mask, start: int, closer: int, end: int) -> int | None:
    found = _TARGET.match(mask.typed(closer + 2, end - 1))
    target = (found["bracketed"] or found["bare"] or "") if found else ""
    label = mask.shown(start + 1, closer)
    if mask.prose[start - 1] == "!":
        # An image that starts a line is a figure, and pandoc prints its text as the caption.
        if mask.prose[start - 2] not in "\n\x1e":
            mask.blank(start - 1, end)
            return end
        mask.separate(start - 1, start + 1)
        mask.separate(closer, end)
        return None
    if cite_numbers(mask, start, end, label.strip("[]\\")):
        return end
    mask.link(start, end, target)
    if _ADDRESS.fullmatch(label):
        mask.remove(start, end)
        return end
    mask.hide(start, start + 1)
    mask.hide(closer, end)
    return None


def _labelled_link(mask: Mask, start: int, closer: int, text: str) -> int | None:
    """`[text][label]`, `[text]{.class}`, and `[label]`, which is a link if it is defined."""
    if text[:1].isdigit() and not any(map(str.isalpha, text.replace("p", ""))):
        return None
    second = mask.closer(closer + 1, "[]")
    if second is not None and mask.prose[closer + 2] not in "@^":
        label = mask.typed(closer + 2, second) or text
        mask.references.append((start, second + 1, "link", label.lower()))
        mask.hide(start, start + 1)
        mask.hide(closer, second + 1)
    elif mask.prose.startswith("{", closer + 1):
        mask.hide(start, start + 1)
        mask.hide(closer, closer + 1)
    elif mask.prose[start - 1] != "]":
        mask.references.append((start, closer + 1, "link", text.lower()))
    return None


@rule(rf"{_KEY}(?: ?\[(?:pp?|ch|chap|sec)\b[^\[\]\x1e]{{1,40}}\])?", "@")
def _keys(mask: Mask, match: Match) -> None:
    _cite(mask, *match.span())


def _cite(mask: Mask, start: int, end: int) -> None:
    keys = [braced or key for braced, key in _KEYS.findall(mask.prose, start, end)]
    mask.cite_keys(start, end, [key for key in keys if not CROSS_REFERENCE.match(key)])


@rule(r"\^(?P<label>[^\s^]{1,30}+)\^", "^")
def _raised(mask: Mask, match: Match) -> None:
    if not cite_raised(mask, *match.span(), match["label"]):
        mask.write(*match.span(), HIDDEN + match["label"])
