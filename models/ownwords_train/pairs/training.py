"""From labelled pairs to a model folder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ownwords.detect.features.table import FeatureTable
from ownwords.detect.meaning.manifest import MEMBERS_FOLDER, VOTE_FILE, Manifest
from ownwords.detect.meaning.pair_files import Pair
from ownwords.errors import OwnwordsError
from ownwords_train.pairs import classifiers
from ownwords_train.pairs.choices import CLASSIFIERS
from ownwords_train.pairs.graphs import vote_model
from ownwords_train.pairs.members import Examples, Labels, Member, Scores
from ownwords_train.pairs.weighing import Weighing, weigh

VOTE = "vote"
FEWEST_OF_A_CLASS = 4


@dataclass(frozen=True)
class TrainedVote:
    table: FeatureTable
    examples: Examples
    members: dict[str, Member]
    weighing: Weighing
    held_out: dict[str, Scores]
    """Each member's and the vote's probability for every training pair, from the other folds."""

    @property
    def weights(self) -> dict[str, float]:
        shares = self.weighing.weights / self.weighing.weights.sum()
        return dict(zip(self.members, shares.tolist(), strict=True))

    def examples_of(self, pairs: Sequence[Pair]) -> Examples:
        return Examples.of(pairs, self.table, with_words="lstm" in self.members)

    def probabilities(self, examples: Examples) -> dict[str, Scores]:
        scores = np.column_stack([member.scores(examples) for member in self.members.values()])
        return _named(list(self.members), _probabilities(self.weighing, scores))

    def save(self, folder: Path) -> None:
        voting = {name: round(weight, 4) for name, weight in self.weights.items() if weight}
        content = self._model(list(voting), with_vote=True).SerializeToString()
        folder.mkdir(parents=True, exist_ok=True)
        Manifest(sorted(set(self.examples.languages)), list(self.table.names), voting).save(folder)
        (folder / VOTE_FILE).write_bytes(content)

    def save_members(self, folder: Path) -> None:
        """Writes each member alone, whether or not it votes."""
        (folder / MEMBERS_FOLDER).mkdir(parents=True, exist_ok=True)
        for name in CLASSIFIERS:
            file = folder / MEMBERS_FOLDER / f"{name}.onnx"
            file.unlink(missing_ok=True)
            if name in self.members:
                file.write_bytes(self._model([name], with_vote=False).SerializeToString())

    def _model(self, names: list[str], *, with_vote: bool) -> ModelProto:
        chosen = [list(self.members).index(name) for name in names]
        slopes, offsets = np.diag(self.weighing.slopes[chosen]), self.weighing.offsets[chosen]
        if with_vote:
            weights = self.weighing.weights[chosen]
            slopes = np.column_stack([slopes @ weights, slopes])
            offsets = np.append(offsets @ weights + self.weighing.bias, offsets)
        return vote_model({name: self.members[name].graph() for name in names}, slopes, offsets)


def train_vote(
    pairs: Sequence[Pair],
    features: Sequence[str],
    names: Sequence[str],
    *,
    folds: int = 5,
    least_gain: float = 0.0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> TrainedVote:
    fold_of = assign_folds(pairs, folds)
    table = FeatureTable(features)
    examples = Examples.of(pairs, table, with_words="lstm" in names)
    held_out = [fold_of == fold for fold in np.unique(fold_of)]
    scores = np.zeros((len(pairs), len(names)))
    members = {}
    for column, name in enumerate(names):
        for step, held in enumerate(held_out):
            progress(column * (len(held_out) + 1) + step, len(names) * (len(held_out) + 1))
            member = _fitted(name, examples.take(~held))
            scores[held, column] = member.scores(examples.take(held))
        members[name] = _fitted(name, examples)
    # The weights are held out too, or the vote's figures would flatter it.
    probabilities = np.zeros((len(pairs), len(names) + 1))
    for held in held_out:
        weighing = weigh(scores[~held], examples.labels[~held], least_gain)
        probabilities[held] = _probabilities(weighing, scores[held])
    weighing = weigh(scores, examples.labels, least_gain)
    return TrainedVote(table, examples, members, weighing, _named(names, probabilities))


def assign_folds(pairs: Sequence[Pair], folds: int) -> NDArray[np.intp]:
    """Deals out both classes evenly. Pairs that share a sentence stay in one fold."""
    labels: Labels = np.array([pair.label for pair in pairs], np.bool_)
    rarer = int(min(labels.sum(), (~labels).sum()))
    if rarer < FEWEST_OF_A_CLASS:
        raise OwnwordsError(
            f"Training needs at least {FEWEST_OF_A_CLASS} pairs of each label, and there are "
            f"{labels.sum()} paraphrases and {(~labels).sum()} others."
        )
    folds = min(folds, rarer)
    groups = _linked_groups(pairs)
    # A group too large to leave each class in every fold is broken up.
    is_too_large = np.bincount(groups)[groups] > max(1, rarer // (2 * folds))
    groups = np.where(is_too_large, groups.max() + 1 + np.arange(len(pairs)), groups)
    _, groups = np.unique(groups, return_inverse=True)
    positive_share = np.bincount(groups, labels) / np.bincount(groups)
    order = np.lexsort((np.random.default_rng(0).random(len(positive_share)), positive_share))
    return np.argsort(order)[groups] % folds


def _linked_groups(pairs: Sequence[Pair]) -> NDArray[np.intp]:
    numbers: dict[str, int] = {}
    first = [numbers.setdefault(pair.first, len(numbers)) for pair in pairs]
    second = [numbers.setdefault(pair.second, len(numbers)) for pair in pairs]
    links = coo_array((np.ones(len(pairs)), (first, second)), (len(numbers), len(numbers)))
    return np.asarray(connected_components(links, directed=False)[1][first], np.intp)


def _fitted(name: str, examples: Examples) -> Member:
    member = _new_member(name)
    member.fit(examples)
    return member


def _new_member(name: str) -> Member:
    if name == "lstm":
        # Importing torch takes seconds, and no other member needs it.
        from ownwords_train.pairs.lstm import Lstm

        return Lstm()
    return classifiers.BY_NAME[name]()


def _probabilities(weighing: Weighing, scores: Scores) -> Scores:
    return np.column_stack([weighing.members(scores), weighing.vote(scores)])


def _named(names: Sequence[str], columns: Scores) -> dict[str, Scores]:
    return dict(zip([*names, VOTE], columns.T, strict=True))
