"""Features of many windows of acceleration at once. Samples run along the last axis."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import fft

from restudy.toolkit.signals.features import centre

Features = dict[str, NDArray[np.float64]]
PERCENTILES = {"min": 0, "p5": 5, "p25": 25, "median": 50, "p75": 75, "p95": 95, "max": 100}
# Swaying, walking, running and shaking, in hertz.
BANDS = {"slow": (0.0, 1.0), "stride": (1.0, 2.5), "quick": (2.5, 5.0), "fast": (5.0, np.inf)}
# Differences smaller than this are rounding error, and must not count as peaks or crossings.
_NOISE = 1e-9


def window_statistics(windows: ArrayLike) -> Features:
    """Return the ``mean``, ``sd``, ``skew``, ``kurtosis`` and the percentiles from ``min`` to ``max``.

    A flat window has a skew and an excess kurtosis of zero.

    >>> {name: float(value[0]) for name, value in window_statistics([[1, 2, 6]]).items()}["p75"]
    4.0
    """
    windows = np.asarray(windows, dtype=float)
    length, centred = windows.shape[-1], centre(windows)
    squares = centred * centred
    variance = squares.mean(axis=-1)
    safe = np.where(variance > 0, variance, 1.0)
    features = {
        "mean": windows.mean(axis=-1),
        "sd": np.sqrt(variance),
        "skew": np.vecdot(squares, centred) / length / safe**1.5,
        "kurtosis": np.where(variance > 0, np.vecdot(squares, squares) / length / safe**2 - 3, 0.0),
    }
    ordered = np.sort(windows, axis=-1)
    for name, percent in PERCENTILES.items():
        below, share = divmod(percent * (length - 1), 100)
        low, high = ordered[..., below], ordered[..., min(below + 1, length - 1)]
        features[name] = low + (high - low) * (share / 100)
    return features


def frequency_power(windows: ArrayLike) -> NDArray[np.float64]:
    """Return the power at each frequency of the real FFT. It adds up to the window's variance."""
    windows = np.asarray(windows, dtype=float)
    length = windows.shape[-1]
    waves = fft.rfft(centre(windows), norm="forward")
    power = waves.real**2 + waves.imag**2
    power[..., 1 : (length + 1) // 2] *= 2  # the negative frequencies' share
    return power


def acceleration_features(windows: ArrayLike, rate: float) -> Features:
    """Describe windows of shape (windows, 3, samples), in g, for recognising what a body is doing.

    The three axes, their length, and the pitch and roll each give statistics, the number of peaks and of
    crossings of the mean, how far they travel in a second, and how regularly they repeat. The axes and the
    length also give the power in four bands, and the strongest frequency. Last come the axes' correlations.
    """
    axes = np.asarray(windows, dtype=float)
    x, y, z = axes.swapaxes(0, 1)
    signals = {"x": x, "y": y, "z": z, "length": np.sqrt(x * x + y * y + z * z)}
    # Neither angle wraps round, as the usual roll does when the palm turns up.
    signals["pitch"] = np.arctan2(x, np.sqrt(y * y + z * z))
    signals["roll"] = np.arctan2(y, np.sqrt(x * x + z * z))
    length = axes.shape[-1]
    frequencies = fft.rfftfreq(length, 1 / rate)
    bands = np.array([(frequencies >= low) & (frequencies < high) for low, high in BANDS.values()], float)
    features: Features = {}
    for name, signal in signals.items():
        found = window_statistics(signal)
        steps, above = np.diff(signal), signal > found["mean"][:, None] + _NOISE
        tops = (steps[:, :-1] > _NOISE) & (steps[:, 1:] < _NOISE)
        found["peaks"] = (tops & (signal[:, 1:-1] > (found["mean"] + found["sd"])[:, None])).sum(axis=1)
        found["crossings"] = (above[:, 1:] != above[:, :-1]).sum(axis=1)
        found["travel"] = np.abs(steps).mean(axis=1) * rate
        power = frequency_power(signal)
        echoes = fft.irfft(power, length)
        shortest = min(round(0.25 * rate), length // 2)
        found["regularity"] = echoes[:, shortest : length // 2 + 1].max(axis=1) / (echoes[:, 0] + 1e-30)
        if name not in ("pitch", "roll"):
            found |= dict(zip(BANDS, np.sqrt(bands @ power.T), strict=True))
            found["frequency"] = frequencies[power.argmax(axis=1)]
        features |= {f"{name} {feature}": values.astype(float) for feature, values in found.items()}
    for first, second in ("xy", "xz", "yz"):
        spread = features[f"{first} sd"] * features[f"{second} sd"]
        together = np.vecdot(centre(signals[first]), centre(signals[second])) / length
        features[f"{first}{second} correlation"] = together / np.where(spread > 0, spread, 1.0)
    return features
