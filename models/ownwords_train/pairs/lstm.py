"""The classifier that reads the two sentences word by word."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import GraphProto, helper
from torch import nn

from ownwords.detect.features.word_rows import ROW_WIDTH, VECTOR_COLUMNS
from ownwords_train.pairs.graphs import graph_of
from ownwords_train.pairs.members import Examples, Scores

_HIDDEN = 32
_BATCH = 64
_EPOCHS = 10
_FEWEST_STEPS = 60
_MOST_STEPS = 1200


class Lstm:
    def fit(self, examples: Examples) -> None:
        torch.manual_seed(0)
        self._network = network = _Network()
        labels = torch.tensor(examples.labels, dtype=torch.float32)
        steps = int(np.clip(_EPOCHS * len(labels) // _BATCH, _FEWEST_STEPS, _MOST_STEPS))
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, total_steps=steps)
        for _, batch in zip(range(steps), _endless_batches(examples.words), strict=False):
            scores = network(*_padded([examples.words[row] for row in batch]))
            loss = nn.functional.binary_cross_entropy_with_logits(scores, labels[batch])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
        network.eval()

    @torch.no_grad()
    def scores(self, examples: Examples) -> Scores:
        scores = np.zeros(len(examples.words))
        for batch in _batches(examples.words, np.zeros(len(scores))):
            scores[batch] = self._network(*_padded([examples.words[row] for row in batch])).numpy()
        return scores

    def graph(self) -> GraphProto:
        """Reads one pair, so it needs no padding."""
        weights = {name: value.numpy() for name, value in self._network.state_dict().items()}
        constants = {
            "input_weights": _gates(weights["lstm.weight_ih_l0"]),
            "state_weights": _gates(weights["lstm.weight_hh_l0"]),
            "biases": np.hstack([_gates(weights[f"lstm.bias_{part}_l0"]) for part in ("ih", "hh")]),
            "output_weights": weights["output.weight"].T,
            "output_bias": weights["output.bias"],
            "batch_axis": np.array([1]),
        }
        lstm_inputs = ["sequence", "input_weights", "state_weights", "biases"]
        nodes = [
            helper.make_node("Unsqueeze", ["words", "batch_axis"], ["sequence"]),
            helper.make_node("LSTM", lstm_inputs, ["states"], hidden_size=_HIDDEN),
            helper.make_node("ReduceMax", ["states"], ["most"], axes=[0, 1], keepdims=0),
            helper.make_node("ReduceMean", ["states"], ["mean"], axes=[0, 1], keepdims=0),
            helper.make_node("Concat", ["most", "mean"], ["pooled"], axis=1),
            helper.make_node("Gemm", ["pooled", "output_weights", "output_bias"], ["score"]),
        ]
        return graph_of(nodes, "words", ROW_WIDTH, constants)


class _Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(ROW_WIDTH, _HIDDEN, batch_first=True)
        self.output = nn.Linear(2 * _HIDDEN, 1)

    def forward(self, rows: torch.Tensor, is_real: torch.Tensor) -> torch.Tensor:
        if self.training:
            # Hiding half of the vectors keeps it from learning the training set's subjects.
            rows[..., -VECTOR_COLUMNS:] *= 2 * (torch.rand(*rows.shape[:2], 1) < 0.5)
        states, _ = self.lstm(rows)
        most = states.masked_fill(~is_real, -1).amax(dim=1)
        mean = (states * is_real).sum(dim=1) / is_real.sum(dim=1)
        scores: torch.Tensor = self.output(torch.cat([most, mean], dim=1))[:, 0]
        return scores


def _gates(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Puts torch's gates in ONNX's order, for the one direction."""
    entry, forget, cell, output = np.split(weights, 4)
    return np.concatenate([entry, output, forget, cell])[np.newaxis]


def _padded(pairs: Sequence[NDArray[np.float32]]) -> tuple[torch.Tensor, torch.Tensor]:
    rows = nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, pairs)), batch_first=True)
    lengths = torch.tensor(list(map(len, pairs)))
    return rows, (torch.arange(rows.shape[1]) < lengths[:, None])[..., None]


def _batches(pairs: Sequence[NDArray[np.float32]], jitter: Scores) -> list[list[int]]:
    """Groups pairs of like length, to waste little on padding."""
    order = np.argsort(np.log(list(map(len, pairs))) + jitter).tolist()
    return [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]


def _endless_batches(pairs: Sequence[NDArray[np.float32]]) -> Iterator[list[int]]:
    random = np.random.default_rng(0)
    while True:
        batches = _batches(pairs, random.normal(0, 0.2, len(pairs)))
        yield from (batches[index] for index in random.permutation(len(batches)))
