"""`ownwords-train vectors`."""

from pathlib import Path

import click

from ownwords.cli.terminal import say
from ownwords.runtime.folders import SHIPPED_MODELS


@click.command("vectors")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    default=SHIPPED_MODELS / "vectors",
    show_default="the installed vectors",
)
@click.option(
    "--wordnet", type=click.Path(path_type=Path), default="/usr/share/wordnet", show_default=True
)
@click.option("--words", type=click.IntRange(min=1), default=40_000, show_default=True)
def command(data: Path, output: Path, wordnet: Path, words: int) -> None:
    """Rebuilds the English and Tamil word vectors and weights from the DATA folder."""
    from ownwords_train.synonyms.wordnet import WordNet
    from ownwords_train.vectors.english import english_table
    from ownwords_train.vectors.tamil import tamil_table

    english = english_table(data, WordNet(wordnet), words)
    tamil = tamil_table(data)
    english.save(output, "english")
    tamil.save(output, "tamil")
    say(f"Wrote {len(english.rows):,} English and {len(tamil.rows):,} Tamil vectors to {output}.")
