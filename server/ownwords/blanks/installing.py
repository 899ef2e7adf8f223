"""Which transformer serves a language, whether it is here, and getting it."""

import hashlib
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ownwords.blanks.context import context_of
from ownwords.blanks.finding import Blank
from ownwords.blanks.transformer import layout
from ownwords.errors import OwnwordsError
from ownwords.runtime.downloads import building, cached_files, fetch_file
from ownwords.runtime.folders import converted_models_folder
from ownwords.settings import Settings
from ownwords.text.document import Document
from ownwords.text.words import Language

DEFAULT_TRANSFORMERS = {"en": "answerdotai/ModernBERT-base", "ta": "FacebookAI/xlm-roberta-base"}
LANGUAGE_NAMES = {"en": "English", "ta": "Tamil"}

# Known in advance, since even asking for a size would use the network.
_SIZES = {
    "answerdotai/ModernBERT-base": 600_769_192,
    "FacebookAI/xlm-roberta-base": 1_124_664_985,
}

StagedProgress = Callable[[str, int, int], None]
"""Takes the stage, `Downloading` or `Converting`, how much of it is done, and of how much."""


@dataclass(frozen=True)
class Download:
    name: str
    """A model on Hugging Face, or the absolute path of a folder."""
    language: Language
    size: int | None
    """The bytes to fetch: 0 for a folder, and None if it is not known."""

    @property
    def is_local(self) -> bool:
        return Path(self.name).is_absolute()

    @property
    def folder(self) -> Path:
        """Where the converted model is kept. A user's folder is converted anew when it changes."""
        identity = f"{layout.CONVERSION_VERSION} {self.name}"
        if self.is_local and (checkpoint := Path(self.name, layout.CHECKPOINT)).is_file():
            identity += f" {checkpoint.stat().st_size} {checkpoint.stat().st_mtime_ns}"
        digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:12]
        label = re.sub(r"[^\w-]", "_", Path(self.name).name)[:60]
        return converted_models_folder() / f"{label}-{self.language}-{digest}"

    @property
    def is_installed(self) -> bool:
        return self.folder.is_dir()


def transformer_for(settings: Settings, language: Language) -> Download:
    chosen = settings.tamil_transformer if language == "ta" else settings.english_transformer
    name = chosen or DEFAULT_TRANSFORMERS[language]
    return Download(name, language, 0 if Path(name).is_absolute() else _SIZES.get(name))


def missing_transformer(settings: Settings, document: Document, blank: Blank) -> Download | None:
    """Returns the model that would fill this blank better, if it is not here. Uses no network."""
    if settings.blank_model not in ("best", "transformer"):
        return None
    download = transformer_for(settings, context_of(document, blank).language)
    return None if download.is_installed else download


def install(download: Download, progress: StagedProgress) -> None:
    """Fetches and converts a model. If that is cut short, the next call starts cleanly."""
    from filelock import FileLock

    from ownwords.blanks.transformer.conversion import convert

    folder = download.folder
    fetched = folder.with_name(f".{folder.name}.download")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if download.is_installed:
                return
            original = _original(download, fetched, progress)
            try:
                with building(folder) as target:
                    convert(original, target, download.language, partial(progress, "Converting"))
            except OwnwordsError:
                shutil.rmtree(fetched, ignore_errors=True)
                raise
            shutil.rmtree(fetched, ignore_errors=True)
    except OSError as error:
        raise OwnwordsError(f"Could not install {download.name}: {error}") from error


def _original(download: Download, fetched: Path, progress: StagedProgress) -> Path:
    from ownwords.blanks.transformer.conversion import read_config

    if download.is_local:
        for file in layout.ORIGINAL_FILES:
            if not Path(download.name, file).is_file():
                raise OwnwordsError(f"{download.name} has no {file}, which is needed.")
        return Path(download.name)
    if cached := cached_files(download.name, layout.ORIGINAL_FILES):
        return cached
    for file in (layout.CONFIG, layout.TOKENIZER):
        fetch_file(download.name, file, fetched, lambda done, total: None)
    # A model that cannot be converted is refused before its weights are fetched.
    read_config(fetched)
    fetch_file(download.name, layout.CHECKPOINT, fetched, partial(progress, "Downloading"))
    return fetched
