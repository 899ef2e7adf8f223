"""The layers of each kind of masked language model, from token vectors to the output layer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ownwords.blanks.transformer.graph import Graph

Config = Mapping[str, Any]

MAX_TOKENS = 512


@dataclass(frozen=True)
class Architecture:
    """Names are those of the checkpoint, less the model's own prefix such as `roberta.`."""

    encode: Callable[[Graph, Config, str], str]
    embeddings: str
    decoder: str
    """Its weight is stored only if it is not tied to the embeddings."""
    decoder_bias: str


def _modernbert(graph: Graph, config: Config, vectors: str) -> str:
    epsilon, layers = config["norm_eps"], config["num_hidden_layers"]
    local_bias = _window_bias(graph, config["local_attention"] // 2)
    angles = {is_local: _rotary_tables(graph, config, is_local) for is_local in (False, True)}
    state = graph.norm(vectors, "embeddings.norm", epsilon)
    for index in range(layers):
        layer, is_local = f"layers.{index}", _is_local(config, index)
        normed = graph.norm(state, f"{layer}.attn_norm", epsilon) if index else state
        query, key, value = graph.split(graph.linear(normed, f"{layer}.attn.Wqkv"), 3)
        query, key = (graph.op("RotaryEmbedding", part, *angles[is_local]) for part in (query, key))
        bias = ("", "", local_bias) if is_local else ()
        attended = _attend(graph, config, query, key, value, *bias)
        if index == layers - 1:
            state, attended = _at_places(graph, state), _at_places(graph, attended)
        state = graph.op("Add", state, graph.linear(attended, f"{layer}.attn.Wo"))
        normed = graph.norm(state, f"{layer}.mlp_norm", epsilon)
        signal, gate = graph.split(graph.linear(normed, f"{layer}.mlp.Wi"), 2)
        gated = graph.op("Mul", graph.op("Gelu", signal), gate)
        state = graph.op("Add", state, graph.linear(gated, f"{layer}.mlp.Wo"))
    state = graph.linear(graph.norm(state, "final_norm", epsilon), "head.dense")
    return graph.norm(graph.op("Gelu", state), "head.norm", epsilon)


def _is_local(config: Config, layer: int) -> bool:
    if "layer_types" in config:
        return bool(config["layer_types"][layer] == "sliding_attention")
    return bool(layer % config["global_attn_every_n_layers"])


def _rotary_tables(graph: Graph, config: Config, is_local: bool) -> tuple[str, str, str]:
    if "rope_parameters" in config:
        kind = "sliding_attention" if is_local else "full_attention"
        theta = config["rope_parameters"][kind]["rope_theta"]
    else:
        theta = config["local_rope_theta" if is_local else "global_rope_theta"]
    size = config["hidden_size"] // config["num_attention_heads"]
    angles = np.outer(np.arange(MAX_TOKENS), float(theta) ** -(np.arange(0, size, 2) / size))
    return graph.integers(0), graph.constant(np.cos(angles)), graph.constant(np.sin(angles))


def _window_bias(graph: Graph, reach: int) -> str:
    distances = np.abs(np.arange(MAX_TOKENS)[:, None] - np.arange(MAX_TOKENS))
    bias = np.where(distances <= reach, 0, -1e9)[None, None]
    return _first_tokens(graph, _first_tokens(graph, graph.constant(bias), 2), 3)


def _bert(graph: Graph, config: Config, vectors: str) -> str:
    state = _bert_layers(graph, config, vectors, first_position=0)
    state = graph.op("Gelu", graph.linear(state, "cls.predictions.transform.dense"))
    return graph.norm(state, "cls.predictions.transform.LayerNorm", config["layer_norm_eps"])


def _roberta(graph: Graph, config: Config, vectors: str) -> str:
    state = _bert_layers(graph, config, vectors, first_position=config["pad_token_id"] + 1)
    state = graph.op("Gelu", graph.linear(state, "lm_head.dense"))
    return graph.norm(state, "lm_head.layer_norm", config["layer_norm_eps"])


def _bert_layers(graph: Graph, config: Config, vectors: str, first_position: int) -> str:
    epsilon, layers = config["layer_norm_eps"], config["num_hidden_layers"]
    positions = graph.weight("embeddings.position_embeddings.weight")[first_position:]
    positions = positions + graph.weight("embeddings.token_type_embeddings.weight")[0]
    state = graph.op("Add", vectors, _first_tokens(graph, graph.constant(positions), 0))
    state = graph.norm(state, "embeddings.LayerNorm", epsilon)
    for index in range(layers):
        layer = f"encoder.layer.{index}"
        parts = (f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))
        attended = _attend(graph, config, *graph.split(graph.linear(state, *parts), 3))
        if index == layers - 1:
            state, attended = _at_places(graph, state), _at_places(graph, attended)
        state = graph.op("Add", state, graph.linear(attended, f"{layer}.attention.output.dense"))
        state = graph.norm(state, f"{layer}.attention.output.LayerNorm", epsilon)
        widened = graph.op("Gelu", graph.linear(state, f"{layer}.intermediate.dense"))
        state = graph.op("Add", state, graph.linear(widened, f"{layer}.output.dense"))
        state = graph.norm(state, f"{layer}.output.LayerNorm", epsilon)
    return state


def _attend(graph: Graph, config: Config, *inputs: str) -> str:
    return graph.op("MultiHeadAttention", *inputs, num_heads=config["num_attention_heads"])


def _at_places(graph: Graph, value: str) -> str:
    """After the last attention, no token but those of the blank matters."""
    return graph.op("Gather", value, "places", axis=1)


def _first_tokens(graph: Graph, table: str, axis: int) -> str:
    length = graph.op("Shape", "vectors", start=1, end=2)
    return graph.op("Slice", table, graph.integers(0), length, graph.integers(axis))


_WORD_EMBEDDINGS = "embeddings.word_embeddings"
_ROBERTA = Architecture(_roberta, _WORD_EMBEDDINGS, "lm_head.decoder", "lm_head.bias")
ARCHITECTURES = {
    "modernbert": Architecture(_modernbert, "embeddings.tok_embeddings", "decoder", "decoder.bias"),
    "bert": Architecture(
        _bert, _WORD_EMBEDDINGS, "cls.predictions.decoder", "cls.predictions.bias"
    ),
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
}
"""By the `model_type` in `config.json`."""
