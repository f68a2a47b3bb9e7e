"""The P wave, the atria's own signal, measured on the median of many beats."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks

from restudy.toolkit.signals import Channel, cut_windows

BEFORE_MS, AFTER_MS = 400, 100
FEWEST_BEATS = 10
# A P wave smaller than this share of the QRS complex cannot be told from noise.
SMALLEST = 0.02


class AtrialWave(NamedTuple):
    """How long the P wave lasts, and the time from its start to that of the QRS complex. NaN without one."""

    p_ms: float
    pq_ms: float


def measure_p_wave(ecg: Channel, beats: ArrayLike) -> AtrialWave:
    """Measure the P wave before these beats, which should be clear ones outside fibrillation.

    The QRS complex starts where the median beat was last calm before it. The P wave is the most prominent
    bump before that, and each of its ends is the knee: the point farthest from a chord drawn from its peak.
    """
    starts = np.asarray(beats, dtype=float) - BEFORE_MS / 1000
    rows = cut_windows(ecg, starts, seconds=(BEFORE_MS + AFTER_MS) / 1000, rate=1000)
    rows = rows[np.isfinite(rows).all(axis=1)]
    if len(rows) < FEWEST_BEATS:
        return AtrialWave(np.nan, np.nan)
    beat = np.median(rows - np.median(rows, axis=1, keepdims=True), axis=0)
    slope = np.abs(gaussian_filter1d(beat, 3, order=1))
    calm = np.convolve(slope > 0.05 * slope.max(), np.ones(12))[:BEFORE_MS] == 0
    onset = int(np.flatnonzero(calm).max(initial=0))
    # In a fast rhythm the previous beat's T wave reaches far into the window.
    first = max(0, int(BEFORE_MS - 450 * np.median(np.diff(starts))))
    before = gaussian_filter1d(beat[first:onset], 5)
    bumps = []
    for sign in (1, -1):
        peaks, about = find_peaks(sign * before, prominence=SMALLEST * np.ptp(beat), wlen=160)
        bumps += [(height, peak, sign) for peak, height in zip(peaks, about["prominences"], strict=True)]
    if not bumps:
        return AtrialWave(np.nan, np.nan)
    _, peak, sign = max(bumps)
    start, end = peak - _knee(sign * before[peak::-1][:110]), peak + _knee(sign * before[peak:][:110])
    return AtrialWave(float(end - start), float(onset - first - start))


def _knee(falling: NDArray[np.float64]) -> int:
    return int(np.argmax(np.linspace(falling[0], falling[-1], falling.size) - falling))
