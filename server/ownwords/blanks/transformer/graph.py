"""Building an ONNX graph whose matrix products run in 8 bits without losing accuracy.

The usual dynamic quantisation fails on these models because a few channels of a few tokens are
hundreds of times larger than the rest, and one scale must cover them all. Here a Hadamard rotation
spreads each such channel over a block, and each token then gets its own scale. The weights are
rotated to match, so the product is unchanged.
"""

from collections.abc import Callable
from math import gcd
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from scipy.linalg import hadamard

Floats = NDArray[np.float32]

BLOCK = 64
WEIGHT_LEVELS = 100
"""Processors without VNNI add pairs of products in 16 bits, which the full 127 would overflow."""

_MICROSOFT = "com.microsoft"
_MICROSOFT_OPERATORS = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention", "RotaryEmbedding"}


def quantise(rows: Floats, levels: int) -> tuple[NDArray[np.int8], Floats]:
    """Rotates each row, and returns it in whole numbers with its scale."""
    rotation = _rotation(rows.shape[1])
    rotated = (rows.reshape(-1, len(rotation)) @ rotation).reshape(rows.shape)
    scales = np.maximum(np.abs(rotated).max(axis=1), 1e-12) / levels
    rotated /= scales[:, None]
    return np.rint(rotated, out=rotated).astype(np.int8), scales.astype(np.float32)


def _rotation(width: int) -> Floats:
    size = gcd(width, BLOCK)
    # Random signs keep an offset that all channels share from piling up in one.
    signs = np.random.default_rng(0).choice([-1, 1], (size, 1))
    return np.asarray(signs * hadamard(size) / np.sqrt(size), np.float32)


class Graph:
    """Values are passed around by name, and have the shape [1, tokens, width]."""

    def __init__(self, read: Callable[[str], Floats | None]) -> None:
        self.read = read
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def weight(self, name: str) -> Floats:
        if (found := self.read(name)) is None:
            raise KeyError(name)
        return found

    def constant(self, value: Any, dtype: type[np.generic] = np.float32) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def op(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self._node(operator, inputs, 1, attributes)[0]

    def split(self, value: str, parts: int) -> list[str]:
        return self._node("Split", (value,), parts, {"axis": -1, "num_outputs": parts})

    def rotate(self, value: str, width: int, back: bool = False) -> str:
        rotation = _rotation(width)
        blocks = self.op("Reshape", value, self.integers(-1, len(rotation)))
        rotated = self.op("MatMul", blocks, self.constant(rotation.T if back else rotation))
        return self.op("Reshape", rotated, self.integers(1, -1, width))

    def product(self, value: str, weight: Floats, bias: Floats | None) -> str:
        """Multiplies by a matrix that has a row for each output."""
        rotated = self.rotate(value, weight.shape[1])
        largest = self.op("ReduceMax", self.op("Abs", rotated), self.integers(-1))
        scale = self.op("Add", largest, self.constant(1e-12))
        whole, scales = quantise(weight, WEIGHT_LEVELS)
        product = self.op(
            "DynamicQuantizeMatMul",
            self.op("Mul", rotated, self.op("Reciprocal", scale)),
            self.constant(whole.T, np.int8),
            self.constant(scales),
        )
        scaled = self.op("Mul", product, scale)
        return scaled if bias is None else self.op("Add", scaled, self.constant(bias))

    def linear(self, value: str, *names: str) -> str:
        """Applies the named layers as one, with their outputs side by side."""
        weight = np.concatenate([self.weight(f"{name}.weight") for name in names])
        biases = [bias for name in names if (bias := self.read(f"{name}.bias")) is not None]
        return self.product(value, weight, np.concatenate(biases) if biases else None)

    def norm(self, value: str, name: str, epsilon: float) -> str:
        parts = [self.weight(f"{name}.weight"), self.read(f"{name}.bias")]
        constants = [self.constant(part) for part in parts if part is not None]
        return self.op("LayerNormalization", value, *constants, epsilon=float(epsilon))

    def model(self, logits: str, width: int) -> onnx.ModelProto:
        """Takes `vectors` of the tokens, and gives the `logits` at some `places` among them."""
        self._nodes.append(helper.make_node("Identity", [logits], ["logits"]))
        inputs = [
            helper.make_tensor_value_info("vectors", TensorProto.FLOAT, [1, "tokens", width]),
            helper.make_tensor_value_info("places", TensorProto.INT64, ["places"]),
        ]
        output = helper.make_tensor_value_info("logits", TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "blank", inputs, [output], self._constants)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _node(
        self, operator: str, inputs: tuple[str, ...], count: int, attributes: dict[str, Any]
    ) -> list[str]:
        outputs = [f"value{len(self._nodes)}_{index}" for index in range(count)]
        domain = _MICROSOFT if operator in _MICROSOFT_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, inputs, outputs, domain=domain, **attributes))
        return outputs
