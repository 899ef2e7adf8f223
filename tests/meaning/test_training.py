import csv
import json

import numpy as np
import pytest
from sklearn.metrics import log_loss

from ownwords.detect.features.table import choose_features
from ownwords.detect.meaning.pair_files import Pair, read_pairs
from ownwords.detect.meaning.vote import load_vote
from ownwords.errors import OwnwordsError
from ownwords.runtime.sessions import open_session
from ownwords_train.pairs.choices import CLASSIFIERS
from ownwords_train.pairs.report import Result
from ownwords_train.pairs.training import assign_folds, train_vote
from ownwords_train.pairs.weighing import weigh
from tests.support import REPOSITORY, run, write_files

EVERYDAY = REPOSITORY / "benchmarks/everyday_pairs.tsv"
PAIRS = read_pairs(EVERYDAY)
UNSEEN = PAIRS[::4]


def train(*arguments):
    return run("pairs", *arguments, program="ownwords-train")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    seen = [pair for pair in PAIRS if pair not in UNSEEN]
    vote = train_vote(seen, choose_features(["all"]), list(CLASSIFIERS), folds=2)
    folder = tmp_path_factory.mktemp("model")
    vote.save(folder)
    vote.save_members(folder)
    return vote, folder


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_each_member_learns_and_agrees_with_its_onnx(trained, name):
    vote, folder = trained
    session = open_session(folder / f"members/{name}.onnx")
    for examples in (vote.examples_of(UNSEEN), vote.examples):
        if name == "lstm":
            found = [session.run(None, {"words": words})[0][0, 0] for words in examples.words]
        else:
            found = session.run(None, {"features": examples.features})[0][:, 0]
        assert found == pytest.approx(vote.probabilities(examples)[name], abs=1e-4)
    assert ((np.array(found) >= 0.5) == examples.labels).mean() > 0.8


def test_the_vote_agrees_with_its_onnx(trained):
    vote, folder = trained
    expected = vote.probabilities(vote.examples_of(UNSEEN))
    verdicts = list(load_vote(folder).verdicts([(pair.first, pair.second) for pair in UNSEEN]))
    assert [v.probability for v in verdicts] == pytest.approx(expected["vote"], abs=1e-4)
    voting = [name for name, weight in vote.weights.items() if weight]
    assert list(verdicts[0].votes) == voting
    for name in voting:
        assert [v.votes[name] for v in verdicts] == pytest.approx(expected[name], abs=1e-4)


def test_weighing_calibrates_and_drops_a_member_that_adds_nothing():
    random = np.random.default_rng(0)
    clues = random.normal(size=(4000, 2))
    truth = 1 / (1 + np.exp(-clues @ [2, 1]))
    labels = random.random(4000) < truth
    scores = np.column_stack(
        [10 * clues[:, 0] + 3, clues[:, 1], clues[:, 0] + random.normal(size=4000)]
    )
    weighing = weigh(scores, labels, least_gain=0.002)
    assert [weight > 0 for weight in weighing.weights] == [True, True, False]
    assert np.abs(weighing.vote(scores) - truth).mean() < 0.02
    assert log_loss(labels, weighing.vote(scores)) < log_loss(
        labels, weighing.members(scores)[:, 0]
    )


def test_pairs_that_share_a_sentence_share_a_fold():
    pairs = [Pair(f"a{n // 2}", f"b{n}", n % 2 == 0) for n in range(100)]
    folds = assign_folds(pairs, 5)
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds).tolist() == [20] * 5


def test_one_sentence_in_every_pair_still_gives_folds_with_both_labels():
    pairs = [Pair("a", f"b{n}", n < 5) for n in range(40)]
    assert sorted(assign_folds(pairs, 5)[:5]) == [0, 1, 2, 3, 4]


def test_the_fewest_pairs_train_every_classifier_and_fewer_are_refused():
    few = [p for p in PAIRS if p.label][:4] + [p for p in PAIRS if not p.label][:4]
    vote = train_vote(few, ["jaccard"], list(CLASSIFIERS), folds=2)
    assert np.isfinite(list(vote.probabilities(vote.examples).values())).all()
    with pytest.raises(OwnwordsError, match="3 paraphrases and 4 others"):
        train_vote(few[1:], ["jaccard"], ["maxent"])


def test_scores_for_each_class():
    labels = np.array([True, True, True, False, False])
    result = Result.of("svm", 1.0, labels, np.array([0.9, 0.1, 0.2, 0.3, 0.4]))
    assert result.confusion == [[1, 2], [0, 2]]
    assert result.figures == pytest.approx([3 / 5, 1, 1 / 3, 1 / 2, 1 / 2, 1, 2 / 3])


def test_the_command_trains_a_model_that_compare_uses(tmp_path):
    # The user's own idea of sameness, the reverse of ours, shows whose model is judging.
    rows = [{"Sentence1": p.first, "Sentence2": p.second, "label": not p.label} for p in PAIRS]
    rows[0]["Sentence1"] = "=1+1"
    name = "tides & pairs.jsonl"
    write_files(tmp_path, {name: "\n".join(map(json.dumps, rows))})
    model, table = tmp_path / "model", tmp_path / "features.csv"
    result = train(
        *(tmp_path / name, "--test", EVERYDAY, "--output", model, "--feature-table", table),
        *("--features", "tamil18,negation", "--features", "coverage", "--folds", "3"),
        *("--classifiers", "MaxEnt,random-forest"),
    )
    assert result.returncode == 0, result.stderr
    held_out, tested = result.stdout.split("\n\n")[:2]
    assert [line.split()[0] for line in held_out.splitlines()[3:]] == ["maxent", "forest", "vote"]

    compared = run("compare", "--pairs", EVERYDAY, "--model", model, "--format", "json")
    accuracy = json.loads(compared.stdout)["accuracy"]
    assert accuracy < 0.3
    assert tested.splitlines()[-1].split()[1] == f"{accuracy:.1%}"

    page = (model / "report.html").read_text(encoding="utf-8")
    assert page.count("Judged same") == 6
    assert page.count('class="chart"') == 2
    assert "tides &amp; pairs.jsonl" in page
    with table.open(encoding="utf-8-sig") as file:
        written = list(csv.DictReader(file))
    assert len(written) == len(PAIRS)
    assert written[0]["sentence1"] == "'=1+1"
    assert 0 < float(written[1]["word2vec_cosine"]) < 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--classifiers", "oracle"], "no classifier `oracle`"),
        (["--features", "tamil19"], "Did you mean `tamil18`"),
        (["--feature-table", "pairs.tsv"], "would overwrite your pairs"),
        (["--output", "."], "report.html would be overwritten"),
    ],
)
def test_bad_options_are_refused_before_any_work(tmp_path, monkeypatch, options, cause):
    files = {"pairs.tsv": EVERYDAY.read_bytes(), "report.html": b"Mine"}
    monkeypatch.chdir(write_files(tmp_path, files))
    result = train("pairs.tsv", "--output", "model", *options)
    assert result.returncode == 2
    assert cause in result.stderr
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files
