"""Formulae in a PDF's sentences, which are not prose here any more than in LaTeX."""

import re
from collections.abc import Iterator

from ownwords.text.document import Span

_MAX_LENGTH = 40
# Signs that ordinary prose also uses, such as = and ≥, are not enough. Nor is a Greek letter.
_SIGN = re.compile(
    r"[(|∞∈∑∏∫√∀∂∇\U0001d434-\U0001d467\U0001d6e2-\U0001d71b]"
    r"(?:(?<!\()|(?<=[A-ZΑ-ω\d]\()(?=[a-zα-ω]{1,2}\)))"
)
_REST = re.compile(rf"\S{{0,{_MAX_LENGTH}}}?(?=[.,;:]?(?:\s|$))")
_WORD = re.compile(r"[^\W\d_]{5}")


def formulae(text: str) -> Iterator[Span]:
    """Yields each run between spaces, such as `H1(s)` or `|x|`, that only a formula holds."""
    position = 0
    while sign := _SIGN.search(text, position):
        position = sign.end()
        reach = max(0, sign.start() - _MAX_LENGTH)
        start = text.rfind(" ", reach, sign.start()) + 1 or reach
        if rest := _REST.match(text, position):
            position = rest.end()
            if not _WORD.search(text, start, position):
                yield Span(start, position)
