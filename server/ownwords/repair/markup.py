"""Whether a stretch of a draft can be replaced without breaking or losing anything."""

import re
from collections.abc import Sequence

from ownwords.detect.matches import Original
from ownwords.repair.placing import citations_in
from ownwords.text.document import BREAK, HIDDEN, Document, Format, Span

_HIDDEN_RUN = re.compile(f"{HIDDEN}+")
_SPACES = " ~\xa0\t\r\n"
_KEPT = re.compile(r"\\(?:label|index)\{[^{}]*\}")
_HARMLESS = re.compile(rf"{_KEPT.pattern}|\\[^A-Za-z()]|&#?\w+;|(?<=[\r\n])[ \t>]+")
_TAG = re.compile(r"<(/?)(?!br\b|wbr\b)[A-Za-z][^<>]*>")
_NOT_A_BRACKET = re.compile(r"[^{}\[\]()]+")
_EMPTY_PAIR = re.compile(r"\{\}|\[\]|\(\)")
_TOGGLES: dict[Format, Sequence[str]] = {
    "markdown": ("**", "*", "__", "_", "~~"),
    "typst": ("*", "_"),
    "rst": ("**", "*"),
    "org": ("*", "/", "_", "+"),
}
_MATHS_OR_CODE = re.compile(r"\$|\\\(|(?<!`)`[^`']+`(?![`_])|<(?:code|math)\b")


def is_replaceable(document: Document, span: Span) -> bool:
    """Says whether the stretch holds only words, citations, and markup that opens and closes."""
    text, prose = document.text[span.start : span.end], document.prose[span.start : span.end]
    citations = citations_in(document, span)
    if BREAK in prose or any(citation.span.end > span.end for citation in citations):
        return False
    for start, end in (citation.span for citation in citations):
        before, after, blank = start - span.start, end - span.start, " " * (end - start)
        text, prose = (each[:before] + blank + each[after:] for each in (text, prose))
    pieces = []
    for start, end in (found.span() for found in _HIDDEN_RUN.finditer(prose)):
        # What is written in place of markup comes first in it, as `é` does for `&eacute;`.
        start -= start > 0 and text[start - 1] != prose[start - 1]
        end += text[end - 1] == "\\"
        piece = _HARMLESS.sub("", text[start:end])
        if piece.strip(_SPACES) and _stands_for_something(text, prose, start, end):
            return False
        pieces.append(piece)
    return _is_balanced(" ".join(pieces), document.format)


def has_gaps(original: Original) -> bool:
    """Says whether `original.text` lacks maths or code that the source's sentence has."""
    written, shown = (_MATHS_OR_CODE.findall(each) for each in (original.written, original.text))
    return len(written) > len(shown)


def kept_commands(document: Document, span: Span) -> list[str]:
    """Returns the commands that print nothing, but that other parts of the work rely on."""
    return _KEPT.findall(document.text, *span) if document.format == "latex" else []


def _stands_for_something(text: str, prose: str, start: int, end: int) -> bool:
    """A formula, code or cross-reference has a word's place, while emphasis clings to one."""
    if prose[start] != HIDDEN:
        return prose[start] == " " and not text.startswith(("<br", "\\\\"), start)
    is_apart = any(each in _SPACES for each in text[max(0, start - 1) : start + 1])
    return is_apart and not prose[end : end + 1].isalnum()


def _is_balanced(markup: str, format: Format) -> bool:
    if "<!--" in markup or (format == "latex" and "%" in markup):
        return False
    markup = _TAG.sub(lambda tag: ")" if tag[1] else "(", markup)
    for toggle in _TOGGLES.get(format, ()):
        if markup.count(toggle) % 2:
            return False
        markup = markup.replace(toggle, "")
    brackets, pairs = _NOT_A_BRACKET.sub("", markup), 1
    while pairs:
        brackets, pairs = _EMPTY_PAIR.subn("", brackets)
    return not brackets
