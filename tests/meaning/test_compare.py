import json
from pathlib import Path

import pytest

from ownwords.detect.meaning.pair_files import read_pairs
from ownwords.errors import OwnwordsError
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL, run, write_files

VERSION_1 = Path(__file__).parent / "version_1"


def compare_json(*arguments, **options):
    result = run("compare", *arguments, "--format", "json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_text_gives_the_verdict_the_evidence_and_the_votes():
    result = run("compare", "The food at the inn was wonderful.", "The food at the inn was awful.")
    verdict, evidence, votes = result.stdout.split("\n\n")
    assert result.returncode == 0
    assert verdict.startswith("Not a paraphrase (probability of the same meaning: 0.")
    assert evidence.splitlines() == [
        "Evidence",
        "  Opposite words: “wonderful” and “awful”.",
        "  They share 2 of their 4 content words.",
        "  Shared phrases: “The food at the inn was”.",
        "  Same topic, different sentiment (positive, negative).",
    ]
    assert "(weight " in votes.splitlines()[1]


def test_json_keeps_the_contract():
    (pair,) = compare_json(FERRY, FERRY_REWORDED)["pairs"]
    assert pair["paraphrase"] is True
    assert 0.5 <= pair["probability"] <= 1
    assert pair["votes"]
    assert all(0 <= vote <= 1 for vote in pair["votes"].values())
    assert 0 < pair["features"]["jaccard"] < 1


def test_a_file_gives_its_pairs_in_order_and_scores_the_labelled(tmp_path):
    rows = [
        "My pairs\n\nSentence 1;Sentence 2;Label",
        "Ann saw 3 herons.;Ann did not see 4 herons.;no",
        f"{FERRY_TAMIL};{FERRY_TAMIL};",
        "The heron chased the dog.;The dog chased the heron.;yes",
    ]
    file = write_files(tmp_path, {"pairs.csv": "\r\n".join(rows)}) / "pairs.csv"
    report = compare_json("--pairs", file)
    assert [pair["paraphrase"] for pair in report["pairs"]] == [False, True, False]
    assert (report["labelled"], report["accuracy"]) == (2, 0.5)
    assert report["pairs"][0]["evidence"][:2] == [
        "Only the second is negated: “not”.",
        "The numbers differ: “3” against “4”.",
    ]
    assert report["pairs"][2]["evidence"][0] == "“The dog” and “the heron” have swapped roles."
    lines = run("compare", "--pairs", file).stdout.splitlines()
    assert lines[2].startswith("line 6: not a paraphrase")
    assert lines[2].endswith("(labelled otherwise)")
    assert "accuracy 50.0%" in lines[-1]


def test_the_model_setting_and_the_option_choose_the_users_vote(tmp_path):
    by_option = compare_json(FERRY, FERRY_REWORDED, "--model", VERSION_1)
    write_files(tmp_path, {"ownwords.toml": f"model = '{VERSION_1}'"})
    assert compare_json(FERRY, FERRY_REWORDED, cwd=tmp_path) == by_option
    weights = json.loads((VERSION_1 / "model.json").read_text())["weights"]
    assert list(by_option["pairs"][0]["votes"]) == list(weights)


def test_translation_is_said_not_to_be_detected():
    assert "translation is not detected" in run("compare", FERRY, FERRY_TAMIL).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([FERRY], "two sentences"),
        ([FERRY, " ... "], "The second sentence has no words"),
        (["tide " * 2000, FERRY], "the most is 5,000"),
        ([FERRY, FERRY, "--model", Path(__file__).parent], "not a model folder"),
    ],
    ids=["one", "empty", "long", "model"],
)
def test_bad_input_names_its_cause(arguments, cause):
    result = run("compare", *arguments)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def pairs_of(tmp_path, rows):
    file = (
        write_files(tmp_path, {"pairs.tsv": "sentence1\tsentence2\tlabel\n" + rows}) / "pairs.tsv"
    )
    return read_pairs(file, labelled=True)


def test_labels_are_read_however_they_are_spelled(tmp_path):
    same, other = (
        ["1", "1.0", "1,00", "1.0e+00", "TRUE", "Yes", "P"],
        ["0", "0.0", "false", "N", "Not paraphrase"],
    )
    pairs = pairs_of(tmp_path, "".join(f"a\tb\t{label}\n" for label in same + other))
    assert [pair.label for pair in pairs] == [True] * len(same) + [False] * len(other)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a\tb\t1\na\tb\t0.5", "line 3: the label is `0.5`"),
        ("a\tb\t1,000", "line 2: the label is `1,000`"),
        ("a\tb\t", "line 2: the label is empty"),
        ("a\t\t1", "line 2: `sentence2` has no words"),
        ("a\tb\tc\t1", "line 2: it has 4 cells"),
        ("", "no pairs"),
    ],
)
def test_a_bad_row_is_named(tmp_path, rows, cause):
    with pytest.raises(OwnwordsError, match=cause):
        pairs_of(tmp_path, rows)
