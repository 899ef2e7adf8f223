"""HTML pages. Tags are read one by one, as a tree would not say where each word stands."""

import re
from html import unescape

from ownwords.text.citations.addresses import addresses
from ownwords.text.document import BREAK, HIDDEN, Document
from ownwords.text.markup import html_tags
from ownwords.text.markup.latex_environments import DELIMITED_MATHS
from ownwords.text.markup.notes import defined_note
from ownwords.text.mask import Mask, Match, Step, hiding, rule
from ownwords.text.passages import open_mask, read_passages
from ownwords.text.reference_lists import title_paragraphs
from ownwords.text.words import visible

_BLOCK_ENDS = [f"</{name}>" for name in ("p", "li", "div", "tr", "P", "LI", "DIV", "TR")]
_META_FACTS = {
    "citation_title": "title",
    "dc.title": "title",
    "citation_author": "author",
    "dc.creator": "author",
    "author": "author",
    "citation_publication_date": "date",
    "citation_date": "date",
    "dc.date": "date",
    "dcterms.date": "date",
    "article:published_time": "date",
    "citation_doi": "doi",
    "dc.identifier": "doi",
}
_NOTE_OR_ENTRY = re.compile(
    r"(?P<entry>(?:^| )(?:ref-|csl-entry|doc-biblioentry))"
    r"|(?:^| )(?:_?(?:fn|ftn|edn)(?!ref)|(?:doc-)?(?:foot|end)note(?!s|-)|cite_note)"
)


def parse(text: str, citation_macros: tuple[str, ...] = ()) -> Document:
    whole = open_mask(text)
    html_tags.comments(whole)
    html_tags.large_elements(whole)
    _double_line_breaks(whole)
    for tag in _BLOCK_ENDS:
        whole.prose = whole.prose.replace(tag, BREAK.ljust(len(tag), HIDDEN))
    return read_passages(text, "html", whole, _STEPS)


_double_line_breaks = hiding(r"<(?i:br ?/?>(?:\s*+<br ?/?>)++)", shown=BREAK)


@rule(rf"<(?i:meta\s(?P<meta>{html_tags.ATTRIBUTES})>|title>(?P<title>[^<]*+)</title>)")
def _head(mask: Mask, match: Match) -> None:
    given = html_tags.attributes(match["meta"] or "")
    name = given.get("name", given.get("property", "")).lower()
    if match["title"]:
        mask.facts.append(("page title", visible(unescape(match["title"]))))
    elif name in _META_FACTS:
        mask.facts.append((_META_FACTS[name], visible(given.get("content", ""))))
    mask.separate(*match.span())


@rule(rf"<(?:li|div|aside|p)\s(?P<attributes>{html_tags.ATTRIBUTES})>(?=[^\x1e])")
def _notes_and_entries(mask: Mask, match: Match) -> int | None:
    given = html_tags.attributes(match["attributes"])
    roles = " ".join(given.get(name, "") for name in ("id", "class", "role", "epub:type"))
    kind = _NOTE_OR_ENTRY.search(roles)
    if kind is None:
        return None
    end = mask.prose.find(BREAK, match.end())
    end = len(mask.prose) if end < 0 else end
    if (aside_end := mask.prose.find("</aside>", match.end(), end)) > 0:
        end = aside_end
    if kind["entry"]:
        mask.separate(match.start(), end)
    else:
        text = html_tags.text_of(mask.typed(match.end(), end))
        defined_note(mask, given.get("id", "?"), match.start(), match.end(), end, text)
    return end


_STEPS: tuple[Step, ...] = (
    hiding(r"<[!?][^<>]*+>", "<"),
    _head,
    _notes_and_entries,
    html_tags.tags,
    hiding(DELIMITED_MATHS, "\\$", " "),
    addresses,
    html_tags.entities,
    title_paragraphs,
)
