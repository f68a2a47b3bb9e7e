"""A trained network made ready to answer quickly, and the time that an answer takes."""

import copy
import time
from collections.abc import Mapping

import numpy as np
import torch
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from restudy.methods.vision.cross_stage.designs import Layer


def for_inference(network: nn.Module) -> nn.Module:
    """Copy a network with each batch norm folded into its convolution, and channels last in memory."""
    folded = copy.deepcopy(network).eval()
    for layer in [module for module in folded.modules() if isinstance(module, Layer)]:
        convolution, norm = layer[0], layer.pop(1)
        assert isinstance(convolution, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
        layer[0] = fuse_conv_bn_eval(convolution, norm)
    return folded.to(memory_format=torch.channels_last)  # type: ignore[call-overload]


def latencies(
    networks: Mapping[str, nn.Module], shape: tuple[int, ...], repeats: int = 30
) -> dict[str, float]:
    """Time one picture through each network on the processor: the median of turns taken after a warm-up."""
    ready = [for_inference(network).cpu() for network in networks.values()]
    picture, seconds = torch.zeros(1, *shape), np.zeros((3 + repeats, len(ready)))
    with torch.inference_mode():
        for turn, number in np.ndindex(seconds.shape):
            started = time.perf_counter()
            ready[number](picture)
            seconds[turn, number] = time.perf_counter() - started
    return dict(zip(networks, np.median(seconds[3:], axis=0).tolist(), strict=True))
