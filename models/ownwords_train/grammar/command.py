"""`ownwords-train grammar`."""

from pathlib import Path

import click

from ownwords.cli.terminal import progress_bar, say
from ownwords_train.synonyms.wordnet import DEBIAN_FOLDER

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("grammar")
@click.argument("data", type=_FOLDER)
@click.option("--wordnet", type=Path, default=DEBIAN_FOLDER, show_default=True, help="WordNet 3.0.")
@click.option("--epochs", type=click.IntRange(1), default=10, show_default=True)
def command(data: Path, wordnet: Path, epochs: int) -> None:
    """Rebuilds the shipped English tagger, thesaurus and sentiment table, in place.

    DATA holds treebanks/ud_english_ewt.
    """
    from ownwords.detect.grammar.thesaurus import GRAMMAR_FOLDER
    from ownwords_train.grammar import knowledge
    from ownwords_train.grammar.tagging import train_tagger
    from ownwords_train.grammar.treebanks import english_trees
    from ownwords_train.synonyms.wordnet import WordNet

    trees = english_trees(data, "train")
    knowledge.write_thesaurus(WordNet(wordnet), GRAMMAR_FOLDER)
    knowledge.write_irregular_forms(wordnet, GRAMMAR_FOLDER)
    knowledge.write_sentiment(GRAMMAR_FOLDER)
    with progress_bar("Training the tagger") as progress:
        train_tagger(trees, GRAMMAR_FOLDER / "tagger.npz", epochs, progress)
    say(f"Wrote {GRAMMAR_FOLDER}.")
