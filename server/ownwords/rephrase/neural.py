"""The model of the `neural` method: finding it, fetching it, and running it in its own process."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from ownwords.errors import OwnwordsError
from ownwords.runtime.downloads import Progress, building, cached_files, fetch_file
from ownwords.runtime.folders import converted_models_folder
from ownwords.settings import Settings

DEFAULT_MODEL = "google/flan-t5-base"

# The small files come first, so that a model that cannot be used fails early.
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_HOW_TO_INSTALL = (
    'The neural method needs the "neural" extra. In a clone, run: pip install ".[neural]", '
    "and then: ownwords download"
)


def is_installed() -> bool:
    """Says whether the `neural` extra is here."""
    return all(find_spec(name) for name in ("torch", "transformers"))


def is_wanted(settings: Settings) -> bool:
    """Says whether `hybrid` should use the model.

    One that another program left in Hugging Face's cache does not count: it would make every
    rewording take seconds, though the writer never asked for it.
    """
    name = _name(settings)
    is_named = settings.rephrase_model is not None and _folder(name) is not None
    return is_installed() and (is_named or _own_folder(name).is_dir())


def download_model(settings: Settings, progress: Progress = lambda done, total: None) -> str:
    """Fetches the model unless it is here, and returns its name."""
    from filelock import FileLock

    name = _name(settings)
    if Path(name).is_absolute():
        return name
    folder = _own_folder(name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        if not folder.is_dir():
            cached = cached_files(name, _FILES)
            with building(folder) as target:
                for file in _FILES:
                    if cached:
                        shutil.copyfile(cached / file, target / file)
                    else:
                        fetch_file(name, file, target, progress)
    return name


class Generator:
    """A child process that holds the model. It ends when its input closes, so with its parent."""

    def __init__(self, settings: Settings) -> None:
        if not is_installed():
            raise OwnwordsError(_HOW_TO_INSTALL)
        self._name = _name(settings)
        folder = _folder(self._name)
        if folder is None:
            raise OwnwordsError(f"The model {self._name} is not here yet. Run: ownwords download")
        # Without -P, a folder named `torch` beside the draft would be run.
        command = [sys.executable, "-P", "-m", "ownwords.rephrase.neural_process", str(folder)]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def generate(self, sentence: str, degree: float) -> list[str]:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        try:
            requests.write(json.dumps([sentence, degree]).encode() + b"\n")
            requests.flush()
            reply = json.loads(replies.readline())
        except (OSError, ValueError):
            reply = {"error": "its process ended, perhaps for want of memory"}
        if "error" in reply:
            raise OwnwordsError(f"Could not reword with {self._name}: {reply['error']}")
        texts: list[str] = reply["texts"]
        return texts

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


def _name(settings: Settings) -> str:
    return settings.rephrase_model or DEFAULT_MODEL


def _folder(name: str) -> Path | None:
    if Path(name).is_absolute():
        return Path(name)
    return _own_folder(name) if _own_folder(name).is_dir() else cached_files(name, _FILES)


def _own_folder(name: str) -> Path:
    label = re.sub(r"[^\w-]", "_", name.rpartition("/")[2])[:60]
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:12]
    return converted_models_folder() / f"{label}-rephrase-{digest}"
