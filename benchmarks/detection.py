"""The share of each kind of sentence that is marked, cross-validated, beside two baselines.

ownwords-train judge DATA_FOLDER --output SCRATCH/judge --folds SCRATCH/folds
python -m benchmarks.detection DATA_FOLDER SCRATCH
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import numpy as np

from benchmarks.baselines import minilm_scores, shingle_scores, source_ranks
from benchmarks.corpus import Corpus
from ownwords.detect.detector import Detector
from ownwords.detect.judges import load_judges
from ownwords.detect.meaning.vote import load_vote
from ownwords.library.library import Library
from ownwords.settings import Sensitivity
from ownwords.text.document import Span
from ownwords.text.formats import read_document
from ownwords.text.language import language_of
from ownwords.text.sentences import sentence_spans
from ownwords_train.judge.examples import FOLDS, Draft, benchmark_drafts, indexed, labelled_spans

Marks = dict[str, list[tuple[Span, str]]]
"""For each draft, the marked spans with the names of their sources."""

_BORROWED = (
    "human-heavy",
    "human-light",
    "human-cut",
    "spinner",
    "llm-polish",
    "mixed-lone",
    "mixed-passage",
)
_HONEST = ("honest-short-answer", "honest-student", "honest-abstract", "honest-neighbour")
_ROWS = (*_BORROWED, "all borrowed", *_HONEST, "all honest", "short honest", "tamil", "tamil-other")
_RESAMPLES = 2000


class Benchmark:
    def __init__(self, data: Path, scratch: Path) -> None:
        self.folder = data / "drafts"
        self.collection = benchmark_drafts(self.folder, scratch)
        self._labels = labelled_spans(self.folder)
        self._judges = [load_judges(scratch / "folds" / str(fold)) for fold in range(FOLDS)]
        self._spans = {
            name: sentence_spans(read_document(self.folder / "drafts" / name).prose)
            for name in self._labels
        }

    def ours(
        self,
        library: Library,
        sensitivity: Sensitivity = "normal",
        only_source: Callable[[Draft], str] | None = None,
    ) -> Marks:
        """Checks each draft with the models that never saw its subject."""
        names = np.array([source.path.name for source in library.summary.sources])
        marks = {}
        for draft in self.collection.drafts:
            wanted = names == only_source(draft) if only_source else names != ""
            judges, meaning = self._judges[draft.fold], load_vote().probabilities
            matches = Detector(library, wanted, judges, meaning, sensitivity).matches(
                draft.sentences, self._spans[draft.name], language_of(draft.sentences)
            )
            marks[draft.name] = [(match.span, match.original.path.name) for match in matches]
        return marks

    def thresholded(self, scores: Iterable[tuple[float, str]]) -> Marks:
        """Gives a baseline the thresholds that mark 1% of honest sentences and 3% of Tamil ones."""
        sentences = [
            (draft.name, span, label.kind if label and len(text.split()) >= 8 else "")
            for draft in self.collection.drafts
            for span, label, text in zip(
                self._spans[draft.name], draft.labels, draft.sentences, strict=True
            )
        ]
        scored = list(zip(sentences, scores, strict=True))
        english, tamil = (
            np.quantile([score for (*_, kind), (score, _) in scored if kind in kinds], share)
            for kinds, share in ((_HONEST, 0.99), (("tamil-other",), 0.97))
        )
        marks: Marks = defaultdict(list)
        for (name, span, _), (score, source) in scored:
            if score > (tamil if self._labels[name][0][1].kind.startswith("tamil") else english):
                marks[name].append((span, source))
        return marks

    def tally(self, marks: Marks) -> dict[str, list[tuple[int, int]]]:
        """For each kind: how many of each draft's sentences are marked, and of how many."""
        counts = defaultdict(list)
        for draft in self.collection.drafts:
            labels = self._labels[draft.name]
            hits = defaultdict(list)
            for span, label in labels:
                hit = _is_marked(span, label.source, marks[draft.name])
                whole = "all borrowed" * (label.kind in _BORROWED) + "all honest" * (
                    label.kind in _HONEST
                )
                for kind in (label.kind, whole):
                    hits[kind].append(hit)
            for span in (
                self._spans[draft.name] if labels[0][1].kind in _HONEST and draft.is_honest else ()
            ):
                if not any(span.start < end and start < span.end for (start, end), _ in labels):
                    hits["short honest"].append(_is_marked(span, None, marks[draft.name]))
            for kind, found in hits.items():
                counts[kind].append((sum(found), len(found)))
        return counts


def main(data: Path, scratch: Path) -> None:
    benchmark = Benchmark(data, scratch)
    library = benchmark.collection.library
    ranks, nearest = source_ranks(benchmark.collection)
    large = indexed(
        [benchmark.folder / "sources", Corpus(data, scratch).library(300_000)],
        scratch / "large-index",
    )

    def one_source(draft: Draft) -> str:
        true = (label.source for label in draft.labels if label and label.source)
        return next(true, nearest[draft.name])

    columns = {
        "ownwords": benchmark.ours(library),
        "Shingles": benchmark.thresholded(shingle_scores(benchmark.collection)),
        "MiniLM": benchmark.thresholded(minilm_scores(benchmark.collection, scratch)),
        "`low`": benchmark.ours(library, "low"),
        "`high`": benchmark.ours(library, "high"),
        "Large library": benchmark.ours(large),
        "One source": benchmark.ours(library, only_source=one_source),
    }
    tallies = {name: benchmark.tally(marks) for name, marks in columns.items()}
    # A Tamil draft borrows from many sources.
    del tallies["One source"]["tamil"], tallies["One source"]["tamil-other"]
    print_table(tallies)
    for name, rank in ranks.items():
        print(f"Mean reciprocal rank of the true source, {name}: {rank:.3f}")


def print_table(columns: Mapping[str, Mapping[str, list[tuple[int, int]]]]) -> None:
    first, *others = columns
    print(f"| Kind | Sentences | {first} (95% interval) | {' | '.join(others)} |")
    print("|---" * (len(columns) + 2) + "|")
    for kind in _ROWS:
        counts = [np.array(column[kind]) for column in columns.values() if kind in column]
        shares = [f"{marked / total:.1%}" for marked, total in (c.sum(axis=0) for c in counts)]
        # Sentences of one draft are not independent, so whole drafts are resampled.
        drawn = np.random.default_rng(0).choice(counts[0], (_RESAMPLES, len(counts[0]))).sum(axis=1)
        low, high = 100 * np.quantile(drawn[:, 0] / drawn[:, 1], [0.025, 0.975])
        shares[0] += f" ({low:.1f}–{high:.1f})"
        shares += [""] * (len(columns) - len(shares))
        print(f"| {kind} | {counts[0][:, 1].sum():,} | {' | '.join(shares)} |")


def _is_marked(span: Span, source: str | None, marks: list[tuple[Span, str]]) -> bool:
    """A quarter of the sentence must be marked, and against its true source if it has one."""
    overlaps = (
        min(end, span.end) - max(start, span.start)
        for (start, end), name in marks
        if source in (None, name)
    )
    return 4 * sum(max(overlap, 0) for overlap in overlaps) >= span.end - span.start


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
