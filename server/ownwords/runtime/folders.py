"""Where shipped models, converted models and the index are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path

import ownwords_models

SHIPPED_MODELS = Path(ownwords_models.__file__).parent


def index_folder() -> Path:
    return Path(os.environ.get("OWNWORDS_CACHE") or user_cache_path("ownwords") / "index")


def converted_models_folder() -> Path:
    return Path(os.environ.get("OWNWORDS_MODELS") or user_cache_path("ownwords") / "models")
