"""HTML's tags, comments and entities, as they occur in pages and in Markdown."""

import re
from html import unescape

from ownwords.text.citations.bracketed import cite_numbers, cite_raised
from ownwords.text.document import BREAK
from ownwords.text.markup.notes import note_mark
from ownwords.text.mask import Mask, Match, regions, rule
from ownwords.text.words import visible

ATTRIBUTES = r"(?:[^<>\"'\x1e]++|\"[^\"<\x1e]*+\"|'[^'<\x1e]*+'|[\"'])*+"
TAG = rf"<(?P<end>/)?(?P<name>[A-Za-z][\w-]*+(?::\w++)?)(?=[\s/>])(?P<attributes>{ATTRIBUTES})>"

_LONGEST_ELEMENT = 5000
_COMMENT_MARK = re.compile(r"<!--(?<!`<!--)")
_REGION_MARK = re.compile(
    r"<(?<!`<)(?P<end>/)?(?P<name>(?i:script|style|pre|svg|math|template|textarea|nav|blockquote))"
    rf"(?=[\s>]){ATTRIBUTES}>"
)
_ATTRIBUTE = re.compile(r"(?<![\w:-])([\w:-]++)\s*+=\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^\s\"']++))")
_TAG = re.compile(TAG)
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 head header hr html legend li main nav ol option p pre
    section summary table tbody td tfoot th thead title tr ul""".split()  # noqa: SIM905
)
_NOT_PROSE = frozenset(("code", "kbd", "samp", "tt", "var", "del", "s", "strike", "rt", "button"))
_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_MEANINGFUL = _NOT_PROSE | _HEADINGS | {"a", "q", "sup", "span", "cite"}
_NOTE_TARGET = re.compile(r"#(?:_?(?:fn|ftn|edn)(?!ref)|(?:foot|end)?note|cite_note)")
_WORK_TARGET = re.compile(r"#(?:ref|bib)[-_.:]?(?!erences)(.+)")


def comments(mask: Mask) -> None:
    """Hides each comment that is closed before the next one opens."""
    starts = [mark.start() for mark in _COMMENT_MARK.finditer(mask.prose)]
    for start, limit in zip(starts, [*starts[1:], len(mask.prose)], strict=False):
        end = mask.prose.find("-->", start + 2, limit)
        mask.hide(start, start + 4 if end < 0 else end + 3)
    mask.commit()


def large_elements(mask: Mask) -> None:
    """Hides scripts and the like, and records block quotations. Both can hold blank lines."""
    for opener, closer in regions(_REGION_MARK.finditer(mask.prose)):
        name = opener["name"].lower()
        if name == "blockquote":
            mask.quotations.append((opener.start(), closer.end()))
            mask.link(*opener.span(), attributes(opener[0]).get("cite", ""))
        elif name in ("math", "svg"):
            mask.blank(opener.start(), closer.end())
        else:
            mask.separate(opener.start(), closer.end())
    mask.commit()


def attributes(source: str) -> dict[str, str]:
    return {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(source)}


def text_of(source: str) -> str:
    return visible(unescape(_TAG.sub("", source)))


def tags(mask: Mask) -> None:
    if "<" not in mask.prose:
        return
    marks = list(_TAG.finditer(mask.prose))
    for mark in marks:
        name = mark["name"].lower()
        if name in _BLOCKS:
            mask.separate(*mark.span())
        elif name in ("br", "img"):
            mask.blank(*mark.span())
        else:
            mask.hide(*mark.span())
    paired = [mark for mark in marks if mark["name"].lower() in _MEANINGFUL]
    cited_until = 0
    # Outer elements come first, so that a link within a citation is not a second citation.
    for opener, closer in sorted(regions(paired), key=lambda pair: pair[0].start()):
        if opener.start() >= cited_until and _element(mask, opener, closer):
            cited_until = closer.end()
    mask.commit()


def _element(mask: Mask, opener: Match, closer: Match) -> bool:
    """Acts on an element within a paragraph. Says whether its content is dealt with."""
    name = opener["name"].lower()
    start, end = opener.start(), closer.end()
    if end - start > _LONGEST_ELEMENT or mask.prose.find(BREAK, start, end) >= 0:
        return False
    if name in _HEADINGS:
        mask.headings.append((opener.end(), closer.start(), int(name[1])))
        return False
    if name == "q":
        mask.quotations.append((start, end))
        return False
    given = attributes(opener["attributes"])
    if name in _NOT_PROSE or given.get("class", "").startswith(("math", "katex")):
        mask.blank(start, end)
        return True
    if "data-cites" in given:
        mask.cite_keys(start, end, given["data-cites"].split())
        return True
    if name == "span":
        return False
    inner = mask.prose[opener.end() : closer.start()]
    label = text_of(inner[:500])
    if name == "a":
        return _anchor(mask, start, end, given, label)
    if name == "cite":
        return _cited_work(mask, start, end, label)
    return name == "sup" and "href" not in inner and cite_raised(mask, start, end, label)


def _cited_work(mask: Mask, start: int, end: int, label: str) -> bool:
    """The element also marks a title that a sentence merely mentions, which stays prose."""
    is_followed = mask.shown(end, end + 2).islower()
    is_mention = is_followed or mask.prose.endswith((" in ", " of ", " the "), 0, start)
    if not label or (is_mention and not any(map(str.isdigit, label))):
        return False
    mask.cite(start, end, "author", label.strip("()"))
    mask.remove(start, end)
    return True


def _anchor(mask: Mask, start: int, end: int, given: dict[str, str], label: str) -> bool:
    target = given.get("href", "")
    is_note = "noteref" in given.get("role", "") + given.get("epub:type", "")
    if is_note or _NOTE_TARGET.match(target):
        note_mark(mask, target.rpartition("#")[2], start, end)
        return True
    if work := _WORK_TARGET.match(target):
        if mask.prose[start - 1] + mask.prose[end : end + 1] == "[]":
            start, end = start - 1, end + 1
        if not cite_numbers(mask, start, end, label.strip("[]")):
            mask.cite_keys(start, end, [work[1]])
        return True
    mask.link(start, end, target)
    if label == target:
        mask.remove(start, end)
    return label == target


@rule(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,31});", "&")
def entities(mask: Mask, match: Match) -> None:
    mask.write(*match.span(), unescape(match[0]))
