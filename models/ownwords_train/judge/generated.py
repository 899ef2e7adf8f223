"""More labelled drafts, made from open data, for the kinds of writing that the benchmark lacks."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rapidfuzz import fuzz, process

from ownwords.text.decoding import read_text
from ownwords.text.words import normal_words
from ownwords_train.judge.examples import FOLDS, Collection, Draft, Label, indexed
from ownwords_train.running_text import sentences_of, wikipedia_articles

_ARTICLES = 150
_HELD_OUT_SENTENCES = 20
_NEWS_STORIES = 100
_TAMIL_PAIRS_PER_DRAFT = 10

Example = tuple[str, list[str], list[Label | None]]
"""A source's text, and a draft's sentences and labels. The source's name is filled in later."""


def generated_drafts(data: Path, benchmark: Collection, scratch: Path) -> Collection:
    """Each draft has a source of its own. All the sources together are the library."""
    examples = [
        *_same_subject_articles(data),
        *_simplified_news(data),
        *_tamil_news(data, benchmark),
    ]
    folder = scratch / "generated-sources"
    folder.mkdir(exist_ok=True)
    drafts = []
    for number, (source, sentences, labels) in enumerate(examples):
        name = f"{number}.txt"
        (folder / name).write_text(source, encoding="utf-8")
        named = [label and Label(label.kind, label.source and name) for label in labels]
        drafts.append(Draft(name, sentences, named, number % FOLDS))
    return Collection(indexed([folder], scratch / "generated-index"), drafts)


def _borrowed(kind: str) -> Label:
    return Label(kind, "its own source")


def _same_subject_articles(data: Path) -> Iterator[Example]:
    """A stretch of an article is honest writing on the very subject of the rest."""
    chance = random.Random(0)
    for article in islice(wikipedia_articles(data), _ARTICLES):
        # The opening paragraphs restate the rest.
        sentences = sentences_of("\n".join(article.split("\n\n")[5:]))
        if len(sentences) > 3 * _HELD_OUT_SENTENCES:
            start = chance.randrange(len(sentences) - _HELD_OUT_SENTENCES)
            end = start + _HELD_OUT_SENTENCES
            labels: list[Label | None] = [Label("honest-article", None)] * _HELD_OUT_SENTENCES
            yield " ".join(sentences[:start] + sentences[end:]), sentences[start:end], labels


def _simplified_news(data: Path) -> Iterator[Example]:
    """Teachers' rewrites for beginners, which split, merge and shorten sentences."""
    folder = data / "pairs/onestop"
    for file in sorted((folder / "advanced").iterdir())[:_NEWS_STORIES]:
        source = read_text(file)
        sentences = sentences_of(read_text(folder / "elementary" / file.name))
        closeness = process.cdist(sentences, sentences_of(source), scorer=fuzz.token_set_ratio)
        # Teachers also add explanations of their own.
        labels = [_borrowed("simplified") if best >= 62 else None for best in closeness.max(axis=1)]
        yield source.replace("\n", "\n\n"), sentences, labels


def _tamil_news(data: Path, benchmark: Collection) -> Iterator[Example]:
    """DPIL's training pairs, less those that the benchmark was made from."""
    library = benchmark.library
    used = [" ".join(draft.sentences) for draft in benchmark.drafts]
    used += [library.source_text(number).text for number in benchmark.source_numbers().values()]
    taken = "\n".join(" ".join(normal_words(text)) for text in used if not text.isascii())
    lines = read_text(data / "pairs/dpil_tamil/train.tsv").splitlines()[1:]
    rows = [
        row
        for row in (line.split("\t") for line in lines)
        if not any(" ".join(normal_words(sentence)) in taken for sentence in row[1:])
    ]
    random.Random(0).shuffle(rows)
    for first in range(0, len(rows), _TAMIL_PAIRS_PER_DRAFT):
        same, originals, sentences = zip(*rows[first : first + _TAMIL_PAIRS_PER_DRAFT], strict=True)
        labels: list[Label | None] = [
            _borrowed("tamil-pair") if label == "1" else Label("tamil-other-pair", None)
            for label in same
        ]
        yield "\n\n".join(originals), list(sentences), labels
