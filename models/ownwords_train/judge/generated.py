"""More labelled drafts, made from open data, for the kinds of writing that the benchmark lacks."""

import json
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rapidfuzz import fuzz, process

from ownwords.text.decoding import read_text
from ownwords_train.judge.examples import FOLDS, Collection, Draft, Label, indexed
from ownwords_train.running_text import sentences_of, wikipedia_articles

_ARTICLES = 220
_HELD_OUT_SENTENCES = 20
_PASSAGES = 260

Example = tuple[str, list[str], list[Label | None]]
"""A source's text, and a draft's sentences and labels. A borrowed label's source is filled in later."""


def generated_drafts(data: Path, benchmark: Collection, scratch: Path) -> Collection:
    """Each draft has a source of its own. All the sources together are the library."""
    chance = random.Random(0)
    examples = [
        *_same_subject_articles(data, chance),
        *_simplified_news(data),
        *_polished_abstracts(data, benchmark),
        *_restated_passages(data, chance),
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


def _same_subject_articles(data: Path, chance: random.Random) -> Iterator[Example]:
    """A stretch of an article is honest writing on the very subject of the rest."""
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
    for file in sorted((folder / "advanced").iterdir()):
        source = read_text(file)
        originals = sentences_of(source)
        sentences = sentences_of(read_text(folder / "elementary" / file.name))
        closeness = process.cdist(sentences, originals, scorer=fuzz.token_set_ratio).max(axis=1)
        # Teachers also add explanations of their own, and leave many sentences as they were.
        labels = [_borrowed("simplified") if 58 <= score < 97 else None for score in closeness]
        yield source.replace("\n", "\n\n"), sentences, labels


def _polished_abstracts(data: Path, benchmark: Collection) -> Iterator[Example]:
    library = benchmark.library
    texts = [library.source_text(number).text for number in benchmark.source_numbers().values()]
    texts += [" ".join(draft.sentences) for draft in benchmark.drafts]
    openings = [text[:200] for text in texts]
    for line in (data / "pairs/hppt/val.jsonl").read_text(encoding="utf-8").splitlines():
        pair = json.loads(line)
        if not any(
            process.extractOne(pair[side][:200], openings, scorer=fuzz.ratio, score_cutoff=75)
            for side in ("original", "rewrite")
        ):
            sentences = sentences_of(pair["rewrite"])
            yield pair["original"], sentences, [_borrowed("polished")] * len(sentences)


def _restated_passages(data: Path, chance: random.Random) -> Iterator[Example]:
    """Runs of loose paraphrases. Any one could be chance, but not several in the source's order."""
    pairs = [
        [sentence[:1].upper() + sentence[1:] for sentence in line.split("\t")]
        for name in ("acl_val", "arxiv_val")
        for line in (data / f"pairs/parasci/{name}.tsv")
        .read_text(encoding="utf-8")
        .splitlines()[1:]
    ]
    chance.shuffle(pairs)
    remaining = iter(pairs)
    for _ in range(_PASSAGES):
        passage = list(islice(remaining, chance.randint(8, 14)))
        sentences = [rewrite for _, rewrite in passage if chance.random() < 0.7]
        source = "\n\n".join(original for original, _ in passage)
        yield source, sentences, [_borrowed("restated")] * len(sentences)
