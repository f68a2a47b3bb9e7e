"""Fit a driver to a recorded drive: the paper's network, or a linear baseline."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from restudy.methods.control.driving.frames import (
    CROP,
    HEIGHT,
    Drive,
    Driver,
    Frames,
    Settings,
    augment,
    crop,
)
from restudy.toolkit.saved import Array, SavedModel

LEARNING_RATE = 3e-3
_RIDGE_PENALTIES = (0.1, 1, 10, 100, 1000)


class SteeringModel(SavedModel):
    """A trained network. Call it on frames for their steering, from -1 (left) to 1 (right)."""

    kind: Literal["driving-clone"] = "driving-clone"
    activation: Literal["elu", "relu", "linear"]
    weights: dict[str, Array]

    @cached_property
    def _network(self) -> Any:
        from restudy.methods.control.driving.network import PilotNet
        from restudy.toolkit.networks import load_weights

        return load_weights(PilotNet(self.activation), self.weights)

    def __call__(self, frames: Frames) -> NDArray[np.float32]:
        from restudy.toolkit.networks import run_network

        return run_network(self._network, crop(frames)).clip(-1, 1)


def fit_steering(drive: Drive, settings: Settings, *, rng: Any) -> SteeringModel:
    """Augment a drive, and train a network on it by least squares."""
    from restudy.methods.control.driving.network import PilotNet
    from restudy.toolkit.networks import train_network, weights_of

    generator, built = np.random.default_rng(rng), []

    def build() -> PilotNet:
        built.append(PilotNet(settings.activation))
        return built[0]

    def loss(outputs: Any, labels: Any) -> Any:
        error = (outputs - labels).square().mean()
        return error + settings.penalty * built[0].squared_weights() if settings.penalty else error

    trained = train_network(
        build,
        *augment(drive, settings, rng=generator),
        loss=loss,
        epochs=settings.epochs,
        batch_size=settings.batch,
        learning_rate=LEARNING_RATE,
        one_cycle=True,
        rng=generator,
    )
    return SteeringModel.model_validate(
        {"activation": settings.activation, "weights": weights_of(trained.network)}
    )


def fit_ridge(drive: Drive) -> Driver:
    """Fit ridge regression to coarse pixels, with the penalty that best predicts the drive's last fifth."""
    pixels, cut = _coarse(drive.frames), len(drive.steering) * 4 // 5

    def solve(rows: slice, penalties: Any) -> tuple[Any, Any]:
        centre, mean = pixels[rows].mean(axis=0), drive.steering[rows].mean()
        inputs = pixels[rows] - centre
        spread, axes = np.linalg.eigh(inputs.T @ inputs)
        weights = axes @ ((drive.steering[rows] @ inputs @ axes)[:, None] / (spread[:, None] + penalties))
        return weights, mean - centre @ weights

    weights, bias = solve(slice(cut), _RIDGE_PENALTIES)
    errors = ((pixels[cut:] @ weights + bias - drive.steering[cut:, None]) ** 2).mean(axis=0)
    weights, bias = solve(slice(None), _RIDGE_PENALTIES[errors.argmin()])
    return lambda frames: (_coarse(frames) @ weights + bias)[:, 0].clip(-1, 1)


def _coarse(frames: Frames) -> NDArray[np.float64]:
    blocks = crop(frames).reshape(len(frames), HEIGHT // 4, 4, CROP // 3, 3, 3)
    return blocks.sum(axis=2, dtype=np.int32).sum(axis=3).reshape(len(frames), -1) / (12 * 255)
