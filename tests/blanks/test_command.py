import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownwords.blanks.questions import BadQuestionError, parse_question
from ownwords.blanks.sheets import read_sheet
from ownwords.errors import OwnwordsError
from tests.support import run, write_files

QUESTIONS = """id,question,a),b),c)
1,He drank a cup of _____ .,gravel,tea,sorrow
2,There is no blank here.,one,two,three
3,She opened the _____ .,door,,
4,The ship sailed across the _____ .,ocean,spoon,<b>=kettle
5,The _____ barked.,dog,cloud,poem
"""
ANSWERS = "id,answer\n5,z\n4,B\n1,b\n"


@pytest.fixture
def fill(tmp_path):
    write_files(tmp_path, {"q.csv": QUESTIONS, "a.csv": ANSWERS})
    return lambda *arguments: run("fill", *arguments, cwd=tmp_path)


def sheet(folder, questions, answers=None):
    write_files(folder, {"q.csv": questions, "a.csv": answers or ""})
    return read_sheet(folder / "q.csv", answers and folder / "a.csv")


def test_a_sentence_with_options(fill):
    done = fill("___ drank a cup of tea.", "--options", "gravel, she", "--format", "json")
    (question,) = json.loads(done.stdout)["questions"]
    assert (done.returncode, question["answer"], question["unsure"]) == (0, "she", False)
    assert sum(entry["probability"] for entry in question["candidates"]) == pytest.approx(1)
    assert done.stderr.count("ownwords download") == 1


def test_a_sentence_without_options_names_its_model(fill):
    lines = fill("She opened the ___ and went in.", "--model", "both").stdout.splitlines()
    assert (lines[0].split()[1], lines[-1]) == ("door", "Answered by both.")


def test_a_sentence_gets_the_terms_of_the_sources(fill, tmp_path):
    cores = "We measured the zorbulite in each core. The zorbulite content rose with depth."
    write_files(tmp_path, {"sources/cores.txt": cores})
    assert "zorbulite" in fill("In the last core the ___ content was highest.").stdout


def test_a_close_call_is_unsure(fill):
    assert "(unsure)" in fill("It was ___.", "--options", "qzxa,qzxb").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["No blank."], "it has no blank"),
        (["A ___.", "--options", "one,one"], "too few options"),
        (["A ___.", "--model", "transformer"], "ownwords download"),
        ([], "Give either a sentence"),
        (["--questions", "a.csv"], "no column `question`"),
    ],
)
def test_bad_usage_names_its_cause(fill, arguments, cause):
    done = fill(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_bad_rows_are_named_and_the_rest_answered(fill):
    done = fill("--questions", "q.csv", "--answers", "a.csv", "--model", "all", "--format", "json")
    result = json.loads(done.stdout)
    assert [row["answer"] for row in result["questions"]] == ["tea", None, None, "ocean", None]
    assert result["accuracy"] == dict.fromkeys(["ngram", "lstm", "lsa", "both", "best"], 0.5)
    assert done.returncode == 2
    for message in (
        "q.csv:3: not answered: it has no blank",
        "q.csv:4: not answered: it has too few",
    ):
        assert message in done.stderr
    assert "“z”, is neither an option nor an option's letter (at a.csv:2)" in done.stderr


def test_disagreements_are_listed(fill):
    text = fill("--questions", "q.csv", "--answers", "a.csv", "--model", "lstm").stdout
    disagreements = text.partition("Disagreements")[2]
    assert "given: b) spoon\n      lstm: a) ocean" in disagreements
    assert "cup" not in disagreements
    assert disagreements.endswith("lstm            50.0%  1 of 2\n")


def test_csv_and_html_keep_text_as_text(fill, tmp_path):
    write_files(tmp_path, {"q.csv": "question,a,b,answer\n=1+1 <i>cup of ___,tea,gravel,a\n"})
    text = fill("--questions", "q.csv", "--format", "csv").stdout
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["question"], row["letter"], row["correct"]) == ("'=1+1 <i>cup of ___", "a", "yes")
    page = fill("--questions", "q.csv", "--model", "all", "--format", "html").stdout
    assert "&lt;i&gt;cup" in page
    assert page.count("<svg") == 5


@pytest.mark.parametrize(
    "options",
    [
        ["cat...up to", "dog … down"],
        ["cat . . up to", "dog; down"],
        ["cat, up to", "dog down"],
        ["The cat ran up to the old tree.", "The dog ran down the old tree ."],
    ],
)
def test_options_for_two_blanks(options):
    question = parse_question("The _____ ran _____ the old tree.", options)
    assert question.fillings == (("cat", "up to"), ("dog", "down"))


def test_whole_sentences_that_stray_from_the_question():
    options = ["We saw an owl in the tall tree.", "We saw a dog in the tall tree."]
    question = parse_question("We saw a(n) ___ in the tall tree.", options)
    assert question.context.cloze.pieces == ("We saw ", " in the tall tree.")
    assert question.fillings == (("an owl",), ("a dog",))


@pytest.mark.parametrize(
    ("questions", "answers"),
    [
        ("Quiz 3\n\nNo.;Sentence;Option A;Option B;Key\n1;I ___.;ran;sat;(B)\n", None),
        ("question,choice 1,choice 2,correct answer\nI ___.,A) ran,B) sat,2\n", None),
        ('question,options,answer\nI ___.,"ran, sat",SAT\n', None),
        ("id,question,a,b\n007,I ___.,ran,sat\n", "ID\tAnswer\n7\tb) sat\n"),
        ("question,a,b\nI ___.,ran,sat\n", "answer\nb\n"),
    ],
)
def test_tables_as_teachers_save_them(tmp_path, questions, answers):
    (entry,) = sheet(tmp_path, questions, answers)
    assert (entry.question.options, entry.expected) == (("ran", "sat"), "sat")


@pytest.mark.parametrize(("other", "expected"), [("b", "the"), ("an", "a")])
def test_the_rest_of_the_file_says_whether_a_is_a_letter(tmp_path, other, expected):
    rows = f"question,a,b,answer\nI saw ___ cat.,the,a,a\nI saw ___ owl.,the,an,{other}\n"
    assert sheet(tmp_path, rows)[0].expected == expected


def test_answers_that_cannot_be_matched_are_refused(tmp_path):
    with pytest.raises(OwnwordsError, match="1 answers for 5 questions"):
        sheet(tmp_path, QUESTIONS, "answer\na\n")
    assert "another answer" in sheet(tmp_path, QUESTIONS, "id,answer\n1,a\n1,b\n")[0].problem


_TEXT = st.lists(
    st.sampled_from(["___", " ", "a", "b ", ".", "...", "(", "|", ")", "தி"]), max_size=9
)


@given(_TEXT, st.lists(_TEXT, max_size=3))
def test_any_row_is_a_question_or_is_refused(text, options):
    try:
        question = parse_question(
            "".join(text), ["".join(o) for o in options if "".join(o).strip()]
        )
    except BadQuestionError:
        return
    assert len(question.fillings) == len(question.options)
    assert all(len(filling) == len(question.context.blanks) for filling in question.fillings)
