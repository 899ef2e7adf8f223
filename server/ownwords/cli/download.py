"""`ownwords download`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ownwords.cli.app import FAILED
from ownwords.cli.terminal import progress_bar, say
from ownwords.errors import OwnwordsError
from ownwords.settings import Settings, find_settings
from ownwords.text.words import Language

if TYPE_CHECKING:
    from ownwords.blanks.installing import Download

_PARTS = ("english", "tamil", "rewording")


@click.command("download")
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS, case_sensitive=False))
def command(parts: tuple[str, ...]) -> None:
    """Fetches the larger models from Hugging Face: all of them, or those named.

    The English and Tamil models fill blanks. The rewording model needs the `neural` extra.
    """
    settings = find_settings(Path.cwd())
    failed = False
    for part in dict.fromkeys(parts or _PARTS):
        try:
            if part == "rewording":
                _get_rewording_model(settings, was_named=bool(parts))
            else:
                _get_transformer(settings, "ta" if part == "tamil" else "en")
        except OwnwordsError as error:
            say(f"Error: {error}")
            failed = True
    if failed:
        raise SystemExit(FAILED)


def install_with_progress(download: "Download") -> None:
    """Shows a bar for each stage in turn."""
    from ownwords.blanks.installing import install

    with ExitStack() as bars:
        shown = {}

        def progress(stage: str, done: int, total: int) -> None:
            if stage not in shown:
                bars.close()
                shown[stage] = bars.enter_context(progress_bar(stage))
            shown[stage](done, total)

        install(download, progress)


def _get_transformer(settings: Settings, language: Language) -> None:
    from ownwords.blanks.installing import LANGUAGE_NAMES, transformer_for

    download = transformer_for(settings, language)
    if not download.is_installed:
        size = f" ({download.size / 1e6:,.0f} MB)" if download.size else ""
        say(f"{'Converting' if download.is_local else 'Getting'} {download.name}{size}.")
        install_with_progress(download)
    say(f"The {LANGUAGE_NAMES[language]} model for blanks is ready in {download.folder}.")


def _get_rewording_model(settings: Settings, was_named: bool) -> None:
    from ownwords.rephrase.neural import download_model, is_installed

    if is_installed():
        with progress_bar("Downloading") as progress:
            name = download_model(settings, progress)
        say(f"The rewording model, {name}, is ready.")
    elif was_named:
        raise OwnwordsError('The rewording model needs the "neural" extra.')
