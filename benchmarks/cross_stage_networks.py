"""CSPDarknet-53's time for one picture, beside timm's."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from unittest import mock

import torch

from benchmarks.timing import Comparison, compare
from restudy.methods.vision import cross_stage as csp

# timm imports torchvision, which does not load beside torch's CPU build, and this model uses none of it.
_UNUSED = ["", ".ops", ".ops.misc", ".transforms", ".transforms.functional", ".datasets", ".models"]


def comparisons() -> Iterator[Comparison]:
    absent = mock.MagicMock(FrozenBatchNorm2d=type("FrozenBatchNorm2d", (), {}))
    stand_ins = {f"torchvision{name}": absent for name in [*_UNUSED, ".models.feature_extraction"]}
    sys.modules.update(stand_ins)
    import timm

    for name in stand_ins:
        del sys.modules[name]

    network = csp.build(replace(csp.DARKNET_53, cross_stage=True), 3)
    peer = timm.create_model("cspdarknet53").eval()
    assert sum(map(torch.numel, network.parameters())) == sum(map(torch.numel, peer.parameters()))
    ours = csp.for_inference(network)
    for side in (128, 256):
        picture = torch.randn(1, 3, side, side)
        with torch.inference_mode():
            times = {"ours": partial(ours, picture), "theirs": partial(peer, picture)}
            result = compare("Run CSPDarknet-53", f"{side} x {side} pixels", "timm", **times, repeats=9)
        yield result
