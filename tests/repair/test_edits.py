"""What each repair writes."""

import pytest

from ownwords.repair.edits import apply_edits
from ownwords.repair.offers import repairs, replace_and_cite
from ownwords.text.document import Metadata, Span
from tests.credit.drafts import PILOT, PILOT_REWORDED, RAO, TOLL_REWORDED, Project
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL

S, R, P = FERRY[:-1], FERRY_REWORDED[:-1], PILOT_REWORDED[:-1]


def offered(project, draft):
    """Returns each repair of the first finding, by title, as the draft that it leaves."""
    document, findings = project.findings(draft)
    first = next(finding for finding in findings if finding.code != "credited")
    results = {
        repair.title: apply_edits(draft, repair.edits)
        for repair in repairs(document, findings, first)
    }
    for text in results.values():
        assert first.match.original.text not in [
            finding.match.original.text
            for finding in project.assess(text).findings
            if finding.code != "credited"
        ], text
    return results


def repaired(project, draft, title=""):
    return next(text for name, text in offered(project, draft).items() if title in name)


@pytest.mark.parametrize(
    ("name", "habit", "plain", "with_page"),
    [
        ("a.md", "", " [@rao2020].", " [@rao2020, p. 3]."),
        ("a.md", "\\citep{x}", " \\citep{rao2020}.", " \\citep[p.~3]{rao2020}."),
        ("a.md", "{cite}`x`", " {cite}`rao2020`.", " {cite}`rao2020`."),
        ("a.tex", "", "~\\cite{rao2020}.", "~\\cite[p.~3]{rao2020}."),
        ("a.tex", "\\citet{x}", " \\citep{rao2020}.", " \\citep[p.~3]{rao2020}."),
        ("a.tex", "\\Autocites{x}{y}", " \\autocite{rao2020}.", " \\autocite[p.~3]{rao2020}."),
        ("a.tex", "\\footcite{x}", ".\\footcite{rao2020}", ".\\footcite[p.~3]{rao2020}"),
        ("a.typ", "", " @rao2020.", " @rao2020[p. 3]."),
        ("a.rst", "", " :cite:p:`rao2020`.", " :cite:p:`rao2020{p. 3}`."),
        ("a.rst", ":cite:`x`", " :cite:`rao2020`.", " :cite:`rao2020`."),
        ("a.org", "", " [cite:@rao2020].", " [cite:@rao2020 p. 3]."),
        ("a.org", "cite:x", " cite:rao2020.", " [[cite:rao2020][p. 3]]."),
        ("a.org", "[[citep:&x]]", " [[citep:&rao2020]].", " [[citep:&rao2020 p. 3]]."),
        ("a.html", "", " (Rao, 2020).", " (Rao, 2020, p. 3)."),
        ("a.txt", "", " (Rao, 2020).", " (Rao, 2020, p. 3)."),
        ("a.txt", "(Jones 2001)", " (Rao 2020).", " (Rao 2020, p. 3)."),
    ],
)
def test_a_source_with_an_entry_is_cited_in_the_drafts_way(tmp_path, name, habit, plain, with_page):
    opening = f"It is a long river {habit}.\n\n"
    project = Project.with_bibliography(tmp_path, name).whose_sources_have(page=5)
    assert repaired(project, f"{opening}{R}.") == opening + R + plain
    project.whose_sources_have(page_label="3")
    assert repaired(project, f"{opening}{R}.") == opening + R + with_page


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("a.md", ".[^1]\n\n[^1]: boats.pdf.\n"),
        ("a.tex", ".\\footnote{boats.pdf.}"),
        ("a.typ", ".#footnote[boats.pdf.]"),
        ("a.org", ".[fn:: boats.pdf.]"),
        ("a.rst", ".\\ [#n1]_\n\n.. [#n1] boats.pdf.\n"),
        ("a.html", " (Source: boats.pdf)."),
        ("a.txt", " (Source: boats.pdf)."),
    ],
)
def test_a_source_of_which_nothing_is_known_is_cited_by_its_name(tmp_path, name, ending):
    assert repaired(Project(tmp_path, name).whose_sources_have(page=5), f"{R}.") == R + ending


@pytest.mark.parametrize(
    ("metadata", "note"),
    [
        (RAO, "Rao, “Ferries of the Delta”, 2020, doi:10.1234/delta.7."),
        (Metadata("Salt [and] *rice*"), "“Salt (and) \\*rice\\*”, boats.pdf."),
        (Metadata(None, ("A. Rao", "B. Iyer", "C. Mani"), 2020), "Rao et al., 2020, boats.pdf."),
    ],
)
def test_a_note_says_only_what_is_known_and_takes_the_next_number(tmp_path, metadata, note):
    project = Project(tmp_path).whose_sources_have(metadata=metadata)
    draft = f"So.[^7]\r\n\r\n{R}.\r\n\r\n[^7]: Mine.\r\n"
    assert repaired(project, draft) == draft.replace(f"{R}.", f"{R}.[^8]") + f"\r\n[^8]: {note}\r\n"


def test_a_draft_that_cites_by_author_and_year_gets_no_footnote(tmp_path):
    project = Project(tmp_path).whose_sources_have(metadata=RAO)
    assert repaired(project, f"So (Jones, 2001).\n\n{R}.").endswith(f"{R} (Rao, 2020).")


def test_a_typed_reference_list_is_used_and_added_to(tmp_path):
    project = Project(tmp_path).whose_sources_have(metadata=Metadata("Delta Ferries", (), 2020))
    draft = f"So [1].\n\n{R}.\n\n# References\n\n[1] J. Smith, Bridges, 2019.\n"
    listed = f"{draft}\n[2] “Delta Ferries”, 2020.\n"
    assert repaired(project, draft) == listed.replace(f"{R}.", f"{R} [2].")
    assert repaired(project, listed) == listed.replace(f"{R}.", f"{R} [2].")


def test_a_tamil_sentence_is_cited_in_tamil(tmp_path):
    expected = f"“{FERRY_TAMIL[:-1]}” (ஆதாரம்: கதை.txt)."
    assert repaired(Project(tmp_path, "a.txt"), FERRY_TAMIL) == expected


@pytest.mark.parametrize(
    ("name", "draft", "expected"),
    [
        ("a.md", f"{R}", f"{R} [@rao2020]"),
        ("a.md", f"*{R}.*", f"*{R}.* [@rao2020]"),
        ("a.md", f"{R} **too**.", f"{R} **too** [@rao2020]."),
        ("a.md", f"{R} at $t = 1$.", f"{R} at $t = 1$ [@rao2020]."),
        ("a.md", f"{R} to the U.S.", f"{R} to the U.S. [@rao2020]."),
        ("a.md", f"{R}\\!", f"{R} [@rao2020]\\!"),
        ("a.md", f"“{S}.”", f"“{S}.” [@rao2020]"),
        ("a.md", f"> {S}.", f"> {S} [@rao2020]."),
        ("a.md", f"{R}.Then I left.", f"{R} [@rao2020]. Then I left."),
        ("a.html", f"<p>{S}.</p>", f"<p>“{S}” (Rao, 2020).</p>"),
        ("a.tex", f"\\caption{{{S}.}}", f"\\caption{{``{S}''~\\cite{{rao2020}}.}}"),
        ("a.tex", f"{R}.% a comment", f"{R}~\\cite{{rao2020}}.% a comment"),
        ("a.html", f"<p>&ldquo;{S}.&rdquo;</p>", f"<p>&ldquo;{S}.&rdquo; (Rao, 2020)</p>"),
    ],
)
def test_where_a_citation_goes(tmp_path, name, draft, expected):
    assert repaired(Project.with_bibliography(tmp_path, name), draft) == expected


@pytest.mark.parametrize(
    ("name", "draft", "title", "expected"),
    [
        ("a.md", f"{S}.", "Quote and cite boats.pdf", f"“{S}” [@rao2020]."),
        ("a.tex", f"{S}.", "Quote and cite boats.pdf", f"``{S}''~\\cite{{rao2020}}."),
        ("a.typ", f"{S}.", "Quote and cite boats.pdf", f'"{S}" @rao2020.'),
        ("a.md", f"{S} [@rao2020].", "Add quotation marks", f"“{S}” [@rao2020]."),
        ("a.md", f"{S}.[^1]", "Add quotation marks", f"“{S}.”[^1]"),
        ("a.md", f'"So" I say. {S} [1].', "Add quotation marks", f'"So" I say. "{S}" [1].'),
        ("a.md", f'A 5" nail. {S} [1].', "Add quotation marks", f'A 5" nail. “{S}” [1].'),
        ("a.md", f"As Rao (2020) says, {S}.", "Add quotation marks", f"As Rao (2020) says, “{S}”."),
        (
            "a.tex",
            f"\\enquote{{So}}. \\emph{{The}}{S[3:]} \\cite{{rao2020}}.",
            "Add quotation marks",
            f"\\enquote{{So}}. \\enquote{{\\emph{{The}}{S[3:]}}} \\cite{{rao2020}}.",
        ),
        (
            "a.md",
            S.replace("every", "[@rao2020] *each*") + ".",
            "Quote the exact words of boats.pdf",
            f"“{S}” [@rao2020].",
        ),
        (
            "a.md",
            S.replace("salt and rice", "“salt and rice”") + " [1].",
            "Add quotation marks",
            f"“{S}” [1].",
        ),
        (
            "a.tex",
            R.replace("ferry", "\\emph{ferry}\\label{a}") + ".",
            "Quote and cite boats.pdf, putting back its exact words",
            f"``{S}''\\label{{a}}~\\cite{{rao2020}}.",
        ),
    ],
)
def test_quoting(tmp_path, name, draft, title, expected):
    assert offered(Project.with_bibliography(tmp_path, name), draft)[title] == expected


@pytest.mark.parametrize(
    ("name", "typed", "inner"),
    [("a.md", '"salt"', "‘salt’"), ("a.tex", "``salt''", "`salt'")],
)
def test_the_sources_own_quotation_marks_become_single(tmp_path, name, typed, inner):
    project = Project(tmp_path, name).whose_sources_have(text=FERRY.replace("salt", "“salt”"))
    assert S.replace("salt", inner) in repaired(project, FERRY.replace("salt", typed))
    assert S.replace("salt", inner) in repaired(project, FERRY_REWORDED, "exact words")


def test_a_quotation_that_runs_on_is_left_and_the_words_before_it_are_quoted(tmp_path):
    draft = S.replace("every", "“every") + ". It sank.”"
    expected = draft.replace("The", "“The").replace("estuary", "estuary” [@rao2020]")
    assert repaired(Project.with_bibliography(tmp_path), draft) == expected


def test_a_citation_alone_is_not_offered_for_copied_words(tmp_path):
    assert list(offered(Project(tmp_path), FERRY)) == ["Quote and cite boats.pdf"]


@pytest.mark.parametrize(
    ("name", "markup", "replaceable"),
    [
        ("a.md", "$t$", False),
        ("a.md", "`code`", False),
        ("a.md", "<!-- check -->", False),
        ("a.md", "@fig:map", False),
        ("a.md", "[linked](https://example.org)", False),
        ("a.md", "*open", False),
        ("a.md", "**very** *old* caf&eacute; \\*", True),
        ("a.tex", "in~\\ref{map}", False),
        ("a.tex", "\\(t\\)", False),
        ("a.tex", "old% check\n", False),
        ("a.tex", "{\\bfseries open", False),
        ("a.tex", "\\textbf{very} caf\\'e 5\\% --- ``so''", True),
        ("a.typ", "#name", False),
        ("a.typ", "// check\n", False),
        ("a.html", "<img src=a>", False),
        ("a.html", "<b>open", False),
        ("a.html", "<b>very</b>&nbsp;old<br>", True),
    ],
)
def test_exact_words_are_not_put_back_over_markup_that_matters(tmp_path, name, markup, replaceable):
    titles = offered(Project(tmp_path, name), FERRY_REWORDED.replace("ancient", markup))
    assert any("exact words" in title for title in titles) == replaceable


def test_exact_words_are_not_offered_with_the_sources_maths_missing(tmp_path):
    project = Project(tmp_path).whose_sources_have(written=FERRY.replace("salt", "$n$ salt"))
    assert list(offered(project, FERRY_REWORDED)) == ["Cite boats.pdf in a footnote"]


def test_a_wrong_citation_is_replaced_or_joined(tmp_path):
    project = Project.with_bibliography(tmp_path)
    results = offered(project, f"{R} [@lee1999, p. 9].")
    assert results["Cite boats.pdf instead of [@lee1999, p. 9]"] == f"{R} [@rao2020]."
    assert results["Cite boats.pdf as [@rao2020]"] == f"{R} [@lee1999, p. 9; @rao2020]."
    assert not any("instead" in title for title in offered(project, f"@lee1999 says {R.lower()}."))


@pytest.mark.parametrize(
    ("name", "old", "joined"),
    [
        ("a.tex", "\\citep{lee1999}", "\\citep{lee1999,rao2020}"),
        ("a.tex", "\\citep[9]{lee1999}", "\\citep[9]{lee1999} \\citep{rao2020}"),
        ("a.org", "[cite:@lee1999]", "[cite:@lee1999; @rao2020]"),
        ("a.txt", "(Lee, 1999)", "(Lee, 1999; Rao, 2020)"),
    ],
)
def test_a_second_work_shares_the_brackets_of_the_first(tmp_path, name, old, joined):
    project = Project.with_bibliography(tmp_path, name)
    assert repaired(project, f"{R} {old}.", " as ") == f"{R} {joined}."


def test_a_passage_is_cited_once_in_each_paragraph(tmp_path):
    draft = f"{R}. {P}.\n\n{TOLL_REWORDED}"
    results = offered(Project(tmp_path), draft)
    assert results["Cite the whole passage from boats.pdf (3 sentences)"] == (
        f"{R}. {P}.[^1]\n\n{TOLL_REWORDED}[^2]\n\n[^1]: boats.pdf.\n\n[^2]: boats.pdf.\n"
    )


def test_sentences_copied_in_order_become_one_quotation(tmp_path):
    project = Project.with_bibliography(tmp_path)
    assert repaired(project, f"{S}. {PILOT} {TOLL_REWORDED}", "Quote and cite the whole") == (
        f"“{S}. {PILOT}” {TOLL_REWORDED[:-1]} [@rao2020]."
    )
    swapped = repaired(project, f"{PILOT} {S}.", "whole")
    assert swapped == f"“{PILOT}” “{S}” [@rao2020]."


@pytest.mark.parametrize("draft", [f"{S}. “{PILOT}”[^1]", f"“{S}.” {PILOT}[^1]"])
def test_the_quotation_of_a_neighbouring_sentence_is_extended(tmp_path, draft):
    assert repaired(Project(tmp_path), draft) == f"“{S}. {PILOT}”[^1]"


def test_own_work_is_settled_by_a_citation(tmp_path):
    project = Project(tmp_path, "a.txt", own_work=(tmp_path / "sources",))
    assert offered(project, f"{S}. {PILOT}") == {
        "Cite your earlier work, boats.pdf": f"{S}. {PILOT[:-1]} (Source: boats.pdf)."
    }


@pytest.mark.parametrize(
    ("draft", "new", "expected"),
    [
        (f"{S}.", "*Salt* went by boat.", "*Salt* went by boat [@rao2020]."),
        (f"{S} [@rao2020].", "Salt went [@rao2020].", "Salt went [@rao2020]."),
        (
            f"{S}. {PILOT}",
            "Salt went. A pilot led.",
            "Salt went [@rao2020]. A pilot led [@rao2020].",
        ),
        (f"{S}. {PILOT}", "A pilot took salt.", "A pilot took salt [@rao2020]."),
    ],
)
def test_a_rewording_is_cited_as_it_is_put_in(tmp_path, draft, new, expected):
    text = f"Mine. {draft} Mine."
    document, findings = Project.with_bibliography(tmp_path).findings(text)
    edits = replace_and_cite(document, findings, Span(6, 6 + len(draft)), new)
    assert apply_edits(text, edits) == f"Mine. {expected} Mine."
