"""Harder and easier forms of the benchmark's rewordings, in the same fold as the original."""

import random
from collections.abc import Iterator
from dataclasses import replace

from ownwords_train.judge.examples import Collection, Draft, Label
from ownwords_train.running_text import sentences_of
from ownwords_train.synonyms.pairs import reworded_pairs

_DRAWS = 3  # With one, the judge varies much with the seed.
_COPIES_PER_DRAFT = 3
_REWORDINGS_PER_DRAFT = 4
_INSERTED = ("not", "also", "never", "often", "indeed")


def varied_drafts(benchmark: Collection) -> list[Draft]:
    chance = random.Random(0)
    drafts = [draft for draft in benchmark.drafts if draft.trainable]
    varied = []
    for draft in drafts:
        sources = {label and label.source for label in draft.labels}
        if len(sources) == 1 and (source := sources.pop()):
            fillers = [
                sentence
                for other in drafts
                if other.fold == draft.fold and other.is_honest and other.subject == draft.subject
                for sentence in other.sentences
            ]
            text = benchmark.library.source_text(benchmark.source_numbers()[source]).text
            originals = [sentence for sentence in sentences_of(text) if len(sentence.split()) >= 8]
            varied.append(_relabelled(draft, _copies(originals, chance), "copy", source))
            for kind, revise in [
                ("heavy", _heavily_revised),
                ("uneven", _unevenly_revised),
            ] * _DRAWS:
                varied.append(
                    _relabelled(draft, revise(draft.sentences, fillers, chance), kind, source)
                )
    return varied


def _relabelled(draft: Draft, texts: Iterator[str], kind: str, source: str) -> Draft:
    sentences = list(texts)
    return replace(draft, sentences=sentences, labels=[Label(kind, source)] * len(sentences))


def _heavily_revised(
    sentences: list[str], fillers: list[str], chance: random.Random
) -> Iterator[str]:
    """People who rewrite hard keep a part of a sentence, join it to the next, or add their own."""
    remaining = sentences[::-1]
    while remaining:
        kept = _part(remaining.pop(), chance.uniform(0.45, 0.85), chance)
        action = chance.choice(("merge", "add", "add", "shorten", "skip"))
        if action == "merge" and remaining:
            parts = [kept, _part(remaining.pop(), 0.5, chance)]
        elif action == "add" and fillers:
            parts = [kept, _part(chance.choice(fillers), 0.4, chance)]
        else:
            parts = [kept[: len(kept) // 2], kept[len(kept) // 2 :]]
        chance.shuffle(parts)
        if action != "skip":
            yield " ".join(parts[0] + parts[1])


def _unevenly_revised(
    sentences: list[str], fillers: list[str], chance: random.Random
) -> Iterator[str]:
    """Others leave some sentences near the source, and keep very little of the rest."""
    for sentence in sentences:
        if chance.random() < 0.5:
            yield sentence
        else:
            own = _part(chance.choice(fillers), 0.5, chance) if fillers else []
            yield " ".join(_part(sentence, chance.uniform(0.25, 0.55), chance) + own)


def _part(sentence: str, share: float, chance: random.Random) -> list[str]:
    words = sentence.split()
    length = min(max(round(share * len(words)), 6), len(words))
    start = chance.randint(0, len(words) - length)
    return [word for word in words[start : start + length] if chance.random() > 0.12]


def _copies(sentences: list[str], chance: random.Random) -> Iterator[str]:
    """A sentence with "not" put in is still borrowed, whatever the vote says of its meaning."""
    for sentence in chance.sample(sentences, min(len(sentences), _COPIES_PER_DRAFT)):
        words = sentence.split()
        for _ in range(chance.randrange(3)):
            words.insert(chance.randrange(2, len(words)), chance.choice(_INSERTED))
        yield " ".join(words)
    # So is one that our own rewording has been through.
    sample = chance.sample(sentences, min(len(sentences), _REWORDINGS_PER_DRAFT))
    yield from (reworded for _, reworded in reworded_pairs(sample))
