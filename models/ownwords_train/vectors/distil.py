"""What a sentence encoder makes of each text, be it a sentence or a word alone."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

_BATCH = 256


def encode_alone(model_name: str, texts: Sequence[str]) -> NDArray[np.float32]:
    tokens = AutoTokenizer.from_pretrained(model_name)(list(texts), truncation=True)["input_ids"]
    model = AutoModel.from_pretrained(model_name).eval()
    lengths = np.array([len(text) for text in tokens])
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        # Texts of one length need no padding.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, len(rows) // _BATCH + 1):
                states = model(torch.tensor([tokens[row] for row in batch])).last_hidden_state
                vectors[batch] = states.mean(dim=1).numpy()
    return vectors
