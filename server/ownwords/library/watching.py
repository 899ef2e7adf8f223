"""Noticing that sources were added, changed or removed."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import Change, watch

from ownwords.library.discovery import is_document
from ownwords.runtime.folders import index_folder
from ownwords.settings import Settings

_STEP_MILLISECONDS = 200
_LOOK_AROUND_MILLISECONDS = 1000


def watch_library(settings: Settings, stop: threading.Event) -> Iterator[None]:
    """Yields soon after the watch begins, and then whenever the sources may have changed."""
    while not stop.is_set():
        roots = _identities(settings.sources)
        present = [root for root, identity in roots.items() if identity]
        for number, changed in enumerate(_changes(present, stop)):
            # A root that is made, removed or replaced needs a new watch.
            if _identities(settings.sources) != roots:
                break
            if changed or number == 0:
                yield


def _changes(roots: list[Path], stop: threading.Event) -> Iterator[bool]:
    """Yields at least once a second."""
    cache = index_folder().absolute()

    def matters(change: Change, name: str) -> bool:
        return is_document(Path(name).name) and not Path(name).is_relative_to(cache)

    if roots:
        try:
            for changes in watch(
                *roots,
                watch_filter=matters,
                step=_STEP_MILLISECONDS,
                stop_event=stop,
                rust_timeout=_LOOK_AROUND_MILLISECONDS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield bool(changes)
        except (OSError, RuntimeError):
            # The system is out of watches, or a link loops: have the caller look for itself.
            while not stop.wait(5 * _LOOK_AROUND_MILLISECONDS / 1000):
                yield True
    while not stop.wait(_LOOK_AROUND_MILLISECONDS / 1000):
        yield False


def _identities(roots: tuple[Path, ...]) -> dict[Path, tuple[int, int] | None]:
    identities: dict[Path, tuple[int, int] | None] = dict.fromkeys(roots)
    for root in roots:
        with suppress(OSError):
            status = root.stat()
            identities[root] = (status.st_dev, status.st_ino)
    return identities
