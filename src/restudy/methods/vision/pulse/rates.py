"""From a wave to beats a minute: by its spectrum, or by counting."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import ndimage, signal

from restudy.methods.vision.pulse.traces import LEAST_SECONDS, RATE
from restudy.methods.vision.pulse.waves import Wave

#: The rates that are tried, in beats a minute.
RATES = np.arange(40, 200.1, 0.25)
_WINDOW = LEAST_SECONDS * RATE
_POOLED_WINDOWS = 21
_PEAK_BPM = 9


class HeartRate(NamedTuple):
    """A wave's rate, as the median of its rates second by second.

    ``quality`` is the share of the power that lies at that rate. The rate ``is_reliable`` if noise would
    seldom give such a share in a recording of this length.
    """

    bpm: float
    quality: float
    is_reliable: bool
    times: NDArray[np.float64]
    rates: NDArray[np.float64]
    qualities: NDArray[np.float64]


def spectra(wave: Wave) -> tuple[NDArray, NDArray]:
    """Return a time for each second with a face, and the share of power at each of ``RATES`` around it."""
    windows = sliding_window_view(np.pad(wave, (0, max(0, _WINDOW - len(wave)))), _WINDOW)[::RATE]
    seen = np.isfinite(windows).mean(axis=1)
    tones = np.exp(2j * np.pi * np.outer(np.arange(_WINDOW) / RATE, RATES / 60))
    power = abs(np.nan_to_num(windows) * signal.windows.hann(_WINDOW) @ tones) ** 2
    # Each window gets one vote, so that a sneeze cannot drown the quiet seconds.
    usable = seen >= 0.8 * seen.max()
    votes = usable[:, None] * power / (power.sum(axis=1, keepdims=True) + 1e-9)
    pooled = ndimage.uniform_filter1d(votes, _POOLED_WINDOWS, axis=0, mode="constant")[usable]
    return np.flatnonzero(usable) + LEAST_SECONDS / 2, pooled / (pooled.sum(axis=1, keepdims=True) + 1e-9)


def heart_rate(wave: Wave) -> HeartRate:
    """Find the strongest rate from 40 to 200 beats a minute, in half a minute around each second."""
    times, shares = spectra(wave)
    rates = RATES[shares.argmax(axis=1)]
    qualities = (shares * (abs(RATES - rates[:, None]) <= _PEAK_BPM)).sum(axis=1)
    quality = float(np.median(qualities))
    # Half as much again as the 99th percentile of white noise, since the noise of a video is seldom white.
    chance = 0.1 + 1.5 / np.sqrt(min(np.isfinite(wave).sum() / RATE, 40))
    return HeartRate(float(np.median(rates)), quality, bool(quality > chance), times, rates, qualities)


def count_peaks(wave: Wave) -> float:
    """Return the peaks a minute, counting every one, as the paper does."""
    return len(signal.find_peaks(wave)[0]) * 60 * RATE / np.isfinite(wave).sum()


def count_beats(finger: Wave) -> float:
    """Return a clean wave's beats a minute. A beat and its echo count once."""
    period = 60 * RATE / heart_rate(finger).bpm
    beats = signal.find_peaks(np.nan_to_num(finger), distance=0.6 * period, prominence=0.5)[0]
    unbroken = np.diff(np.cumsum(np.isnan(finger))[beats]) == 0
    return float(60 * RATE / np.diff(beats)[unbroken].mean()) if unbroken.any() else np.nan
