"""The enhancer's layers, apart so that torch loads only when they are needed."""

from torch import Tensor, nn


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.memory = nn.LSTM(1, 50, num_layers=2, batch_first=True)
        self.dense = nn.Linear(50, 1)

    def forward(self, waves: Tensor) -> Tensor:
        return self.dense(self.memory(waves[..., None])[0])[..., 0]
