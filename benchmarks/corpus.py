"""Libraries and drafts of any size, cut from the running text in the data folder."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, cycle, islice
from pathlib import Path

from ownwords_train.running_text import (
    holmes_books,
    sentences_of,
    tamil_paragraphs,
    wikipedia_articles,
)

SMALLEST_LIBRARY = 3_000

_ARTICLES_FOR_DRAFTS = 60
_SENTENCES_PER_PARAGRAPH = 5
_SENTENCES_PER_BOOK_FILE = 2_000
_TAMIL_PARAGRAPHS_PER_FILE = 60
_TAMIL_PARAGRAPHS_FOR_DRAFTS = 4_000


class Corpus:
    """A larger library holds every smaller one. None holds the text of the drafts."""

    def __init__(self, data: Path, scratch: Path) -> None:
        self.data = data
        self.scratch = scratch

    def library(self, sentences: int) -> Path:
        articles = islice(wikipedia_articles(self.data), _ARTICLES_FOR_DRAFTS, None)
        return self._written(f"library-{sentences}", chain(articles, self._books()), sentences)

    def tamil_library(self, sentences: int) -> Path:
        paragraphs = islice(tamil_paragraphs(self.data), _TAMIL_PARAGRAPHS_FOR_DRAFTS, None)
        files = ("\n\n".join(group) for group in _groups(paragraphs, _TAMIL_PARAGRAPHS_PER_FILE))
        return self._written(f"tamil-library-{sentences}", files, sentences)

    def draft(self, words: int, marks: int) -> str:
        """Returns honest text, with `marks` of its sentences taken from the smallest library."""
        articles = islice(wikipedia_articles(self.data), _ARTICLES_FOR_DRAFTS)
        sentences = _up_to(words, chain.from_iterable(map(sentences_of, articles)))
        chance = random.Random(words)
        usable = [sentence for sentence in self._borrowable if 14 <= len(sentence.split()) <= 30]
        places = chance.sample(range(len(sentences)), min(marks, len(sentences)))
        for number, (place, sentence) in enumerate(
            zip(places, chance.sample(usable, marks), strict=False)
        ):
            sentences[place] = _roughened(sentence) if number % 2 else sentence
        return _as_paragraphs(sentences)

    def borrowed_draft(self, words: int) -> str:
        """Repeats the smallest library's text, with every other sentence changed."""
        changed = (
            _roughened(sentence, number) if number % 2 else sentence
            for number, sentence in enumerate(cycle(self._borrowable))
        )
        return _as_paragraphs(_up_to(words, changed))

    def tamil_draft(self, words: int) -> str:
        paragraphs = islice(tamil_paragraphs(self.data), _TAMIL_PARAGRAPHS_FOR_DRAFTS)
        return _as_paragraphs(_up_to(words, chain.from_iterable(map(sentences_of, paragraphs))))

    @cached_property
    def _borrowable(self) -> list[str]:
        files = sorted(self.library(SMALLEST_LIBRARY).iterdir())
        return [sentence for file in files for sentence in sentences_of(file.read_text("utf-8"))]

    def _books(self) -> Iterator[str]:
        """The books fall a little short of the largest library, so they come twice if need be."""
        for book in chain(holmes_books(self.data), holmes_books(self.data)):
            for group in _groups(sentences_of(book), _SENTENCES_PER_BOOK_FILE):
                yield _as_paragraphs(group)

    def _written(self, name: str, texts: Iterable[str], sentences: int) -> Path:
        folder = self.scratch / name
        if not folder.exists():
            partial = self.scratch / f"{name}.partial"
            partial.mkdir(parents=True, exist_ok=True)
            for number, text in enumerate(texts):
                (partial / f"{number:05}.txt").write_text(text, encoding="utf-8")
                if (sentences := sentences - len(sentences_of(text))) <= 0:
                    break
            partial.rename(folder)
        return folder


def _groups(items: Iterable[str], size: int) -> Iterator[list[str]]:
    remaining = iter(items)
    while group := list(islice(remaining, size)):
        yield group


def _up_to(words: int, sentences: Iterable[str]) -> list[str]:
    taken = []
    for sentence in sentences:
        taken.append(sentence)
        if (words := words - len(sentence.split())) <= 0:
            break
    return taken


def _roughened(sentence: str, phase: int = 0) -> str:
    """Drops every fifth word, which leaves no run to be found as a copy."""
    first, *middle = sentence.split()
    return " ".join(
        [first, *(w for n, w in enumerate(middle[:-1], phase) if n % 5 != 3), *middle[-1:]]
    )


def _as_paragraphs(sentences: list[str]) -> str:
    return "\n\n".join(map(" ".join, _groups(sentences, _SENTENCES_PER_PARAGRAPH))) + "\n"
