from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownwords.report.layout import paragraphs
from ownwords.report.names import short_names
from ownwords.report.places import Places
from ownwords.text.formats import parse, read_document
from ownwords.text.sentences import sentence_spans
from tests.readers.builders import make_docx, make_pdf
from tests.report.texts import HERONS, KILNS
from tests.support import write_files

FRAGMENTS = ["Tides rise.", " நதி.", "\n", "\r\n", "\r", " ", "# ", "*", "`", "[@rao]", "<b>", "- "]


def shown(stretches):
    return "".join(piece.text for stretch in stretches for piece in stretch.pieces)


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join), st.integers(1, 3))
def test_every_character_is_shown_and_each_mark_holds_its_own(text, step):
    document = parse(text, "markdown")
    marked = sentence_spans(document.prose)[::step]
    stretches = [each for paragraph in paragraphs(document, marked) for each in paragraph.stretches]
    assert "".join(shown(stretches).split()) == "".join(text.split())
    marks = [shown([each]).split() for each in stretches if each.mark is not None]
    assert marks == [text[start:end].split() for start, end in marked]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_hard_wrapped_lines_are_joined_and_list_items_are_not(end):
    text = "# Tides\n\nThey rise\ntwice.\n\n- one\n- two".replace("\n", end)
    laid_out = paragraphs(parse(text, "markdown"), [])
    assert [(shown(each.stretches).splitlines(), each.is_heading) for each in laid_out] == [
        (["# Tides"], True),
        (["They rise twice."], False),
        (["- one", "- two"], False),
    ]


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("essay.md", f"Notes.\r\n\r\n{KILNS}\r\n{HERONS}", "line 4"),
        ("essay.pdf", make_pdf([KILNS, HERONS]), "page 2"),
        (
            "essay.docx",
            make_docx(["Notes.", "", f"{KILNS} {HERONS}"]),
            "paragraph 2, “Brick kilns along the northern…”",
        ),
    ],
    ids=["typed", "pdf", "word"],
)
def test_a_place_is_given_in_the_terms_of_its_format(tmp_path, name, content, place):
    document = read_document(write_files(tmp_path, {name: content}) / name)
    assert Places(document).of(document.text.index("Herons")) == place


def test_a_name_shows_only_enough_of_its_path_to_be_distinct():
    paths = ["/home/x/ann/essay.md", "/home/x/ben/essay.md", "essay.md", "/home/x/ferry.pdf"]
    names = short_names(map(Path, paths))
    assert [names[Path(path)] for path in paths] == [
        "ann/essay.md",
        "ben/essay.md",
        "essay.md",
        "ferry.pdf",
    ]
