"""Marks that came along with the borrowed words, and so give no credit to the source."""

import re
from functools import lru_cache

from ownwords.credit.ties import Source, cited_keys
from ownwords.credit.works import find_years, holds, name_parts, plain
from ownwords.detect.matches import Match, Original
from ownwords.text.document import Citation, Document
from ownwords.text.words import normal_words, stem

_NOT_NAMES = frozenset(
    "a al according also and as by cf dr e et for g in mr mrs ms of p pp prof see the to".split()  # noqa: SIM905
)
_YEAR_LETTER = re.compile(r"(?<=\d{4})[a-z]\b")
_SHORTEST_TELLING_WORD = 4


def is_carried_over(citation: Citation, original: Original, source: Source) -> bool:
    """Says whether the source's own sentence cites every work that the citation does."""
    if citation.kind == "speaker":
        return bool(_names(citation.text) & _named_in(original.text, original.citations))
    if not original.citations:
        return False
    if citation.kind == "link":
        return any(citation.text == theirs.text for theirs in original.citations)
    their_keys = {key for theirs in original.citations for key in cited_keys(theirs)}
    if citation.kind == "numeric":
        return bool(citation.keys) and their_keys.issuperset(citation.keys)
    keys = cited_keys(citation)
    works = [_described(key, source) for key in keys if key not in their_keys]
    if not keys:
        body = plain(citation.text)
        if not body or any(body == plain(theirs.text) for theirs in original.citations):
            return bool(body)
        works = citation.text.split(";")
    return all(_is_cited_in(work, original) for work in works)


def is_within_borrowed_words(link: Citation, match: Match, document: Document) -> bool:
    (start, end), (first, last) = link.span, match.span
    if end <= first or start >= last:
        return False
    prose = document.prose
    return _is_within(prose[first:start], prose[start:end], prose[end:last], match.original.text)


@lru_cache(maxsize=4096)
def _is_within(before: str, link: str, after: str, original: str) -> bool:
    theirs = _telling_stems(original)
    earlier, inside, later = (_telling_stems(part) & theirs for part in (before, link, after))
    if before.rstrip("\0 ").endswith("(") and after.lstrip("\0 ").startswith(")"):
        return False
    if _continues_wording(before, link, after, original):
        return True
    # A link that is named after its subject repeats words that the sentence has elsewhere.
    return bool(inside - earlier - later) or bool(earlier and later and normal_words(link))


def _continues_wording(before: str, link: str, after: str, original: str) -> bool:
    """Says whether the link's words and the next on either side are a phrase of the original."""
    own, theirs = normal_words(link), plain(original)
    phrases = (normal_words(before)[-1:] + own, own + normal_words(after)[:1])
    return any(len(each) > len(own) > 0 and holds(theirs, " ".join(each)) for each in phrases)


def _telling_stems(text: str) -> set[str]:
    return {stem(word) for word in normal_words(text) if len(word) >= _SHORTEST_TELLING_WORD}


def _described(key: str, source: Source) -> str:
    entry = source.entry(key)
    return f"{entry.surnames[0]} {entry.year}" if entry and entry.surnames else key


def _is_cited_in(work: str, original: Original) -> bool:
    """The same work may be cited in another style, so only a name and the years must agree."""
    theirs = _named_in(original.text, original.citations)
    years = {str(year) for year in find_years(work)}
    return years <= theirs and bool(_names(work) & _named_in("", original.citations))


@lru_cache(maxsize=8192)
def _named_in(text: str, citations: tuple[Citation, ...]) -> frozenset[str]:
    names = " ".join(f"{each.text} {' '.join(each.keys)}" for each in citations)
    return frozenset(map(stem, name_parts(f"{text} {names}")))


@lru_cache(maxsize=8192)
def _names(text: str) -> frozenset[str]:
    parts = name_parts(_YEAR_LETTER.sub("", text))
    return frozenset(
        stem(part) for part in parts if len(part) > 1 and not part.isdecimal()
    ) - frozenset(map(stem, _NOT_NAMES))
