"""`ownwords-train blanks`."""

from pathlib import Path

import click

from ownwords.cli.terminal import say
from ownwords.errors import OwnwordsError

MIN_WORDS = 2_000
_TEST_QUESTIONS = 500
_TRANSFORMER_SHARE = 0.2
"""A question costs the transformer far more than it costs the small models."""


@click.command("blanks")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to name in the `blank_model_folder` setting.",
)
@click.option(
    "--minutes",
    type=click.FloatRange(0, 10_000, min_open=True),
    default=10,
    show_default=True,
    help="The most time for each language's LSTM.",
)
@click.option(
    "--questions",
    type=click.IntRange(0),
    default=4_000,
    show_default=True,
    help="How many questions to make from held-out text, to fit the weights on.",
)
@click.option("--with-transformer", is_flag=True, help="Also fit the weights of `best` with it.")
def command(
    paths: tuple[Path, ...], output: Path, minutes: float, questions: int, with_transformer: bool
) -> None:
    """Trains the LSTM, LSA and n-gram models for blanks on documents and folders of them."""
    from ownwords.blanks.filler import installed_transformer
    from ownwords.blanks.installing import LANGUAGE_NAMES
    from ownwords.blanks.small.folder import LANGUAGES, MANIFEST
    from ownwords.runtime.downloads import building
    from ownwords.settings import find_settings
    from ownwords_train.blanks.reading import divide, read_works
    from ownwords_train.blanks.recipe import evaluate, refit, train_models

    for folder in (output / language for language in LANGUAGES):
        if folder.exists() and not (folder / MANIFEST).is_file():
            raise OwnwordsError(f"{folder} is in the way: it is not a folder of these models.")
    trained = []
    for language, works in divide(read_works(paths, say)).items():
        name, words = (
            LANGUAGE_NAMES[language],
            sum(len(work.text.split()) for work in works["train"]),
        )
        if words < MIN_WORDS:
            say(f"Too little {name} to train on: {words:,} words, where {MIN_WORDS:,} are needed.")
            continue
        settings = find_settings(Path.cwd())
        transformer = installed_transformer(settings, language) if with_transformer else None
        say(f"Training the {name} models on {words:,} words.")
        with building(output / language) as folder:
            train_models(works["train"], language, folder, minutes)
            refit(works["fit"], language, folder, questions)
            if transformer:
                count = round(_TRANSFORMER_SHARE * questions)
                refit(works["fit"], language, folder, count, transformer)
        evaluate(works["test"], language, output / language, min(questions, _TEST_QUESTIONS))
        trained.append(name)
    if not trained:
        raise OwnwordsError("There is not enough readable English or Tamil text to train on.")
    say(f"To use them, put this in ownwords.toml: blank_model_folder = '{output.resolve()}'")
