import json
from contextlib import closing

import psutil
import pytest

from ownwords.errors import OwnwordsError
from ownwords.rephrase import neural
from ownwords.rephrase.generated import generated_versions
from ownwords.rephrase.rewriter import Rewriter
from ownwords.rephrase.sentence import read_sentence
from ownwords.settings import Settings
from ownwords.text.document import Span
from ownwords.text.formats import parse
from tests.support import FERRY, write_files

needs_the_extra = pytest.mark.skipif(not neural.is_installed(), reason="needs the neural extra")


def offered(settings, text=FERRY):
    with closing(Rewriter(settings)) as rewriter:
        return rewriter.candidates(parse(text, "text"), Span(0, len(text)), "neural")


def accepted(text, output, format="text"):
    """Returns what becomes of one output of a model."""
    sentence = read_sentence(parse(text, format), Span(0, len(text)))
    return [version.text for version in generated_versions(sentence, 0.5, lambda *_: [output])]


def test_without_the_extra_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(neural, "find_spec", lambda name: None)
    with pytest.raises(OwnwordsError, match=r"pip install .*\[neural\]"):
        offered(Settings(tmp_path))


@needs_the_extra
def test_without_the_model_it_says_how_to_get_it(tmp_path):
    with pytest.raises(OwnwordsError, match="ownwords download"):
        offered(Settings(tmp_path, rephrase_model="example/absent"))


@needs_the_extra
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pytorch_model.bin": b"", "config.json": "{}"}, "no model.safetensors"),
        (
            {
                "model.safetensors": b"",
                "tokenizer.json": "{}",
                "config.json": json.dumps({"model_type": "own", "auto_map": {"AutoModel": "a.B"}}),
            },
            "T5 family",
        ),
    ],
)
def test_a_folder_that_could_hold_code_is_refused(tmp_path, files, cause):
    with pytest.raises(OwnwordsError, match=cause):
        offered(Settings(tmp_path, rephrase_model=str(write_files(tmp_path, files))))


@pytest.mark.parametrize(
    "output",
    [
        "Trains ran to the harbour since the war.",
        "Trains ran until the long war.",
        "Trains ran to the castle until the war.",
        "Trains ran to the harbour % until the war.",
    ],
)
def test_an_output_that_drops_or_invents_a_detail_is_refused(output):
    assert accepted("Trains ran to the harbour until the war.", output) == []


def test_maths_and_citations_are_hidden_from_the_model_and_put_back():
    text = r"They bought $n + 1$ nets at the harbour~\cite{rao}."
    assert accepted(text, "at the harbour they purchased X71 nets", "latex") == [
        r"At the harbour they purchased $n + 1$ nets~\cite{rao}."
    ]
    assert accepted(text, "At the harbour they purchased nets.", "latex") == []


@needs_the_extra
@pytest.mark.download
def test_the_real_model_rewords_in_a_process_of_its_own(tmp_path):
    settings = Settings(tmp_path)
    assert not neural.is_wanted(settings)
    assert neural.download_model(settings) == neural.DEFAULT_MODEL
    assert neural.is_wanted(settings)
    children = psutil.Process().children()
    candidates = offered(settings)
    assert candidates
    assert all(each.method == "neural" and "estuary" in each.text for each in candidates)
    assert psutil.Process().children() == children
