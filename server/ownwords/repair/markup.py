"""Whether a stretch of a draft can be replaced without breaking or losing anything."""

import re

from ownwords.detect.matches import Original
from ownwords.repair.placing import citations_in
from ownwords.text.document import BREAK, Document, Span

_KEPT = re.compile(r"\\(?:label|index)\{[^{}]*\}")
_ESCAPED = re.compile(r"\\[^A-Za-z]|&#?\w+;")
_TAG = re.compile(r"<(/?)(?!br\b|wbr\b)[A-Za-z][^<>]*>")
_LINE_PREFIX = re.compile(r"(?<=[\r\n])[ \t>]+")
_MATHS_OR_CODE = re.compile(r"\$|\\\(|(?<!`)`[^`']+`(?![`_])|<(?:code|math)\b")
_PAIRS = {"{": "}", "[": "]", "(": ")"}
_TOGGLES = {"markdown": ("**", "*", "__", "_", "~~"), "typst": "*_", "rst": ("**", "*", "`")}
_TOGGLES["org"] = "*/_+"
_NOT_WORDING = re.compile(
    r"[$%]|`(?!`)[^`]*`(?!_)|<!--|<code|<img|!\[|\\\(|\\(?:eq|auto|[cC])?ref\b|/\*"
)


def is_replaceable(document: Document, span: Span) -> bool:
    if BREAK in document.prose[span.start : span.end]:
        return False
    citations = citations_in(document, span)
    if any(citation.span.end > span.end for citation in citations):
        return False
    typed = list(document.text[span.start : span.end])
    for index, shown in enumerate(document.prose[span.start : span.end]):
        if shown == typed[index] and not shown.isspace():
            typed[index] = "x"
    for start, end in (citation.span for citation in citations if citation.kind != "link"):
        typed[start - span.start : end - span.start] = " " * (end - start)
    markup = _LINE_PREFIX.sub("", _ESCAPED.sub("", _KEPT.sub("", "".join(typed))))
    if document.format == "latex":
        markup = markup.replace("`", "")
    return _is_balanced(markup, document) and not _NOT_WORDING.search(markup)


def has_gaps(original: Original) -> bool:
    """Says whether `original.text` lacks maths or code that the source's sentence has."""
    return len(_MATHS_OR_CODE.findall(original.written)) > len(
        _MATHS_OR_CODE.findall(original.text)
    )


def kept_commands(document: Document, span: Span) -> list[str]:
    """Returns the commands that print nothing, but that other parts of the work rely on."""
    return _KEPT.findall(document.text, *span) if document.format == "latex" else []


def _is_balanced(markup: str, document: Document) -> bool:
    markup = _TAG.sub(lambda tag: ")" if tag[1] else "(", markup)
    expected = []
    for character in markup:
        if character in _PAIRS:
            expected.append(_PAIRS[character])
        elif character in _PAIRS.values() and (not expected or expected.pop() != character):
            return False
    markup = re.sub(r"\([^()]*\)|<[^<>]*>_*|\[\[[^\]]*\]", "", markup)
    for toggle in _TOGGLES.get(document.format, ()):
        if markup.count(toggle) % 2:
            return False
        markup = markup.replace(toggle, "")
    return not expected
