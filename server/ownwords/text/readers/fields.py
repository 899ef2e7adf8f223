"""The fields that Word and reference managers leave in docx, odt and RTF files."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from ownwords.text.document import Span
from ownwords.text.readers.extraction import Extraction

_GENERATED = re.compile(
    r"\s*(?:TOC\b|INDEX\b|BIBLIOGRAPHY\b"
    r"|(?:ADDIN )?[\w .]{0,30}?(?:[_. ]BIB|REFLIST|Bibliography))",
    re.IGNORECASE,
)
_CITATION = re.compile(
    r"\s*(?:CITATION\b|NOTEREF\b|JR_cite|(?:ADDIN )?[\w ]{0,30}?"
    r"(?:ZOTERO_ITEM|[_.]CITE|[_.]CITATION|Citavi\.?Placeholder|CITAVI\.PLACEHOLDER))",
    re.IGNORECASE,
)
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')
_ENDNOTE_DETAIL = re.compile(r"<(?:Author|Year|title|electronic-resource-num)>([^<]*)<")
_MAX_CITATION_LENGTH = 2000


def apply_field(extraction: Extraction, code: str, start: int) -> None:
    """Notes what a field means. Its result is the text written since `start`."""
    span = Span(start, extraction.length)
    if link := _HYPERLINK.match(code):
        extraction.link(span, link[1])
    elif _CITATION.match(code):
        if span.end - span.start <= _MAX_CITATION_LENGTH:
            extraction.cite(span, _cited_works(code))
    elif _GENERATED.match(code):
        extraction.skip(span)


def _cited_works(code: str) -> str:
    """Returns the authors, years, titles and DOIs that the field's code holds."""
    if details := _ENDNOTE_DETAIL.findall(code):
        return html.unescape(" ".join(details))
    try:
        citation, _ = json.JSONDecoder().raw_decode(code, code.index("{"))
        works = (item["itemData"] for item in citation["citationItems"])
        return "; ".join(" ".join(_details(work)) for work in works)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # The citation as it is shown still names the work.
        return ""


def _details(work: dict[str, Any]) -> Iterator[str]:
    names = (name.get("family") or name.get("literal") for name in work.get("author", ()))
    year = work.get("issued", {}).get("date-parts", [[None]])[0][0]
    return (str(detail) for detail in (*names, year, work.get("title"), work.get("DOI")) if detail)
