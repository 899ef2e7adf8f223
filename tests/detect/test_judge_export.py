import numpy as np

from ownwords.detect.context import JUDGE_FEATURES
from ownwords.detect.judges import onnx_classifier, shipped_judges
from ownwords_train.judge.classifiers import Table, exported, fit_classifier


def random_features(rows):
    return np.random.default_rng(rows).random((rows, len(JUDGE_FEATURES)), np.float32)


def test_onnx_and_scikit_learn_agree():
    features = random_features(3000)
    table = Table(features, features[:, 0] + features[:, 9] > 1, np.ones(3000), np.zeros(3000, int))
    model = fit_classifier(table, JUDGE_FEATURES)
    unseen = random_features(301)
    scores = onnx_classifier(exported(model))(unseen)
    assert np.abs(scores - model.predict_proba(unseen)[:, 1]).max() < 1e-5
    assert np.mean((scores > 0.5) == (unseen[:, 0] + unseen[:, 9] > 1)) > 0.9


def test_a_score_does_not_depend_on_its_batch():
    judge, features = shipped_judges().judge, random_features(301)
    together = judge(features)
    assert together.std() > 0
    for size in (1, 3, 50):
        apart = [judge(features[first : first + size]) for first in range(0, 301, size)]
        assert np.concatenate(apart).tolist() == together.tolist()
