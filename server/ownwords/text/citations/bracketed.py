"""Citations typed in brackets or raised: `[3]`, `(Rao 2020)`, `Rao (2020)`, `(Rao 45)`, `³`."""

import re

from ownwords.text.citations.names import (
    PAGE_LABEL,
    PAGES,
    PARTICLE,
    TAMIL_WORD,
    YEAR,
    is_name,
)
from ownwords.text.citations.narrative import cite_narrative
from ownwords.text.document import HIDDEN
from ownwords.text.mask import Mask, Match, rule
from ownwords.text.words import visible

_LONGEST_RANGE = 50
_NAME = (
    rf"(?:(?:{PARTICLE}[ -]){{0,2}}[A-ZÀ-ÞĀ-ſ][\w\u0300-\u036f'’.-]{{0,30}}+"
    rf"|(?!{PAGE_LABEL}\d){TAMIL_WORD}\.?)"
)
_OTHERS = r"(?:,? (?:et\.? al\.?|and others|மற்றும் பலர்))"
_LOCATOR = rf"(?:[,:] ?| (?=\D))(?:{PAGE_LABEL})?{PAGES}"
_YEARS = rf"{YEAR}(?:, ?{YEAR}){{0,5}}"
_SIGNAL = re.compile(
    r"(?:(?:[Ss]ee|also|e\.g\.|[Cc]f\.|but|compare|for example|as|cited|quoted|qtd\.|reviewed|in"
    r"|adapted from|after|following|காண்க),? ){0,4}"
)
_WORK = re.compile(
    rf"(?P<authors>{_NAME}(?:(?:,? (?:and|&|of|for|on|of the) |,? ){_NAME}){{0,7}}){_OTHERS}?"
    rf"(?:,? [\"“][^\"”]+[\"”])?,? (?:{_YEARS}(?:{_LOCATOR})?(?:, [a-z][\w ,.&]+)?"
    rf"|{PAGE_LABEL}{PAGES}|(?<!, )(?P<bare_page>[1-9]\d{{0,2}}(?:[-–]{{1,2}}\d{{1,3}})?))"
)
_UNNAMED_WORK = re.compile(
    rf"[\"“][^\"”]+[\"”],? (?:{YEAR}|{PAGES})(?:{_LOCATOR})?|[Ii]bid\b.*|(?:Source|ஆதாரம்): .+"
    rf"|.*\w\.(?:pdf|docx|odt|epub|rtf)(?:{_LOCATOR})?|(?P<title>[^a-z].*), {PAGE_LABEL}{PAGES}"
)
_DATE = re.compile(rf"{_YEARS}(?:{_LOCATOR})?|pp?\. ?{PAGES}")
_NUMBERS = re.compile(
    rf"(?P<numbers>[1-9]\d{{0,2}}(?: ?(?:[,;]|[-–—]{{1,3}}) ?[1-9]\d{{0,2}})*+)"
    rf"(?:, ?{PAGE_LABEL}{PAGES})?"
)
_NUMBER_RANGE = re.compile(r"(\d+)(?: ?[-–—]+ ?(\d+))?")
_TYPED_KEY = r"(?:(?:[A-Z][a-z]{2}|[A-Z]{2,4}\+?)\d\d[a-z]?|[A-Z]?[a-z]{2,30}(?:19|20)\d\d[a-z]*+)"
_TYPED_KEYS = re.compile(rf"{_TYPED_KEY}(?:, ?{_TYPED_KEY})*+")
_NOT_CITING = re.compile(
    r"(?:\b(?:interval|range|array|list|vector|matrix|shape|index|set)s?:? |= ?"
    r"|(?:\b[A-Za-z]{1,2}|[a-z][_\d]\w*|[a-z]\.[a-z]+|\b(?:arr|array|list|items|args|argv|row|values?|vec|buf)))\Z"
)
_RAISED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒", "0123456789-,")


def bracketed_citations(mask: Mask) -> None:
    _square_brackets(mask)
    _round_brackets(mask)
    if not mask.prose.isascii():
        _raised_numbers(mask)


def cite_numbers(mask: Mask, start: int, end: int, label: str) -> bool:
    """Removes and records a mark whose label is like `3`, `1, 4` or `2–5`, if it is."""
    match = _NUMBERS.fullmatch(label)
    if match is None:
        return False
    keys: list[str] = []
    for first, last in _NUMBER_RANGE.findall(match["numbers"]):
        numbers = range(int(first), int(last or first) + 1)
        if not 0 < len(numbers) <= _LONGEST_RANGE:
            return False
        keys += map(str, numbers)
    mask.remove(start, end)
    mask.cite(start, end, "numeric", keys=keys)
    return True


def cite_raised(mask: Mask, start: int, end: int, label: str) -> bool:
    """The same for a superscript, unless it is a power, as in `m²` and `10³`."""
    before = mask.prose[max(0, start - 16) : start].replace(HIDDEN, "")[-4:]
    follows_word = len(before) == 4 and all(char.isalpha() or char > "\u0b80" for char in before)
    if not follows_word and not before.endswith(tuple(".,;:!?\"”’'")):
        return False
    return cite_numbers(mask, start, end, label.strip("[]"))


@rule(r"\[(?=[^\[\]\x1e\d]{0,200}+\d)[^\[\]\x1e]{1,300}+\]", "[")
def _square_brackets(mask: Mask, match: Match) -> None:
    start, end = match.span()
    label = visible(match[0][1:-1])
    if _TYPED_KEYS.fullmatch(label):
        mask.cite_keys(start, end, label.split(","))
    elif not label[0].isdigit():
        _cite_works(mask, start, end, label)
    elif not _is_index(mask, start):
        cite_numbers(mask, start, end, label)


def _is_index(mask: Mask, start: int) -> bool:
    before = mask.prose[max(0, start - 24) : start].replace(HIDDEN, "")
    if before.endswith("]"):
        # The second of `[1][2]` is whatever the first was.
        return not (mask.citations and 0 <= start - mask.citations[-1].span.end <= 2)
    return _NOT_CITING.search(before) is not None


# Only a bracket with a number, a label or one of a few words in it is worth a closer look.
@rule(
    r"\((?<!___\()(?![\d,.]++(?<!,) )(?=[^()\x1e]{3,600}+\))(?:[^()\d:]*+[\d:]|[Ii]bid\b|[^()]++"
    r"(?:(?<=n\.d\.|\.pdf|docx|\.odt|epub|\.rtf)|(?<=in press|thcoming)))[^()]*+\)",
    "(",
)
def _round_brackets(mask: Mask, match: Match) -> None:
    start, end = match.span()
    label = visible(match[0][1:-1])
    if date := _DATE.fullmatch(label):
        cite_narrative(mask, start, end, date[0])
    elif not label[:1].isdigit():
        _cite_works(mask, start, end, label)


def _cite_works(mask: Mask, start: int, end: int, label: str) -> None:
    ends_clause = not mask.shown(end, end + 3)[:1].isalnum()
    is_placed = ends_clause or mask.shown(max(0, start - 3), start).endswith(tuple("\"”’'.!?"))
    parts = label.split(";")
    are_works = [_is_work(part.strip(), is_placed) for part in parts]
    if not any(are_works):
        return
    mask.cite(start, end, "author", label)
    if are_works[0] or len(parts[0]) < 30:
        mask.remove(start, end)
    else:
        # A remark of the writer's own comes first, and is prose.
        mask.hide(mask.prose.index(";", start), end - 1)


def _is_work(part: str, is_placed: bool) -> bool:
    signal = _SIGNAL.match(part)
    part = part[signal.end() :] if signal else part
    if work := _WORK.fullmatch(part):
        authors = work["authors"]
        if work["bare_page"] and "et al" not in part:
            # `(Rao 45)` has the shape of `(Apollo 11)`, so it must stand where citations do.
            is_surname = " " not in authors.replace(" and ", "") and not authors.isupper()
            return is_placed and is_surname and is_name(authors)
        return "et al" in part or is_name(authors)
    unnamed = _UNNAMED_WORK.fullmatch(part)
    return unnamed is not None and (not unnamed["title"] or is_name(unnamed["title"]))


@rule(r"[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹⁻˒]*+", "¹²³⁴⁵⁶⁷⁸⁹")
def _raised_numbers(mask: Mask, match: Match) -> None:
    cite_raised(mask, *match.span(), match[0].translate(_RAISED_DIGITS))
