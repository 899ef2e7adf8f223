import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ownwords.credit.bibliography import load_bibliography
from ownwords.credit.bibtex import read_bibtex
from ownwords.credit.csl import read_csl
from ownwords.credit.works import Work, surname, work_of
from ownwords.text.document import Metadata
from tests.credit.drafts import BIBLIOGRAPHY, RAO
from tests.support import write_files


def keys_for(folder, bibliography, source, metadata=None, opening=""):
    file = write_files(folder, {"refs.bib": bibliography}) / "refs.bib"
    itself = work_of(metadata or Metadata())
    return [e.key for e in load_bibliography(file).entries_for(folder / source, itself, opening)]


@pytest.mark.parametrize(
    "field",
    [
        "sources/old_boats.pdf",
        "./sources/old_boats.pdf",
        ":sources/old_boats.pdf:PDF",
        r"Full text:sources/old\_boats.pdf:PDF",
        "Snapshot:/home/a/x.html:text/html;Full Text:/home/a/old_boats.pdf:application/pdf",
        r"Full Text PDF:C\:\\Users\\a\\Zotero\\storage\\AB12CD34\\old_boats.pdf:application/pdf",
        r"C:\Users\a\papers\Old_Boats.PDF",
        r":C:\papers\old_boats.pdf:PDF",
        r":C$\backslash$:/Users/a/old{\_}boats.pdf:pdf",
        "/home/a/x.html;/home/a/old_boats.pdf",
        "file:///Users/a/my%20papers/old%5Fboats.pdf",
        "sources/old_boats.epub",
    ],
)
def test_a_source_is_tied_by_the_file_field_of_each_reference_manager(tmp_path, field):
    bibliography = f"@book{{other, file = {{a.pdf}}}}\n@book{{it, file = {{{field}}}}}"
    assert keys_for(tmp_path, bibliography, "sources/old_boats.pdf") == ["it"]


def test_namesakes_in_zoteros_storage_are_told_apart_by_their_folder(tmp_path):
    entry = "@book{{{0}, file = {{PDF:/gone/Zotero/storage/{0}/fulltext.pdf:application/pdf}}}}\n"
    both = entry.format("AAAA1111") + entry.format("BBBB2222")
    assert keys_for(tmp_path, both, "storage/BBBB2222/fulltext.pdf") == ["BBBB2222"]
    assert keys_for(tmp_path, both, "sources/fulltext.pdf") == []
    assert keys_for(tmp_path, entry.format("AAAA1111"), "storage/CCCC3333/fulltext.pdf") == []


def test_a_namesake_that_exists_is_the_source_only_if_it_is_a_copy(tmp_path):
    write_files(tmp_path, {"a/x.pdf": "one", "b/x.pdf": "another", "c/x.pdf": "one"})
    assert keys_for(tmp_path, "@book{it, file = {a/x.pdf}}", "b/x.pdf") == []
    assert keys_for(tmp_path, "@book{it, file = {a/x.pdf}}", "c/x.pdf") == ["it"]


@pytest.mark.parametrize(
    ("fields", "tied"),
    [
        ("doi = {10.1234/DELTA.7}", True),
        ("doi = {https://doi.org/10.1234/delta.7}", True),
        ("url = {http://dx.doi.org/10.1234%2Fdelta.7}", True),
        ("doi = {10.1234/delta.77}", False),
        ("TITLE = {{F}erries of the\n {Delta}.}", True),
        (r'title = "F{\'e}rries of the \emph{Delta}: a history"', True),
        ("title = {Ferries of the Delta}, author = {Jo Smith}", False),
        ("title = {Ferries of the Delta Region}", False),
        ("author = {Anita Rao}, year = 2020", False),
    ],
)
def test_a_source_is_tied_by_doi_or_title(tmp_path, fields, tied):
    assert keys_for(tmp_path, f"@book{{it, {fields}}}", "x.pdf", RAO) == ["it"] * tied


@pytest.mark.parametrize(
    ("name", "tied"),
    [
        ("rao2020.pdf", True),
        ("Rao - 2020 - Ferries of the De.pdf", True),
        ("Rao et al. - 2020 - Ferries of the Delta.pdf", True),
        ("Rao_2020_Ferries of.pdf", True),
        ("ferries-of-the-delta.pdf", True),
        ("Rao - 2020 - Canals.pdf", False),
        ("Rao - 2021 - Ferries of the Delta.pdf", False),
        ("notes-2020.pdf", False),
    ],
)
def test_a_source_is_tied_by_the_name_that_a_manager_gives_it(tmp_path, name, tied):
    assert keys_for(tmp_path, BIBLIOGRAPHY, name) == ["rao2020"] * tied


@pytest.mark.parametrize(
    ("opening", "tied"),
    [
        ("River Studies 4\nFerries of\nthe Delta\nAnita Rao", True),
        ("FERRIES OF THE DELTA\n\nThe old ferry", True),
        ("We counted the ferries of the delta last year.", False),
    ],
)
def test_a_source_without_metadata_is_tied_by_its_opening(tmp_path, opening, tied):
    assert keys_for(tmp_path, BIBLIOGRAPHY, "x.pdf", opening=opening) == ["rao2020"] * tied


def test_a_title_may_be_the_long_half_of_an_entrys(tmp_path):
    bibliography = "@book{it, title = {Tutorial: how ferries cross a delta}}"
    assert keys_for(tmp_path, bibliography, "x.pdf", Metadata("How Ferries Cross a Delta")) == [
        "it"
    ]
    assert keys_for(tmp_path, bibliography, "x.pdf", Metadata("Tutorial")) == []


def test_a_common_heading_ties_nothing(tmp_path):
    bibliography = "@book{it, title = {Introduction}}"
    assert keys_for(tmp_path, bibliography, "introduction.md", Metadata("Introduction")) == []


def test_bibtex_fields_are_read_as_text():
    works, broken = read_bibtex(
        r"""@string{d = "Delta"}
        @Online{a:1, Title = d, subtitle = {100\% salt}, date = {2020-03-01}, ids = {old, older},
          author = {M{\"u}ller, K. and {Salt and Rice Board} AND Ludwig van Beethoven and others}}
        """
    )
    surnames = ("Müller", "Salt and Rice Board", "van Beethoven", "others")
    assert works == [Work("a:1", "Delta: 100% salt", surnames, 2020, other_keys=("old", "older"))]
    assert broken == []


def test_csl_fields_are_read_as_text():
    item = {
        "id": 7,
        "citation-key": "berg",
        "title": "The <i>Delta</i>",
        "DOI": "10.1234/AB",
        "issued": {"date-parts": [["2020", 3]]},
        "author": [{"family": "Berg", "non-dropping-particle": "van den"}, {"literal": "UN"}],
    }
    expected = Work(
        "7", "The Delta", ("van den Berg", "UN"), 2020, "10.1234/ab", None, (), ("berg",)
    )
    assert read_csl(json.dumps([item, None])) == [expected]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Anita Rao", "Rao"),
        ("Rao, Anita K.", "Rao"),
        ("Rao AK", "Rao"),
        ("Jo Smith, Jr.", "Smith"),
        ("Pieter van den Berg", "van den Berg"),
        ("World Health Organization", "World Health Organization"),
        ("கி. வா. ஜகந்நாதன்", "ஜகந்நாதன்"),
    ],
)
def test_surnames(name, expected):
    assert surname(name) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, encoding, line_end):
    text = "% Notes\n@book{it,\n author = {José Núñez}, % ok\n year = 2020\n}\n".replace(
        "\n", line_end
    )
    bibliography = load_bibliography(
        write_files(tmp_path, {"r.BIB": text.encode(encoding)}) / "r.BIB"
    )
    assert bibliography.by_key == {"it": Work("it", None, ("Núñez",), 2020)}


def test_a_broken_entry_is_named_and_the_rest_are_read(tmp_path, capfd):
    text = "@book{a, title = {One}}\n@book{b, title = {Two\n@book{c, title = {3}, title = {4}}\n"
    bibliography = load_bibliography(write_files(tmp_path, {"r.bib": text}) / "r.bib")
    assert set(bibliography.by_key) == {"a", "c"}
    assert "line 2" in bibliography.warning
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.bib", None, "no such file"),
        ("r.json", '[{"id": "a"', "not valid JSON"),
        ("r.json", '"text"', "not CSL-JSON"),
        ("r.bib", b"\0" * 50, "not text"),
        ("r.bib", "TY  - BOOK\nER  -\n", "no BibTeX entry"),
        ("r.yml", "a:\n  title: A\n", "CSL-JSON"),
    ],
)
def test_a_bibliography_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, content, cause):
    write_files(tmp_path, {name: content} if content else {})
    warning = load_bibliography(tmp_path / name).warning
    assert name in warning
    assert cause in warning


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes.")
def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "r.bib")
    assert "no such file" in load_bibliography(tmp_path / "r.bib").warning


PIECES = ["@book{k,", "}", "{", '"', ",", "\n", "\\", ":", ";", " and ", "x", "2020", "~"]
FIELDS = ["title={", "author={", "file={", "doi={", "\\frac", "\\href{", "\\'", "$", "{" * 400]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES + FIELDS), max_size=25).map("".join))
def test_any_bibtex_gives_entries_or_a_warning(tmp_path_factory, body):
    folder = tmp_path_factory.mktemp("bibliography")
    text = f"@book{{first, title = {{A}}}}\n@book{{k, title={{{body}}}, author={{{body}}}}}\n{body}"
    bibliography = load_bibliography(write_files(folder, {"r.bib": text}) / "r.bib")
    assert bibliography.by_key["first"].title == "A"
    assert bibliography.entries_for(Path("/none/a.pdf"), Work(), "")[0].key == "first"


NAMES = st.sampled_from(["id", "title", "author", "family", "issued", "DOI", "URL", "file"])
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=60)
@given(st.lists(st.dictionaries(NAMES, VALUES, max_size=4), max_size=2))
def test_csl_values_of_any_type_are_tolerated(items):
    assert len(read_csl(json.dumps(items))) == len(items)
