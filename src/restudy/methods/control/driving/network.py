"""A scaled-down PilotNet: five convolutions and three dense layers."""

import torch
from torch import Tensor, nn

_ACTIVATIONS = {"elu": nn.ELU, "relu": nn.ReLU, "linear": nn.Identity}
_CONVOLUTIONS = [(3, 8, 5, 2), (8, 12, 3, 2), (12, 16, 3, 1), (16, 16, 3, 1), (16, 16, 2, 1)]


class PilotNet(nn.Module):
    """Maps crops of shape (frame, 32, 48, 3), in bytes, to steering."""

    def __init__(self, activation: str) -> None:
        super().__init__()
        bend = _ACTIVATIONS[activation]
        seeing = [layer for shape in _CONVOLUTIONS for layer in (nn.Conv2d(*shape), bend())]
        deciding = [nn.Flatten(), nn.Linear(80, 50), bend(), nn.Linear(50, 10), bend(), nn.Linear(10, 1)]
        self.layers = nn.Sequential(*seeing, *deciding)

    def forward(self, crops: Tensor) -> Tensor:
        pixels = crops.float()
        # Without each frame's mean colour, the lighting matters less.
        pixels = (pixels - pixels.mean(dim=(1, 2), keepdim=True)) / 48
        return self.layers(pixels.permute(0, 3, 1, 2))[:, 0]

    def squared_weights(self) -> Tensor:
        """Return the sum that an L2 penalty weighs."""
        return torch.stack([weight.square().sum() for weight in self.parameters() if weight.ndim > 1]).sum()
