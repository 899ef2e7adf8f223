"""The LSTM language model, and a way of training it that suits one processor core."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor, nn

from ownwords_train.blanks.counting import latent_dimensions, pair_counts, positive_pmi

WINDOW = 36
BATCH = 40
NEGATIVES = 512
LEARNING_RATE = 4e-3
TABLE_LEARNING_RATE = 0.05
SELF_NORMALISATION = 0.1
"""The penalty that keeps each softmax's sum near one, so that scoring can leave the sum out."""


class Network(nn.Module):
    """One table of word vectors serves both the input and the output."""

    table: Tensor
    bias: Tensor

    def __init__(self, table: NDArray[np.float32], bias: NDArray[np.float32], hidden: int) -> None:
        super().__init__()
        self.register_buffer("table", torch.tensor(table))
        self.register_buffer("bias", torch.tensor(bias))
        self.lstm = nn.LSTM(table.shape[1], hidden)
        self.projection = nn.Linear(hidden, table.shape[1])

    def forward(self, vectors: Tensor) -> Tensor:
        predicted: Tensor = self.projection(self.lstm(vectors)[0])
        return predicted


def starting_vectors(ids: NDArray[np.uint16], size: int, dimensions: int) -> NDArray[np.float32]:
    """Places words by their neighbours in the whole text, which the network has no time to read."""
    next_to, near = pair_counts(ids, size, [1]), pair_counts(ids, size, [2])
    around = next_to + near + pair_counts(ids, size, [3, 4])
    views = [next_to, next_to.T, near, near.T, around + around.T]
    weights = sparse.hstack([positive_pmi(view.tocsr()) for view in views]).tocsr()
    lengths = np.sqrt(np.asarray(weights.multiply(weights).sum(axis=1)).ravel()) + 1
    found, values = latent_dimensions(sparse.diags(1 / lengths) @ weights, dimensions)
    vectors = np.random.default_rng(0).normal(0, 1e-4, (size, dimensions)).astype(np.float32)
    vectors[:, : len(values)] += found * values**0.25
    vectors -= vectors.mean(axis=0)
    return np.asarray(3 * vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)


def train_network(
    network: Network,
    ids: NDArray[np.uint16],
    starts: NDArray[np.intp],
    progress: Callable[[int], float],
) -> Iterator[tuple[int, float]]:
    """Yields the tokens read and the loss at each step, until `progress(tokens)` reaches one."""
    counts = torch.tensor(np.bincount(ids, minlength=len(network.table)) + 1.0)
    noise = (counts**0.7 / (counts**0.7).sum()).float()
    cumulative, log_expected = noise.cumsum(0), (noise * NEGATIVES).log()
    optimiser = torch.optim.Adam(network.parameters(), betas=(0.9, 0.99), fused=True)
    squares = torch.full((len(network.table),), 1e-3)
    read = 0
    for step, window in enumerate(_windows(ids, starts), 1):
        if (done := progress(read)) >= 1:
            return
        rate = min(step / 50, 1, 1.5 * (1 - done))
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * rate
        drawn = torch.searchsorted(
            cumulative, (torch.arange(NEGATIVES) + torch.rand(1)) / NEGATIVES
        )
        drawn = drawn.clamp(max=len(noise) - 1)
        # Only the rows that this step touches get a gradient.
        used, places = torch.unique(torch.cat([window.flatten(), drawn]), return_inverse=True)
        rows, bias = network.table[used].requires_grad_(), network.bias[used].requires_grad_()
        loss = _sampled_loss(network, rows, bias - log_expected[used], places)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 0.5 * BATCH * WINDOW)
        optimiser.step()
        assert rows.grad is not None
        assert bias.grad is not None
        squares[used] += rows.grad.square().mean(dim=1)
        stride = rate * TABLE_LEARNING_RATE * (squares[used] + 1).rsqrt()
        network.table[used] -= stride[:, None] * rows.grad
        network.bias[used] -= 0.1 * stride * bias.grad
        read += BATCH * WINDOW
        yield read, loss.item() / (BATCH * WINDOW)


def _sampled_loss(network: Network, rows: Tensor, bias: Tensor, places: Tensor) -> Tensor:
    """The softmax loss, with the sum over the vocabulary estimated from a shared sample."""
    window, drawn = places[:-NEGATIVES], places[-NEGATIVES:]
    vectors = rows.index_select(0, window).view(WINDOW + 1, BATCH, -1)
    predicted = network(vectors[:-1]).flatten(0, 1)
    targets = window[BATCH:]
    right = (predicted * vectors[1:].flatten(0, 1)).sum(dim=1) + bias.index_select(0, targets)
    wrong = torch.addmm(bias[drawn], predicted, rows[drawn].T).logsumexp(dim=1)
    return torch.sum(torch.logaddexp(right, wrong) - right + SELF_NORMALISATION * wrong.square())


def _windows(ids: NDArray[np.uint16], starts: NDArray[np.intp]) -> Iterator[Tensor]:
    """Yields shuffled batches for ever. Each window opens with the stop before a sentence."""
    starts = starts[starts + WINDOW <= len(ids)] - 1
    starts = starts[np.unique(starts // WINDOW, return_index=True)[1]]
    random = np.random.default_rng(0)
    while True:
        order = np.resize(random.permutation(starts), max(len(starts) // BATCH, 1) * BATCH)
        for batch in order.reshape(-1, BATCH):
            yield torch.tensor(ids[batch + np.arange(WINDOW + 1)[:, None]].astype(np.int64))
