"""What rewording is measured with: held-out sentences, a baseline and an entailment model."""

import hashlib
import json
import random
import re
from functools import cached_property
from pathlib import Path
from typing import Any

from ownwords_train.synonyms.wordnet import PARTS, WordNet

ENTAILMENT_MODEL = "facebook/bart-large-mnli"

Pair = tuple[str, str]

_BATCH = 4

# WordNet knows these as other words: "in" as the inch, "he" as helium.
_FUNCTION_WORDS = frozenset(
    """a about after all also an and any are as at be been before being between both but by can
    could did do does each for had has have he i in is it its may might more most must no not on
    one only or other over so some such then there through under up us very was were while who
    will""".split()  # noqa: SIM905
)


def sample_sentences(data: Path, split: str, count: int) -> list[str]:
    """Draws half from ASSET and half from ParaSCI. `split` is "test" or "valid"."""
    asset = (data / "pairs" / "asset" / f"{split}.jsonl").read_text("utf-8").splitlines()
    parasci = [
        row.split("\t")[0]
        for file in sorted((data / "pairs" / "parasci").glob(f"*_{split.removesuffix('id')}.tsv"))
        for row in file.read_text("utf-8").splitlines()[1:]
    ]
    pools = [sorted({json.loads(row)["original"] for row in asset}), sorted(set(parasci))]
    for pool in pools:
        random.Random(0).shuffle(pool)
    return [sentence for pair in zip(*pools, strict=False) for sentence in pair][:count]


def first_synonyms(sentence: str, wordnet: WordNet) -> str:
    """The baseline. It is spared function words and names, which would only make it worse."""

    def swap(match: re.Match[str]) -> str:
        word = match[0]
        synonyms = (
            other
            for part in PARTS
            for synset in wordnet.senses.get((word, part), ())
            for other in synset.words
            if other.lower() != word
        )
        return word if word in _FUNCTION_WORDS else next(synonyms, word)

    return re.sub(r"\b[a-z]{2,}\b", swap, sentence)


class Entailment:
    """Asks the entailment model, and keeps its verdicts in a file, as they are slow to get."""

    def __init__(self, file: Path) -> None:
        self._file = file
        lines = file.read_text().splitlines() if file.exists() else []
        self._verdicts = dict(map(str.split, lines))

    def both_ways(self, pairs: list[Pair]) -> list[bool]:
        self._ask(pairs)
        self._ask([pair[::-1] for pair in pairs if self._entails(pair)])
        return [self._entails(pair) and self._entails(pair[::-1]) for pair in pairs]

    def _entails(self, pair: Pair) -> bool:
        return self._verdicts[_key(pair)] == "entailment"

    def _ask(self, pairs: list[Pair]) -> None:
        new = [pair for pair in pairs if _key(pair) not in self._verdicts]
        new.sort(key=lambda pair: len("".join(pair)))
        self._file.parent.mkdir(parents=True, exist_ok=True)
        for start in range(0, len(new), _BATCH):
            tokenizer, model = self._model
            batch = new[start : start + _BATCH]
            logits = model(**tokenizer(batch, padding=True, return_tensors="pt")).logits
            with self._file.open("a") as file:
                for pair, best in zip(batch, logits.argmax(axis=1).tolist(), strict=True):
                    self._verdicts[_key(pair)] = model.config.id2label[best]
                    print(_key(pair), self._verdicts[_key(pair)], file=file)

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        model = AutoModelForSequenceClassification.from_pretrained(
            ENTAILMENT_MODEL, use_safetensors=True
        )
        return AutoTokenizer.from_pretrained(ENTAILMENT_MODEL), model.requires_grad_(False)


def _key(pair: Pair) -> str:
    return hashlib.sha256("\n".join(pair).encode()).hexdigest()
