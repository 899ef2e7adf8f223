"""Writing trained models in the form that `ownwords.blanks.small` reads."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from ownwords.blanks.features import Weights
from ownwords.blanks.small.folder import FORMAT_VERSION, MANIFEST
from ownwords.blanks.small.vocabulary import Vocabulary

_TABLE_LEVELS = 47
"""About six bits a number once compressed."""


def text_array(lines: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def save_arrays(folder: Path, name: str, arrays: Mapping[str, Any]) -> None:
    np.savez_compressed(folder / f"{name}.npz", **arrays)


def save_vocabulary(folder: Path, vocabulary: Vocabulary) -> None:
    entries = text_array(vocabulary.entries)
    arrays = {"entries": entries, "counts": vocabulary.counts, "size": vocabulary.size}
    save_arrays(folder, "vocabulary", arrays)


def save_manifest(folder: Path, weights: Weights) -> None:
    manifest = {"version": FORMAT_VERSION, "weights": weights}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def save_lstm(folder: Path, state: Mapping[str, NDArray[np.float32]]) -> None:
    """Takes the parameters of a `Network` by their names."""
    scales = (np.abs(state["table"]).max(axis=1) / _TABLE_LEVELS).astype(np.float16)
    table = np.rint(state["table"] / scales[:, None]).astype(np.int8)
    bias = state["bias"].astype(np.float16)
    save_arrays(folder, "lstm", {"table": table, "scales": scales, "bias": bias})
    onnx.save_model(_lstm_graph(state), folder / "lstm.onnx")


def _lstm_graph(state: Mapping[str, NDArray[np.float32]]) -> onnx.ModelProto:
    def gates(name: str) -> NDArray[np.float32]:
        entry, forget, cell, output = np.split(state[f"lstm.{name}_l0"], 4)
        return np.concatenate([entry, output, forget, cell])[None]

    width, hidden = state["projection.weight"].shape
    weights = {
        "W": gates("weight_ih"),
        "R": gates("weight_hh"),
        "B": np.concatenate([gates("bias_ih"), gates("bias_hh")], axis=1),
        "projection": state["projection.weight"].T,
        "offset": state["projection.bias"],
    }
    # Half precision is only for the file: onnxruntime widens the weights as it loads them.
    constants = [
        numpy_helper.from_array(value.astype(np.float16), f"{name}16")
        for name, value in weights.items()
    ]
    constants.append(numpy_helper.from_array(np.array([1], np.int64), "direction"))
    nodes = [
        *(
            helper.make_node("Cast", [f"{name}16"], [name], to=TensorProto.FLOAT)
            for name in weights
        ),
        helper.make_node(
            "LSTM",
            ["vectors", "W", "R", "B", "", "hidden", "cell"],
            ["states", "last_hidden", "last_cell"],
            hidden_size=hidden,
        ),
        helper.make_node("Squeeze", ["states", "direction"], ["squeezed"]),
        helper.make_node("MatMul", ["squeezed", "projection"], ["projected"]),
        helper.make_node("Add", ["projected", "offset"], ["predicted"]),
    ]
    shapes: list[tuple[str | int, ...]] = [
        ("tokens", "rows", width),
        (1, "rows", hidden),
        (1, "rows", hidden),
    ]
    inputs, outputs = (
        [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
            for name, shape in zip(names, shapes, strict=True)
        ]
        for names in (("vectors", "hidden", "cell"), ("predicted", "last_hidden", "last_cell"))
    )
    graph = helper.make_graph(nodes, "lstm", inputs, outputs, constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)
