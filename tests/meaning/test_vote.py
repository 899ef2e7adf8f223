import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from ownwords.detect.meaning.pair_files import read_pairs
from ownwords.detect.meaning.vote import THRESHOLD, load_vote
from ownwords.errors import OwnwordsError
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL, REPOSITORY

VERSION_1 = Path(__file__).parent / "version_1"
EVERYDAY = [(p.first, p.second) for p in read_pairs(REPOSITORY / "benchmarks/everyday_pairs.tsv")]


def is_paraphrase(first, second):
    return load_vote().probabilities([(first, second)])[0] >= THRESHOLD


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FERRY, FERRY),
        ("Stop.", "Stop."),
        (FERRY, FERRY_REWORDED),
        ("The harbour is large.", "The harbour is big."),
        ("The pilot guided the ship.", "The ship was guided by the pilot."),
        ("We left because it rained.", "Because it rained, we left."),
        ("The crossing takes 3 hours.", "The crossing takes three hours."),
        (FERRY_TAMIL, FERRY_TAMIL),
        ("மீனவர்கள் காலையில் கடலுக்குச் சென்றனர்.", "காலையில் மீனவர்கள் கடலுக்குப் போனார்கள்."),
    ],
)
def test_paraphrases(first, second):
    assert is_paraphrase(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FERRY, "Interest rates are set by the central bank."),
        (FERRY, "The old ferry was sold for scrap when the bridge opened."),
        (FERRY, FERRY.replace("carried", "never carried")),
        (FERRY, FERRY.replace("before", "after")),
        (FERRY, FERRY_TAMIL),
        (FERRY, ""),
        ("The food was wonderful.", "The food was awful."),
        ("A bought B.", "B bought A."),
        ("The pilot guided the ship.", "The pilot was guided by the ship."),
        ("The crossing takes 3 hours.", "The crossing takes five hours."),
        (FERRY_TAMIL, "நாளை நூலகம் மூடப்படும் என்று அறிவிக்கப்பட்டது."),
        (FERRY_TAMIL, FERRY_TAMIL.replace("சென்றது", "செல்லவில்லை")),
        ("மாணவன் ஆசிரியரைப் பார்த்தான்.", "ஆசிரியர் மாணவனைப் பார்த்தார்."),
    ],
)
def test_other_pairs(first, second):
    assert not is_paraphrase(first, second)


def test_a_pair_gets_the_same_bits_in_any_batch_and_order():
    vote = load_vote()
    together = vote.probabilities(EVERYDAY)
    assert together.dtype == np.float32
    assert together.tolist() == [vote.probabilities([pair[::-1]])[0] for pair in EVERYDAY]
    assert vote.probabilities([]).shape == (0,)


def test_results_survive_the_caches_filling():
    vote = load_vote()
    before = vote.probabilities(EVERYDAY)
    vote.probabilities([(f"Boat {number} left.", f"Boat {number} came.") for number in range(700)])
    assert vote.probabilities(EVERYDAY).tolist() == before.tolist()


def test_voting_imports_no_training_library():
    script = (
        "import sys; from ownwords.detect.meaning.vote import load_vote;"
        "load_vote().probabilities([('A boat.', 'A ship.'), ('படகு', 'கப்பல்')]);"
        "print(*{'sklearn', 'gensim', 'torch', 'scipy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_a_version_1_folder_still_gives_its_answers():
    expected = json.loads((VERSION_1 / "expected.json").read_text(encoding="utf-8"))
    found = load_vote(VERSION_1).probabilities([tuple(row[:2]) for row in expected])
    assert found.tolist() == pytest.approx([row[2] for row in expected], abs=0.02)


def test_the_shipped_vote_judges_a_language_that_the_users_model_lacks():
    pair = [(FERRY_TAMIL, FERRY_TAMIL[5:])]
    assert load_vote(VERSION_1).probabilities(pair) == load_vote().probabilities(pair)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer release"),
        ({"format": "other"}, "not a model folder"),
        ({"weights": 7}, "not a model folder"),
        ({"features": ["telepathy"]}, "no feature `telepathy`"),
        ({"features": ["jaccard"]}, "does not belong"),
    ],
)
def test_a_wrong_manifest_is_refused(tmp_path, change, cause):
    folder = shutil.copytree(VERSION_1, tmp_path / "model")
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(manifest | change))
    with pytest.raises(OwnwordsError, match=cause):
        load_vote(folder)


@pytest.mark.parametrize(
    ("name", "cause"), [("model.json", "not a model folder"), ("vote.onnx", "not a usable ONNX")]
)
def test_a_damaged_or_missing_file_is_refused(tmp_path, name, cause):
    file = shutil.copytree(VERSION_1, tmp_path / "model") / name
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(OwnwordsError, match=cause):
        load_vote(file.parent)
    file.unlink()
    with pytest.raises(OwnwordsError, match=cause):
        load_vote(file.parent)
