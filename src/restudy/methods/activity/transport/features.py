"""Take gravity out of a window of acceleration, and describe what is left as the paper does."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import uniform_filter1d

from restudy.toolkit.signals import Motion, Windows, describe_windows, frequency_power, window_statistics

FASTEST_RATE = 100.0
BANDS, BOX_SECONDS = 10, 0.5
#: The paper's seven sets: Dynamic or Horizontal, with Statistics, Frequencies and Peaks. ``Lengths`` is ours,
#: and does not change when the phone is turned.
FEATURE_SETS = {
    "D-S": r"dynamic \w+: (?!band|peak)",
    "D-SF": r"dynamic \w+: (?!peak)",
    "D-SFP": r"dynamic",
    "H-S": r"horizontal \w+: (?!band|peak)",
    "H-SF": r"horizontal \w+: (?!peak)",
    "H-SFP": r"horizontal",
    "ALL": r"",
    "Lengths": r"\w+ length",
}


class Parts(NamedTuple):
    """Three arrays of shape (windows, 3, samples) that add up to the acceleration."""

    gravity: NDArray[np.float64]
    vertical: NDArray[np.float64]
    horizontal: NDArray[np.float64]


def split_gravity(windows: ArrayLike) -> Parts:
    """Take each window's mean for gravity, and split the rest into what runs along it and across it."""
    windows = np.asarray(windows, dtype=float)
    gravity = windows.mean(axis=-1, keepdims=True)
    down = gravity / np.maximum(np.linalg.norm(gravity, axis=1, keepdims=True), 1e-12)
    dynamic = windows - gravity
    vertical = down * (down.swapaxes(1, 2) @ dynamic)
    return Parts(np.broadcast_to(gravity, windows.shape), vertical, dynamic - vertical)


def transport_features(
    windows: NDArray[np.float64], rate: float, *, only_lengths: bool = False
) -> dict[str, NDArray[np.float64]]:
    """Return the 316 features of each window, or the 64 of ``Lengths``.

    The ten frequency bands reach half the rate, so at 100 Hz they are the paper's bands of 5 Hz. Each
    holds the root of its power.
    """
    _, vertical, horizontal = split_gravity(windows)
    vectors = {
        "dynamic": vertical + horizontal,
        "horizontal": horizontal,
        "total": windows,
        "vertical": vertical,
    }
    samples = windows.shape[-1]
    band = np.minimum(np.arange(samples // 2 + 1) * 2 * BANDS // samples, BANDS - 1)
    bands = (band == np.arange(BANDS)[:, None]).astype(float)
    features: dict[str, NDArray[np.float64]] = {}
    for name, vector in vectors.items():
        signals = {"length": np.sqrt(np.einsum("wax,wax->wx", vector, vector))}
        if name in ("dynamic", "horizontal") and not only_lengths:
            signals |= dict(zip("xyz", vector.swapaxes(0, 1).round(12), strict=True))
        for axis, signal in signals.items():
            statistics = window_statistics(signal)
            found = {"largest": np.maximum(statistics["max"], -statistics["min"])}
            found |= {key: statistics[key] for key in ("mean", "sd", "skew", "p5", "p95")}
            strengths = np.sqrt(bands @ frequency_power(signal).T)
            found |= {f"band {number}": strength for number, strength in enumerate(strengths, 1)}
            found |= _peaks(signal, rate) if axis != "length" else {}
            features |= {f"{name} {axis}: {key}": values.round(8) for key, values in found.items()}
    return features


def trip_windows(
    motions: Sequence[Motion], *, seconds: float = 5.0, rate: float = FASTEST_RATE, only_lengths: bool = False
) -> Windows:
    """Cut trips into windows laid end to end, and give each its :func:`transport_features`."""
    describe = partial(transport_features, only_lengths=only_lengths)
    return describe_windows(motions, describe, seconds=seconds, rate=rate)


def columns_of(feature_set: str, names: Iterable[str]) -> list[str]:
    """Pick the names that belong to one of the ``FEATURE_SETS``."""
    return [name for name in names if re.match(FEATURE_SETS[feature_set], name)]


def _peaks(signal: NDArray[np.float64], rate: float) -> dict[str, NDArray[np.float64]]:
    from restudy.methods.activity.transport.peaks import PEAK_FEATURES, peak_features

    # Rounding keeps a level stretch level, where a running sum would leave ripples that count as peaks.
    smooth = uniform_filter1d(signal, max(1, round(BOX_SECONDS * rate)), mode="constant").round(9)
    return {
        f"peak {side} {name}": values
        for side, sign in (("up", 1), ("down", -1))
        for name, values in zip(
            PEAK_FEATURES, peak_features(np.maximum(sign * smooth, 0), rate).T, strict=True
        )
    }
