"""Labelled drafts, with the libraries that they are checked against."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ownwords.library.indexing import update_library
from ownwords.library.library import Library
from ownwords.runtime.lexicon import encode
from ownwords.settings import Settings
from ownwords.text.document import Document, Span
from ownwords.text.formats import read_document
from ownwords.text.sentences import sentence_spans

FOLDS = 5

# These come from a corpus that may be used for measuring only.
_MEASURING_ONLY = {"human-cut", "human-light", "human-heavy", "honest-short-answer"}
_SAME_SUBJECT = 0.88


@dataclass(frozen=True)
class Label:
    kind: str
    source: str | None
    """The name of the file that the sentence came from, or None if it is honest."""


@dataclass(frozen=True)
class Draft:
    name: str
    sentences: list[str]
    labels: list[Label | None]
    """None where it is not known whether the sentence is borrowed."""
    fold: int = 0
    subject: int = -1

    @property
    def is_honest(self) -> bool:
        return all(label and not label.source for label in self.labels)

    @property
    def trainable(self) -> bool:
        return not any(label and label.kind in _MEASURING_ONLY for label in self.labels)


@dataclass(frozen=True)
class Collection:
    library: Library
    drafts: list[Draft]

    def source_numbers(self) -> dict[str, int]:
        return {source.path.name: n for n, source in enumerate(self.library.summary.sources)}


def indexed(sources: list[Path], index: Path) -> Library:
    roots = tuple(path.resolve() for path in sources)
    return update_library(Settings(index, sources=roots), folder=index)


def labelled_spans(benchmark: Path) -> dict[str, list[tuple[Span, Label]]]:
    labels = defaultdict(list)
    for line in (benchmark / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        labels[row["draft"]].append(
            (Span(row["start"], row["end"]), Label(row["kind"], row["source"]))
        )
    return labels


def benchmark_drafts(benchmark: Path, scratch: Path) -> Collection:
    library = indexed([benchmark / "sources"], scratch / "benchmark-index")
    drafts = [
        _labelled(name, read_document(benchmark / "drafts" / name), labels)
        for name, labels in sorted(labelled_spans(benchmark).items())
    ]
    subjects = _subjects(Collection(library, drafts))
    folds = _balanced_folds(subjects)
    placed = zip(drafts, subjects, strict=True)
    return Collection(library, [replace(d, fold=folds[s], subject=s) for d, s in placed])


def _labelled(name: str, document: Document, labels: list[tuple[Span, Label]]) -> Draft:
    spans = sentence_spans(document.prose)
    # The short sentences of a wholly honest draft have no label, but are as honest as the rest.
    unlabelled = None if any(label.source for _, label in labels) else labels[0][1]
    chosen = [
        next(
            (label for span, label in labels if span.start <= (start + end) // 2 < span.end),
            unlabelled,
        )
        for start, end in spans
    ]
    return Draft(name, [document.prose[start:end] for start, end in spans], chosen)


def _subjects(collection: Collection) -> list[int]:
    """Groups the drafts that borrow from, or are nearest to, sources that are alike."""
    library, drafts, numbers = collection.library, collection.drafts, collection.source_numbers()
    sources = encode([library.source_text(number).text for number in numbers.values()]).embeddings
    nearest = (encode([" ".join(d.sentences) for d in drafts]).embeddings @ sources.T).argmax(
        axis=1
    )
    tamil = np.array([source.language == "ta" for source in library.summary.sources])
    links = np.zeros((len(sources) + len(drafts),) * 2, np.bool_)
    # Each Tamil file mixes unrelated news, so Tamil drafts have no subject.
    links[: len(sources), : len(sources)] = (sources @ sources.T > _SAME_SUBJECT) & ~tamil
    for row, (draft, source) in enumerate(zip(drafts, nearest, strict=True), len(sources)):
        links[row, source] = not tamil[source]
        for label in draft.labels:
            if label and label.source and not tamil[numbers[label.source]]:
                links[row, numbers[label.source]] = True
    subjects = connected_components(csr_array(links), directed=False)[1][len(sources) :]
    return [int(subject) for subject in subjects]


def _balanced_folds(subjects: list[int]) -> dict[int, int]:
    sizes = np.bincount(subjects)
    fold_sizes, fold_of = np.zeros(FOLDS), {}
    for subject in np.argsort(-sizes, kind="stable").tolist():
        fold_of[subject] = int(fold_sizes.argmin())
        fold_sizes[fold_of[subject]] += sizes[subject]
    return fold_of
