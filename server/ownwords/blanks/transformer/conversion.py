"""Turning a Hugging Face folder into a model that onnxruntime can run."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import regex
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from ownwords.blanks.transformer import layout
from ownwords.blanks.transformer.architectures import ARCHITECTURES, MAX_TOKENS, Config
from ownwords.blanks.transformer.graph import Floats, Graph, quantise
from ownwords.errors import OwnwordsError
from ownwords.text.words import Language

_MODEL_PREFIX = re.compile(r"^(?:model|bert|roberta)\.")
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}
_MASKS = ("[MASK]", "<mask>")
_NOT_TAMIL = regex.compile(r"[^\p{Tamil}\P{L}]")
_ROWS_AT_ONCE = 16_384


def convert(
    original: Path, target: Path, language: Language, progress: Callable[[int, int], None]
) -> None:
    """Writes the converted model into `target`, which must exist."""
    config = read_config(original)
    tokenizer = _read_tokenizer(original)
    try:
        with safe_open(original / layout.CHECKPOINT, "numpy") as checkpoint:
            stored = {_plain_name(name): name for name in checkpoint.keys()}  # noqa: SIM118
            done = set()

            def read(name: str) -> Floats | None:
                if name not in stored:
                    return None
                done.add(name)
                progress(len(done), len(stored))
                return np.asarray(checkpoint.get_tensor(stored[name]), np.float32)

            _write(Graph(read), config, tokenizer, language, target)
    except KeyError as error:
        raise OwnwordsError(f"{original} is not a masked language model: no {error}.") from error
    except (SafetensorError, ValueError, IndexError, TypeError) as error:
        raise OwnwordsError(f"Could not convert the model in {original}: {error}") from error


def read_config(folder: Path) -> Config:
    """Refuses a kind of model that cannot be converted."""
    try:
        config: Config = dict(json.loads((folder / layout.CONFIG).read_bytes()))
    except (ValueError, TypeError) as error:
        raise OwnwordsError(f"{folder / layout.CONFIG} is not a JSON object: {error}") from error
    if (kind := str(config.get("model_type"))) not in ARCHITECTURES:
        raise OwnwordsError(
            f"A model of type `{kind}` cannot fill blanks. Use one of: {', '.join(ARCHITECTURES)}."
        )
    for setting in ("hidden_act", "hidden_activation", "classifier_activation"):
        if config.get(setting, "gelu") != "gelu":
            raise OwnwordsError(f"The model's `{setting}` is not `gelu`, the only one supported.")
    if config.get("position_embedding_type", "absolute") != "absolute":
        raise OwnwordsError("The model's relative positions are not supported.")
    return config


def _read_tokenizer(folder: Path) -> Tokenizer:
    try:
        tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
    except Exception as error:  # The library raises nothing narrower.
        raise OwnwordsError(f"Could not read {folder / layout.TOKENIZER}: {error}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _plain_name(name: str) -> str:
    layer, _, part = _MODEL_PREFIX.sub("", name).rpartition(".")
    return f"{layer}.{_OLD_NAMES.get(part, part)}"


def _write(
    graph: Graph, config: Config, tokenizer: Tokenizer, language: Language, target: Path
) -> None:
    architecture, width = ARCHITECTURES[config["model_type"]], config["hidden_size"]
    masks = [token for mask in _MASKS if (token := tokenizer.token_to_id(mask)) is not None]
    if not masks:
        raise KeyError("mask token")
    table = graph.weight(f"{architecture.embeddings}.weight")
    scales = _write_embeddings(table, target)
    outputs = _outputs(tokenizer, language)
    decoder = graph.read(f"{architecture.decoder}.weight")
    decoder = (table if decoder is None else decoder)[outputs]
    del table
    bias = graph.read(architecture.decoder_bias)
    state = architecture.encode(graph, config, graph.rotate("vectors", width, back=True))
    logits = graph.product(state, decoder, None if bias is None else bias[outputs])
    onnx.save_model(
        graph.model(logits, width),
        target / layout.GRAPH,
        save_as_external_data=True,
        location=f"{layout.GRAPH}.data",
    )
    tokenizer.save(str(target / layout.TOKENIZER), pretty=False)
    # RoBERTa counts positions from two.
    limit = min(config["max_position_embeddings"] - 2, MAX_TOKENS)
    np.savez(target / layout.TABLES, scales=scales, outputs=outputs, mask=masks[0], limit=limit)


def _write_embeddings(table: Floats, target: Path) -> Floats:
    starts = range(0, len(table), _ROWS_AT_ONCE)
    parts = [quantise(table[start : start + _ROWS_AT_ONCE], 127) for start in starts]
    np.save(target / layout.EMBEDDINGS, np.concatenate([whole for whole, _ in parts]))
    return np.concatenate([scales for _, scales in parts])


def _outputs(tokenizer: Tokenizer, language: Language) -> NDArray[np.intp]:
    """Of a multilingual model's output layer, a Tamil blank needs about one row in fifty."""
    tokens = np.arange(tokenizer.get_vocab_size())
    if language != "ta":
        return tokens
    texts = tokenizer.decode_batch(tokens[:, None].tolist(), skip_special_tokens=False)
    return tokens[[_NOT_TAMIL.search(text) is None for text in texts]]
