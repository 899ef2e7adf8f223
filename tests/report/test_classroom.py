import json
import os
from pathlib import Path

from tests.readers.builders import make_docx
from tests.report.texts import HERONS, KILNS, LOOMS, OWN, QUESTION
from tests.support import FERRY, run, write_files


def check(folder, files, *options):
    write_files(folder, files)
    result = run("check", "essays", "--format", "json", *options, cwd=folder)
    return result, json.loads(result.stdout)


def pairs_of(report):
    return sorted(tuple(Path(path).name for path in pair["paths"]) for pair in report["shared"])


def test_each_pair_is_reported_once_and_no_library_is_needed(tmp_path):
    files = {f"essays/{name}.md": f"{own} {HERONS}" for name, own in zip("abc", OWN, strict=True)}
    result, report = check(tmp_path, files | {"essays/d.md": KILNS}, "--among")
    assert pairs_of(report) == [("a.md", "b.md"), ("a.md", "c.md"), ("b.md", "c.md")]
    assert [len(pair["sentences"]) for pair in report["shared"]] == [1, 1, 1]
    assert [draft["findings"] for draft in report["drafts"]] == [[]] * 4
    assert result.returncode == 1


def test_text_that_many_essays_share_is_not_taken_for_boilerplate(tmp_path):
    files = {f"essays/{number}.md": HERONS for number in range(8)}
    _, report = check(tmp_path, files, "--among")
    assert len(set(pairs_of(report))) == len(report["shared"]) == 28


def test_a_library_source_is_preferred_to_a_classmate(tmp_path):
    files = {
        "sources/ferry.txt": f"{FERRY}\n\n{LOOMS}",
        "essays/a.md": f"{FERRY}\n\n{KILNS}",
        "essays/b.md": f"{FERRY}\n\n{OWN[0]}",
        "essays/c.docx": make_docx([OWN[1], KILNS]),
    }
    _, report = check(tmp_path, files, "--among")
    assert pairs_of(report) == [("a.md", "c.docx")]
    assert [len(draft["findings"]) for draft in report["drafts"]] == [1, 1, 0]


def test_a_quotation_in_both_essays_is_not_shared_text(tmp_path):
    quoted = f"“{HERONS}” (Rao, 2020)"
    files = {"essays/a.md": f"{OWN[0]} {quoted}", "essays/b.md": f"{OWN[1]} {quoted}"}
    result, report = check(tmp_path, files, "--among")
    assert (report["shared"], result.returncode) == ([], 0)


def test_the_set_question_is_discounted_from_findings_and_pairs(tmp_path):
    files = {
        "sources/textbook.txt": f"{QUESTION}\n\n{FERRY}",
        "question.txt": f"{QUESTION} {LOOMS}",
        "essays/a.md": f"{QUESTION} {LOOMS}\n\n{OWN[0]}\n\n{FERRY}",
        "essays/b.md": f"{QUESTION} {LOOMS}\n\n{OWN[1]}",
    }
    _, report = check(tmp_path, files, "--among")
    assert pairs_of(report) == [("a.md", "b.md")]
    assert [len(draft["findings"]) for draft in report["drafts"]] == [2, 1]

    _, report = check(tmp_path, {}, "--among", "--template", "question.txt")
    assert report["shared"] == []
    assert [[f["text"] for f in draft["findings"]] for draft in report["drafts"]] == [[FERRY], []]


def test_an_unreadable_template_is_an_error(tmp_path):
    files = {"sources/ferry.txt": FERRY, "essays/a.md": OWN[0], "question.docx": b"no archive"}
    for template in ("question.docx", "absent.txt"):
        result, _ = check(tmp_path, files, "--template", template)
        assert result.returncode == 2
        assert f"Could not read the template {template}" in result.stderr


def test_no_index_of_the_essays_is_left_behind(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    _, report = check(tmp_path, {"essays/a.md": HERONS, "essays/b.md": HERONS}, "--among")
    assert pairs_of(report) == [("a.md", "b.md")]
    assert not list((tmp_path / "temporary").iterdir())
    assert not list(Path(os.environ["OWNWORDS_CACHE"]).rglob("*"))


def test_pages_get_distinct_names_and_replace_only_earlier_pages(tmp_path):
    essays = ["ann/essay.md", "ben/essay.md", "a b.md", "a?b.md", "A-b.md"]
    write_files(tmp_path, {"sources/ferry.txt": FERRY} | {f"essays/{e}": OWN[0] for e in essays})
    for _ in range(2):
        assert run("check", "essays", "--output", "essays", cwd=tmp_path).returncode == 0
        assert len({page.name.lower() for page in tmp_path.glob("essays/*.html")}) == 6

    write_files(tmp_path, {"site/index.html": "My own page"})
    result = run("check", "essays", "--output", "site", cwd=tmp_path)
    assert result.returncode == 2
    assert "index.html is not a report" in result.stderr
    assert [page.read_text() for page in tmp_path.glob("site/*")] == ["My own page"]
