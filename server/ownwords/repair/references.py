"""A source described in plain words, from what is known of it and nothing more."""

from collections.abc import Sequence

from ownwords.credit.findings import Finding
from ownwords.credit.works import Work

# A square bracket would close a note or a locator, and double marks would end a title.
_ROUND_BRACKETS = str.maketrans("[]", "()")
_SINGLE_MARKS = str.maketrans('“”"', "‘’'")


def locator(findings: Sequence[Finding]) -> str:
    """Returns the printed page or pages of sentences from one source, if every one is known."""
    labels = [finding.match.original.page_label for finding in findings]
    if not all(labels):
        return ""
    originals = sorted((finding.match.original for finding in findings), key=lambda one: one.span)
    first, last = originals[0].page_label, originals[-1].page_label
    return (f"p. {first}" if first == last else f"pp. {first}–{last}").translate(_ROUND_BRACKETS)


def author_and_year(work: Work, pages: str, separator: str) -> str | None:
    if not (work.surnames and work.year):
        return None
    return _listed(f"{_authors(work, '&')}{separator}{work.year}", pages)


def full_reference(work: Work, file_name: str, pages: str) -> str:
    """The file's name is given when too little else is known to identify the work."""
    identified = work.doi or (work.title and work.year)
    return _listed(
        _authors(work, "and"),
        work.title and f"“{work.title.translate(_SINGLE_MARKS)}”",
        work.year and str(work.year),
        None if identified else file_name,
        pages,
        work.doi and "doi:" + work.doi.replace("(", "%28").replace(")", "%29"),
    )


def _authors(work: Work, conjunction: str) -> str:
    names = work.surnames
    if len(names) > 2 or "others" in names[1:]:
        return f"{names[0]} et al."
    return f" {conjunction} ".join(names)


def _listed(*parts: str | int | None) -> str:
    return ", ".join(str(part) for part in parts if part).translate(_ROUND_BRACKETS)
