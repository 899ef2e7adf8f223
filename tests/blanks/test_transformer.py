import json
import os
import subprocess
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from transformers import AutoModelForMaskedLM

from ownwords.blanks.cloze import Cloze
from ownwords.blanks.filler import installed_transformer
from ownwords.blanks.finding import find_blanks
from ownwords.blanks.installing import install, missing_transformer, transformer_for
from ownwords.blanks.transformer.layout import ORIGINAL_FILES
from ownwords.errors import OwnwordsError
from ownwords.settings import Settings
from ownwords.text.formats import parse
from tests.blanks.filling import words
from tests.blanks.tiny import reference_score, save_tiny_model
from tests.support import FERRY, run

LEFT, RIGHT = "The old ferry carried ", " across the estuary every morning before dawn."


def quietly(stage, done, total):
    pass


def installed(folder, language="en"):
    settings = Settings(Path.cwd(), english_transformer=str(folder), tamil_transformer=str(folder))
    install(transformer_for(settings, language), quietly)
    return settings


@pytest.fixture
def tiny(tmp_path):
    save_tiny_model(tmp_path / "tiny", "roberta")
    return tmp_path / "tiny"


@pytest.mark.parametrize("model_type", ["modernbert", "bert", "roberta", "xlm-roberta"])
def test_the_graph_agrees_with_transformers(tmp_path, model_type):
    model, tokenizer = save_tiny_model(tmp_path, model_type)
    ours = installed_transformer(installed(tmp_path), "en")
    options = ["salt", "rice", "ferry", "the", "old", "dawn", "tea"]
    expected = [reference_score(model, tokenizer, LEFT, word, RIGHT) for word in options]
    scores = [ours.score(Cloze((LEFT, RIGHT)), (word,)) for word in options]
    assert scores == pytest.approx(expected, abs=0.15, rel=0.02)


def test_text_longer_than_the_model_reads_and_typed_masks_are_taken(tiny):
    long = FERRY.rstrip(".") + ", <mask> "
    text = f"{long * 9} ___ and ___(salt|rice) {long * 9}"
    assert set(
        words(text, index=1, english_transformer=str(installed(tiny).english_transformer))
    ) == {
        "salt",
        "rice",
    }


def test_an_interrupted_conversion_leaves_nothing_broken(tiny):
    settings = Settings(Path.cwd(), english_transformer=str(tiny))
    document = parse("It was ___ today.", "text")
    missing = partial(missing_transformer, settings, document, find_blanks(document)[0])
    code = (
        "import os, sys; from ownwords.blanks.installing import *;"
        "install(Download(sys.argv[1], 'en', 0), lambda _, done, total: done > 9 and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", code, tiny]).returncode == 9
    download = missing()
    assert (download.name, download.size) == (str(tiny), 0)
    install(download, quietly)
    assert missing() is None
    assert [path for path in download.folder.parent.iterdir() if path.is_dir()] == [download.folder]


def test_only_models_that_would_be_used_are_missed():
    settings, document = Settings(Path.cwd()), parse("அவன் ___ சென்றான்.", "text")
    (blank,) = find_blanks(document)
    download = missing_transformer(settings, document, blank)
    assert (download.language, download.size // 10**8) == ("ta", 11)
    assert missing_transformer(replace(settings, blank_model="lstm"), document, blank) is None


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("config.json", '{"model_type": "gpt2"}', "`gpt2` cannot fill blanks"),
        ("config.json", "{", "not a JSON object"),
        ("tokenizer.json", "[]", "Could not read"),
        ("model.safetensors", "cut short", "Could not convert"),
        ("model.safetensors", None, "has no model.safetensors"),
    ],
)
def test_an_unusable_folder_is_refused_with_its_cause(tiny, file, content, cause):
    (tiny / file).unlink()
    if content:
        (tiny / file).write_text(content)
    with pytest.raises(OwnwordsError, match=cause):
        installed(tiny)


def test_fill_converts_a_folder_that_the_settings_name(tiny):
    (tiny.parent / "ownwords.toml").write_text('english_transformer = "tiny"')
    done = run("fill", "It was ___.", "--model", "transformer", "--format", "json", cwd=tiny.parent)
    assert json.loads(done.stdout)["description"] == "transformer (tiny)"


class Hub(BaseHTTPRequestHandler):
    """Serves one folder as Hugging Face would, and can cut the weights short."""

    def do_HEAD(self):
        file = self.server.folder / self.path.rpartition("/")[2]
        self.content = file.read_bytes() if file.is_file() else b""
        self.send_response(200 if self.content else 404)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", f'"{len(self.content)}"')
        self.send_header("Content-Length", str(len(self.content)))
        self.end_headers()

    def do_GET(self):
        if self.server.is_failing and self.path.endswith("safetensors"):
            self.send_error(403)
        else:
            self.do_HEAD()
            self.wfile.write(self.content)

    def log_message(self, *arguments):
        pass


def test_a_failed_download_can_be_tried_again(tiny):
    (tiny.parent / "ownwords.toml").write_text('english_transformer = "someone/model"')
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.folder, hub.is_failing = tiny, True
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        address = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "NO_PROXY": "127.0.0.1"}
        here = partial(
            run, cwd=tiny.parent, env=os.environ | address | {"HF_HOME": str(tiny / "hf")}
        )
        failed = here("download", "english")
        assert failed.returncode == 2
        assert "Could not download someone/model" in failed.stderr
        assert "not installed" in here("fill", "It was ___.").stderr
        hub.is_failing = False
        assert here("download", "english").returncode == 0
        hub.shutdown()
    assert "best (model, lstm" in here("fill", "It was ___.").stdout


@pytest.mark.download
@pytest.mark.timeout(900)
def test_the_english_model():
    name = transformer_for(Settings(Path.cwd()), "en").name
    folder = Path(snapshot_download(name, allow_patterns=list(ORIGINAL_FILES)))
    ours = installed_transformer(installed(name), "en")
    reference = (
        AutoModelForMaskedLM.from_pretrained(folder),
        Tokenizer.from_file(f"{folder}/tokenizer.json"),
    )
    for word in ("passengers", "salt", "turnips"):
        expected = reference_score(*reference, LEFT, word, RIGHT)
        assert ours.score(Cloze((LEFT, RIGHT)), (word,)) == pytest.approx(expected, abs=0.6)
    assert words("___ is the capital of France.")[0] == "Paris"
    assert words("Plants make food by a process called photo___.")[0] == "photosynthesis"
    assert words("Tokyo is a huge city. It is the capital of ___.")[0] == "Japan"
    cores = "We measured the zorbulite in each core. The zorbulite content rose with depth."
    assert "zorbulite" in words(f"{cores}\n\nIt rained. In the last core the ___ content fell.")[:3]


@pytest.mark.download
@pytest.mark.timeout(900)
def test_the_tamil_model():
    installed(transformer_for(Settings(Path.cwd()), "ta").name, "ta")
    text = "சென்னை தமிழ்நாட்டின் ___(மிளகாய்|தலைநகரம்|ஓடினான்) ஆகும்."
    assert words(text, blank_model="transformer")[0] == "தலைநகரம்"
    assert any(word.startswith("செல்") for word in words("நான் தினமும் பள்ளிக்குச் ___."))
