"""Whether an index is up to date, without loading it."""

from collections.abc import Collection
from pathlib import Path

from ownwords.library.discovery import list_library
from ownwords.library.manifest import folder_for, load_manifest
from ownwords.settings import Settings


def is_current(settings: Settings, excluded: Collection[Path] = ()) -> bool:
    folder = folder_for(settings)
    manifest = load_manifest(folder)
    return (
        manifest is not None
        and not manifest.forget_damaged(folder)
        and manifest.describes(list_library(settings, excluded))
    )
