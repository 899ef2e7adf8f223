"""The libraries that a worker has open.

Like every module of jobs, it is imported by the server too, and so loads numpy only in functions.
"""

from typing import TYPE_CHECKING, NamedTuple

from ownwords.credit.stamps import Stamp, stamp
from ownwords.errors import OwnwordsError
from ownwords.library.manifest import MANIFEST_FILE, folder_for
from ownwords.library.summary import LibrarySummary
from ownwords.settings import Settings

if TYPE_CHECKING:
    from ownwords.library.library import Library

_open: "dict[Settings, tuple[Stamp, Library]]" = {}


class Loaded(NamedTuple):
    summary: LibrarySummary | None
    is_new: bool
    why_empty: str | None = None


def load(settings: Settings, in_memory: bool) -> Loaded:
    """Opens the index on disk or, where it cannot be saved, builds one in this process."""
    from ownwords.library.indexing import require_sources
    from ownwords.project.sources import refresh

    _, before = _open.get(settings, (None, None))
    if in_memory:
        _open[settings] = None, refresh(settings)
    library = opened(settings) if in_memory else latest(settings)
    if library is None:
        return Loaded(None, before is not None)
    try:
        require_sources(settings, library)
    except OwnwordsError as error:
        return Loaded(library.summary, library is not before, str(error))
    return Loaded(library.summary, library is not before)


def is_current(settings: Settings) -> bool:
    from ownwords.project import sources

    return sources.is_current(settings)


def forget(settings: Settings) -> None:
    _open.pop(settings, None)


def release_pages() -> None:
    """Hands the mapped index back to the system's cache, from where it returns as it is read."""
    for _, library in _open.values():
        library.release_pages()


def latest(settings: Settings) -> "Library | None":
    from ownwords.library.library import open_library

    seen = stamp(folder_for(settings) / MANIFEST_FILE)
    if settings not in _open or _open[settings][0] != seen:
        forget(settings)
        if library := open_library(settings):
            _open[settings] = seen, library
    return _open[settings][1] if settings in _open else None


def opened(settings: Settings) -> "Library":
    """Returns the library that `load` opened. A worker that was started since has to find it."""
    from ownwords.project.sources import refresh

    if settings not in _open and latest(settings) is None:
        _open[settings] = None, refresh(settings)
    return _open[settings][1]
