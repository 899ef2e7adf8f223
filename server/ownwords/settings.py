"""`ownwords.toml`: finding it, and parsing it once into typed values."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

from ownwords.errors import OwnwordsError, UnreadableError
from ownwords.text.decoding import read_text

SETTINGS_FILE = "ownwords.toml"
LIBRARY_FOLDERS = ("sources", "references")

Sensitivity = Literal["low", "normal", "high"]


@dataclass(frozen=True)
class Settings:
    """Every path is absolute. docs/settings.md says what each setting means."""

    root: Path
    """The folder of the settings file, else of the library found, else where the search began."""
    file: Path | None = None
    sources: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    own_work: tuple[Path, ...] = ()
    bibliography: tuple[Path, ...] = ()
    citation_macros: tuple[str, ...] = ()
    sensitivity: Sensitivity = "normal"
    model: Path | None = None
    blank_model: str = "best"
    blank_model_folder: Path | None = None
    english_transformer: str | None = None
    tamil_transformer: str | None = None
    rephrase_model: str | None = None
    rephrase_rules: tuple[Path, ...] = ()

    def with_sources(self, sources: Sequence[Path]) -> "Settings":
        """Returns these settings with the library replaced, if any sources are given."""
        return replace(self, sources=tuple(path.resolve() for path in sources)) if sources else self


def find_settings(start: Path) -> Settings:
    """Walks up from a folder to the nearest settings file, or else the nearest library folder."""
    folders = _folders_above(start.resolve())
    for folder in folders:
        if (folder / SETTINGS_FILE).is_file():
            return load_settings(folder / SETTINGS_FILE)
    for folder in folders:
        if library := default_library(folder):
            return Settings(folder, sources=library)
    return Settings(folders[0])


def load_settings(file: Path) -> Settings:
    try:
        table = tomllib.loads(read_text(file).replace("\r\n", "\n").replace("\r", "\n"))
    except (UnreadableError, tomllib.TOMLDecodeError, RecursionError) as error:
        hint = " Write paths with /, or in 'single quotes'." if _is_backslash(error) else ""
        raise OwnwordsError(f"Could not read {file}: {error}.{hint}") from error
    values: dict[str, Any] = {"sources": default_library(file.parent)}
    for written, value in table.items():
        name = written.lower().replace("-", "_")
        if name not in _PARSERS:
            similar = get_close_matches(name, _PARSERS, n=1)
            hint = f" Did you mean `{similar[0]}`?" if similar else ""
            raise OwnwordsError(f"{file}: there is no setting `{written}`.{hint}")
        try:
            values[name] = _PARSERS[name](value, file.parent)
        except TypeError as error:
            raise OwnwordsError(f"{file}: `{written}` must be {error}.") from error
    return Settings(file.parent, file, **values)


def _is_backslash(error: Exception) -> bool:
    return "Unescaped" in str(error) or "hex value" in str(error)


def _folders_above(start: Path) -> list[Path]:
    folders = []
    for folder in (start, *start.parents):
        folders.append(folder)
        if folder == Path.home() or (folder / ".git").exists():
            break
    return folders


def default_library(folder: Path) -> tuple[Path, ...]:
    names = (spelling for name in LIBRARY_FOLDERS for spelling in (name, name.title()))
    return tuple((folder / name).resolve() for name in names if (folder / name).is_dir())[:1]


def _string(value: object, root: Path) -> str:
    if not isinstance(value, str):
        raise TypeError("a string")
    return value


def _strings(value: object, root: Path) -> tuple[str, ...]:
    items: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise TypeError("a string or a list of strings")
    return tuple(items)


def _path(value: object, root: Path) -> Path:
    name = _string(value, root).replace("\\", "/")
    try:
        return (root / Path(name).expanduser()).resolve()
    except (RuntimeError, ValueError) as error:
        raise TypeError(f"a usable path ({error})") from error


def _paths(value: object, root: Path) -> tuple[Path, ...]:
    return tuple(_path(name, root) for name in _strings(value, root))


def _model_name(value: object, root: Path) -> str:
    """A folder if there is one of that name, else a name on Hugging Face."""
    folder = _path(value, root)
    return str(folder) if folder.is_dir() else _string(value, root)


def _one_of(*choices: str) -> Callable[[object, Path], str]:
    def parse(value: object, root: Path) -> str:
        if not isinstance(value, str) or value.lower() not in choices:
            raise TypeError("one of " + ", ".join(f'"{choice}"' for choice in choices))
        return value.lower()

    return parse


_PARSERS: dict[str, Callable[[object, Path], object]] = {
    "sources": _paths,
    "exclude": _strings,
    "own_work": _paths,
    "bibliography": _paths,
    "citation_macros": _strings,
    "sensitivity": _one_of("low", "normal", "high"),
    "model": _path,
    "blank_model": _one_of("best", "transformer", "lstm", "lsa", "both", "ngram"),
    "blank_model_folder": _path,
    "english_transformer": _model_name,
    "tamil_transformer": _model_name,
    "rephrase_model": _model_name,
    "rephrase_rules": _paths,
}
