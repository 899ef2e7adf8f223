"""Scores the votes on test pairs, beside word shingles and a MiniLM threshold.

python -m benchmarks.pairs DATA_FOLDER [dpil] [mrpc] [english] [everyday] [speed]
"""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import click
import numpy as np
from sklearn.metrics import f1_score

from benchmarks.baselines import word_shingles
from ownwords.detect.features.table import choose_features
from ownwords.detect.meaning.pair_files import Pair, read_pairs
from ownwords.detect.meaning.vote import THRESHOLD, load_vote
from ownwords.text.tables import read_table
from ownwords_train.pairs.choices import CLASSIFIERS
from ownwords_train.pairs.members import Scores
from ownwords_train.pairs.report import Evaluation
from ownwords_train.pairs.training import train_vote
from ownwords_train.votes.public import pairs_in, similarity_pairs

ENGLISH_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TAMIL_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
THRESHOLD_PAIRS = 600
"""How many training pairs set a baseline's threshold."""


def dpil(data: Path) -> None:
    train, test = pairs_in(data, "dpil_tamil/train"), pairs_in(data, "dpil_tamil/test")
    _print_scores("shipped vote", test, shipped(test) >= THRESHOLD)
    _print_baselines(train, test, TAMIL_MINILM)
    print("\nTrained on tamil18 alone:")
    _print_trained(train, test, "tamil18", list(CLASSIFIERS)[:5])


def mrpc(data: Path) -> None:
    train, test = pairs_in(data, "mrpc/train"), pairs_in(data, "mrpc/test")
    _print_baselines(train, test, ENGLISH_MINILM)
    print("\nTrained as `ownwords-train pairs` does by default:")
    _print_trained(train, test, "all", list(CLASSIFIERS))


def english(data: Path) -> None:
    """The shipped English vote, on test splits."""
    tests = {name: pairs_in(data, f"{name}/test") for name in ("mrpc", "parade", "paws_wiki")}
    for name, test in {"stsb, clear cases": similarity_pairs(data, "test"), **tests}.items():
        _print_scores(name, test, shipped(test) >= THRESHOLD)


def everyday(data: Path) -> None:
    """Model-written and model-labelled pairs, which guided the design of the shipped votes."""
    file = Path(__file__).with_name("everyday_pairs.tsv")
    kinds = np.array([row.cells["kind"] for row in read_table(file, ["kind"]).rows])
    pairs = read_pairs(file)
    right = (shipped(pairs) >= THRESHOLD) == [pair.label for pair in pairs]
    for kind in dict.fromkeys(kinds):
        print(f"{kind:20}{right[kinds == kind].sum():3} of {(kinds == kind).sum()}")


def speed(data: Path) -> None:
    """Processor time for news sentences, after a first batch has met the commonest words."""
    for name in ("mrpc/train", "dpil_tamil/train"):
        pairs = Random(0).sample(pairs_in(data, name), 2000)
        shipped(pairs[:1000])
        new = _milliseconds_each(shipped, pairs[1000:])
        shipped(pairs[:200])
        known = _milliseconds_each(shipped, pairs[:200])
        print(f"{name:20}{new:.2f} ms a pair of new sentences, {known:.2f} ms of remembered ones")


def shipped(pairs: Sequence[Pair]) -> Scores:
    texts = [(pair.first, pair.second) for pair in pairs]
    return load_vote().probabilities(texts).astype(np.float64)


def shingles(pairs: Sequence[Pair]) -> Scores:
    """The share of the shorter sentence's runs of three words that the longer has too."""
    shares = []
    for pair in pairs:
        first, second = word_shingles(pair.first), word_shingles(pair.second)
        shares.append(len(first & second) / max(1, min(len(first), len(second))))
    return np.array(shares)


def minilm(name: str, pairs: Sequence[Pair]) -> Scores:
    from ownwords_train.vectors.distil import encode_alone

    vectors = encode_alone(name, [text for pair in pairs for text in (pair.first, pair.second)])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(np.vecdot(vectors[::2], vectors[1::2]), np.float64)


def _print_baselines(train: list[Pair], test: list[Pair], model: str) -> None:
    sample = Random(0).sample(train, THRESHOLD_PAIRS)
    labels = [pair.label for pair in sample]
    measures = {"shingles": shingles(sample + test), "MiniLM": minilm(model, sample + test)}
    for name, scores in measures.items():
        known, unknown = np.split(scores, [len(sample)])
        threshold = known[((known >= known[:, None]) == labels).sum(axis=1).argmax()]
        _print_scores(name, test, unknown >= threshold)


def _print_trained(train: list[Pair], test: list[Pair], features: str, names: list[str]) -> None:
    vote = train_vote(train, choose_features([features]), names)
    print(Evaluation.on_test(vote, test).as_text())


def _print_scores(name: str, pairs: Sequence[Pair], verdicts: np.ndarray) -> None:
    labels = [pair.label for pair in pairs]
    accuracy, f1 = (verdicts == labels).mean(), f1_score(labels, verdicts)
    print(f"{name:20}accuracy {accuracy:.1%}, F1 {f1:.1%}, on {len(pairs):,} pairs")


def _milliseconds_each(judge: Callable[[Sequence[Pair]], Scores], pairs: list[Pair]) -> float:
    start = time.process_time()
    judge(pairs)
    return 1000 * (time.process_time() - start) / len(pairs)


PARTS = {part.__name__: part for part in (dpil, mrpc, english, everyday, speed)}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data: Path, parts: tuple[str, ...]) -> None:
    for name in parts or PARTS:
        print(f"\n== {name}")
        PARTS[name](data)


if __name__ == "__main__":
    main()
