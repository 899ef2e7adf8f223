"""Fitting the screen, the judge and their thresholds, once for each fold and once on everything."""

import json
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from ownwords.detect.context import JUDGE_FEATURES
from ownwords.detect.evidence import SCREEN_FEATURES
from ownwords.detect.judges import onnx_classifier
from ownwords.detect.meaning.vote import load_vote
from ownwords_train.judge.cases import Sentences
from ownwords_train.judge.classifiers import Table, exported, fit_classifier
from ownwords_train.judge.examples import FOLDS, benchmark_drafts
from ownwords_train.judge.generated import generated_drafts
from ownwords_train.judge.variations import varied_drafts

# How much a sentence of each kind counts. "*" stands for the kinds not named.
_SCREEN_BENCHMARK = {"*": 1.0, "heavy": 0.03, "uneven": 0.02, "copy": 0.3}
_SCREEN_GENERATED = {"*": 1.0, "simplified": 0.1, "honest-article": 0.2}
_JUDGE_IN_DRAFTS = {
    "*": 1.0,
    "heavy": 0.3,
    "uneven": 0.3,
    "copy": 0.0,
    "tamil": 2.0,
    "tamil-other": 2.0,
}
_JUDGE_ALONE = {"*": 0.0, "spinner": 0.17, "llm-polish": 0.17, "mixed-passage": 0.17, "copy": 0.3}
_JUDGE_SURROUNDED = {"*": 0.0} | dict.fromkeys(
    ("honest-student", "honest-abstract", "honest-neighbour"), 0.05
)

# The share of honest sentences above each threshold. Some of those are stock phrases, which are
# then spared. The Tamil ones are news on the same story, some of it truly reworded.
_FALSE_MARKS = {
    "en": {"low": 0.002, "normal": 0.0105, "high": 0.03},
    "ta": {"low": 0.01, "normal": 0.025, "high": 0.06},
}
_HONEST_KINDS = {"en": "honest", "ta": "tamil-other"}
_LABELLED_WORDS = {"en": 8, "ta": 4}


class Trained(NamedTuple):
    screen: bytes
    judge: bytes
    thresholds: dict[str, dict[str, float]]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "screen.onnx").write_bytes(self.screen)
        (folder / "judge.onnx").write_bytes(self.judge)
        (folder / "thresholds.json").write_text(json.dumps(self.thresholds, indent=2) + "\n")


def train_judges(data: Path) -> tuple[Trained, list[Trained]]:
    """Returns the models fitted on everything, and for each fold those fitted without it."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        benchmark = benchmark_drafts(data / "drafts", Path(scratch))
        generated = Sentences(generated_drafts(data, benchmark, Path(scratch)))
        real = Sentences(replace(benchmark, drafts=benchmark.drafts + varied_drafts(benchmark)))
        tables = [real.screen_table(_SCREEN_BENCHMARK), generated.screen_table(_SCREEN_GENERATED)]
        screens = _fit_folds(Table.joined(tables), SCREEN_FEATURES)
        real.examine([onnx_classifier(s) for s in screens[:FOLDS]], load_vote().probabilities)
        chance = random.Random(0)
        tables = [
            real.judge_table(real.drafts, _JUDGE_IN_DRAFTS),
            real.judge_table(list(real.spliced(True, chance)), _JUDGE_ALONE),
            real.judge_table(list(real.spliced(False, chance)), _JUDGE_SURROUNDED),
        ]
        judges = _fit_folds(Table.joined(tables), JUDGE_FEATURES)
        thresholds = _thresholds(real, judges[:FOLDS])
    *folds, final = (Trained(*pair, thresholds) for pair in zip(screens, judges, strict=True))
    return final, folds


def _fit_folds(table: Table, names: Sequence[str]) -> list[bytes]:
    left_out = [*range(FOLDS), None]
    return [exported(fit_classifier(table.without_fold(fold), names)) for fold in left_out]


def _thresholds(real: Sentences, judges: Sequence[bytes]) -> dict[str, dict[str, float]]:
    """Each honest sentence is scored by the judge that never saw its subject."""
    pairs = real.in_context(real.drafts)
    best = np.zeros(len(real.texts))
    for fold, judge in enumerate(judges):
        own = real.folds[pairs.sentences] == fold
        np.maximum.at(best, pairs.sentences[own], onnx_classifier(judge)(pairs.features[own]))
    thresholds = {}
    for language, rates in _FALSE_MARKS.items():
        honest = np.char.startswith(real.kinds, _HONEST_KINDS[language]) & real.trainable
        scores = best[honest & (real.encoded.lengths >= _LABELLED_WORDS[language])]
        thresholds[language] = {
            name: round(float(np.quantile(scores, 1 - rate)), 4) for name, rate in rates.items()
        }
    return thresholds
