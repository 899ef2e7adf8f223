import base64
import json

import pytest

from ownwords.text.document import Metadata
from tests.readers.builders import (
    control,
    field,
    field_mark,
    field_start,
    make_docx,
    word_paragraph,
    word_run,
)
from tests.readers.reading import citations, read, sentences, texts
from tests.support import FERRY, FERRY_TAMIL

CLAUSE = FERRY[:-1]
NOTE = "Meena Rao, Tides of the South (Chennai: Delta, 2020), 14."
WORK = {
    "author": [{"family": "Rao", "given": "Meena"}],
    "issued": {"date-parts": [["2020"]]},
    "title": "Tides of the South",
    "DOI": "10.1234/tides",
}
CSL = json.dumps({"citationItems": [{"itemData": WORK}]})
DETAILS = "Rao 2020 Tides of the South 10.1234/tides"


def docx(*paragraphs, **parts):
    return read(make_docx(paragraphs, **parts), "docx")


def styled_run(properties, text):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_paragraphs_are_parted_by_a_blank_line():
    assert docx(FERRY, "", FERRY_TAMIL).text == f"{FERRY}\n\n{FERRY_TAMIL}"


def test_tracked_changes_are_accepted():
    paragraph = word_paragraph(
        "The old ",
        "<w:del><w:r><w:delText>barge </w:delText><w:br/></w:r></w:del>",
        f"<w:ins>{word_run('ferry ')}</w:ins>",
        f"<w:moveFrom>{word_run('at dawn ')}</w:moveFrom>",
        "left ",
        f"<w:moveTo>{word_run('at dawn.')}</w:moveTo>",
    )
    assert docx(paragraph).text == "The old ferry left at dawn."


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    first = word_paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", FERRY[:20])
    assert docx(first, FERRY[20:]).text == FERRY


def test_hidden_text_does_not_break_up_a_copy():
    assert (
        docx(word_paragraph(FERRY[:20], styled_run("<w:vanish/>", "xq"), FERRY[20:])).text == FERRY
    )


def test_breaks_tabs_and_special_hyphens():
    run = "<w:r><w:t>low</w:t><w:noBreakHyphen/><w:t>ly</w:t><w:softHyphen/><w:t>ing</w:t><w:tab/>"
    assert (
        docx(word_paragraph(run + "<w:t>wet</w:t><w:br/></w:r>", "land")).text
        == "low-lying\twet\nland"
    )


def test_each_table_cell_is_a_paragraph():
    cells = "".join(f"<w:tc>{word_paragraph(text)}</w:tc>" for text in ("Cargo", FERRY))
    assert sentences(docx(f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>")) == ["Cargo", FERRY]


def test_a_text_box_is_read_once_and_does_not_cut_its_sentence():
    box = f"<w:txbxContent>{word_paragraph('Salt was taxed.')}</w:txbxContent>"
    choices = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    drawing = f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"
    assert sentences(docx(word_paragraph(FERRY[:20], drawing, FERRY[20:]))) == [
        FERRY,
        "Salt was taxed.",
    ]


def test_a_formula_is_not_prose():
    formula = "<m:oMath><m:r><m:t>depth</m:t></m:r></m:oMath>"
    assert sentences(docx(word_paragraph("Let ", formula, " be small."))) == ["Let be small."]


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_notes_are_citations_and_only_discussion_in_them_is_prose(kind):
    anchors = [f'<w:r><w:{kind}Reference w:id="{number}"/></w:r>' for number in (2, 3)]
    bodies = {1: "No anchor points here.", 2: NOTE, 3: "It was a slow boat."}
    notes = "".join(
        f'<w:{kind} w:id="{n}">{word_paragraph(b)}</w:{kind}>' for n, b in bodies.items()
    )
    document = docx(
        word_paragraph(FERRY, anchors[0], " It sank.", anchors[1]), **{f"{kind}s": notes}
    )
    assert citations(document) == [("footnote", "¹", NOTE), ("footnote", "²", bodies[3])]
    assert sentences(document) == [FERRY, "It sank.", bodies[3]]


def test_a_note_that_refers_to_itself_is_read_once():
    anchor = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    note = f'<w:footnote w:id="2">{word_paragraph("It sank.", anchor)}</w:footnote>'
    assert sentences(docx(word_paragraph(FERRY, anchor), footnotes=note)) == [FERRY, "It sank."]


@pytest.mark.parametrize(
    ("citation", "details"),
    [
        (field(f" ADDIN ZOTERO_ITEM CSL_CITATION {CSL} ", "R20"), DETAILS),
        (field(f"ADDIN CSL_CITATION {CSL}", "R20"), DETAILS),
        (field('ADDIN ZOTERO_ITEM CSL_CITATION {"citationItems": [7', "R20"), ""),
        (
            field("ADDIN EN.CITE <Cite><Author>Rao</Author><Year>2020</Year></Cite>", "R20"),
            "Rao 2020",
        ),
        (field("ADDIN paperpile_citation <clusterId>a</clusterId>", "R20"), ""),
        (f'<w:fldSimple w:instr=" CITATION Rao20 ">{word_run("R20")}</w:fldSimple>', ""),
        (control("<w:citation/>", field(r"CITATION Rao20 \l 1033", "R20")), ""),
        (control("<w:citation/>", word_run("R20")), ""),
        (
            control(
                f'<w:tag w:val="MENDELEY_CITATION_v3_{base64.b64encode(CSL.encode()).decode()}"/>',
                word_run("R20"),
            ),
            DETAILS,
        ),
    ],
)
def test_a_reference_managers_field_is_a_citation(citation, details):
    document = docx(word_paragraph(f"{CLAUSE} ", citation, "."))
    assert citations(document) == [("author", "R20", f"R20 {details}".strip())]
    assert sentences(document) == [FERRY]


def test_a_citation_typed_in_a_plain_content_control_is_found():
    document = docx(word_paragraph(f"{CLAUSE} ", control("", word_run("(Rao, 2020)")), "."))
    assert citations(document) == [("author", "(Rao, 2020)", "Rao, 2020")]


def test_raised_numbers_are_citations_but_powers_are_not():
    def high(text):
        return styled_run('<w:vertAlign w:val="superscript"/>', text)

    document = docx(word_paragraph(FERRY, high("2,4"), " It held 9 m", high("3"), " of salt."))
    assert [mark.keys for mark in document.citations] == [("2", "4")]
    assert sentences(document) == [FERRY, "It held 9 m³ of salt."]


def test_a_link_keeps_its_words_and_its_target():
    document = docx(
        word_paragraph("See ", field('HYPERLINK "https://a.example/x"', "the log"), ".")
    )
    assert citations(document) == [("link", "the log", "https://a.example/x")]
    assert sentences(document) == ["See the log."]


@pytest.mark.parametrize(
    "code", ["ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY", "ADDIN EN.REFLIST", "BIBLIOGRAPHY", r"TOC \o"]
)
def test_a_generated_list_is_skipped(code):
    entries = word_paragraph(field_start(code), "Tides"), word_paragraph("Salt", field_mark("end"))
    assert sentences(docx("Before.", *entries, FERRY)) == ["Before.", FERRY]


def test_a_field_that_never_ends_hides_nothing():
    assert sentences(docx(word_paragraph(field_start("BIBLIOGRAPHY")), FERRY)) == [FERRY]


def test_styles_are_known_by_name_and_by_descent_whatever_their_id():
    def style(key, name, parent=""):
        return (
            f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>'
            f'<w:basedOn w:val="{parent}"/></w:style>'
        )

    styles = style("a1", "heading 1") + style("a2", "Quote") + style("a3", "Mine", "a2")
    styles += style("a4", "Bibliography") + style("a5", "Loop", "a5")
    words = {"a1": "Boats", "a3": FERRY, "a4": "Tides of the South", "a5": "It sank."}
    document = docx(
        *(word_paragraph(text, style=key) for key, text in words.items()), styles=styles
    )
    assert texts(document, document.headings) == ["Boats"]
    assert texts(document, document.quotations) == [FERRY]
    assert sentences(document) == ["Boats", FERRY, "It sank."]


def test_a_paragraph_indented_by_hand_is_a_quotation_unless_all_are():
    indented = word_paragraph('<w:pPr><w:ind w:left="720"/></w:pPr>', FERRY)
    document = docx("Rao wrote:", indented)
    assert texts(document, document.quotations) == [FERRY]
    assert docx(indented, indented).quotations == ()


def test_properties_count_only_where_the_text_agrees():
    core = "<dc:title>Salt Ferries</dc:title><dc:creator>Meena Rao</dc:creator>"
    assert docx(FERRY, core=core).metadata == Metadata()
    found = docx("Salt Ferries", "Meena Rao", "March 2021", FERRY, core=core).metadata
    assert found == Metadata("Salt Ferries", ("Meena Rao",), 2021)
