import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownwords.lsp.positions import Lines
from ownwords.lsp.splices import difference
from ownwords.text.document import Span

texts = st.text("ab \r\n\f\u2028😀நி", max_size=14)
encodings = st.sampled_from(["utf-8", "utf-16", "utf-32"])


@pytest.mark.parametrize(
    ("text", "encoding", "column"),
    [
        ("😀 ", "utf-16", 3),
        ("😀 ", "utf-8", 5),
        ("😀 ", "utf-32", 2),
        ("நதி. ", "utf-16", 5),
        ("நதி. ", "utf-8", 11),
    ],
)
def test_columns_count_the_units_of_the_encoding(text, encoding, column):
    assert Lines(text + "x", encoding).position(len(text)) == (0, column)


def test_positions_past_the_end_are_clamped():
    lines = Lines("abc\r\nd", "utf-16")
    assert lines.offset(0, 99) == 3
    assert lines.offset(9, 0) == 6
    assert Lines("abc", "utf-16").position(3) == (0, 3)


def test_a_position_inside_a_character_is_its_start():
    assert Lines("a😀b", "utf-16").offset(0, 2) == 1


@given(texts, encodings, st.randoms())
def test_offsets_survive_the_round_trip_in_any_order(text, encoding, random):
    lines = Lines(text, encoding)
    inside_line_ends = {match.start() + 1 for match in re.finditer("\r\n", text)}
    offsets = sorted(set(range(len(text) + 1)) - inside_line_ends)
    random.shuffle(offsets)
    assert [lines.offset(*lines.position(offset)) for offset in offsets] == offsets


@given(texts, texts, texts, texts)
def test_an_edit_gives_the_lines_of_the_new_text(before, old, new, after):
    span = Span(len(before), len(before + old))
    edited = Lines(before + old + after, "utf-16").replaced(span, new)
    fresh = Lines(before + new + after, "utf-16")
    assert edited.text == fresh.text
    assert [edited.line_span(n) for n in range(45)] == [fresh.line_span(n) for n in range(45)]


@given(texts, texts, texts, texts)
def test_a_difference_is_no_larger_than_the_edit(before, old, new, after):
    splice = difference(before + old + after, before + new + after)
    assert splice.applied_to(before + old + after) == before + new + after
    assert len(splice.text) <= len(new)
