"""Heart-rate variability: how the intervals between beats, in seconds, differ from one another."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import median_filter

SHORT_BOXES = range(4, 12)
LONG_BOXES = range(12, 65)


def clean_intervals(intervals: ArrayLike, *, tolerance: float = 0.2, beats: int = 11) -> NDArray[np.float64]:
    """Drop each interval that is more than ``tolerance`` off the median of the ``beats`` around it.

    >>> clean_intervals([0.8, 0.8, 0.8, 0.5, 1.1, 0.8, 0.8]).tolist()
    [0.8, 0.8, 0.8, 0.8, 0.8]
    """
    intervals = np.asarray(intervals, dtype=float)
    usual = median_filter(intervals, beats, mode="mirror")
    # Intervals are often whole samples, and so land exactly on the limit.
    return intervals[np.abs(intervals - usual) <= tolerance * usual + 1e-6]


def fluctuation_exponent(series: ArrayLike, boxes: Iterable[int]) -> float:
    """Detrended fluctuation analysis (DFA): about 0.5 for white noise, 1 for 1/f and 1.5 for a random walk.

    1. Add up the series, less its mean.
    2. Cut the sum into boxes of each size, without overlap, and take a straight line off each box.
    3. Return the slope of the logarithm of what is left, as a root mean square, against that of the size.

    It is NaN for a constant series, or one too short for two of the largest boxes.
    """
    series, sizes = np.asarray(series, dtype=float), np.array(list(boxes))
    if series.size < 2 * sizes.max() or np.ptp(series) < 1e-6 * np.abs(series).max(initial=1e-300):
        return np.nan
    walk, left = np.cumsum(series - series.mean()), []
    for size in sizes:
        rows = walk[: walk.size // size * size].reshape(-1, size)
        lines = np.array([np.ones(size), np.arange(size) - (size - 1) / 2])
        lines /= np.sqrt(np.vecdot(lines, lines))[:, None]
        rest = rows - rows @ lines.T @ lines
        left.append(np.vdot(rest, rest) / rest.size)
    return float(np.polyfit(np.log(sizes), np.log(left) / 2, 1)[0]) if min(left) > 0 else np.nan


def variability(intervals: ArrayLike) -> dict[str, float]:
    """Return the ``heart_rate`` a minute, ``sdnn_ms``, ``rmssd_ms``, and DFA's ``alpha1`` and ``alpha2``.

    SDNN is the intervals' standard deviation, and RMSSD the root mean square of their successive
    differences. The exponents are over boxes of 4 to 11 and of 12 to 64 beats.
    """
    intervals = np.asarray(intervals, dtype=float)
    if intervals.size < 2:
        intervals = np.full(2, np.nan)
    return {
        "heart_rate": float(60 / intervals.mean()),
        "sdnn_ms": float(1000 * intervals.std(ddof=1)),
        "rmssd_ms": float(1000 * np.sqrt(np.mean(np.diff(intervals) ** 2))),
        "alpha1": fluctuation_exponent(intervals, SHORT_BOXES),
        "alpha2": fluctuation_exponent(intervals, LONG_BOXES),
    }
