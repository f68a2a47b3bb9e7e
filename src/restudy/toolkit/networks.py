"""The one way that the book trains, runs and saves a torch network."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim.adamw import adamw

from restudy.errors import InputError
from restudy.toolkit.progress import progress
from restudy.toolkit.streams import chunks_of

__all__ = ["Trained", "load_weights", "run_network", "train_network", "weights_of"]

#: One array, or a tuple of them for a network that takes several. Examples run along the first axis.
Inputs = NDArray[Any] | tuple[NDArray[Any], ...]
Loss = Callable[[Tensor, Tensor], Tensor]


class Trained(NamedTuple):
    """A network ready to run, and its mean loss after each epoch."""

    network: nn.Module
    losses: list[float]
    validation_losses: list[float]


class _AdamW:
    """torch's own update without its class, whose first use imports the compiler and so takes a second."""

    def __init__(self, network: nn.Module, weight_decay: float) -> None:
        self._states = [
            (weight, torch.zeros_like(weight), torch.zeros_like(weight), weight.new_zeros(()))
            for weight in network.parameters()
        ]
        self._settings: dict[str, Any] = {
            "beta1": 0.9,
            "beta2": 0.999,
            "eps": 1e-8,
            "weight_decay": weight_decay,
        }
        self._settings |= {"fused": True, "amsgrad": False, "maximize": False}

    def step(self, learning_rate: float) -> None:
        used = [(weight, weight.grad, *state) for weight, *state in self._states if weight.grad is not None]
        weights, gradients, means, squares, steps = map(list, zip(*used, strict=True))
        with torch.no_grad():
            adamw(weights, gradients, means, squares, [], steps, lr=learning_rate, **self._settings)


def train_network(
    build: Callable[[], nn.Module],
    inputs: Inputs,
    targets: NDArray[Any],
    *,
    loss: Loss = nn.functional.cross_entropy,
    epochs: int = 30,
    batch_size: int = 64,
    learning_rate: float = 1e-3,
    weight_decay: float = 0.0,
    one_cycle: bool = False,
    validation: tuple[Inputs, NDArray[Any]] | None = None,
    patience: int | None = None,
    device: str = "cpu",
    rng: int | np.random.Generator,
) -> Trained:
    """Build a network and fit it by AdamW. The same ``rng`` gives the same weights on one machine.

    Parameters
    ----------
    build
        Makes the untrained network. It is called under the seed, and torch's global seed is left as it was.
    one_cycle
        Whether the learning rate warms up to its value and then falls to nothing, as suits short trainings.
    validation
        Inputs and targets that choose the epoch whose weights are kept. Never the data to be scored.
    patience
        Stop after this many epochs in which the validation loss did not improve.
    device
        ``cpu``, or a torch device such as ``cuda`` or ``mps``.
    """
    place = _device(device)
    generator = np.random.default_rng(rng)
    with torch.random.fork_rng([] if place.type == "cpu" else [place], device_type=place.type):
        torch.manual_seed(int(generator.integers(2**63)))
        network = build().to(place)
        optimiser = _AdamW(network, weight_decay)
        # Batches of nearly one size, since a last batch of one example would stop batch norm.
        batches = max(1, round(len(targets) / batch_size))
        losses: list[float] = []
        checks: list[float] = []
        best = None
        for epoch in progress(range(epochs), label="Training", unit="epoch"):
            network.train()
            total = torch.zeros((), device=place)
            for step, rows in enumerate(np.array_split(generator.permutation(len(targets)), batches)):
                done = (epoch * batches + step + 0.5) / (epochs * batches)
                outputs = network(*(_tensor(part[rows], place) for part in _parts(inputs)))
                value = loss(outputs, _tensor(targets[rows], place))
                network.zero_grad()
                value.backward()
                optimiser.step(learning_rate * (min(done / 0.25, (1 - done) / 0.75) if one_cycle else 1))
                total += value.detach() * len(rows)
            losses.append(total.item() / len(targets))
            if not np.isfinite(losses[-1]):
                raise InputError("Training diverged. Look for extreme values in the data.")
            if validation is not None:
                outputs = torch.as_tensor(run_network(network, validation[0]), device=place)
                checks.append(loss(outputs, _tensor(validation[1], place)).item())
                since_best = epoch - int(np.argmin(checks))
                if since_best == 0:
                    best = weights_of(network)
                elif patience is not None and since_best >= patience:
                    break
    return Trained(load_weights(network, best) if best else network.eval(), losses, checks)


def run_network(network: nn.Module, inputs: Inputs, *, batch_size: int = 512) -> NDArray[np.float32]:
    """Return a network's outputs, computed in batches on the device where it lives."""
    place = next(network.parameters()).device
    batches: Sequence[Any] = list(zip(*(chunks_of(p, batch_size) for p in _parts(inputs)), strict=True))
    network.eval()
    with torch.no_grad():
        outputs = [
            network(*(_tensor(part, place) for part in batch)).cpu() for batch in batches or [_parts(inputs)]
        ]
    return torch.cat(outputs).numpy()


def weights_of(network: nn.Module) -> dict[str, NDArray[Any]]:
    """Copy a network's weights, for a field ``dict[str, Array]`` of a saved model."""
    return {name: value.cpu().numpy().copy() for name, value in network.state_dict().items()}


def load_weights(network: nn.Module, weights: Mapping[str, NDArray[Any]], *, device: str = "") -> nn.Module:
    """Put weights into a network of the same shape, move it to ``device`` if one is given, and return it."""
    try:
        network.load_state_dict({name: torch.tensor(value) for name, value in weights.items()})
    except RuntimeError:
        raise InputError(
            "The saved weights do not fit the network. Give the model as it was saved."
        ) from None
    return (network.to(_device(device)) if device else network).eval()


def _device(name: str) -> torch.device:
    try:
        place = torch.zeros(1, device=name).cpu().new_empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError):  # what torch raises depends on how it was built
        raise InputError(f"This machine's torch has no device {name!r}. Use cpu.") from None
    return place


def _parts(inputs: Inputs) -> tuple[NDArray[Any], ...]:
    return inputs if isinstance(inputs, tuple) else (inputs,)


def _tensor(values: NDArray[Any], place: torch.device) -> Tensor:
    kind = torch.float32 if values.dtype.kind == "f" else torch.int64 if values.dtype.kind == "i" else None
    return torch.tensor(np.ascontiguousarray(values), dtype=kind, device=place)
