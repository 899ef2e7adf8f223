"""A work as a bibliography describes it, and the forms in which descriptions are compared."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from ownwords.text.document import Metadata
from ownwords.text.words import normal_words

_DOI = re.compile(r"10\.\d{4,9}/[^\s\"<>{}]+")
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")
_LETTERS_OR_DIGITS = re.compile(r"\d+|\D+")
_CAPITAL_AFTER_SMALL = re.compile(r"(?<=[a-z]{3})(?=[A-Z])")
_NOT_A_SURNAME = re.compile(r"(?:[A-Z]\.?-?){1,3}|[JS]r\.?")
_ORGANISATION = re.compile(
    r"\b(?:Agency|Association|Bank|Bureau|Cent(?:er|re)|Collaboration|Commission|Committee"
    r"|Consortium|Council|Department|Foundation|Government|Group|Institute|Library|Ministry"
    r"|Nations|Office|Organi[sz]ation|Project|Society|Team|Union|University)\b"
)


@dataclass(frozen=True, slots=True)
class Work:
    key: str | None = None
    """What a draft cites it by, if a bibliography has it."""
    title: str | None = None
    surnames: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    url: str | None = None
    files: tuple[str, ...] = ()
    """The copies of it that the bibliography names, with `/` between folders."""
    other_keys: tuple[str, ...] = ()


def work_of(metadata: Metadata) -> Work:
    return Work(
        title=metadata.title,
        surnames=tuple(filter(None, map(surname, metadata.authors))),
        year=metadata.year,
        doi=find_doi(metadata.doi or ""),
    )


def surname(name: str) -> str:
    """Returns what a citation calls an author written as `Given Family` or `Family, Given`."""
    before_comma, _, after_comma = (part.strip() for part in name.partition(","))
    if (after_comma and not after_comma.startswith(("Jr", "Sr"))) or _ORGANISATION.search(name):
        return before_comma
    parts = before_comma.split()
    while len(parts) > 1 and _NOT_A_SURNAME.fullmatch(parts[-1]):
        parts.pop()
    particles = (index for index, part in enumerate(parts) if part.islower())
    return " ".join(parts[next(particles, -1) :])


def find_doi(text: str) -> str | None:
    """Returns the first DOI in the text, in lower case."""
    found = _DOI.search(unquote(text).replace("\\", ""))
    return found[0].rstrip(".,;)]`_").lower() if found else None


def find_years(text: str) -> list[int]:
    return [int(year) for year in _YEAR.findall(text)]


def plain(text: str | None) -> str:
    """Returns the words of a title or name, so that case, accents and punctuation do not count."""
    return " ".join(normal_words(text or ""))


def holds(words: str, phrase: str) -> bool:
    """Says whether one `plain` text has the whole words of another in it."""
    return bool(phrase) and f" {phrase} " in f" {words} "


def name_parts(name: str) -> list[str]:
    """Splits a key or a file's name such as `RaoIyer2020_ferries` into words and numbers."""
    words = normal_words(_CAPITAL_AFTER_SMALL.sub(" ", name))
    return [part for word in words for part in _LETTERS_OR_DIGITS.findall(word)]
