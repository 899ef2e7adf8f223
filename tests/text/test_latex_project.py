import pytest

from ownwords.text.latex_project import find_root, project_files
from tests.support import write_files

CLASS = "\\documentclass{book}\n"


def listing(root):
    files, missing = project_files(root)
    return [file.relative_to(root.parent.resolve()).as_posix() for file in files], missing


def test_files_come_in_reading_order_and_missing_ones_are_named(tmp_path):
    write_files(
        tmp_path,
        {
            "main.tex": CLASS + "\\input{parts/a}\\include{gone}\n% \\input{old}\n\\subfile{c.tex}"
            "\\import{x/}{d}\\input e\n\\begin{verbatim}\\input{shown}\\end{verbatim}"
            "\\includegraphics{f}\\input{plot.pgf}\\end{document}\\input{after}",
            "parts/a.tex": "\\input{parts/b}",
            "x/d.tex": "\\input{g}\\subimport{y}{h}",
            **dict.fromkeys(["parts/b.tex", "c.tex", "e.tex", "x/g.tex", "x/y/h.tex"], "Text."),
            "plot.pgf": "",
        },
    )
    assert listing(tmp_path / "main.tex") == (
        [
            "main.tex",
            "parts/a.tex",
            "parts/b.tex",
            "c.tex",
            "x/d.tex",
            "x/g.tex",
            "x/y/h.tex",
            "e.tex",
        ],
        ["gone"],
    )


def test_cycles_and_impossible_names_end(tmp_path):
    long = "n" * 5000
    write_files(
        tmp_path, {"a.tex": f"\\input{{b}}\\input{{{long}}}", "b.tex": "\\input{a}\\input{./b}"}
    )
    assert listing(tmp_path / "a.tex") == (["a.tex", "b.tex"], [long])


def test_an_unreadable_file_is_still_listed(tmp_path):
    write_files(tmp_path, {"a.tex": "\\input{b}", "b.tex": b"\0\0\0\1" * 50})
    assert listing(tmp_path / "a.tex") == (["a.tex", "b.tex"], [])


@pytest.mark.parametrize(
    ("chapter", "root"),
    [
        ("% !TeX root = ../main.tex\r\nText.", CLASS),
        ("\\documentclass[../main]{subfiles}", CLASS),
        ("Text.", CLASS + "\\include{parts/all}"),
        ("% !TEX root = gone.tex\nText.", CLASS + "\\include{parts/one}"),
    ],
)
def test_a_chapter_finds_its_root(tmp_path, chapter, root):
    files = {"parts/one.tex": chapter, "parts/all.tex": "\\input{parts/one}", "main.tex": root}
    write_files(tmp_path, {**files, "letter.tex": CLASS})
    assert find_root(tmp_path / "parts/one.tex") == (tmp_path / "main.tex").resolve()


def test_a_file_is_its_own_root_until_another_pulls_it_in(tmp_path):
    write_files(tmp_path, {"one.tex": "Text.", "main.tex": CLASS + "% \\input{one}"})
    for name in ("one.tex", "main.tex", "unsaved.tex"):
        assert find_root(tmp_path / name) == tmp_path / name
    write_files(tmp_path, {"main.tex": CLASS + "\\input{one}"})
    assert find_root(tmp_path / "one.tex") == (tmp_path / "main.tex").resolve()
