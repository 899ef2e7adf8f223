"""Learns how far to trust each member, from scores for pairs that it was not trained on."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ownwords_train.pairs.members import Labels, Scores

_LEAST_SHARE = 0.05
_EVENNESS = 10.0
"""How hard the weights are pulled toward equality, in pairs' worth of evidence."""


@dataclass(frozen=True)
class Weighing:
    """Each member's score becomes calibrated log odds, and the vote is a weighted sum of those."""

    slopes: Scores
    offsets: Scores
    weights: Scores
    """Zero for a member that earned no place."""
    bias: float

    def members(self, scores: Scores) -> Scores:
        return np.asarray(expit(scores * self.slopes + self.offsets))

    def vote(self, scores: Scores) -> Scores:
        return np.asarray(expit((scores * self.slopes + self.offsets) @ self.weights + self.bias))


def weigh(scores: Scores, labels: Labels, least_gain: float = 0.0) -> Weighing:
    """Drops members with little weight, or that lower the log loss by less than `least_gain`."""
    calibrations = [_fit(column[:, None], labels)[0] for column in scores.T]
    slopes, offsets = np.array(calibrations).T
    log_odds = scores * slopes + offsets
    kept = list(range(scores.shape[1]))
    while True:
        fitted, loss = _fit(log_odds[:, kept], labels)
        if len(kept) == 1:
            break
        losses = [_fit(np.delete(log_odds[:, kept], n, 1), labels)[1] for n in range(len(kept))]
        if fitted[:-1].min() <= _LEAST_SHARE * fitted[:-1].sum():
            del kept[fitted[:-1].argmin()]
        elif least_gain and min(losses) - loss < least_gain:
            del kept[np.argmin(losses)]
        else:
            break
    weights = np.zeros(scores.shape[1])
    weights[kept] = np.maximum(fitted[:-1], 1e-6)
    return Weighing(slopes, offsets, weights, fitted[-1])


def _fit(columns: Scores, labels: Labels) -> tuple[Scores, float]:
    """Logistic regression with no negative weight. Returns weights then bias, and the log loss."""
    # Platt's softened targets keep the weights finite when the scores separate the classes.
    positives, negatives = labels.sum(), (~labels).sum()
    targets = np.where(labels, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    design = np.column_stack([columns, np.ones(len(labels))])

    def objective(weights: Scores) -> tuple[float, Scores]:
        log_odds = design @ weights
        unevenness = np.append(weights[:-1] - weights[:-1].mean(), 0)
        loss = (np.logaddexp(0, log_odds) - targets * log_odds).sum()
        gradient = design.T @ (expit(log_odds) - targets) + 2 * _EVENNESS * unevenness
        return (loss + _EVENNESS * unevenness @ unevenness) / len(labels), gradient / len(labels)

    count = columns.shape[1]
    start, bounds = np.append(np.full(count, 1 / count), 0), [(0, None)] * count + [(None, None)]
    result = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=bounds)
    return result.x, result.fun
