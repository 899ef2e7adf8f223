"""`ownwords fill`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ownwords.cli.app import FAILED
from ownwords.cli.download import install_with_progress
from ownwords.cli.terminal import harmless, print_json, progress_bar, say
from ownwords.errors import OwnwordsError
from ownwords.settings import Settings, find_settings

if TYPE_CHECKING:
    from ownwords.blanks.answering import Results
    from ownwords.blanks.filler import Filler
    from ownwords.blanks.sheets import Entry

_MODELS = ("ngram", "lstm", "lsa", "both", "transformer", "best")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("fill")
@click.argument("text", required=False)
@click.option("--options", metavar="A,B,C", help="Choose among these. Write a pair as one...two.")
@click.option(
    "--questions", type=_FILE, help="A table with a `question` column, and options a, b, c..."
)
@click.option(
    "--answers", type=_FILE, help="A table with `id` and `answer`, to mark the answers by."
)
@click.option(
    "--model",
    type=click.Choice([*_MODELS[::-1], "all"], case_sensitive=False),
    help="`all` compares them.  [default: the `blank_model` setting, or best]",
)
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "csv", "html"], case_sensitive=False),
    default="text",
    show_default=True,
)
def command(
    text: str | None,
    options: str | None,
    questions: Path | None,
    answers: Path | None,
    model: str | None,
    output: str,
) -> None:
    """Fills the blanks (___) in a sentence, or answers a table of questions."""
    if (text is None) == (questions is None):
        raise click.UsageError("Give either a sentence with a blank, or --questions FILE.")
    if (options is not None and questions) or (answers and not questions):
        raise click.UsageError("--options goes with a sentence, and --answers with --questions.")
    from ownwords.blanks.answering import answer_all
    from ownwords.blanks.filler import Filler
    from ownwords.blanks.sheets import read_sheet

    settings = find_settings(Path.cwd())
    entries = read_sheet(questions, answers) if questions else [_sentence(text or "", options)]
    models = _models(settings, entries, model or settings.blank_model)
    filler = Filler(settings)
    if not questions and "best" in models:
        _favour_sources(filler, settings)
    with progress_bar("Answering") as progress:
        results = answer_all(settings, filler, entries, models, progress)
    _print(results, output, is_table=questions is not None)
    if _report_problems(results, expects_answers=answers is not None):
        raise SystemExit(FAILED)


def _sentence(text: str, options: str | None) -> "Entry":
    from ownwords.blanks.questions import BadQuestionError, parse_question
    from ownwords.blanks.sheets import Entry

    listed = None
    if options is not None:
        parts = options.split("|" if "|" in options else ",")
        listed = [part.strip() for part in parts if part.strip()]
    try:
        return Entry("1", text, question=parse_question(text, listed, in_forms=bool(listed)))
    except BadQuestionError as error:
        raise OwnwordsError(harmless(f"Could not fill the sentence: {error}.")) from error


def _models(settings: Settings, entries: list["Entry"], asked: str) -> list[str]:
    """Converts a transformer that is in a folder of the user's, and says if one is missing."""
    from ownwords.blanks.answering import languages_of
    from ownwords.blanks.installing import LANGUAGE_NAMES, transformer_for

    models = list(_MODELS) if asked == "all" else [asked]
    for language in languages_of(entries) if asked in ("all", "best", "transformer") else ():
        download = transformer_for(settings, language)
        if download.is_local and not download.is_installed:
            install_with_progress(download)
        if not download.is_installed and asked != "transformer":
            say(
                f"The {LANGUAGE_NAMES[language]} transformer is not installed, so the small models "
                "answer. For better answers, run `ownwords download`."
            )
            models = [model for model in models if model != "transformer"]
    return models


def _favour_sources(filler: "Filler", settings: Settings) -> None:
    if not settings.sources:
        return
    from ownwords.project.sources import refresh

    try:
        with progress_bar("Reading sources") as progress:
            filler.use_library(refresh(settings, progress))
    except OwnwordsError as error:
        say(f"The terms of your sources were not used. {error}")


def _print(results: "Results", output: str, is_table: bool) -> None:
    from ownwords.report import answers

    if output == "json":
        print_json(answers.answers_json(results))
    elif output == "csv":
        from ownwords.text.tables import table_bytes

        header, rows = answers.answers_table(results)
        safe = ([harmless(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        click.echo(table_bytes(header, safe), nl=False)
    elif output == "html":
        click.echo(harmless(answers.answers_page(results)), nl=False)
    else:
        lines = answers.answer_lines(results) if is_table else answers.candidate_lines(results)
        click.echo(harmless("\n".join(lines)))


def _report_problems(results: "Results", expects_answers: bool) -> bool:
    """Returns whether any row went unanswered."""
    for row in results.rows:
        entry = row.entry
        if entry.problem:
            say(f"{entry.place}: not answered: {entry.problem}.")
        elif entry.expected is None and (expects_answers or results.marked):
            say(f"{entry.place}: no answer is given for it, so it is left out of the accuracy.")
    return any(row.entry.problem for row in results.rows)
