import pytest

from tests.readers.reading import citations, read, sentences, texts
from tests.support import FERRY, FERRY_TAMIL

HEADER = (
    r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}{\f1\fcharset204 Times Cyr;}}"
    r"{\stylesheet{Normal;}{\s1 heading 1;}{\s2\sbasedon0 Quote;}{\*\cs2 Strong;}}"
    r"{\info{\title Salt Ferries}{\author Meena Rao}}{\*\generator Writer;}{\header Rao 1\par}"
)


def rtf(body):
    return read(f"{HEADER}{body}}}".encode(), "rtf")


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"caf\'e9 \ldblquote a\rdblquote  \{b\}", "café “a” {b}"),
        (r"{\f1 \'f1\'ee\'eb\'fc} caf\'e9", "соль café"),
        ("".join(rf"\u{ord(letter)}\'3f" for letter in FERRY_TAMIL), FERRY_TAMIL),
        (r"{\uc0\u2965 a}\u2965?b \u-10179?\u-8704?", "கaகb 😀"),
        ("es\r\ntu\\-ary\\\nnext", "estuary\n\nnext"),
        (FERRY_TAMIL, FERRY_TAMIL),
        (r"one\cell two\cell\row", "one\n\ntwo"),
        (r"a {\deleted barge }{\revised ferry}{\v xq} left", "a ferry left"),
        (r"a{\pict\bin3 }{}}b", "ab"),
    ],
)
def test_text(body, text):
    assert rtf(body).text == text


def test_styles():
    document = rtf(rf"\pard\s1 Boats\par\pard\s2 {FERRY}\par\pard It sank.\par")
    assert texts(document, document.headings) == ["Boats"]
    assert texts(document, document.quotations) == [FERRY]


def test_footnotes_and_fields_are_citations():
    document = rtf(
        rf"{FERRY}{{\super\chftn{{\footnote\pard\plain\chftn It was slow.}}}} It sank "
        r"{\field{\*\fldinst{ADDIN EN.CITE <Author>Rao</Author>}}{\fldrslt{R20}}}."
    )
    assert citations(document) == [("footnote", "¹", "It was slow."), ("author", "R20", "R20 Rao")]
    assert sentences(document) == [FERRY, "It sank.", "It was slow."]


def test_properties_count_only_where_the_text_agrees():
    assert rtf(FERRY).metadata.authors == ()
    assert rtf(rf"By Meena Rao\par {FERRY}").metadata.authors == ("Meena Rao",)
