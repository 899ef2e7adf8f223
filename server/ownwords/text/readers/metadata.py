"""A work's title, authors, year and DOI, taken only from what its first page shows.

A file's properties often name the typist, a template or an older work, so they only say what to
look for.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ownwords.text.document import Metadata
from ownwords.text.words import normal_words

_FIRST_PAGE_LENGTH = 3000
_MAX_TITLE_LENGTH = 300
_MAX_AUTHORS = 100
_MAX_IMPRINT_LENGTH = 200
_MAX_BYLINE_LENGTH = 120
_FRONT_LINES = 8

_PLACEHOLDER = re.compile(
    r"(?:untitled|title|document|draft|paper|article|abstract|introduction|contents|slide|page"
    r"|chapter|microsoft word|admin|administrator|author|user|owner|unknown|anonymous)\W*\d*",
    re.IGNORECASE,
)
_AUTHOR_SEPARATOR = re.compile(r";|&|\band\b")
# Affiliation marks and ORCID icons are printed against a name.
_NAME_END = r"(?=(?-i:ID|[a-h])?(?![^\W\d¹²³⁰-⁹]))"

_MONTH = (
    r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?,?"
)
_YEAR = r"(1[5-9]\d\d|20\d\d)(?![\d–-]\d{3}|\d)"
_DATE = rf"(?:\d\d?\w{{0,2}} )?(?:{_MONTH} )?(?:\d\d?\w{{0,2}},? )?{_YEAR}"
# In order of trust. Each is matched against one line of the imprint.
_DATINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:^|[;/|] ?)(?:First )?Published(?: online)?(?: on)?:? {_DATE}",
        rf"(?:©|^Copyright:?(?: \(c\))?) ?(?:The Authors?(?:\(s\))?,? )?{_YEAR}",
        rf"^arXiv:\S+ +\[\S+\] +{_DATE}",
        rf"^(?:Dated?: )?{_DATE}(?:-\d\d-\d\d)?$",
    )
]
_OTHER_DATE = re.compile(r"download|access|retriev|print|receiv|accept", re.IGNORECASE)
_ANY_YEAR = re.compile(rf"(?<![\w./–-]){_YEAR}(?![\w/–-])")
_DOI = r"(10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)\]])"
ANY_DOI = re.compile(_DOI)
_OWN_DOI = re.compile(
    rf"(?i)(?:DOI:?|Digital Object Identifier:?)? ?(?:(?:https?://)?(?:dx\.)?doi\.org/)?{_DOI}\.?"
)


class Claims(NamedTuple):
    """What a file's properties say. The first title that the page bears out is taken."""

    titles: Sequence[str]
    authors: str
    created: str = ""
    """The file's date, starting with the year."""


def office_metadata(text: str, titles: Sequence[str], authors: Sequence[str]) -> Metadata:
    """For a file without fixed pages, whose opening stands for its first page."""
    opening = text[:_FIRST_PAGE_LENGTH].splitlines()
    return confirm_metadata(Claims(titles, "; ".join(authors)), opening)


def confirm_metadata(
    claims: Claims,
    paragraphs: Sequence[str],
    margins: Sequence[str] = (),
    small_print: Sequence[str] = (),
) -> Metadata:
    """Takes the first page's paragraphs, and the lines of its margins and of its small print."""
    page = unicodedata.normalize("NFC", " ".join(" ".join(paragraphs).split()))
    # A number alone in the margin is the page's.
    margins = [line for line in margins if not line.isdigit()]
    imprint = [line.strip() for line in (*margins, *paragraphs, *small_print)]
    title = _confirmed_title(claims.titles, page)
    authors = _confirmed_authors(claims.authors, page, imprint)
    front = [line for line in paragraphs[:_FRONT_LINES] if not title or title not in line]
    return Metadata(
        title,
        authors,
        year=_stated_year(imprint)
        or _lone_year(margins)
        or _front_year(front, authors, claims.created),
        doi=_doi(imprint, margins),
    )


def _confirmed_title(titles: Iterable[str], page: str) -> str | None:
    letters = _letters(page)
    for claimed in titles:
        title = " ".join(claimed.split())
        is_plausible = len(title) <= _MAX_TITLE_LENGTH and not _PLACEHOLDER.fullmatch(title)
        if is_plausible and len(_letters(title)) >= 4 and _letters(title) in letters:
            return title
    return None


def _letters(text: str) -> str:
    return "".join(normal_words(text[:_FIRST_PAGE_LENGTH]))


def _confirmed_authors(claimed: str, page: str, lines: Sequence[str]) -> tuple[str, ...]:
    """All of the authors or none, since a citation that drops one is wrong."""
    parts = _AUTHOR_SEPARATOR.split(unicodedata.normalize("NFC", claimed))
    names = [name for part in parts for name in _names(part)]
    if len(names) > _MAX_AUTHORS or not all(_is_shown(name, page, lines) for name in names):
        return ()
    return tuple(names)


def _names(part: str) -> list[str]:
    """Commas part whole names, unless the first is a bare surname: `Rao, Meena`."""
    names = [name for piece in part.split(",") if (name := " ".join(piece.split()))]
    if len(names) == 2 and " " not in names[0]:
        return [f"{names[1]} {names[0]}"]
    return names


def _is_shown(name: str, page: str, lines: Sequence[str]) -> bool:
    words = name.replace(".", " ").split()
    if not words or _PLACEHOLDER.fullmatch(name):
        return False
    if len(words) == 1:
        # A lone word is more often the name of an account, so it must stand as a byline.
        return any(line.lower().removeprefix("by ") == name.lower() for line in lines)
    written = r"\.? ?".join(map(re.escape, words))
    return re.search(rf"(?<![^\W\d¹²³⁰-⁹]){written}{_NAME_END}", page, re.IGNORECASE) is not None


def _stated_year(imprint: Sequence[str]) -> int | None:
    openings = [line[:_MAX_IMPRINT_LENGTH] for line in imprint]
    for dating in _DATINGS:
        years = {match[1] for line in openings if (match := dating.search(line))}
        if len(years) == 1:
            return int(years.pop())
    return None


def _lone_year(lines: Iterable[str]) -> int | None:
    """Returns the year in these lines, if they have just one."""
    dated = (line for line in lines if not _OTHER_DATE.search(line))
    years = {year for line in dated for year in _ANY_YEAR.findall(line)}
    return int(years.pop()) if len(years) == 1 else None


def _front_year(front: Sequence[str], authors: Sequence[str], created: str) -> int | None:
    """A year above the text counts if it stands in the byline, or is that of the file too."""
    lines = [line for line in front if len(line) < _MAX_BYLINE_LENGTH and not line.endswith(".")]
    year = _lone_year(lines)
    if year and created.startswith(str(year)):
        return year
    return _lone_year(line for line in lines if any(name in line for name in authors))


def _doi(imprint: Sequence[str], margins: Sequence[str]) -> str | None:
    """A DOI within a sentence or a note is another work's."""
    found = {doi for line in margins for doi in ANY_DOI.findall(line)} or {
        match[1] for line in imprint if (match := _OWN_DOI.fullmatch(line))
    }
    return found.pop() if len(found) == 1 else None
