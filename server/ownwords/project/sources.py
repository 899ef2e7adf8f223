"""A project's library, less the sources that the writer has excluded."""

from typing import TYPE_CHECKING

from ownwords.credit.ignored import excluded_sources
from ownwords.library import status
from ownwords.settings import Settings

if TYPE_CHECKING:
    from ownwords.library.indexing import Progress
    from ownwords.library.library import Library


def is_current(settings: Settings) -> bool:
    return status.is_current(settings, excluded_sources(settings))


def refresh(settings: Settings, progress: "Progress | None" = None) -> "Library":
    from ownwords.library.indexing import update_library

    return update_library(settings, excluded_sources(settings), progress)
