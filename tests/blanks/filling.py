"""Filling the blanks of a small text, as an editor would."""

from pathlib import Path

from ownwords.blanks.filler import Filler
from ownwords.blanks.finding import find_blanks
from ownwords.settings import Settings
from ownwords.text.formats import parse


def suggestions(text, format="markdown", index=0, filler=None, **settings):
    document = parse(text, format)
    filler = filler or Filler(Settings(Path.cwd(), **settings))
    return filler.suggest(document, find_blanks(document)[index])


def words(text, **options):
    return [suggestion.text for suggestion in suggestions(text, **options)]


def filled(text, **options):
    """Returns the text with the best suggestion applied."""
    best = suggestions(text, **options)[0]
    return text[: best.span.start] + best.replacement + text[best.span.end :]
