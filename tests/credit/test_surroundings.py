import json

import pytest

from tests.credit.drafts import BIBLIOGRAPHY, Project
from tests.support import FERRY_REWORDED, write_files

R = FERRY_REWORDED[:-1]
WRONG = ["cites-another-source"]


@pytest.mark.parametrize(
    ("name", "draft"),
    [
        ("a.md", f"---\nbibliography: refs.bib\n---\n\n{R} [@lee1999]."),
        ("notes/a.qmd", f"---\nbibliography:\n  - ../refs.bib\n---\n\n{R} [@lee1999]."),
        ("notes/a.md", f"---\nbibliography: refs.bib\n---\n\n{R} [@lee1999]."),
        ("a.tex", f"{R}~\\cite{{lee1999}}.\n\\bibliography{{refs}}"),
        ("a.tex", f"\\addbibresource{{refs.bib}}\n\n{R} \\autocite{{lee1999}}."),
        ("a.typ", f'{R} @lee1999.\n\n#bibliography("refs.bib")'),
        ("a.org", f"#+bibliography: refs.bib\n\n{R} [cite:@lee1999]."),
        ("a.rst", f"{R} :cite:p:`lee1999`.\n\n.. bibliography:: refs.bib\n"),
    ],
)
def test_a_draft_names_its_own_bibliography(tmp_path, name, draft):
    assessment = Project(tmp_path, name, {"refs.bib": BIBLIOGRAPHY}).assess(draft)
    assert [finding.code for finding in assessment.findings] == WRONG
    assert assessment.warnings == ()


def test_a_chapter_inherits_the_bibliography_and_command_of_its_root(tmp_path):
    root = "\\documentclass{book}\n%s\n\\begin{document}\n\\input{parts/one}\n%s\n\\end{document}"
    draft = f"{R}.\n"
    files = {
        "thesis.tex": root % ("\\usepackage{natbib}", "\\bibliography{data/refs}"),
        "data/refs.bib": BIBLIOGRAPHY,
        "parts/one.tex": draft,
        "parts/two.tex": "It is so \\footcite{lee1999}.",
    }
    project = Project(tmp_path, "parts/one.tex", files)
    reference = project.assess(draft).findings[0].reference
    assert (reference.work.key, reference.command) == ("rao2020", "citep")
    write_files(tmp_path, {"thesis.tex": root % ("", "\\input{parts/two}")})
    reference = project.assess(draft).findings[0].reference
    assert (reference.work.key, reference.command) == (None, "footcite")


def test_a_bibliography_is_read_again_when_it_appears_changes_or_breaks(tmp_path):
    file = tmp_path / "refs.json"
    project = Project(tmp_path, bibliography=(file,))
    draft = f"{R} [@lee]."
    assessment = project.assess(draft)
    assert assessment.untied_citations == 1
    assert assessment.warnings == (
        f"Could not read the bibliography {file}: there is no such file.",
    )
    assert file in project.assessor.watched_files
    file.write_text(json.dumps([{"id": "lee"}, {"id": "boats"}]))
    assert project.codes(draft) == WRONG
    file.write_text("[")
    assert project.codes(draft) == ["credited"]
    assert "not valid JSON" in project.assess(draft).warnings[0]
