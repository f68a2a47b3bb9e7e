"""What one picture costs a network, counted from its layers without running them."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd
import torch
from torch import fx, nn

from restudy.methods.vision.cross_stage.designs import BLOCKS, DARKNET_53, Design, Layer, build

Shape = tuple[int, int, int]


class Costs(NamedTuple):
    """Counts of numbers, for one picture. Batch norm and activations are taken as part of their layer.

    Attributes
    ----------
    weights
        Of the convolutions and the classifier.
    operations
        Twice the multiplications.
    traffic, worst_traffic
        Numbers that layers read and write, weights aside: in all, and in the busiest layer.
    peak
        The most activations that must be held at once.
    """

    weights: int
    operations: int
    traffic: int
    worst_traffic: int
    peak: int


class _ByLayer(fx.Tracer):
    def is_leaf_module(self, m: nn.Module, module_qualified_name: str) -> bool:
        return isinstance(m, Layer | nn.Linear | nn.Flatten | nn.AdaptiveAvgPool2d)


def count_costs(design: Design, shape: Shape) -> Costs:
    """Count the costs of a design for pictures of these channels, rows and columns."""
    with torch.device("meta"):
        network = build(design, shape[0])
    *nodes, _ = _ByLayer().trace(network).nodes
    last_use = {used: node for node in nodes for used in node.all_input_nodes}
    held: dict[fx.Node, Shape] = {nodes[0]: shape}
    weights, operations, traffic, peak = 0, 0, [], 0
    for node in nodes[1:]:
        inputs = [held[used] for used in node.all_input_nodes]
        channels, rows, columns = inputs[0]
        module = network.get_submodule(str(node.target)) if node.op == "call_module" else None
        if isinstance(module, Layer | nn.Linear):
            layer = module[0] if isinstance(module, Layer) else module
            stride, own = getattr(layer, "stride", (1,))[0], layer.get_parameter("weight")
            channels, rows, columns = len(own), -(-rows // stride), -(-columns // stride)
            weights += own.numel()
            operations += 2 * own.numel() * rows * columns
            traffic.append(_size(inputs[0]) + channels * rows * columns)
        elif isinstance(module, nn.AdaptiveAvgPool2d):
            rows = columns = 1
        elif node.target is torch.cat:
            channels = sum(each[0] for each in inputs)
        held[node] = channels, rows, columns
        peak = max(peak, sum(map(_size, held.values())))
        held = {kept: size for kept, size in held.items() if last_use.get(kept) is not node}
    return Costs(weights, operations, sum(traffic), max(traffic), peak)


def narrowed(design: Design, shape: Shape) -> Design:
    """Thin a design's plain twin until its operations are nearest those of its cross-stage twin."""
    target = count_costs(replace(design, cross_stage=True), shape).operations
    widths = {
        tuple(max(4, 2 * round(width * share / 64)) for width in design.widths) for share in range(22, 42)
    }
    candidates = [replace(design, cross_stage=False, widths=each) for each in sorted(widths)]
    return min(candidates, key=lambda each: abs(count_costs(each, shape).operations - target))


def darknet_costs() -> pd.DataFrame:
    """Tabulate the costs of Darknet-53's layout at 256 x 256, by kind of block and for both twins."""
    costs = {
        (block, is_cross): count_costs(replace(DARKNET_53, block=block, cross_stage=is_cross), (3, 256, 256))
        for block in BLOCKS
        for is_cross in (False, True)
    }
    return pd.DataFrame(
        list(costs.values()), pd.MultiIndex.from_tuples(costs, names=["block", "cross_stage"])
    )


def _size(shape: Shape) -> int:
    return shape[0] * shape[1] * shape[2]
