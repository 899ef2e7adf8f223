"""Turning labelled drafts into tables of features, by the code that the product runs."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.context import JUDGE_FEATURES, WINDOW, judge_cases
from ownwords.detect.evidence import EVIDENCE, SCREEN_FEATURES, Examiner, Meaning, aligned_pairs
from ownwords.detect.judges import Classifier
from ownwords.library.library import Numbers
from ownwords.runtime.lexicon import encode
from ownwords_train.judge.classifiers import Table
from ownwords_train.judge.examples import Collection

_HONEST, _UNKNOWN = -1, -2


class Scored(NamedTuple):
    """Pairs: each one's sentence, its candidate's source, and its features."""

    sentences: Numbers
    sources: Numbers
    features: NDArray[np.float32]


class Sentences:
    """All the sentences of a collection's drafts, end to end."""

    def __init__(self, collection: Collection) -> None:
        self.library, self._drafts = collection.library, collection.drafts
        numbers: dict[str | None, int] = {None: _HONEST}
        numbers.update(collection.source_numbers().items())
        labels = [label for draft in self._drafts for label in draft.labels]
        owners = np.repeat(np.arange(len(self._drafts)), [len(d.labels) for d in self._drafts])
        self.texts = [text for draft in self._drafts for text in draft.sentences]
        self.encoded = encode(self.texts)
        self.kinds = np.array([label.kind if label else "" for label in labels])
        self.truth = np.array([numbers[label.source] if label else _UNKNOWN for label in labels])
        self.folds = np.array([draft.fold for draft in self._drafts])[owners]
        self.trainable = np.array([draft.trainable for draft in self._drafts])[owners]
        self.drafts = [np.flatnonzero(owners == number) for number in range(len(self._drafts))]
        self.evidence = np.zeros(len(labels), EVIDENCE)
        self._everything = np.ones(len(self.library.summary.sources), np.bool_)

    def screen_table(self, weights: Mapping[str, float]) -> Table:
        pairs = aligned_pairs(self.library, self._everything, self.texts, self.encoded)
        sources = self.library.sentences.source_of(
            pairs.candidates.sentences[pairs.rows, pairs.places]
        )
        columns = [SCREEN_FEATURES.index(name) for name in ("similarity", "left_ordered")]
        closeness = pairs.features[:, columns].sum(axis=1)
        return self._table(Scored(pairs.rows, sources, pairs.features), closeness, weights)

    def examine(self, screens: Sequence[Classifier], meaning: Meaning) -> None:
        """Gives each fold the evidence of a screen that never saw it, as a new draft would have."""
        for fold, screen in enumerate(screens):
            rows = np.flatnonzero((self.folds == fold) & self.trainable)
            examiner = Examiner(self.library, self._everything, screen, meaning)
            texts = [self.texts[row] for row in rows]
            self.evidence[rows] = examiner.examine(texts, self.encoded.take(rows))

    def in_context(self, drafts: Sequence[Numbers]) -> Scored:
        parts = []
        for sentences in drafts:
            evidence = self.evidence[sentences]
            rows, places, features = judge_cases(self.library, evidence, 0, len(sentences))
            parts.append((sentences[rows], evidence["sources"][rows, places], features))
        return Scored(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    def judge_table(self, drafts: Sequence[Numbers], weights: Mapping[str, float]) -> Table:
        pairs = self.in_context(drafts)
        return self._table(pairs, pairs.features[:, JUDGE_FEATURES.index("screened")], weights)

    def spliced(self, borrowed_guest: bool, chance: random.Random) -> Iterator[Numbers]:
        """Sets each borrowed sentence alone among honest ones, or each honest one among borrowed.

        The host is on the guest's subject, if there is such a one in its fold.
        """
        usable = [
            (d, rows) for d, rows in zip(self._drafts, self.drafts, strict=True) if d.trainable
        ]
        if borrowed_guest:
            hosts = [(draft, rows) for draft, rows in usable if draft.is_honest]
        else:
            hosts = [(draft, rows) for draft, rows in usable if (self.truth[rows] >= 0).all()]
        for draft, rows in usable:
            in_fold = [(host, own) for host, own in hosts if host.fold == draft.fold]
            nearest = [own for host, own in in_fold if host.subject == draft.subject]
            truth = self.truth[rows]
            for guest in (
                rows[truth >= 0 if borrowed_guest else truth == _HONEST] if in_fold else ()
            ):
                host = chance.choice(nearest or [own for _, own in in_fold])
                at = chance.randint(0, len(host))
                yield np.r_[host[max(at - WINDOW, 0) : at], guest, host[at : at + WINDOW]]

    def _table(
        self, pairs: Scored, closeness: NDArray[np.float32], weights: Mapping[str, float]
    ) -> Table:
        """A label names a source, not a sentence, so the closest sentence in it is the original.

        A borrowed sentence's other candidates are left out: they may well say the same.
        """
        rows = pairs.sentences
        from_truth = self.truth[rows] == pairs.sources
        closest = np.zeros(len(self.truth), np.float32)
        np.maximum.at(closest, rows[from_truth], closeness[from_truth])
        borrowed = from_truth & (closeness >= closest[rows])
        weight = np.array([weights.get(kind, weights["*"]) for kind in self.kinds])[rows]
        kept = (borrowed | (self.truth[rows] == _HONEST)) & self.trainable[rows] & (weight > 0)
        return Table(pairs.features[kept], borrowed[kept], weight[kept], self.folds[rows][kept])
