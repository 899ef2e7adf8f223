"""The weighted vote on whether two sentences mean the same."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.features.comparison import Comparison, compare_in_batches
from ownwords.detect.features.table import FeatureTable
from ownwords.detect.features.word_rows import ROW_WIDTH, word_rows
from ownwords.detect.meaning.manifest import VOTE_FILE, Manifest
from ownwords.errors import OwnwordsError
from ownwords.runtime.folders import SHIPPED_MODELS
from ownwords.runtime.sessions import open_session

THRESHOLD = 0.5
"""From this probability up, a pair is a paraphrase."""

VOTES_FOLDER = SHIPPED_MODELS / "vote"


class Model:
    """One trained folder."""

    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.load(folder)
        try:
            self.features = FeatureTable(self.manifest.features)
        except OwnwordsError as error:
            raise OwnwordsError(f"This release cannot use {folder}: {error}.") from error
        self._session = open_session(folder / VOTE_FILE)
        widths = {entry.name: entry.shape[1:] for entry in self._session.get_inputs()}
        expected = {"features": [len(self.manifest.features)], "words": [ROW_WIDTH]}
        outputs = [entry.shape[1:] for entry in self._session.get_outputs()]
        is_sound = all(expected.get(name) == width for name, width in widths.items())
        if not is_sound or outputs != [[1 + len(self.manifest.weights)]]:
            raise OwnwordsError(f"{folder / VOTE_FILE} does not belong with the files beside it.")
        self._inputs = widths.keys()

    def run(self, pair: Comparison, row: NDArray[np.float32]) -> list[float]:
        """Returns the vote's probability, then each member's.

        Pairs are run one at a time: a matrix product's last bits change with its batch.
        """
        inputs = {
            name: word_rows(pair) if name == "words" else row[np.newaxis] for name in self._inputs
        }
        probabilities: list[float] = self._session.run(None, inputs)[0][0].tolist()
        return probabilities


class Verdict(NamedTuple):
    pair: Comparison
    model: Model
    row: NDArray[np.float32]
    outputs: list[float]

    @property
    def probability(self) -> float:
        return self.outputs[0]

    @property
    def is_paraphrase(self) -> bool:
        return self.probability >= THRESHOLD

    @property
    def votes(self) -> dict[str, float]:
        return dict(zip(self.model.manifest.weights, self.outputs[1:], strict=True))

    @property
    def features(self) -> dict[str, float]:
        return dict(zip(self.model.manifest.features, self.row.tolist(), strict=True))


class Vote:
    """A user's model judges the languages that it was trained on, and a shipped one the rest."""

    def __init__(self, own: Model | None) -> None:
        self.own = own

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        return np.array([verdict.probability for verdict in self.verdicts(pairs)], np.float32)

    def verdicts(self, pairs: Sequence[tuple[str, str]]) -> Iterator[Verdict]:
        for batch in compare_in_batches(pairs):
            models = [self._model_for(pair.language) for pair in batch]
            rows = {}
            for model in set(models):
                own = [pair for pair, used in zip(batch, models, strict=True) if used is model]
                rows[model] = iter(model.features.rows(own))
            for pair, model in zip(batch, models, strict=True):
                row = next(rows[model])
                yield Verdict(pair, model, row, model.run(pair, row))

    def _model_for(self, language: str) -> Model:
        if self.own and language in self.own.manifest.languages:
            return self.own
        return _shipped_model(language)


def load_vote(folder: Path | None = None) -> Vote:
    """Opens a user's folder at once, to report any fault. Shipped models load when first needed."""
    if folder is None:
        return Vote(None)
    file = folder / VOTE_FILE
    return Vote(_own_model(folder.resolve(), file.stat().st_mtime_ns if file.is_file() else 0))


@lru_cache(4)
def _own_model(folder: Path, _modified: int) -> Model:
    return Model(folder)


@cache
def _shipped_model(language: str) -> Model:
    return Model(VOTES_FOLDER / language)
