"""`ownwords init`."""

from pathlib import Path

import click

from ownwords.cli.terminal import say, shown_path
from ownwords.errors import OwnwordsError


@click.command("init")
def command() -> None:
    """Writes a commented ownwords.toml in the working folder."""
    from ownwords.settings import SETTINGS_FILE, default_library

    library = next(iter(default_library(Path.cwd())), Path("sources"))
    template = Path(__file__).with_name("starter.toml").read_text(encoding="utf-8")
    try:
        with Path(SETTINGS_FILE).open("x", encoding="utf-8") as file:
            file.write(template.replace("LIBRARY", shown_path(library)))
    except FileExistsError as error:
        raise OwnwordsError(f"{SETTINGS_FILE} already exists, and was left as it is.") from error
    library.mkdir(exist_ok=True)
    say(f"Wrote {SETTINGS_FILE}. Put what you read in {shown_path(library)}/.")
