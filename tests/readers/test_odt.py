import json
from xml.sax.saxutils import quoteattr

from tests.readers.builders import make_odt
from tests.readers.reading import citations, read, sentences, texts
from tests.support import FERRY


def odt(body, **parts):
    return read(make_odt(body, **parts), "odt")


def test_spaces_spans_lists_and_tables():
    document = odt(
        "<text:h>Boats</text:h>"
        "<text:p>Salt<text:s/>and\n   <text:span>ri</text:span>ce<text:line-break/>sold.</text:p>"
        "<text:list><text:list-item><text:p>One</text:p></text:list-item></text:list>"
        f"<table:table><table:table-cell><text:p>{FERRY}</text:p></table:table-cell></table:table>"
    )
    assert document.text == f"Boats\n\nSalt and rice\nsold.\n\nOne\n\n{FERRY}"
    assert texts(document, document.headings) == ["Boats"]


def test_deletions_and_comments_are_left_out():
    document = odt(
        "<text:tracked-changes><text:deletion><text:p>A barge.</text:p></text:deletion>"
        f"</text:tracked-changes><text:p>{FERRY[:20]}<text:change/><office:annotation>"
        f"<text:p>Check this.</text:p></office:annotation>{FERRY[20:]}</text:p>"
    )
    assert document.text == FERRY


def test_notes_and_frames_come_after_the_body():
    document = odt(
        f"<text:p>{FERRY[:20]}<drawing:frame><drawing:text-box><text:p>In a frame.</text:p>"
        f"</drawing:text-box></drawing:frame>{FERRY[20:]}<text:note><text:note-citation>i"
        "</text:note-citation><text:note-body><text:p>It was slow.</text:p></text:note-body>"
        "</text:note> It sank.</text:p>"
    )
    assert sentences(document) == [FERRY, "It sank.", "In a frame.", "It was slow."]
    assert citations(document) == [("footnote", "¹", "It was slow.")]


def test_zotero_marks_and_native_entries_are_citations():
    csl = json.dumps({"citationItems": [{"itemData": {"title": "Tides"}}]})
    name = quoteattr(f"ZOTERO_ITEM CSL_CITATION {csl} RNDabc")
    document = odt(
        f"<text:p>It left <text:reference-mark-start text:name={name}/>R20"
        f"<text:reference-mark-end text:name={name}/>. It sank "
        '<text:bibliography-mark text:author="Iyer" text:year="1999">I99</text:bibliography-mark>.'
        '</text:p><text:section text:name="ZOTERO_BIBL {} RNDx"><text:p>Tides</text:p>'
        "</text:section><text:bibliography><text:p>Salt</text:p></text:bibliography>"
    )
    assert citations(document) == [
        ("author", "R20", "R20 Tides"),
        ("author", "I99", "I99 Iyer 1999"),
    ]
    assert sentences(document) == ["It left.", "It sank."]


def test_a_style_made_from_the_quotation_style_quotes():
    document = odt(
        f'<text:p text:style-name="P1">{FERRY}'
        '<text:span text:style-name="T1">4</text:span></text:p>',
        styles='<style:style style:name="P1" style:parent-style-name="Quotations"/>'
        '<style:style style:name="T1"><style:text-properties style:text-position="super 58%"/>'
        "</style:style>",
    )
    assert texts(document, document.quotations) == [f"{FERRY}⁴"]
    assert [mark.keys for mark in document.citations] == [("4",)]
