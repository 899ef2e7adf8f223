"""The classifiers by name, apart from their code, so that `--help` is quick."""

from collections.abc import Iterable

from ownwords.errors import OwnwordsError

CLASSIFIERS = {
    "svm": "RBF support vector machine",
    "maxent": "Maximum entropy",
    "logitboost": "LogitBoost",
    "bagging": "Bagging",
    "forest": "Random forest",
    "network": "Feed-forward network",
    "lstm": "LSTM",
}

_ALIASES = {
    **dict.fromkeys(("svc", "rbf", "rbfsvm"), "svm"),
    **dict.fromkeys(("maximumentropy", "logistic", "logisticregression"), "maxent"),
    **dict.fromkeys(("rf", "randomforest"), "forest"),
    **dict.fromkeys(("mlp", "feedforward", "ffn", "ffnn", "nn"), "network"),
}


def choose_classifiers(choices: Iterable[str]) -> list[str]:
    chosen: set[str] = set()
    for choice in choices:
        name = "".join(filter(str.isalpha, choice.lower()))
        name = _ALIASES.get(name, name)
        if name not in (*CLASSIFIERS, "all"):
            raise OwnwordsError(
                f"There is no classifier `{choice}`. Choose from all, {', '.join(CLASSIFIERS)}."
            )
        chosen.add(name)
    return [name for name in CLASSIFIERS if chosen & {name, "all"}]
