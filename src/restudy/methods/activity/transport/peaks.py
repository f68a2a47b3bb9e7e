"""The peaks of many signals at once, measured as ``scipy.signal.peak_widths`` measures them."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

MEASURES = ("height", "width", "level", "area")
PEAK_FEATURES = ("count", *(f"{name} {moment}" for name in MEASURES for moment in ("mean", "sd", "skew")))


def peak_features(signals: NDArray[np.float64], rate: float) -> NDArray[np.float64]:
    """Return the ``PEAK_FEATURES`` of each row: its peaks' count, then three moments of four measures.

    A peak's width, in seconds, is read halfway down its prominence, at its ``level``. Its area is that under
    the signal across the width. What is undefined, as the skew of one peak, is zero.
    """
    return _peak_features(np.ascontiguousarray(signals, dtype=float), float(rate))


@njit(cache=True)
def _peak_features(signals: NDArray[np.float64], rate: float) -> NDArray[np.float64]:
    rows, length = signals.shape
    features, peaks = np.zeros((rows, 13)), np.empty((4, length))
    for row in range(rows):
        signal, count = signals[row], 0
        for first in range(1, length - 1):
            if signal[first - 1] < signal[first]:
                beyond = first + 1
                while beyond < length - 1 and signal[beyond] == signal[first]:
                    beyond += 1
                if signal[beyond] < signal[first]:
                    _measure(signal, (first + beyond - 1) // 2, rate, peaks[:, count])
                    count += 1
        features[row, 0] = count
        for measure in range(4 if count else 0):
            values = peaks[measure, :count]
            mean, second, third = values.sum() / count, 0.0, 0.0
            for value in values:
                second += (value - mean) ** 2 / count
                third += (value - mean) ** 3 / count
            features[row, 1 + 3 * measure] = mean
            if second > (1e-9 * mean) ** 2:
                features[row, 2 + 3 * measure] = second**0.5
                features[row, 3 + 3 * measure] = third / second**1.5
    return features


@njit(cache=True)
def _measure(signal: NDArray[np.float64], peak: int, rate: float, out: NDArray[np.float64]) -> None:
    height, base = signal[peak], -np.inf
    for step in (-1, 1):
        place, lowest = peak, height
        while 0 <= place < len(signal) and signal[place] <= height:
            lowest = min(lowest, signal[place])
            place += step
        base = max(base, lowest)
    level, width, area = height - (height - base) / 2, 0.0, -height
    for step in (-1, 1):
        place = peak
        while signal[place] > level:
            area += signal[place]
            place += step
        width += abs(place - peak)
        if signal[place] < level:
            width -= (level - signal[place]) / (signal[place - step] - signal[place])
    out[0], out[1], out[2], out[3] = height, width / rate, level, area / rate
