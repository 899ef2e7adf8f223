"""Trains the English tagger on a treebank."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from ownwords.detect.grammar.tagger import BUCKETS, EDGE, REACH, clues_of
from ownwords.detect.grammar.thesaurus import shipped_thesaurus
from ownwords_train.grammar.treebanks import Tree

_WIDTH = 32
_HIDDEN = 96
_BATCH = 512
_LOWER_CASED = 0.15
"""The share of tokens seen with their window in lower case, as in chat and some corpora."""
_WORD_HIDDEN = 0.2
"""The share of tokens seen without the word itself, so that its spelling is learnt too."""


def train_tagger(
    trees: Sequence[Tree], file: Path, epochs: int, progress: Callable[[int, int], None]
) -> None:
    torch.manual_seed(0)
    tags = sorted({node.tag for tree in trees for node in tree})
    clues, windows = _windows(trees)
    answers = torch.tensor([tags.index(node.tag) for tree in trees for node in tree])
    network = _Network(len(tags))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = epochs * -(-len(answers) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=steps)
    for epoch in range(epochs):
        for batch in torch.split(torch.randperm(len(answers)), _BATCH):
            lowered = (torch.rand(len(batch)) < _LOWER_CASED).long()
            scores = network(clues[lowered[:, None], windows[batch]])
            optimiser.zero_grad()
            torch.autograd.backward(nn.functional.cross_entropy(scores, answers[batch]))
            optimiser.step()
            schedule.step()
        progress(epoch + 1, epochs)
    _save(network, tags, torch.unique(clues), file)


def _windows(trees: Sequence[Tree]) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns each token's clues as written and in lower case, and the window of each word."""
    tokens, centres = [EDGE] * REACH, list[int]()
    for tree in trees:
        centres += range(len(tokens), len(tokens) + len(tree))
        tokens += [node.text for node in tree] + [EDGE] * REACH
    copies = [tokens, [token.lower() for token in tokens]]
    known = {token: clues_of(token, shipped_thesaurus()) for token in {*copies[0], *copies[1]}}
    clues = torch.tensor([[known[token] for token in copy] for copy in copies])
    return clues, torch.tensor(centres)[:, None] + torch.arange(-REACH, REACH + 1)


class _Network(nn.Module):
    def __init__(self, tag_count: int) -> None:
        super().__init__()
        self.clues = nn.EmbeddingBag(BUCKETS, _WIDTH, mode="sum")
        nn.init.normal_(self.clues.weight, std=0.02)
        self.hidden = nn.Linear(_WIDTH * (2 * REACH + 1), _HIDDEN)
        self.output = nn.Linear(_HIDDEN, tag_count)
        self.dropout = nn.Dropout(0.15)

    def forward(self, windows: torch.Tensor) -> torch.Tensor:
        clues = windows.flatten(0, 1)
        shown = torch.ones(clues.shape)
        shown[:, 0] = torch.rand(len(clues)) > _WORD_HIDDEN
        embedded = self.clues(clues, per_sample_weights=shown).view(len(windows), -1)
        scores: torch.Tensor = self.output(self.hidden(self.dropout(embedded)).relu())
        return scores


def _save(network: _Network, tags: list[str], seen: torch.Tensor, file: Path) -> None:
    weights = {name: value.numpy() for name, value in network.state_dict().items()}
    clues = np.zeros_like(weights["clues.weight"])
    clues[seen] = weights["clues.weight"][seen]
    step = np.abs(clues).max() / 127
    np.savez(
        file,
        tags=np.array(tags),
        clues=np.rint(clues / step).astype(np.int8),
        hidden=np.ascontiguousarray(weights["hidden.weight"].T * step),
        hidden_bias=weights["hidden.bias"],
        output=np.ascontiguousarray(weights["output.weight"].T),
        output_bias=weights["output.bias"],
    )
