"""The layout of a network, plain or cross-stage, and the torch modules that follow from it."""

import math
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

from restudy.errors import InputError

Block = Literal["residual", "resnext", "dense"]
BLOCKS: tuple[Block, ...] = ("residual", "resnext", "dense")
MAX_WIDTH, MAX_STAGES, MAX_DEPTH = 4096, 8, 64


@dataclass(frozen=True)
class Design:
    """A stem, stages that each halve the picture, an average and a linear classifier.

    Parameters
    ----------
    widths, depths
        Each stage's channels and number of blocks. The stem is half as wide as the first stage.
    cross_stage
        Whether half of each stage's channels go round its blocks.
    transitions
        Whether a cross-stage stage has a 1 x 1 layer before its merge, and one after it.
    full_first_stage
        Whether both paths of the first stage keep all its channels, as in CSPDarknet-53.
    """

    widths: tuple[int, ...] = (16, 32, 64)
    depths: tuple[int, ...] = (2, 2, 2)
    block: Block = "residual"
    cross_stage: bool = False
    transitions: tuple[bool, bool] = (True, True)
    full_first_stage: bool = False
    classes: int = 10

    def __post_init__(self) -> None:
        if not 1 <= len(self.widths) == len(self.depths) <= MAX_STAGES:
            raise InputError(f"A network has 1 to {MAX_STAGES} stages, each with a width and a depth.")
        if any(width % 2 or not 4 <= width <= MAX_WIDTH for width in self.widths):
            raise InputError(
                f"Widths are halved, so each must be even, from 4 to {MAX_WIDTH}: {self.widths}."
            )
        if not all(1 <= depth <= MAX_DEPTH for depth in self.depths):
            raise InputError(f"A stage has 1 to {MAX_DEPTH} blocks, not {self.depths}.")


DARKNET_53 = Design((64, 128, 256, 512, 1024), (1, 2, 8, 8, 4), full_first_stage=True, classes=1000)


class Layer(nn.Sequential):
    """A convolution, batch norm and a leaky ReLU."""

    def __init__(self, inputs: int, outputs: int, size: int = 1, *, stride: int = 1, groups: int = 1) -> None:
        convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, groups=groups, bias=False)
        super().__init__(convolution, nn.BatchNorm2d(outputs), nn.LeakyReLU(0.1, inplace=True))


class _Added(nn.Sequential):
    def forward(self, values: Tensor) -> Tensor:
        return values + super().forward(values)


class _Appended(nn.Sequential):
    def forward(self, values: Tensor) -> Tensor:
        return torch.cat([values, super().forward(values)], 1)


class _Merged(nn.ModuleList):
    def forward(self, values: Tensor) -> Tensor:
        return torch.cat([path(values) for path in self], 1)


def build(design: Design, channels: int) -> nn.Sequential:
    """Make an untrained network for pictures with this many channels."""
    width = design.widths[0] // 2
    layers: list[nn.Module] = [Layer(channels, width, 3)]
    for number, (wider, depth) in enumerate(zip(design.widths, design.depths, strict=True)):
        layers.append(Layer(width, wider, 3, stride=2))
        stage, width = _stage(design, wider, depth, is_full=design.full_first_stage and number == 0)
        layers += stage
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(width, design.classes))


def _stage(design: Design, width: int, depth: int, *, is_full: bool) -> tuple[list[nn.Module], int]:
    if not design.cross_stage:
        blocks, grown = _blocks(design.block, width, width // 2, depth)
        return [*blocks, Layer(grown, width)] if grown > width else blocks, width
    part = width if is_full else width // 2
    before, after = design.transitions
    blocks, grown = _blocks(design.block, part, width // 2, depth)
    worked = nn.Sequential(Layer(width, part), *blocks, *([Layer(grown, part)] if before else []))
    merged, joined = _Merged([worked, Layer(width, part)]), part + (part if before else grown)
    return ([merged, Layer(joined, width)], width) if after else ([merged], joined)


def _blocks(block: Block, width: int, inner: int, depth: int) -> tuple[list[nn.Module], int]:
    if block == "dense":
        growth = inner // 2
        starts = range(width, width + depth * growth, growth)
        return [_Appended(Layer(start, inner), Layer(inner, growth, 3)) for start in starts], starts.stop
    if block == "resnext":
        groups = math.gcd(inner, 32, max(inner // 4, 1))
        return [
            _Added(Layer(width, inner), Layer(inner, inner, 3, groups=groups), Layer(inner, width))
            for _ in range(depth)
        ], width
    return [_Added(Layer(width, inner), Layer(inner, width, 3)) for _ in range(depth)], width
