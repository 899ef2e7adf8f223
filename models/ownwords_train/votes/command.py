"""`ownwords-train votes`."""

from pathlib import Path

import click

from ownwords.cli.terminal import progress_bar, say
from ownwords_train.pairs.choices import CLASSIFIERS
from ownwords_train.synonyms.wordnet import DEBIAN_FOLDER

_CANDIDATES = {
    "english": list(CLASSIFIERS),
    # With so few pairs, the forest lost up to four points more than the SVM on held-out pairs of
    # other lengths, which folds dealt at random do not show. So no trees are tried.
    "tamil": ["svm", "maxent", "network"],
}
_LEAST_GAINS = {"english": 0.002, "tamil": 0.0}
"""How much a member must lower the held-out log loss. The English ones take long to run."""


@click.command("votes")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--language", type=click.Choice(list(_CANDIDATES)), help="Rebuild only this one.")
@click.option("--wordnet", type=Path, default=DEBIAN_FOLDER, show_default=True, help="WordNet 3.0.")
def command(data: Path, language: str | None, wordnet: Path) -> None:
    """Rebuilds the shipped English and Tamil votes, in place.

    DATA holds pairs/, text/, treebanks/ and drafts/.
    """
    from ownwords.detect.features.table import word_features
    from ownwords.detect.meaning.vote import VOTES_FOLDER
    from ownwords_train.pairs.report import Evaluation
    from ownwords_train.pairs.training import train_vote
    from ownwords_train.synonyms.wordnet import WordNet
    from ownwords_train.votes.english import english_pairs
    from ownwords_train.votes.tamil import tamil_pairs

    for name in [language] if language else _CANDIDATES:
        pairs = tamil_pairs(data) if name == "tamil" else english_pairs(data, WordNet(wordnet))
        with progress_bar(f"Training the {name.title()} vote") as progress:
            vote = train_vote(
                pairs,
                word_features(),
                _CANDIDATES[name],
                folds=3,
                least_gain=_LEAST_GAINS[name],
                progress=progress,
            )
        vote.save(VOTES_FOLDER / name)
        click.echo(Evaluation.held_out(vote).as_text())
        say(f"Wrote {VOTES_FOLDER / name}.")
