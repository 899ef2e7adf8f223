"""How well each classifier and the vote did, as text and as a page."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from ownwords.detect.meaning.manifest import REPORT_FILE
from ownwords.detect.meaning.pair_files import Pair
from ownwords.detect.meaning.vote import THRESHOLD
from ownwords.report.page import render_page
from ownwords.text.tables import write_table
from ownwords_train.pairs.choices import CLASSIFIERS
from ownwords_train.pairs.members import Labels, Scores
from ownwords_train.pairs.training import VOTE, TrainedVote


class ClassScores(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Result:
    name: str
    weight: float | None
    accuracy: float
    paraphrase: ClassScores
    other: ClassScores
    confusion: list[list[int]]
    """A row for each true label and a column for each verdict, paraphrases first."""

    @classmethod
    def of(cls, name: str, weight: float | None, labels: Labels, probabilities: Scores) -> "Result":
        verdicts, classes = probabilities >= THRESHOLD, [True, False]
        scores = precision_recall_fscore_support(labels, verdicts, labels=classes, zero_division=0)
        paraphrase, other = (ClassScores(*row) for row in zip(*scores[:3], strict=True))
        confusion = confusion_matrix(labels, verdicts, labels=classes).tolist()
        return cls(name, weight, float((labels == verdicts).mean()), paraphrase, other, confusion)

    @property
    def title(self) -> str:
        return CLASSIFIERS.get(self.name, "Weighted vote")

    @property
    def figures(self) -> tuple[float, ...]:
        return (self.accuracy, *self.paraphrase, *self.other)


@dataclass(frozen=True)
class Evaluation:
    title: str
    results: list[Result]

    @classmethod
    def held_out(cls, vote: TrainedVote) -> "Evaluation":
        labels = vote.examples.labels
        title = f"Cross-validated on {len(labels):,} training pairs"
        return cls(title, _results(vote, labels, vote.held_out))

    @classmethod
    def on_test(cls, vote: TrainedVote, pairs: list[Pair]) -> "Evaluation":
        examples = vote.examples_of(pairs)
        results = _results(vote, examples.labels, vote.probabilities(examples))
        return cls(f"Tested on {len(pairs):,} pairs", results)

    @property
    def accuracies(self) -> list[tuple[str, float]]:
        return [(result.title, result.accuracy) for result in self.results]

    def as_text(self) -> str:
        headings = ["accuracy", *["precision", "recall", "F1"] * 2]
        lines = [
            self.title,
            f"{'':28}{'paraphrase':>30}{'not a paraphrase':>30}",
            f"{'':12}{'weight':>6}" + "".join(f"{heading:>10}" for heading in headings),
        ]
        for result in self.results:
            weight = "" if result.weight is None else f"{result.weight:.2f}"
            figures = "".join(f"{figure:10.1%}" for figure in result.figures)
            lines.append(f"{result.name:12}{weight:>6}{figures}")
        return "\n".join(lines) + "\n"


def write_report(
    folder: Path, source: Path, vote: TrainedVote, evaluations: list[Evaluation]
) -> None:
    page = render_page(
        Path(__file__).with_name("training_report.html"),
        title=f"Classifiers trained on {source.name}",
        evaluations=evaluations,
        features=vote.table.names,
    )
    (folder / REPORT_FILE).write_text(page, encoding="utf-8", errors="replace")


def write_features(file: Path, pairs: list[Pair], vote: TrainedVote) -> None:
    rows = (
        [pair.first, pair.second, int(label), *row]
        for pair, label, row in zip(
            pairs, vote.examples.labels, vote.examples.features, strict=True
        )
    )
    write_table(file, ["sentence1", "sentence2", "label", *vote.table.names], rows)


def _results(vote: TrainedVote, labels: Labels, probabilities: dict[str, Scores]) -> list[Result]:
    weights: dict[str, float | None] = {**vote.weights, VOTE: None}
    return [
        Result.of(name, weight, labels, probabilities[name]) for name, weight in weights.items()
    ]
