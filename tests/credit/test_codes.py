import pytest

from ownwords.text.document import Metadata
from tests.credit.drafts import (
    HERONS_REWORDED,
    PILOT,
    PILOT_REWORDED,
    RAO,
    TOLL_REWORDED,
    Project,
)
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL, write_files

# Without their full stops, so that a citation can go before them.
S, R, P, T, H = (
    sentence[:-1]
    for sentence in (FERRY, FERRY_REWORDED, PILOT_REWORDED, TOLL_REWORDED, HERONS_REWORDED)
)
OWN = "I have never been there myself."


def words(codes):
    return " ".join(codes)


@pytest.mark.parametrize(
    ("draft", "code"),
    [
        (f"{S}.", "copied"),
        (f"{R}.", "paraphrased"),
        (f"{S} [@rao2020].", "missing-quotation-marks"),
        (f"{S} [@smith2019].", "missing-quotation-marks"),
        (f"“{S}.”", "missing-citation"),
        (f"“{R}.”", "missing-citation"),
        (f"{R} [@smith2019].", "cites-another-source"),
        (f"{R} (Smith, 2019).", "cites-another-source"),
        (f"{R}.[^a]\n\n[^a]: See [@smith2019].", "cites-another-source"),
        (f"“{S}” [@smith2019].", "cites-another-source"),
        (f"“{S}” [@rao2020].", "credited"),
        (f"{R} [@rao2020, p. 3].", "credited"),
        (f"{R} [@smith2019; @rao2020].", "credited"),
        (f"{R} (Smith, 2019; Rao, 2020).", "credited"),
        (f"{R} [@not-in-the-file].", "credited"),
        (f"{R} (Smith, 2019; Jones, 2001).", "credited"),
    ],
)
def test_each_code(tmp_path, draft, code):
    assert Project.with_bibliography(tmp_path).codes(draft) == [code]


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (f"{R} [1]. {P}. {T}.", "credited credited credited"),
        (f"{R}. {P}. {T}. [1]", "credited credited credited"),
        (f"{R}. {P} [1]. {T}.", "credited credited credited"),
        (f"{R}.\n\n{P}. {T} [1].", "paraphrased credited credited"),
        (f"{R} [1]. {OWN} {P}.", "credited paraphrased"),
        (f"{R}. {H} [1]. {P}.", "paraphrased credited paraphrased"),
        (f"{R}. [1] {H}.", "credited paraphrased"),
        (f"{R}. @lee1999 says that {H.lower()}.", "paraphrased credited"),
        (f"{OWN} [1] {R}.", "paraphrased"),
        (f"It is a long river [@smith2019]. {R}.", "paraphrased"),
        (f"Rao (2020) describes the crossing. {R}. {P}.", "credited credited"),
        (f"{R}. Nobody minded the wait [@rao2020].", "credited"),
        (f"Rao (2020) describes the crossing.\n\n{R}.", "paraphrased"),
        (f"{R}. See Jones (2001).", "credited"),
        (f"{R}. Jones (2001) disagrees.", "paraphrased"),
        (f"{R} [@smith2019]. {P}.", "cites-another-source cites-another-source"),
        (f"{R} [1]. {PILOT}", "credited missing-quotation-marks"),
        (
            f"Jones (2001) notes:\n\n- {R}.\n- {OWN}\n- {P}.\n\n{T}.",
            "credited credited paraphrased",
        ),
    ],
)
def test_what_a_citation_covers(tmp_path, draft, expected):
    assert words(Project.with_bibliography(tmp_path).codes(draft)) == expected


@pytest.mark.parametrize(
    ("name", "draft"),
    [
        ("a.txt", f"“{S}.” [2]"),
        ("a.txt", f"“{S}. {OWN} {OWN}” (Jones 23)"),
        ("a.txt", f"Jones (2001) writes: “{OWN} {S}.”"),
        ("a.txt", f"“{S},” said Anita Jones."),
        ("a.txt", f"“{FERRY_TAMIL}” என்று மணி கூறினார்."),
        ("a.md", f"> {S}. [@jones]"),
        ("a.md", f"> {S}.\n>\n> {OWN} [@jones]"),
        ("a.md", f"> {S}.\n>\n> — Jones (2001)"),
        ("a.md", f"> {S}.\n\n(Jones, 2001)"),
        ("a.md", f"> {S}.\n\n— Jones (2001), *River Days*"),
        ("a.md", f"The record is plain [@jones]:\n\n> {OWN}\n>\n> {S}."),
        ("a.md", f"Jones (2001) describes it.\n\n> {S}."),
        ("a.tex", f"\\begin{{quote}}\n{S}. \\cite{{jones}}\n\\end{{quote}}"),
        ("a.tex", f"\\begin{{quote}}\n{S}.\n\\end{{quote}}\n\\cite{{jones}}"),
        ("a.tex", f"As \\citet{{jones}} puts it,\n\\begin{{quote}}\n{S}.\n\\end{{quote}}"),
        ("a.tex", f"{OWN} \\textcquote{{jones}}{{{S}}}."),
        ("a.tex", f"{OWN}\n\n\\blockquote[\\cite{{jones}}]{{{S}.}}"),
        ("a.typ", f"{OWN}\n\n#quote(block: true, attribution: [@jones])[{S}.]"),
        ("a.org", f"#+begin_quote\n{S}.\n#+end_quote\n[cite:@jones]"),
        ("a.rst", f"It is told [Jones01]_:\n\n   {S}.\n"),
        ("a.html", f"<blockquote><p>{S}.</p><footer><cite>Jones</cite></footer></blockquote>"),
    ],
)
def test_a_cited_quotation_is_credited_and_the_same_words_after_it_are_not(tmp_path, name, draft):
    bare = f"<p>{S}.</p>" if name.endswith("html") else f"{S}."
    assert words(Project(tmp_path, name).codes(f"{draft}\n\n{bare}")) == "credited copied"


def test_a_footnotes_definition_does_not_cite_the_quotation_above_it(tmp_path):
    draft = f"{OWN}[^1]\n\n> {S}.\n\n[^1]: [@jones]"
    assert Project(tmp_path).codes(draft) == ["missing-citation"]


@pytest.mark.parametrize(
    ("draft", "code"),
    [
        (f"Rao notes that “{S}” [1].", "credited"),
        (S.replace("carried", "“carried") + "” [1].", "credited"),
        (S.replace("salt and rice", "“salt and rice”") + " [1].", "missing-quotation-marks"),
        (S.replace("old", "“old”") + ".", "copied"),
        (f"“{S.replace('rice ', 'rice,” she writes, “')}” [1].", "credited"),
        (R.replace("ancient", "“ancient”") + ".", "paraphrased"),
    ],
)
def test_partly_quoted_sentences(tmp_path, draft, code):
    assert Project(tmp_path).codes(draft) == [code]


@pytest.mark.parametrize(
    ("draft", "code"),
    [
        (R.replace("ferry", "[ferry](https://example.org/ferry)"), "paraphrased"),
        (R.replace("took", "[took](https://example.org/x)"), "paraphrased"),
        (S.replace("The", "[The](https://example.org/x)"), "copied"),
        (S.replace("dawn", "[dawn](https://example.org/dawn)"), "copied"),
        (R.replace("ferry", "[ferry](https://doi.org/10.1234/DELTA.7)"), "credited"),
        (R.replace("ferry", "[ferry](sources/boats.pdf#page=3)"), "credited"),
        (f"{R} ([ferry history](https://example.org/x))", "credited"),
        (f"In [one account](https://example.org/x), {R.lower()}", "credited"),
        (f"{R}. [Source](https://example.org/x)", "credited"),
        (f"{R}. <https://example.org/x>", "credited"),
        (f"{OWN} [{S}](https://example.org/x)", "copied"),
        (f"{R}. I [live](https://example.org/x) there", "paraphrased"),
    ],
)
def test_links(tmp_path, draft, code):
    assert Project(tmp_path).whose_sources_have(metadata=RAO).codes(f"{draft}.") == [code]


@pytest.mark.parametrize(
    ("theirs", "draft", "code"),
    [
        ("[3, 4]", f"{R} [3].", "cites-another-source"),
        ("[3]", f"{S} [3].", "copied"),
        ("[3]", f"“{S} [3].”", "missing-citation"),
        ("[3]", f"{R} [3, 8].", "credited"),
        ("(Jones et al. 2001)", f"{R} (Jones, 2001).", "cites-another-source"),
        ("(Jones, 2001)", f"{R} [@jones2001].", "cites-another-source"),
        ("[@Jones2001]", f"{R} (Jones, 2001).", "cites-another-source"),
        ("(Jones, 2001)", f"{R} (Jones, 2004).", "credited"),
        ("(Jones, 2001)", f"{R} (Jones, 2001, as cited in Iyer, 2010).", "credited"),
        ("(Rao, 2020)", f"{R} (Rao, 2020).", "credited"),
        ("(Rao, 2011)", f"{R} (Rao, 2011).", "cites-another-source"),
    ],
)
def test_a_citation_taken_over_from_the_source_is_no_credit(tmp_path, theirs, draft, code):
    project = Project(tmp_path).whose_sources_have(metadata=RAO).whose_sources_cite(theirs)
    assert project.codes(draft) == [code]


def test_a_speaker_whom_the_source_names_is_no_credit(tmp_path):
    project = Project(tmp_path).whose_sources_have(text=f"{S}, Captain Mani said.")
    assert project.codes(f"{S}, Captain Mani said.") == ["copied"]
    assert project.codes(f"According to Iyer, {R.lower()}.") == ["credited"]


LIST = "\n\n## References\n\n[1] J. Smith, Bridges, 2019.\n[2] Ferries of the Delta, 2020.\n"


@pytest.mark.parametrize(
    ("draft", "code", "untied"),
    [
        (f"{R} (Rao, 2020).", "credited", 0),
        (f"{R} (Rao 23).", "credited", 0),
        (f"{R} [@Rao_2020].", "credited", 0),
        (f"{R} [@doi:10.1234/delta.7].", "credited", 0),
        (f"{R}.[^1]\n\n[^1]: *Ferries of the Delta*, p. 3.", "credited", 0),
        (f"{R} [2].{LIST}", "credited", 0),
        (f"{R} [1].{LIST}", "cites-another-source", 0),
        (f"{R} [7].{LIST}", "credited", 1),
        (f"{R} [1].\n\n1. Buy a ticket.\n2. Read Ferries of the Delta.", "credited", 1),
        (f"{R} (Rao, 2011).", "credited", 1),
        (f"{R} (Smith, 2019).", "credited", 1),
    ],
)
def test_citations_are_tied_by_what_the_source_says_of_itself(tmp_path, draft, code, untied):
    assessment = Project(tmp_path).whose_sources_have(metadata=RAO).assess(draft)
    assert ([each.code for each in assessment.findings], assessment[1]) == ([code], untied)


def test_an_untied_citation_is_counted_once_however_much_it_covers(tmp_path):
    assessment = Project(tmp_path).assess(f"{OWN} [9]\n\n{R}. {P} [1].\n\n{H} [2].")
    assert assessment.untied_citations == 2


def test_a_source_with_no_entry_is_accused_only_if_the_entry_is_another_file(tmp_path):
    bibliography = "@book{a, title = {Bridges}}\n@book{b, file = {sources/birds.pdf}}"
    bibliography += "@book{renamed, file = {sources/gone.pdf}}"
    project = Project.with_bibliography(tmp_path, bibliography=bibliography)
    project.whose_sources_have(metadata=Metadata("Notes on the river"))
    write_files(tmp_path, {"sources/birds.pdf": "Herons", "sources/boats.pdf": "Ferries"})
    codes = project.codes(f"{R} [@a].\n\n{R} [@b].\n\n{R} [@renamed].")
    assert codes == ["credited", "cites-another-source", "credited"]


def test_own_work_gets_one_quiet_note_for_each_passage(tmp_path):
    project = Project(tmp_path, own_work=(tmp_path / "sources/boats.pdf",))
    draft = f"{S}. {P}.\n\n{T}.\n\n{H}.\n\n{S} [1]."
    note, other, cited = project.assess(draft).findings
    assert draft[slice(*note.match.span)] == f"{S}. {P}.\n\n{T}."
    assert note.message == "Reuses your own earlier work, boats.pdf."
    assert (note.severity, note.needs_fixing) == ("hint", False)
    assert (other.severity, other.needs_fixing) == ("warning", True)
    assert cited.code == "credited"


def test_messages(tmp_path):
    project = Project.with_bibliography(tmp_path).whose_sources_have(page=5, page_label="iii")
    project.whose_sources_cite("[3]")
    drafts = (S, R, f"{S} [1]", f"“{S}”", f"{R} [@lee1999]", f"{R} [3]", f"{R} [1]")
    findings = project.assess(".\n\n".join(drafts)).findings
    assert [f"{each.severity}: {each.message}" for each in findings] == [
        "warning: Copied from boats.pdf, p. iii, without quotation marks or credit.",
        "warning: Reworded from boats.pdf, p. iii, without a citation.",
        "warning: Uses the words of boats.pdf, p. iii, without quotation marks.",
        "warning: Quotes boats.pdf, p. iii, without a citation.",
        "information: Draws on boats.pdf, p. iii, which is not cited. "
        "Your bibliography shows that the citation here is to another work.",
        "information: Draws on boats.pdf, p. iii, which is not cited. "
        "The citation here is the source's own, and does not credit the source.",
        "hint: From boats.pdf, p. iii, and credited.",
    ]
    assert [each.needs_fixing for each in findings] == [True] * 6 + [False]
