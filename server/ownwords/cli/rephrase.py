"""`ownwords rephrase`."""

import os
import re
import sys
from contextlib import closing
from math import isnan
from pathlib import Path
from typing import get_args

import click

from ownwords.cli.options import sources_option
from ownwords.cli.terminal import harmless, print_json, progress_bar, say
from ownwords.errors import OwnwordsError, UnreadableError
from ownwords.rephrase.candidates import DEFAULT_DEGREE, DEFAULT_LIMIT, Candidate, Method
from ownwords.settings import Settings, find_settings
from ownwords.text.decoding import decode
from ownwords.text.document import Document, Format, Span
from ownwords.text.formats import format_of, is_extracted, parse, read_document

MAX_LENGTH = 1_000_000

_MARKUPS = [name for name in get_args(Format) if not is_extracted(name)]
_SIGNS_OF_MARKUP: dict[Format, str] = {
    "latex": r"\\[a-zA-Z]{2,}|\\[(%&]",
    "markdown": r"`|\*\w|\b_\w|\]\(|\[[@^]|\$[^\s\d][^$]*\$|(?m:^(?:#+|>) )",
    "html": r"</\w+>",
}


@click.command("rephrase")
@click.argument("text", default="-")
@click.option(
    "--method",
    type=click.Choice(get_args(Method), case_sensitive=False),
    default="hybrid",
    show_default=True,
)
@click.option(
    "--degree",
    type=click.FloatRange(0, 1),
    default=DEFAULT_DEGREE,
    show_default=True,
    help="How far to move from the original.",
)
@click.option(
    "--count",
    type=click.IntRange(1, 50),
    help=f"The most to offer.  [default: {DEFAULT_LIMIT}, but 1 for several sentences as text]",
)
@click.option("--file", type=Path, help="A file to reword, in place of TEXT.")
@click.option(
    "--markup",
    type=click.Choice(_MARKUPS, case_sensitive=False),
    help="What TEXT or stdin is written in.  [default: as it looks]",
)
@sources_option
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text")
def command(
    text: str,
    method: Method,
    degree: float,
    count: int | None,
    file: Path | None,
    markup: Format | None,
    sources: tuple[Path, ...],
    output: str,
) -> None:
    """Offers other ways to say TEXT: a sentence, the name of a file, or - for stdin.

    A sentence that is borrowed from your library is reworded and cited. No file is changed.
    """
    from ownwords.cli.rephrase_citing import Offer, cited_offers

    if file and text != "-":
        raise click.UsageError("Give TEXT or --file, and not both.")
    if isnan(degree):
        raise click.BadParameter("it must be from 0 to 1.", param_hint="--degree")
    offers: list[Offer] = []
    try:
        file = file or _named_file(text)
        settings = find_settings(file.parent if file else Path.cwd()).with_sources(sources)
        document = _read(text, file, markup, settings)
        is_one = _is_one_sentence(document)
        count = count or (DEFAULT_LIMIT if output == "json" or is_one else 1)
        if candidates := _candidates(settings, document, method, degree, count):
            offers = cited_offers(settings, document, file, candidates)
            offers = [each._replace(text=each.text.strip()) if is_one else each for each in offers]
    finally:
        if output == "json":
            print_json({"candidates": [offer._asdict() for offer in offers]})
    if output == "text":
        _print([offer.text for offer in offers])


def _named_file(text: str) -> Path | None:
    """A name with a document's suffix and no space is a file's, even if there is no such file."""
    path = Path(text)
    if len(text) > 1000 or "\n" in text or len(path.suffix) < 2 or not format_of(path):
        return None
    return path if " " not in text or os.path.isfile(path) else None  # noqa: PTH113


def _read(text: str, file: Path | None, markup: Format | None, settings: Settings) -> Document:
    try:
        if file and format_of(file):
            document = read_document(file, settings.citation_macros)
            if document.unread:
                say(f"{file}: {document.unread}")
            text = document.text
            markup = markup or ("text" if is_extracted(document.format) else document.format)
        elif file:
            text = decode(file.read_bytes())
        elif text == "-":
            if sys.stdin.isatty():
                raise click.UsageError("Give a sentence or a file, or pipe text in.")
            text = decode(sys.stdin.buffer.read(4 * MAX_LENGTH + 4))
    except UnreadableError as error:
        raise OwnwordsError(f"Could not read {file or 'stdin'}: {error}.") from error
    if len(text) > MAX_LENGTH:
        raise OwnwordsError(f"The text is longer than the limit of {MAX_LENGTH:,} characters.")
    if not text.strip():
        raise OwnwordsError("There is no text to reword.")
    guesses = (name for name, signs in _SIGNS_OF_MARKUP.items() if re.search(signs, text))
    return parse(text, markup or next(guesses, "text"), settings.citation_macros)


def _is_one_sentence(document: Document) -> bool:
    from ownwords.text.sentences import sentence_spans

    return len(sentence_spans(document.prose)) == 1


def _candidates(
    settings: Settings, document: Document, method: Method, degree: float, count: int
) -> list[Candidate]:
    from ownwords.rephrase.rewriter import Rewriter

    everything = Span(0, len(document.text))
    with closing(Rewriter(settings)) as rewriter, progress_bar("Rewording") as progress:
        candidates = rewriter.candidates(document, everything, method, degree, count, progress)
    if not candidates:
        say(Rewriter.why_nothing(document, everything))
    return candidates


def _print(texts: list[str]) -> None:
    between = "\n" if any("\n" in text for text in texts) else ""
    printed = between.join(text if text.endswith("\n") else f"{text}\n" for text in texts)
    if sys.stdout.isatty():
        click.echo(harmless(printed.replace("\r\n", "\n")), nl=False)
    else:
        # What is redirected to a file keeps its line ends, and every character.
        sys.stdout.buffer.write(printed.encode(errors="backslashreplace"))
