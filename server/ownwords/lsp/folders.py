"""Which settings hold in each folder, as `ownwords.toml` is written, broken, mended or removed."""

from pathlib import Path
from typing import NamedTuple

from ownwords.credit.stamps import Stamp, stamp
from ownwords.errors import OwnwordsError
from ownwords.settings import LIBRARY_FOLDERS, SETTINGS_FILE, Settings, find_settings


class Found(NamedTuple):
    settings: Settings
    error: str | None = None
    """Why the settings file could not be used. `settings` are then the last good ones."""


class Folders:
    def __init__(self) -> None:
        self._found: dict[Path, tuple[list[Stamp], Found]] = {}
        self._last_good: dict[Path, Settings] = {}

    def settings_in(self, folder: Path) -> Found:
        """Costs a few `stat` calls while nothing has changed."""
        stamps, found = self._found.get(folder, ([], None))
        if found is None or stamps != _stamps(folder, found):
            # A write between the reading and the stamps would be lost, so stamps come first.
            stamps = _stamps(folder, found)
            found = self._find(folder)
            self._found[folder] = stamps, found
        return found

    def _find(self, folder: Path) -> Found:
        try:
            settings = find_settings(folder)
        except OSError as error:
            return Found(Settings(folder), str(error))
        except OwnwordsError as error:
            walk = (folder, *folder.parents)
            root = next((each for each in walk if (each / SETTINGS_FILE).is_file()), folder)
            return Found(self._last_good.get(root) or _defaults(root), str(error))
        self._last_good[settings.root] = settings
        return Found(settings)


def _defaults(root: Path) -> Settings:
    library = tuple((root / name).resolve() for name in LIBRARY_FOLDERS if (root / name).is_dir())
    return Settings(root, root / SETTINGS_FILE, sources=library[:1])


def _stamps(folder: Path, found: Found | None) -> list[Stamp]:
    """A folder's stamp changes when a settings file or a library appears in it."""
    file = found.settings.file if found else None
    return [*map(stamp, (folder, *folder.parents)), stamp(file) if file else None]
