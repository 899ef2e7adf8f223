import pytest

from ownwords.text.document import Citation, Metadata, Page, Span
from ownwords.text.formats import parse
from ownwords.text.plain import plain_document
from ownwords.text.sentences import sentence_spans
from tests.support import FERRY
from tests.text.prose import FORMATS, citations, paragraphs, quoted, sentences, sentences_of

ENTRY = "Rao, K. (2020). Salt, rice and the ferries of the eastern delta. Tides 12(3), 1–20."


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "html"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_wrapped_paragraph_is_one_and_a_blank_line_ends_it(line_end, format):
    text = f"Notes\n \t\n{FERRY.replace('rice ', 'rice' + chr(10))}\n".replace("\n", line_end)
    assert paragraphs(text, format) == ["Notes", FERRY]
    assert sentence_spans(parse(text, format).prose)[1].start == text.index("The")


def test_only_a_paragraph_separator_ends_a_paragraph():
    assert paragraphs("One\fTwo\u2028Three\u2029Four") == ["One Two Three", "Four"]
    assert sentences(f"One.\fTwo.\u2028Three.\n\n{FERRY}") == ["One.", "Two.", "Three.", FERRY]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n  "])
@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("the estu-|ary", "the estuary"),
        ("the estu\xad|ary", "the estuary"),
        ("the low-|lying field", "the low-lying field"),
        ("first-|and second-hand", "first- and second-hand"),
        ("it sank -|we swam", "it sank - we swam"),
    ],
)
def test_hyphens_at_line_ends(typed, read, line_end):
    assert sentences(typed.replace("|", line_end)) == [read]


def test_list_items_are_paragraphs_but_a_wrapped_number_is_not():
    assert paragraphs("We need:\n- salt\n- rice\n• oil") == ["We need:", "salt", "rice", "oil"]
    assert paragraphs("It rose to\n12. Then it fell.") == ["It rose to 12. Then it fell."]


def test_unwrapped_lines_are_paragraphs():
    long = " ".join([FERRY] * 3)
    assert paragraphs(f"A title\n{long}\n{long}") == ["A title", long, long]


def test_block_quotations():
    assert quoted(f"She wrote\n> {FERRY}\n>\n> It sank.\n\nWe left.") == [f"{FERRY} It sank."]
    assert quoted(f"She wrote:\n\n    {FERRY}\n\nWe left.") == [FERRY]
    assert quoted(f"We left.\n\n    {FERRY}") == []


def test_a_signature_line_is_no_blank():
    assert sentences("It ___ here.\n\n________\n") == ["It ___ here."]


@pytest.mark.parametrize(
    ("format", "layout"),
    [
        ("text", "References\n\n{entry}\n\nAppendix A\n\n{after}"),
        ("text", "6. REFERENCES\n[1] {entry}\n[2] {entry}\nAppendix\n\n{after}"),
        ("text", "Works Cited\n\n{entry}\n\n{after}"),
        ("text", "மேற்கோள்கள்\n\n{entry}\n\n{after}"),
        ("markdown", "## References\n\n- {entry}\n### Books\n\n{entry}\n\n## Appendix\n\n{after}"),
        ("markdown", "Bibliography\n---\n\n{entry}\n\n# More\n{after}"),
        ("markdown", "**References**\n\n1. {entry}\n\n{after}"),
        ("markdown", "# Sources\n\n{entry}\n\n{after}"),
        ("latex", "\\begin{{thebibliography}}{{9}}\n\n\\bibitem{{a}} {entry}\n"
                  "\\end{{thebibliography}}\n{after}"),
        ("latex", "\\section*{{References}}\n{entry}\n\\section{{Appendix}}\n{after}"),
        ("typst", "= References\n{entry}\n= Appendix\n{after}"),
        ("rst", "References\n==========\n\n{entry}\n\nAppendix\n========\n\n{after}"),
        ("org", "* References\n{entry}\n* Appendix\n{after}"),
        ("html", "<h2>References</h2><ol><li>{entry}</li></ol><h2>Appendix</h2><p>{after}</p>"),
        ("html", "<p><b>References</b></p><p>{entry}</p><p>{after}</p>"),
        ("html", '<div id="ref-rao" class="csl-entry">{entry}</div><p>{after}</p>'),
    ],
)  # fmt: skip
def test_a_reference_list_is_skipped_and_what_follows_is_not(format, layout):
    text = "We left.\n\n" + layout.format(entry=ENTRY, after=FERRY)
    read = sentences(text, format)
    assert (read[0], read[-1]) == ("We left.", FERRY)
    assert not any("delta" in sentence or "Rao" in sentence for sentence in read)
    assert citations(text, format) == []


def test_prose_under_a_heading_like_that_of_a_reference_list_is_kept():
    assert sentences(f"# Sources\n\n{FERRY}", "markdown") == ["Sources", FERRY]
    assert sentences(f"References\n\n{FERRY}") == ["References", FERRY]
    long = " ".join([FERRY] * 6)
    assert paragraphs(f"# References\n\n{ENTRY}\n\n{long}", "markdown") == ["References", long]


def test_what_follows_the_last_entry_is_kept():
    caption = "Figure 1. Tides, 2020 (K. Rao)."
    text = f"# References\n\nUndated notes\n\n{ENTRY}\n\n{FERRY}\n\n{caption}"
    assert paragraphs(text, "markdown")[:2] == ["References", FERRY]
    assert paragraphs(text, "markdown")[2] == caption


def test_structure_from_a_reader_joins_what_is_typed():
    text = f"It sank (Rao 2020). It rose [3]. CODE\n\n{FERRY}\n\nSources\n\n{ENTRY}"

    def span(part):
        return Span(text.index(part), text.index(part) + len(part))

    field = Citation(span("(Rao 2020)"), "author", text="Rao 2020 Tides")
    document = plain_document(
        text,
        "docx",
        citations=[field],
        quotations=[span(FERRY)],
        headings=[span("Sources")],
        hidden=[span("CODE")],
        pages=[Page(0, "7")],
        metadata=Metadata(title="Tides"),
        unread="page 2",
    )
    assert sentences_of(document) == ["It sank.", "It rose.", FERRY, "Sources"]
    assert document.citations == (field, Citation(span("[3]"), "numeric", ("3",)))
    assert (document.quotations, document.headings) == ((span(FERRY),), (span("Sources"),))
    assert (document.format, document.pages) == ("docx", (Page(0, "7"),))
    assert (document.metadata.title, document.unread) == ("Tides", "page 2")
