import csv
import io
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ownwords.errors import OwnwordsError
from ownwords.text.tables import read_table, write_table

reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode(encoding))
        return read_table(path, ["left", "right"], {"first": "left"})

    return read


def pairs(table):
    assert [row.problem for row in table.rows] == [None] * len(table.rows)
    return [(row.cells["left"], row.cells["right"]) for row in table.rows]


@pytest.mark.parametrize(
    "content",
    [
        'left,right\n"Salt, rice",café\n',
        "left;right\r\nSalt, rice;café\r\n",
        "left\tright\rSalt, rice\tcafé",
        "left|right\nSalt, rice|café\n",
        "sep=;\nleft;right\nSalt, rice;café\n",
        "Cargo, by ferry\n\nleft;right\n;\n\nSalt, rice;café\n;\n",
        ' Left , RIGHT \n "Salt, rice" , café \n',
        '"right","First",,\ncafé,"Salt, rice",,\n',
        ',left,right\n0,"Salt, rice",café\n,left,right\n',
        '\n{"Left": "Salt, rice", "right": "café"}\n\n',
        '[\n  {\n    "left": "Salt, rice",\n    "right": "café"\n  }\n]\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_way_of_saving_gives_the_same_row(read, content, encoding):
    assert pairs(read(content, encoding)) == [("Salt, rice", "café")]


def test_quote_marks_in_unquoted_tsv_are_text(read):
    rows = [
        ('"Go," she said.', "She left."),
        ('"It opens here', 'and closes here"'),
        ('"Never closed', "on this line"),
        ('but on this one"', "it is"),
    ]
    assert pairs(read("left\tright\n" + "\n".join(map("\t".join, rows)))) == rows


def test_commas_inside_quotes_never_part_cells(read):
    table = read('left,right\n"Salt, rice\nand fish",tea\n"Salt, rice"\n')
    assert pairs(table) == [("Salt, rice\nand fish", "tea"), ("Salt, rice", "")]


def test_rows_know_their_lines(read):
    table = read('Title\nleft,right\n\na,"two\nlines"\nb\fc\u2028d,e\n')
    assert [row.line for row in table.rows] == [4, 6]
    assert pairs(table) == [("a", "two\nlines"), ("b\fc\u2028d", "e")]


def test_a_bad_row_is_reported_and_spares_the_rest(read):
    table = read('left,right\nSalt, rice,fish\n"Open, quote,x\nshort\na,b\n')
    assert "3 cells where the header has 2" in table.rows[0].problem
    assert table.rows[1].problem
    assert [row.cells for row in table.rows[2:]] == [
        {"left": "short", "right": ""},
        {"left": "a", "right": "b"},
    ]


def test_json_values_become_text(read):
    assert pairs(read('{"left": 1, "right": true}\n{"left": null}')) == [("1", "true"), ("", "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n \n", "it is empty"),
        ("left,wrong\na,b\n", "no column `right`"),
        ('{"left": "a"}', "no column `right`"),
        ("left,right,Left\na,b,c\n", "`left` twice"),
        ('{"left": "a", "right": "b"}\n{"left": \n', "line 2 is not valid JSON"),
        ('{"left": "a", "right": "b"}\n7\n', "line 2 is not a JSON object"),
        ('{"left": ' + "[" * 100_000, "too deeply nested"),
    ],
    ids=range(7),
)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(OwnwordsError, match=cause):
        read(content)


def test_written_text_cannot_become_a_formula(tmp_path):
    write_table(tmp_path / "out.csv", ["left", "right"], [["=1+1", -2], [" @x", "நதி"]])
    written = (tmp_path / "out.csv").read_text("utf-8-sig")
    assert written == "left,right\n'=1+1,-2\n' @x,நதி\n"


cells = st.text('ab ,;|\t"', min_size=1).map(str.strip).filter(bool)


@reusing_the_folder
@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;|\t"))
def test_what_a_spreadsheet_writes_is_read_back(read, rows, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([("left", "right"), *rows])
    assert pairs(read(saved.getvalue())) == rows


@reusing_the_folder
@given(st.sampled_from(["left,right\n", '{"left":', ""]), st.text('a,\t"\n\r{}[]:\0', max_size=40))
def test_any_text_is_read_or_refused(read, start, rest):
    with suppress(OwnwordsError):
        table = read(start + rest)
        assert all(tuple(row.cells) == table.columns for row in table.rows)
