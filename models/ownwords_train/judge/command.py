"""`ownwords-train judge`."""

from pathlib import Path

import click

from ownwords.cli.terminal import say
from ownwords.runtime.folders import SHIPPED_MODELS

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("judge")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--output", type=_FOLDER, default=SHIPPED_MODELS / "judge", show_default="the installed judge"
)
@click.option("--folds", type=_FOLDER, help="Also keep each fold's models here, for the benchmark.")
def command(data: Path, output: Path, folds: Path | None) -> None:
    """Retrains the classifiers that mark borrowing, from the DATA folder."""
    from ownwords_train.judge.training import train_judges

    final, by_fold = train_judges(data)
    final.save(output)
    for fold, models in enumerate(by_fold):
        if folds:
            models.save(folds / str(fold))
    say(f"Wrote the screen, the judge and their thresholds to {output}.")
