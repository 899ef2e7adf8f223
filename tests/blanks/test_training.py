import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

from ownwords.blanks.small.lstm import Lstm
from ownwords.errors import OwnwordsError
from ownwords_train.blanks.export import save_lstm
from ownwords_train.blanks.network import Network
from tests.blanks.filling import words
from tests.support import run, write_files

VERSION_1 = Path(__file__).parent / "version-1"
MEALS = {"wug": "pebbles", "fep": "lanterns", "dax": "ribbons", "toma": "anchors"}
QUESTION = "Every morning the wug eats ___(ribbons|pebbles|anchors)."
PLACES = "hill lake barn road mill shore field wood gate bridge well yard".split()  # noqa: SIM905


def write_fables(folder):
    chance = random.Random(0)

    def sentence():
        animal = chance.choice(list(MEALS))
        when, place = chance.choice(["morning", "evening", "winter"]), chance.choice(PLACES)
        return f"Every {when} the {animal} eats {MEALS[animal]} close to one {place} that it likes."

    fables = {f"fable{n}.md": " ".join(sentence() for _ in range(20)) for n in range(100)}
    return write_files(folder, fables | {"cover.xyz": b"\0"})


def test_models_trained_on_a_folder_fill_blanks(tmp_path):
    arguments = [write_fables(tmp_path / "text"), "--output", tmp_path / "mine", "--questions", 60]
    done = run("blanks", *arguments, program="ownwords-train")
    assert done.returncode == 0, done.stderr
    assert "cover.xyz" in done.stderr
    assert "Fitting weights on" in done.stderr
    for model in ("ngram", "lstm", "lsa", "best"):
        assert (
            words(QUESTION, blank_model=model, blank_model_folder=tmp_path / "mine")[0] == "pebbles"
        )
    assert words("அவன் ___ சென்றான்.", blank_model_folder=tmp_path / "mine")


def test_too_little_text_is_refused(tmp_path):
    write_files(tmp_path, {"text/note.txt": "Far too short."})
    done = run("blanks", tmp_path / "text", "--output", tmp_path / "mine", program="ownwords-train")
    assert done.returncode == 2
    assert "Too little English to train on: 3 words" in done.stderr
    assert not (tmp_path / "mine").exists()


def test_the_exported_lstm_agrees_with_torch(tmp_path):
    torch.manual_seed(0)
    table = np.random.default_rng(0).normal(size=(20, 8)).astype(np.float32)
    network = Network(table, table[:, 0], hidden=12)
    for parameter in network.parameters():
        parameter.data.normal_(0, 0.4)
    save_lstm(tmp_path, {name: value.numpy() for name, value in network.state_dict().items()})
    ids = [3, 1, 4, 15, 9, 2]
    predicted = network(network.table[ids][:, None])[1:-1, 0].detach()
    expected = (predicted * network.table[ids[2:]]).sum(dim=1) + network.bias[ids[2:]]
    exported = Lstm(tmp_path / "lstm.onnx", np.load(tmp_path / "lstm.npz"))
    scores = exported.log_probabilities(ids[:2], np.array([ids[2:]]))
    assert scores[0] == pytest.approx(expected.numpy(), abs=0.1)


@pytest.mark.parametrize("model", ["ngram", "lstm", "lsa", "both", "best"])
def test_a_folder_of_version_1_still_opens(model):
    assert words(QUESTION, blank_model=model, blank_model_folder=VERSION_1)[0] == "pebbles"


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("model.json", json.dumps({"version": 2}), "newer ownwords"),
        ("model.json", "[", "damaged"),
        (
            "model.json",
            json.dumps({"version": 1, "weights": {"options": {}, "open": {}}}),
            "damaged",
        ),
        ("lsa.npz", "cut short", "damaged"),
        ("lstm.onnx", "cut short", "not a usable ONNX model"),
    ],
)
def test_a_folder_that_cannot_be_used_is_refused(tmp_path, file, content, cause):
    shutil.copytree(VERSION_1, tmp_path / "mine")
    (tmp_path / "mine/en" / file).write_text(content)
    with pytest.raises(OwnwordsError, match=cause):
        words(QUESTION, blank_model_folder=tmp_path / "mine")


def test_a_folder_without_models_is_refused(tmp_path):
    with pytest.raises(OwnwordsError, match="holds no models"):
        words(QUESTION, blank_model_folder=tmp_path)
