"""Credit as the installed command reports it."""

import json
import subprocess
import sys

from ownwords.credit.ignored import exclude_sources, ignore, ignore_keys
from ownwords.library.indexing import update_library
from ownwords.project.reviewer import Reviewer
from ownwords.settings import find_settings
from tests.credit.drafts import HERONS
from tests.support import FERRY, FERRY_REWORDED, run, write_files

SOURCES = {"sources/boats.txt": FERRY, "sources/birds.txt": HERONS}


def check(folder, *arguments):
    result = run("check", *arguments, "--format", "json", cwd=folder)
    drafts = json.loads(result.stdout)["drafts"]
    codes = {each["path"]: [finding["code"] for finding in each["findings"]] for each in drafts}
    return result, codes


def test_cited_quotations_raise_no_warning_and_the_bare_sentence_does(tmp_path):
    drafts = {
        "a.txt": f"“{FERRY}” [2]\n\n{FERRY}",
        "b.md": f"> {FERRY} [@rao]\n\n{FERRY}",
        "c.tex": f"\\begin{{quote}}\n{FERRY}\\cite{{rao}}\n\\end{{quote}}\n{FERRY}",
    }
    result, codes = check(write_files(tmp_path, SOURCES | drafts), *drafts, "--all")
    assert codes == {name: ["credited", "copied"] for name in drafts}
    assert result.returncode == 1


def test_a_missing_bibliography_is_named_and_does_not_fail_a_credited_draft(tmp_path):
    draft = f"---\nbibliography: gone.bib\n---\n\n{FERRY_REWORDED} [@rao]"
    result = run("check", "a.md", cwd=write_files(tmp_path, SOURCES | {"a.md": draft}))
    assert result.returncode == 0
    assert "gone.bib: there is no such file" in result.stdout + result.stderr


def test_a_sentence_that_two_sources_hold_may_be_cited_to_either(tmp_path):
    files = {
        "sources/first.txt": f"{FERRY} {HERONS}",
        "sources/second.txt": f"Nobody recalls the name of its captain. {FERRY}",
        "refs.bib": "@book{first, year = 2001}\n@book{second, year = 2002}\n@book{third, year = 2}",
        "ownwords.toml": 'bibliography = "refs.bib"',
        "a.md": "".join(f"“{FERRY}” [@{key}]\n\n" for key in ("first", "second", "third")),
    }
    _, codes = check(write_files(tmp_path, files), "a.md", "--all")
    assert codes == {"a.md": ["credited", "credited", "cites-another-source"]}


def test_own_work_is_noted_once_and_does_not_fail(tmp_path):
    files = {"ownwords.toml": 'own_work = "sources/boats.txt"', "a.md": FERRY}
    result = run("check", "a.md", cwd=write_files(tmp_path, SOURCES | files))
    assert result.returncode == 0
    assert result.stdout.count("your own earlier work") == 1


def test_what_was_ignored_or_excluded_holds_on_the_command_line(tmp_path):
    write_files(tmp_path, SOURCES | {"a.md": f"{FERRY}\n\n{HERONS}", "sources/empty.docx": ""})
    settings = find_settings(tmp_path)
    draft = tmp_path / "a.md"
    reviewer = Reviewer(settings, update_library(settings), draft, "markdown")
    review = reviewer.review(draft.read_text(encoding="utf-8"))
    ignore(settings, ignore_keys(settings, review.document, review.findings[0]))
    exclude_sources(settings, [tmp_path / "sources/birds.txt", tmp_path / "sources/empty.docx"])
    write_files(tmp_path, {"a.md": f"A new opening.\n\n{FERRY}\n\n{HERONS}"})
    result, codes = check(tmp_path, "a.md")
    assert (codes, result.returncode) == ({"a.md": []}, 0)


def test_the_editors_process_needs_no_numerical_library_for_credit_or_repairs():
    modules = "ownwords.credit.assess, ownwords.credit.bibtex, ownwords.repair.offers"
    script = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
