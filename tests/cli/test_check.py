import os

import pytest
from click.testing import CliRunner

from ownwords.cli.main import main
from ownwords.project.batch import Batch
from tests.readers.builders import make_docx, make_pdf, scan_of
from tests.support import FERRY, FERRY_TAMIL, REPOSITORY, check, findings_in, run, write_files

HONEST = "My grandmother never trusted the bridge, and she walked over it only twice."


@pytest.fixture
def project(tmp_path):
    files = {"sources/ferry.txt": FERRY, "essay.md": f"Notes.\n\n{FERRY}", "honest.md": HONEST}
    (tmp_path / ".git").mkdir()
    return write_files(tmp_path, files)


def paths(items):
    return [item["path"] for item in items]


def test_the_example_is_marked_as_the_readme_says():
    status, report = check(REPOSITORY, "examples")
    codes = {d["path"]: [finding["code"] for finding in d["findings"]] for d in report["drafts"]}
    assert (status, codes) == (
        1,
        {
            "examples/essay.md": ["copied", "paraphrased", "missing-citation"],
            "examples/கட்டுரை.md": ["copied", "paraphrased"],
        },
    )


def test_the_text_form_puts_the_sentence_beside_its_original(project):
    write_files(project, {"sources/ferry.txt": "", "sources/a.pdf": make_pdf([HONEST, FERRY])})
    result = run("check", "essay.md", cwd=project, env=os.environ | {"COLUMNS": "100"})
    assert result.stdout.splitlines() == [
        "essay.md:3:1: copied: Copied from a.pdf, page 2 of the file, without quotation marks or credit.",  # noqa: E501
        "  The old ferry carried salt and rice across the  │ The old ferry carried salt and rice across the",  # noqa: E501
        "  estuary every morning before dawn.              │ estuary every morning before dawn.",
        "",
        "essay.md leans on: a.pdf 100%",
        "",
    ]
    assert "1 finding (1 copied) in 1 draft, against 2 sources: 0 unread" in result.stderr


def test_users_text_cannot_steer_the_terminal(project):
    write_files(project, {"essay.md": FERRY.replace("salt", "salt\x1b\x07")})
    result = run("check", "essay.md", cwd=project)
    assert result.returncode == 1
    assert not set("\x1b\x07") & set(result.stdout + result.stderr)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")],
)
def test_encodings_and_line_ends_give_exact_offsets_in_any_locale(project, encoding, line_end):
    copied = [f"By the café, t{FERRY[1:]}", *[FERRY_TAMIL] * (encoding != "cp1252")]
    text = (line_end * 2).join(["Notes.", *copied])
    write_files(project, dict.fromkeys(["essay.md", "sources/ferry.txt"], text.encode(encoding)))
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    findings = findings_in(check(project, "essay.md", env=os.environ | locale)[1])[-len(copied) :]
    for places in (findings, [finding["source"] for finding in findings]):
        assert [text[place["start"] : place["end"]] for place in places] == copied
        assert [place["text"] for place in places] == copied


def test_an_unread_source_never_looks_clean_until_it_is_excluded(project):
    assert check(project, "honest.md")[0] == 0
    unread = {
        "sources/empty.docx": b"",
        "sources/locked.pdf": make_pdf([FERRY], locked=True),
        "sources/scan.pdf": make_pdf([[scan_of(FERRY)]]),
    }
    write_files(project, unread)
    status, report = check(project, "honest.md")
    assert (status, paths(report["unread"])) == (2, list(unread))
    result = run("check", "essay.md", "honest.md", cwd=project)
    assert result.returncode == 1
    assert [result.stderr.count(name) for name in unread] == [1, 1, 1]
    assert run("index", cwd=project).returncode == 2
    assert run("index", "--exclude-unread", cwd=project).returncode == 0
    status, report = check(project, "honest.md")
    assert (status, paths(report["excluded"])) == (0, list(unread))


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, ["--sources", "nowhere"], "nowhere does not exist"),
        ({"empty/photo.png": ""}, ["--sources", "empty"], "empty is empty"),
        ({"bad/a.docx": ""}, ["--sources", "bad"], "could be read"),
        ({}, ["--sources", "essay.md"], "holds only essay.md itself"),
        ({"ownwords.toml": "sources = []"}, [], "No sources to compare with"),
        ({"ownwords.toml": "sources = ["}, [], "ownwords.toml"),
        ({"ownwords.toml": "[sources]\na = 1"}, [], "`sources` must be a string or a list"),
        ({"ownwords.toml": "source = 'a'"}, [], "Did you mean `sources`?"),
    ],
)
def test_a_check_that_cannot_be_made_says_why(project, files, arguments, cause):
    status, report = check(write_files(project, files), "essay.md", *arguments)
    assert (status, report["drafts"]) == (2, [])
    assert cause in report["error"]


def test_an_unreadable_draft_fails_the_check_but_not_the_other_drafts(project):
    write_files(project, {"broken.docx": "no", "word.docx": make_docx([HONEST, FERRY])})
    status, report = check(project, ".", "absent.md")
    assert (status, paths(report["unread"])) == (2, ["broken.docx", "absent.md"])
    assert paths(report["drafts"]) == ["essay.md", "honest.md", "word.docx"]
    assert "word.docx: paragraph 2, “The old ferry" in run("check", ".", cwd=project).stdout


def test_stdin_is_checked_against_the_library_above_the_working_folder(project):
    (project / "chapters").mkdir()
    status, report = check(project / "chapters", "-", input=f"{HONEST} {FERRY}")
    assert (status, paths(report["drafts"])) == (1, ["-"])
    assert findings_in(report)[0]["start"] == len(HONEST) + 1


def test_only_the_drafts_own_forms_are_skipped(tmp_path):
    own = ["#essay.md#", "build/essay.txt", "essay.doc", "essay.md", "essay.md~", "essay.txt"]
    write_files(tmp_path, dict.fromkeys(own, f"{HONEST} {FERRY}") | {"read/essay.md": FERRY})
    status, report = check(tmp_path, "essay.md", "--sources", ".")
    assert (status, sorted(paths(report["skipped"])), report["unread"]) == (1, own, [])
    assert paths(finding["source"] for finding in findings_in(report)) == ["read/essay.md"]


def test_a_latex_project_is_checked_as_one_work(tmp_path):
    root = "\\documentclass{book}\n\\begin{document}\n\\input{parts/one}\n\\include{lost}\n\\end{document}"  # noqa: E501
    files = {"main.tex": root, "parts/one.tex": f"{HONEST} {FERRY}", "ferry.txt": FERRY}
    write_files(tmp_path, files | {"main.pdf": make_pdf([HONEST])})
    status, report = check(tmp_path, "main.tex", "--sources", ".")
    assert (status, paths(report["drafts"])) == (1, ["main.tex", "parts/one.tex"])
    assert paths(report["unread"]) == ["lost"]
    assert [finding["text"] for finding in findings_in(report)] == [FERRY]


def test_credited_matches_show_only_when_asked_for_and_never_fail(project):
    write_files(project, {"essay.md": f"“{FERRY}” [2]"})
    assert findings_in(check(project, "essay.md")[1]) == []
    status, report = check(project, "essay.md", "--all")
    assert (status, [(f["code"], f["text"]) for f in findings_in(report)]) == (
        0,
        [("credited", FERRY)],
    )


def test_the_summary_says_when_sources_are_in_another_language(project):
    write_files(project, {"sources/tamil.txt": FERRY_TAMIL})
    assert "1 source in Tamil" in run("check", "honest.md", cwd=project).stderr


def test_clearing_the_index_leaves_other_files_in_its_folder(project, monkeypatch):
    cache = write_files(project / ".cache", {"mine.txt": "keep"})
    monkeypatch.setenv("OWNWORDS_CACHE", str(cache))
    assert run("index", cwd=project).stdout == "Read 1 source (1 sentence): 0 unread, 0 excluded.\n"
    assert run("index", "--clear", cwd=project).returncode == 0
    assert [path.name for path in cache.iterdir()] == ["mine.txt"]


def test_a_crash_is_not_taken_for_findings_and_quotes_nothing(project, monkeypatch):
    def crash(batch, path):
        raise ValueError(FERRY)

    monkeypatch.setattr(Batch, "check_file", crash)
    result = CliRunner().invoke(main, ["check", str(project / "essay.md")])
    assert result.exit_code == 2
    assert "ValueError in test_check.py" in result.output
    assert FERRY not in result.output


def test_a_draft_past_the_limit_is_refused(project):
    write_files(project, {"essay.txt": "tide " * 4_000_001})
    status, report = check(project, "essay.txt")
    assert status == 2
    assert "limit of 20,000,000 characters" in report["unread"][0]["reason"]
