"""The jobs that take long enough to have a process to themselves."""

import os
import sys

from ownwords.blanks.installing import Download, install
from ownwords.lsp.workers.replies import report_progress
from ownwords.settings import Settings


def update_index(settings: Settings) -> str | None:
    """Returns the reason if the index could not be saved."""
    _give_way()
    from ownwords.project.sources import refresh

    library = refresh(settings, lambda done, total: report_progress("Reading", done, total))
    return library.summary.unsaved


def install_model(download: Download) -> None:
    _give_way()
    install(download, report_progress)


def _give_way() -> None:
    """Lets the editor and the checker go first."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
