"""`Rao (2020)` is a citation. A title and its date, as in `the film Jaws (1975)`, is not."""

import re

from ownwords.text.citations.names import TAMIL_WORD, authors_before, is_name
from ownwords.text.document import HIDDEN
from ownwords.text.mask import Mask

_CUE = re.compile(
    r"(?:\A|[.;:!?(—–\"”’\x1e]|\bIn|\b(?i:according to|by|see|following|per|as|shown in))\s*\Z"
)
_REPORTING = re.compile(
    r"\s*(?::|(?:\w+ly |also |ha[sd] |have )?(?:argu|claim|conclud|defin|demonstrat|describ|discuss"
    r"|examin|explain|f[io]u?nd|introduc|not[ei]|observ|point|propos|puts?\b|report|sa[iy]|show"
    r"|stat[ei]|stud|suggest|wr[io]t))"
)
_BETWEEN_SURNAMES = re.compile(",? (?:and|&) |, ")
_TAMIL_NAME = re.compile(rf"(?<![\u0b80-\u0bff]){TAMIL_WORD}\Z")
_TAMIL_REPORTING = re.compile(r"[^.\x1e]{0,400}?(?:கூற்று|கருத்து|கூறு?|குறிப்பி|என்பவர்|என்கிறார்|விளக்கு)")


def cite_narrative(mask: Mask, start: int, end: int, date: str) -> None:
    """Records the bracketed `date` with the authors before it, whose names stay prose."""
    prose = mask.prose
    name_end = start - (prose[start - 1] in " \n\xa0")
    # Only a citation has a page, or a letter after its year.
    is_sure = not date.isdigit()
    if "\u0b80" <= prose[name_end - 1] <= "\u0bff":
        name = _TAMIL_NAME.search(prose, max(0, name_end - 30), name_end)
        first = name.start() if name and is_name(name[0]) else None
        is_sure = is_sure or _TAMIL_REPORTING.match(prose, end) is not None
    else:
        first = authors_before(prose, name_end)
        is_sure = is_sure or (first is not None and _reads_as_authors(mask, first, name_end, end))
    if first is not None and is_sure:
        mask.remove(start, end)
        mask.cite(first, end, "author", f"{mask.shown(first, name_end)} ({date})")


def _reads_as_authors(mask: Mask, first: int, last: int, end: int) -> bool:
    authors = mask.shown(first, last)
    if "et al" in authors or authors.endswith(("'s", "’s")) or _REPORTING.match(mask.prose, end):
        return True
    if mask.shown(end, end + 6).startswith(("is ", "was ")):
        return False
    before = mask.prose[max(0, first - 16) : first].replace(HIDDEN, "")
    is_added = before.rstrip().endswith(",") and mask.prose.startswith(".", end)
    are_surnames = " " not in _BETWEEN_SURNAMES.sub("", authors)
    return "ccording" in before or (are_surnames and (is_added or bool(_CUE.search(before))))
