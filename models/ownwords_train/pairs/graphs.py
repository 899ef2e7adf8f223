"""Building ONNX graphs: trees, and the vote that joins its members' graphs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import GraphProto, ModelProto, NodeProto, TensorProto, helper, numpy_helper

OPSETS = {"": 17, "ai.onnx.ml": 3}
SMOOTHING = 0.005
"""Keeps the log odds of a unanimous classifier finite."""

_IR_VERSION = 8


def graph_of(
    nodes: Sequence[NodeProto], source: str, width: int, constants: Mapping[str, ArrayLike]
) -> GraphProto:
    """Makes a member's graph, from the input named `source` to `score`."""
    tensors = [_tensor(name, value) for name, value in constants.items()]
    return helper.make_graph(
        nodes, "member", [_table(source, width)], [_table("score", 1)], tensors
    )


def with_log_odds(graph: GraphProto) -> GraphProto:
    """Completes a graph whose nodes give `probability`."""
    graph.initializer.extend([_tensor("least", SMOOTHING), _tensor("most", 1 + SMOOTHING)])
    graph.node.extend(
        [
            helper.make_node("Add", ["probability", "least"], ["for"]),
            helper.make_node("Sub", ["most", "probability"], ["against"]),
            helper.make_node("Div", ["for", "against"], ["odds"]),
            helper.make_node("Log", ["odds"], ["score"]),
        ]
    )
    return graph


def summed_trees(trees: Sequence[tuple[Any, NDArray[np.float64]]], output: str) -> NodeProto:
    """Adds up scikit-learn trees, each given with a value for every node, in one operator."""
    lists: dict[str, list[object]] = defaultdict(list)
    for number, (tree, values) in enumerate(trees):
        is_leaf = tree.children_left < 0
        leaves = np.flatnonzero(is_leaf)
        # Rounding a threshold up could send a value that is just above it the wrong way.
        rounded = tree.threshold.astype(np.float32)
        lower = np.where(rounded > tree.threshold, np.nextafter(rounded, -np.inf), rounded)
        columns = {
            "nodes_treeids": np.full(tree.node_count, number),
            "nodes_nodeids": np.arange(tree.node_count),
            "nodes_modes": np.where(is_leaf, "LEAF", "BRANCH_LEQ"),
            "nodes_featureids": tree.feature.clip(0),
            "nodes_values": lower,
            "nodes_truenodeids": tree.children_left.clip(0),
            "nodes_falsenodeids": tree.children_right.clip(0),
            "target_treeids": np.full(len(leaves), number),
            "target_nodeids": leaves,
            "target_ids": np.zeros_like(leaves),
            "target_weights": values[leaves],
        }
        for name, column in columns.items():
            lists[name] += column.tolist()
    attributes: dict[str, Any] = {"n_targets": 1, "domain": "ai.onnx.ml", **lists}
    return helper.make_node("TreeEnsembleRegressor", ["features"], [output], **attributes)


def vote_model(
    members: Mapping[str, GraphProto], slopes: ArrayLike, offsets: ArrayLike
) -> ModelProto:
    """The output is the sigmoid of the members' scores times `slopes`, plus `offsets`."""
    graphs = [
        onnx.compose.add_prefix_graph(graph, f"{name}/", rename_inputs=False)
        for name, graph in members.items()
    ]
    joining = [
        helper.make_node("Concat", [f"{name}/score" for name in members], ["scores"], axis=1),
        helper.make_node("Gemm", ["scores", "slopes", "offsets"], ["log_odds"]),
        helper.make_node("Sigmoid", ["log_odds"], ["probabilities"]),
    ]
    constants = [_tensor("slopes", slopes), _tensor("offsets", offsets)]
    graph = helper.make_graph(
        [node for graph in graphs for node in graph.node] + joining,
        "vote",
        list({source.name: source for graph in graphs for source in graph.input}.values()),
        [_table("probabilities", np.size(offsets))],
        [tensor for graph in graphs for tensor in graph.initializer] + constants,
    )
    opsets = [helper.make_opsetid(domain, version) for domain, version in OPSETS.items()]
    return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)


def _table(name: str, width: int) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, width])


def _tensor(name: str, value: ArrayLike) -> TensorProto:
    array = np.asarray(value)
    return numpy_helper.from_array(
        array.astype(np.float32) if array.dtype.kind == "f" else array, name
    )
