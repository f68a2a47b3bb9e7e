"""The paper's own method: a recurrent network that turns the SSR wave into a finger's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import signal
from sklearn.base import BaseEstimator

from restudy.methods.vision.pulse.traces import RATE
from restudy.methods.vision.pulse.waves import Wave, overlap_add, tidy
from restudy.toolkit.saved import Array, SavedModel

_WINDOW = 5 * RATE
_HOP = RATE
_MAX_DELAY = RATE // 2


class SavedEnhancer(SavedModel):
    kind: Literal["video-pulse"] = "video-pulse"
    weights: dict[str, Array]


class Enhancer(BaseEstimator):
    """Two LSTM layers of 50 units and a dense one, on windows of five seconds, fitted by squared error."""

    def __init__(self, epochs: int = 12, rng: int = 0) -> None:
        self.epochs, self.rng = epochs, rng

    def fit(self, waves: Sequence[Wave], fingers: Sequence[Wave]) -> Self:
        """Learn from SSR waves and their finger waves, which are first moved into step with them."""
        import torch

        from restudy.methods.vision.pulse.network import Network
        from restudy.toolkit.networks import train_network

        sign, delay = best_alignment(waves, fingers)
        pairs = [
            np.stack([wave, shifted(finger, -delay) * sign])
            for wave, finger in zip(waves, fingers, strict=True)
        ]
        windows = np.concatenate(
            [sliding_window_view(pair, _WINDOW, axis=1)[:, ::_HOP] for pair in pairs], axis=1
        )
        known = np.isfinite(windows).all(axis=0).mean(axis=1)
        inputs, targets = np.nan_to_num(windows[:, known == known.max()])
        settings: dict[str, Any] = {
            "batch_size": 32,
            "learning_rate": 0.02,
            "one_cycle": True,
            "rng": self.rng,
        }
        loss = torch.nn.functional.mse_loss
        self.network_ = train_network(
            Network, inputs, targets, loss=loss, epochs=self.epochs, **settings
        ).network
        return self

    def predict(self, wave: Wave) -> Wave:
        """Return the enhanced wave of an SSR wave."""
        from restudy.toolkit.networks import run_network

        windows = sliding_window_view(np.pad(np.nan_to_num(wave), _WINDOW), _WINDOW)[::_HOP]
        outputs = run_network(self.network_, windows) * signal.windows.hann(_WINDOW, sym=False)
        return tidy(overlap_add(outputs, _HOP)[_WINDOW : _WINDOW + len(wave)], np.isfinite(wave))

    def saved(self) -> SavedEnhancer:
        """Return what was learnt, ready to be saved as JSON."""
        from restudy.toolkit.networks import weights_of

        return SavedEnhancer(weights=weights_of(self.network_))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a saved network."""
        from restudy.methods.vision.pulse.network import Network
        from restudy.toolkit.networks import load_weights

        enhancer = cls()
        enhancer.network_ = load_weights(Network(), SavedEnhancer.load(path).weights)
        return enhancer


def shifted(wave: Wave, delay: int) -> Wave:
    """Return a wave that comes so many samples later."""
    return np.pad(wave, abs(delay), constant_values=np.nan)[abs(delay) - delay :][: len(wave)]


def best_alignment(waves: Sequence[Wave], fingers: Sequence[Wave]) -> tuple[int, int]:
    """Return the one sign and delay, of up to half a second, that make the waves most like their fingers'."""
    delays = range(-_MAX_DELAY, _MAX_DELAY + 1)
    likeness = [
        sum(np.nanmean(shifted(wave, delay) * finger) for wave, finger in zip(waves, fingers, strict=True))
        for delay in delays
    ]
    best = int(np.abs(np.array(likeness)).argmax())
    return 1 if likeness[best] >= 0 else -1, delays[best]
