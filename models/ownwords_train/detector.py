"""`ownwords-train detector`."""

import subprocess
import sys
from pathlib import Path

import click


@click.command("detector")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(data: Path) -> None:
    """Rebuilds the installed word vectors, votes and judge from the DATA folder, in that order."""
    # Each step needs a new process, to load what the step before it wrote.
    for step in ("vectors", "votes", "judge"):
        program = "from ownwords_train.cli import main; main()"
        if status := subprocess.call([sys.executable, "-c", program, step, str(data)]):
            raise SystemExit(status)
