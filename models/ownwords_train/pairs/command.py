"""`ownwords-train pairs`."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from ownwords.cli.terminal import progress_bar, say
from ownwords.detect.meaning.manifest import (
    MANIFEST_FILE,
    MEMBERS_FOLDER,
    REPORT_FILE,
    VOTE_FILE,
    Manifest,
)
from ownwords.errors import OwnwordsError
from ownwords_train.pairs.choices import CLASSIFIERS, choose_classifiers

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("pairs")
@click.argument("file", type=_FILE)
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The model folder to write, with its report.",
)
@click.option("--test", type=_FILE, help="Labelled pairs to score the model on, and nothing else.")
@click.option(
    "--features",
    multiple=True,
    metavar="NAMES",
    help="Sets or single features, between commas: all (the default), tamil18, overlap, "
    "alignment and others. docs/compare.md lists them.",
)
@click.option(
    "--classifiers",
    multiple=True,
    metavar="NAMES",
    help=f"Between commas: all (the default), {', '.join(CLASSIFIERS)}.",
)
@click.option(
    "--folds",
    type=click.IntRange(2, 20),
    default=5,
    show_default=True,
    help="The held-out folds on which the weights and calibration are learnt.",
)
@click.option(
    "--feature-table",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the training pairs' features to this CSV file.",
)
def command(
    file: Path,
    output: Path,
    test: Path | None,
    features: tuple[str, ...],
    classifiers: tuple[str, ...],
    folds: int,
    feature_table: Path | None,
) -> None:
    """Trains classifiers and their vote on your own labelled sentence pairs.

    FILE is CSV, TSV or JSON Lines, with columns sentence1, sentence2 and label (1 for a
    paraphrase, 0 for not). Use the result with `ownwords compare --model`.
    """
    from ownwords.detect.features.table import choose_features
    from ownwords.detect.meaning.pair_files import read_pairs

    feature_names = choose_features(_names(features))
    member_names = choose_classifiers(_names(classifiers))
    pairs = read_pairs(file, labelled=True)
    test_pairs = read_pairs(test, labelled=True) if test else None
    _check_destinations(output, feature_table, [file, test or file])

    from ownwords_train.pairs import report
    from ownwords_train.pairs.training import train_vote

    with progress_bar("Training") as progress:
        vote = train_vote(pairs, feature_names, member_names, folds=folds, progress=progress)
    vote.save(output)
    vote.save_members(output)
    evaluations = [report.Evaluation.held_out(vote)]
    if test_pairs:
        evaluations.append(report.Evaluation.on_test(vote, test_pairs))
    report.write_report(output, file, vote, evaluations)
    click.echo("\n".join(evaluation.as_text() for evaluation in evaluations))
    if feature_table:
        report.write_features(feature_table, pairs, vote)
    say(f"Wrote the model to {output}, and its report to {output / REPORT_FILE}.")


def _names(values: Sequence[str]) -> list[str]:
    return re.findall(r"[^\s,;]+", ",".join(values)) or ["all"]


def _check_destinations(output: Path, table: Path | None, inputs: Sequence[Path]) -> None:
    """Finds out before the training, not after it, that a result would have nowhere to go."""
    if table and table.exists() and any(map(table.samefile, inputs)):
        raise OwnwordsError(f"The feature table would overwrite your pairs in {table}.")
    if (output / MANIFEST_FILE).exists():
        Manifest.load(output)
    elif taken := [
        name for name in (VOTE_FILE, REPORT_FILE, MEMBERS_FOLDER) if (output / name).exists()
    ]:
        raise OwnwordsError(f"{output / taken[0]} would be overwritten. Give a new folder.")
    for folder in (output, table.parent if table else output):
        folder.mkdir(parents=True, exist_ok=True)
