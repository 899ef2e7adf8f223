"""The six classifiers that read the feature table."""

import warnings
from typing import Any

import numpy as np
from onnx import GraphProto, helper, numpy_helper
from scipy.special import expit
from skl2onnx import convert_sklearn
from skl2onnx.common.data_types import FloatTensorType
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ownwords_train.pairs.graphs import OPSETS, SMOOTHING, graph_of, summed_trees, with_log_odds
from ownwords_train.pairs.members import Examples, Member, Scores

_ROWS_AT_ONCE = 5000
"""The most pairs that the SVM, or one tree, is fitted on. More would cost more than they give."""


class _Scaled:
    """A scikit-learn classifier over standardised features, exported by skl2onnx."""

    _gives_probability = False

    def _classifier(self, rows: int, columns: int) -> Any:
        raise NotImplementedError

    def fit(self, examples: Examples) -> None:
        self._pipeline = make_pipeline(StandardScaler(), self._classifier(*examples.features.shape))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self._pipeline.fit(examples.features, examples.labels.astype(np.int64))

    def scores(self, examples: Examples) -> Scores:
        if self._gives_probability:
            return _log_odds(self._pipeline.predict_proba(examples.features)[:, 1])
        return np.asarray(self._pipeline.decision_function(examples.features), np.float64)

    def graph(self) -> GraphProto:
        width, classifier = self._pipeline.n_features_in_, self._pipeline[-1]
        source = [("features", FloatTensorType([None, width]))]
        options = {id(classifier): {"zipmap": False}}
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            model = convert_sklearn(
                self._pipeline, "", source, options=options, target_opset=OPSETS
            )
        _, by_class = model.graph.output
        # ONNX gives an SVM's decision function in the column of the first class.
        output, column = ("probability", 1) if self._gives_probability else ("score", 0)
        pick = helper.make_node("Gather", [by_class.name, "column"], [output], axis=1)
        constants = {t.name: numpy_helper.to_array(t) for t in model.graph.initializer}
        nodes = _needed_for([*model.graph.node, pick])
        used = {name for node in nodes for name in node.input}
        constants = {name: value for name, value in constants.items() if name in used}
        graph = graph_of(nodes, "features", width, {**constants, "column": [column]})
        return with_log_odds(graph) if self._gives_probability else graph


def _needed_for(nodes: list[Any]) -> list[Any]:
    """Keeps what the last node depends on. skl2onnx adds nodes that work out a label."""
    needed, kept = set(nodes[-1].output), []
    for node in reversed(nodes):
        if needed.intersection(node.output):
            needed.update(node.input)
            kept.append(node)
    return kept[::-1]


class SupportVectorMachine(_Scaled):
    def fit(self, examples: Examples) -> None:
        # Each class is thinned evenly, so that a rare one is never lost.
        order = np.argsort(examples.labels, kind="stable")
        places = np.linspace(0, len(order) - 1, min(len(order), _ROWS_AT_ONCE)).round().astype(int)
        super().fit(examples.take(np.isin(np.arange(len(order)), order[places])))

    def _classifier(self, rows: int, columns: int) -> Any:
        return SVC(kernel="rbf", C=1.5, gamma=0.4 / columns)


class MaximumEntropy(_Scaled):
    _gives_probability = True

    def _classifier(self, rows: int, columns: int) -> Any:
        return LogisticRegression(C=0.05, max_iter=300)


class FeedForwardNetwork(_Scaled):
    _gives_probability = True

    def _classifier(self, rows: int, columns: int) -> Any:
        # The less there is to learn from, the harder the weights are held down.
        penalty = min(2.0, 3e6 / rows**1.8)
        batch = min(rows, 128)
        # A small set needs more passes to take enough steps, and a large one can afford fewer.
        epochs = int(np.clip(max(30, 1000 * batch // rows), 10, min(300, max(10, 300_000 // rows))))
        return MLPClassifier(
            (64, 32), alpha=penalty, batch_size=batch, max_iter=epochs, random_state=0
        )


class _AveragedTrees:
    def _ensemble(self, rows: int) -> Any:
        raise NotImplementedError

    def fit(self, examples: Examples) -> None:
        self._trees = self._ensemble(len(examples.labels)).fit(examples.features, examples.labels)

    def scores(self, examples: Examples) -> Scores:
        return _log_odds(self._trees.predict_proba(examples.features)[:, 1])

    def graph(self) -> GraphProto:
        trees = [estimator.tree_ for estimator in self._trees.estimators_]
        shares = [(tree, tree.value[:, 0, 1] / len(trees)) for tree in trees]
        node = summed_trees(shares, "probability")
        return with_log_odds(graph_of([node], "features", self._trees.n_features_in_, {}))


class Bagging(_AveragedTrees):
    def _ensemble(self, rows: int) -> Any:
        tree = DecisionTreeClassifier(min_samples_leaf=_leaf_size(rows), max_leaf_nodes=96)
        return BaggingClassifier(tree, 30, max_samples=min(rows, _ROWS_AT_ONCE), random_state=0)


class RandomForest(_AveragedTrees):
    def _ensemble(self, rows: int) -> Any:
        return RandomForestClassifier(
            100,
            min_samples_leaf=_leaf_size(rows),
            max_leaf_nodes=128,
            max_samples=min(rows, _ROWS_AT_ONCE),
            random_state=0,
        )


class LogitBoost:
    """Friedman, Hastie and Tibshirani's additive logistic regression, with shrinkage.

    Each round is a Newton step on the log loss: a tree fitted by weighted least squares.
    """

    _RATE = 0.06
    _LARGEST_RESPONSE = 4.0

    def fit(self, examples: Examples) -> None:
        features, labels = examples.features, examples.labels
        random = np.random.default_rng(0)
        self._trees: list[Any] = []
        total = np.zeros(len(labels))
        for seed in range(int(np.clip(2.5 * len(labels) ** 0.5, 100, 300))):
            probability = expit(total)
            weight = np.maximum(probability * (1 - probability), 1e-6)
            response = np.clip(
                (labels - probability) / weight, -self._LARGEST_RESPONSE, self._LARGEST_RESPONSE
            )
            rows = random.permutation(len(labels))[: min(_ROWS_AT_ONCE, 2 * len(labels) // 3)]
            tree = DecisionTreeRegressor(
                max_leaf_nodes=int(np.clip(len(labels) // 500, 6, 24)),
                min_samples_leaf=2 * _leaf_size(len(labels)),
                max_features=0.2,
                random_state=seed,
            )
            self._trees.append(tree.fit(features[rows], response[rows], weight[rows]))
            total += self._RATE * tree.predict(features, check_input=False)

    def scores(self, examples: Examples) -> Scores:
        steps = [tree.predict(examples.features) for tree in self._trees]
        return np.asarray(self._RATE * np.sum(steps, axis=0))

    def graph(self) -> GraphProto:
        steps = [(tree.tree_, self._RATE * tree.tree_.value[:, 0, 0]) for tree in self._trees]
        return graph_of(
            [summed_trees(steps, "score")], "features", self._trees[0].n_features_in_, {}
        )


BY_NAME: dict[str, type[Member]] = {
    "svm": SupportVectorMachine,
    "maxent": MaximumEntropy,
    "logitboost": LogitBoost,
    "bagging": Bagging,
    "forest": RandomForest,
    "network": FeedForwardNetwork,
}


def _leaf_size(rows: int) -> int:
    return min(5, 1 + rows // 100)


def _log_odds(probability: Scores) -> Scores:
    probability = probability.astype(np.float64)
    return np.log((probability + SMOOTHING) / (1 + SMOOTHING - probability))
