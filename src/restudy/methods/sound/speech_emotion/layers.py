"""The torch side of the paper's network. It is apart so that only a run that trains one imports torch."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from restudy.toolkit.networks import train_network

#: Each layer's weights, of shape (inputs, outputs), and its bias.
Layers = list[tuple[NDArray[np.float64], NDArray[np.float64]]]
Examples = tuple[NDArray[np.float64], NDArray[np.float64]]


class _Network(nn.Module):
    def __init__(self, start: Layers, noise: float, dropout: float) -> None:
        super().__init__()
        self.noise, self.dropout = noise, dropout
        self.weights = nn.ParameterList(torch.tensor(weights, dtype=torch.float32) for weights, _ in start)
        self.biases = nn.ParameterList(torch.tensor(bias, dtype=torch.float32) for _, bias in start)

    def forward(self, values: Tensor) -> Tensor:
        if self.training and self.noise:
            values = values + self.noise * torch.randn_like(values)
        for number, (weights, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            if number:
                values = nn.functional.dropout(values.relu(), self.dropout, self.training)
            values = torch.addmm(bias, values, weights)
        return values.softmax(dim=1)


def train_layers(
    start: Layers, train: Examples, stop: Examples, *, noise: float, dropout: float, rng: np.random.Generator
) -> Layers:
    """Train by Adam on the squared error, and return the weights that did best on ``stop``."""
    network = train_network(
        lambda: _Network(start, noise, dropout),
        *train,
        loss=nn.functional.mse_loss,
        epochs=300,
        batch_size=128,
        learning_rate=0.005,
        validation=stop,
        patience=40,
        rng=rng,
    ).network
    arrays = [parameter.detach().double().numpy() for parameter in network.parameters()]
    return list(zip(arrays[: len(start)], arrays[len(start) :], strict=True))
