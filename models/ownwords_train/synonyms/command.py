"""`ownwords-train synonyms`."""

from pathlib import Path

import click

from ownwords.cli.terminal import say
from ownwords_train.synonyms.wordnet import DEBIAN_FOLDER


@click.command("synonyms")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--wordnet", type=Path, default=DEBIAN_FOLDER, show_default=True, help="WordNet 3.0.")
@click.option("--output", type=Path, help="A folder. By default, the shipped table is replaced.")
def command(data: Path, wordnet: Path, output: Path | None) -> None:
    """Builds the synonym table from WordNet.

    DATA holds text/enwiki.jsonl.xz, from which fixed terms and collocations are found.
    """
    from ownwords.rephrase.synonym_table import SYNONYMS_FOLDER
    from ownwords_train.running_text import wikipedia_articles
    from ownwords_train.synonyms.table import write_table
    from ownwords_train.synonyms.wordnet import WordNet

    folder = output or SYNONYMS_FOLDER
    count = write_table(WordNet(wordnet), wikipedia_articles(data), folder)
    say(f"Wrote the synonyms of {count:,} words to {folder}.")
