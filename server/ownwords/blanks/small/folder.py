"""A folder of small models for one language: its format, and reading it."""

import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ownwords.blanks.features import FEATURES, TASKS, Weights
from ownwords.blanks.small.lsa import Lsa
from ownwords.blanks.small.lstm import Lstm
from ownwords.blanks.small.ngram import Ngram
from ownwords.blanks.small.vocabulary import Vocabulary
from ownwords.errors import OwnwordsError
from ownwords.runtime.folders import SHIPPED_MODELS
from ownwords.text.words import Language

FORMAT_VERSION = 1
MANIFEST = "model.json"
LANGUAGES: tuple[Language, ...] = ("en", "ta")
SHIPPED = SHIPPED_MODELS / "blanks"

_Part = TypeVar("_Part")


class SmallModels:
    """Each model is read when it is first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.weights = _read_weights(folder / MANIFEST)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self._load(
            "vocabulary",
            lambda arrays: Vocabulary(
                _lines(arrays["entries"]), arrays["counts"], int(arrays["size"])
            ),
        )

    @cached_property
    def ngram(self) -> Ngram:
        return self._load("ngram", Ngram)

    @cached_property
    def lstm(self) -> Lstm:
        return self._load("lstm", lambda arrays: Lstm(self.folder / "lstm.onnx", arrays))

    @cached_property
    def lsa(self) -> Lsa:
        return self._load("lsa", lambda arrays: Lsa(_lines(arrays["stems"]), arrays))

    def _load(self, name: str, build: Callable[[Mapping[str, NDArray[Any]]], _Part]) -> _Part:
        file = self.folder / f"{name}.npz"
        try:
            with np.load(file, allow_pickle=False) as arrays:
                return build(arrays)
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise OwnwordsError(f"{file} is missing or damaged: {error}") from error


def load_small_models(folder: Path | None, language: Language) -> SmallModels:
    """Takes a user's models if their folder has the language, and else the shipped ones."""
    if folder and not any((folder / name / MANIFEST).is_file() for name in LANGUAGES):
        raise OwnwordsError(f"{folder} holds no models that `ownwords-train blanks` wrote.")
    chosen = folder if folder and (folder / language / MANIFEST).is_file() else SHIPPED
    return _cached(chosen / language, (chosen / language / MANIFEST).stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _cached(folder: Path, modified: int) -> SmallModels:
    return SmallModels(folder)


def _read_weights(file: Path) -> Weights:
    try:
        manifest = json.loads(file.read_bytes())
        if manifest["version"] > FORMAT_VERSION:
            raise OwnwordsError(f"{file} was written by a newer ownwords. Upgrade to use it.")
        return {
            task: {
                model: {
                    name: float(manifest["weights"][task][model].get(name, 0)) for name in names
                }
                for model, names in FEATURES.items()
            }
            for task in TASKS
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise OwnwordsError(f"{file} is damaged: {error!r}") from error


def _lines(text: NDArray[np.uint8]) -> list[str]:
    return text.tobytes().decode().split("\n")
