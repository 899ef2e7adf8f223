"""What `check` and `index` have in common."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ownwords.cli.terminal import progress_bar

if TYPE_CHECKING:
    from ownwords.library.library import Library
    from ownwords.settings import Settings

sources_option = click.option(
    "--sources",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    help="A source, or a folder of them. Replaces the configured library; may be repeated.",
)


def refresh_with_progress(settings: "Settings") -> "Library":
    from ownwords.project.sources import refresh

    with progress_bar("Reading sources") as progress:
        return refresh(settings, progress)
