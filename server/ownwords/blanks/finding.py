"""Where the blanks of a draft are. This runs on every keystroke, so it imports nothing heavy."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from ownwords.text.document import BREAK, HIDDEN, Document, Span
from ownwords.text.words import visible

_LETTERS = r"[\p{L}\p{M}\u200c\u200d]{0,40}"
# In LaTeX and Typst a blank is typed `\_\_\_`, and its backslashes are hidden.
_BLANK = regex.compile(
    rf"(?P<run>_(?:{HIDDEN}?_){{2,}}+)"
    rf"(?:\((?P<options>[^()_{BREAK}]{{0,1000}})\)|(?P<suffix>{_LETTERS}))"
)
_PREFIX = regex.compile(rf"(?r){_LETTERS}")

_LINE_REACH = 200
_LINE_BEFORE = regex.compile(rf"(?r)[^\r\n{BREAK}]{{0,{_LINE_REACH}}}")
_LINE_AFTER = regex.compile(rf"[^\r\n{BREAK}]{{0,{_LINE_REACH}}}")
_RULE = r"_{3,}+(?:[ /.-]*+_{2,}+)*+"
_FIELD = (
    r"(?:(?:[\p{L}'’]+ ){0,2}(?:signature|signed|signed by)|(?:full |print |student )?name"
    r"|dated?|place|witness|by|x|கையொப்பம்|கையெழுத்து|பெயர்|தேதி|நாள்|இடம்)"
)
# Any label, such as `Supervisor:`, before a long line, unless it opens a sentence.
_LABEL = (
    r"(?!(?:the|an?|answer|it|he|she|they|we|i|you|விடை)\b)"
    r"(?:[\p{L}\p{M}'’./]++ ?){1,4}:(?= ?_{8})"
)
_FORM_LINE = regex.compile(
    rf"(?:(?:{_LABEL}|{_FIELD}[.:]?) ?{_RULE}[,;]? ?)+(?:\([\p{{L}}\p{{M}} ]+\))?"
    rf"|{_RULE} \(?{_FIELD}\)?(?: {_RULE} \(?{_FIELD}\)?)*",
    regex.IGNORECASE,
)
_BARE_LINE = regex.compile(rf"(?:{_RULE} ?)+")
_UNFINISHED_LINE = regex.compile(rf"(?r)[\p{{L}}\p{{M}}]{HIDDEN}*[ \t]*(?:\r\n?|\n)[ \t{HIDDEN}]*")
_LONGEST_WRAPPED_BLANK = 7


@dataclass(frozen=True, slots=True)
class Blank:
    span: Span
    """All that the word will replace: the underscores, the letters that touch them, the options."""
    prefix: str = ""
    options: tuple[str, ...] = ()
    """Several are to be ranked. A single one is a word to inflect."""
    suffix: str = ""
    typed_options: tuple[str, ...] = ()
    """The same options with their markup."""


def find_blanks(document: Document, in_forms: bool = False) -> list[Blank]:
    """Returns the blanks in order. Lines to sign or fill in by hand count only with `in_forms`."""
    prose, blanks = document.prose, []
    position = end_of_last = 0
    # Looking for one character is many times quicker than searching for a pattern.
    while (position := prose.find("_", position)) >= 0:
        match = _BLANK.match(prose, position)
        if match and (in_forms or not _is_form_line(prose, match)):
            blanks.append(_blank(document, match, end_of_last))
            end_of_last = match.end()
        position = match.end() if match else position + 1
    return blanks


def blank_at(blanks: Sequence[Blank], offset: int) -> Blank | None:
    """Returns the blank that a cursor is in or touches."""
    return next((blank for blank in blanks if blank.span.start <= offset <= blank.span.end), None)


def _blank(document: Document, match: regex.Match[str], earliest: int) -> Blank:
    start = match.start()
    if start and document.text[start - 1] == "\\" and document.prose[start - 1] == HIDDEN:
        start -= 1
    prefix = _adjacent(_PREFIX, document.prose, earliest, start)
    options: dict[str, str] = {}
    position = match.start("options")
    for option in (match["options"] or "").split("|"):
        if visible(option):
            # In a Markdown table, the bar after an option is escaped.
            typed = document.text[position : position + len(option)].removesuffix("\\")
            options.setdefault(visible(option), " ".join(typed.split()))
        position += len(option) + 1
    span = Span(start - len(prefix), match.end())
    return Blank(span, prefix, tuple(options), match["suffix"] or "", tuple(options.values()))


def _is_form_line(prose: str, match: regex.Match[str]) -> bool:
    start, end = match.span()
    line = visible(
        _adjacent(_LINE_BEFORE, prose, 0, start)
        + match[0]
        + _adjacent(_LINE_AFTER, prose, end, len(prose))
    )
    if not _BARE_LINE.fullmatch(line):
        return _FORM_LINE.fullmatch(line) is not None
    # Wrapping can leave a real blank alone on its line.
    is_short = line.count("_") <= _LONGEST_WRAPPED_BLANK
    return not (is_short and _UNFINISHED_LINE.match(prose, 0, start))


def _adjacent(pattern: regex.Pattern[str], prose: str, start: int, end: int) -> str:
    match = pattern.match(prose, start, end)
    return match[0] if match else ""
