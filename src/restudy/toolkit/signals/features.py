"""Features of many windows at once. Samples run along the last axis, and a NaN among them gives NaN."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

# Variation this small beside a signal's level is rounding error.
_ROUNDING = 1e-12


def time_features(windows: ArrayLike, rate: float) -> dict[str, NDArray[np.float64]]:
    """Return each window's ``mean``, ``sd``, ``slope`` a second, and ``rmssd``.

    The last is the root mean square of successive differences.
    """
    windows = _checked(windows)
    centred = centre(windows)
    return {
        "mean": windows.mean(axis=-1),
        "sd": np.sqrt(np.mean(centred**2, axis=-1)),
        "slope": _slope(centred) * rate,
        "rmssd": np.sqrt(np.mean(np.diff(centred) ** 2, axis=-1)),
    }


class Spectrum(NamedTuple):
    """Power per hertz at each frequency, for each window."""

    frequencies: NDArray[np.float64]
    density: NDArray[np.float64]

    def band_power(self, low: float, high: float) -> NDArray[np.float64]:
        """Return the power from ``low`` up to but not including ``high`` hertz."""
        inside = (self.frequencies >= low) & (self.frequencies < high)
        return self.density @ inside * self.frequencies[1]

    def peak_frequency(self) -> NDArray[np.float64]:
        """Return the strongest frequency above zero. A flat window has none, and gives NaN."""
        moving = self.density[..., 1:]
        return np.where(moving.max(axis=-1) > 0, self.frequencies[1:][moving.argmax(axis=-1)], np.nan)


def power_spectrum(windows: ArrayLike, rate: float, *, segment_seconds: float) -> Spectrum:
    """Estimate spectra by Welch's method: half-overlapping segments, each detrended and Hann-tapered."""
    windows = _checked(windows)
    length = max(2, min(round(segment_seconds * rate), windows.shape[-1]))
    segments = sliding_window_view(centre(windows), length, axis=-1)[..., :: length - length // 2, :]
    lines = np.array([np.ones(length) / np.sqrt(length), _ramp(length) / np.linalg.norm(_ramp(length))])
    taper = np.hanning(length + 1)[:-1]
    rows = segments.reshape(-1, length)
    waves = np.fft.rfft((rows - rows @ lines.T @ lines) * taper)
    power = (waves.real**2 + waves.imag**2).reshape(*segments.shape[:-1], length // 2 + 1)
    density = power.mean(axis=-2) / (rate * taper @ taper)
    # What detrending leaves of a straight line is rounding error, and its logarithm would be wild.
    density[density * rate < (_ROUNDING * np.abs(windows).max(axis=-1, keepdims=True)) ** 2] = 0
    density[..., 1 : (length + 1) // 2] *= 2  # the negative frequencies' share
    return Spectrum(np.fft.rfftfreq(length, 1 / rate).astype(np.float64), density)


def _checked(windows: ArrayLike) -> NDArray[np.float64]:
    windows = np.atleast_1d(np.asarray(windows, dtype=float))
    if windows.shape[-1] < 2:
        raise InputError("A window needs at least two samples. Lengthen it, or raise the rate.")
    return windows


def centre(windows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Take each window's mean off. A flat window becomes exactly zero."""
    level = windows.mean(axis=-1, keepdims=True)
    flat = np.ptp(windows, axis=-1, keepdims=True) <= _ROUNDING * np.abs(level)
    return np.where(flat, 0.0, windows - level)


def _ramp(length: int) -> NDArray[np.float64]:
    return np.arange(length, dtype=np.float64) - np.float64((length - 1) / 2)


def _slope(centred: NDArray[np.float64]) -> NDArray[np.float64]:
    ramp = _ramp(centred.shape[-1])
    return centred @ ramp / (ramp @ ramp)
