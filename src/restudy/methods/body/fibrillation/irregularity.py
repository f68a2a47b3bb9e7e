"""How irregular is the pulse around a moment, and is the irregularity of the lawless kind?

Extra beats make a pulse irregular too, but they leave most intervals alike, or repeat a pattern. So every
measure here is a rank or a count, which a few odd intervals cannot move.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from restudy.methods.body.heartbeats import Beats

FEATURES = ("step", "small_step", "repeat", "spread", "alike", "alike_twice", "interval")
WINDOW_SECONDS = 30.0
# A window is readable if intervals between clear beats fill this share of it.
READABLE = 0.45
FEWEST_INTERVALS = 10
# Shares of the median interval: what counts as alike, and the jitter of a beat's time.
_ALIKE, _JITTER = 0.0413, 0.02


def describe_rhythm(beats: Beats, centres: NDArray[np.float64]) -> NDArray[np.float64]:
    """Describe the 30 seconds around each centre by a row of logarithms, which is NaN if unreadable.

    ``step`` and ``small_step`` are the median and lower quartile of the change from one interval to the next.
    ``repeat`` is the least median change over two, three or four beats, and ``spread`` the median distance
    from the median. All four are shares of ``interval``, that median. ``alike`` is the share of pairs of
    intervals that are alike, and ``alike_twice`` the share of those whose successors are alike too.
    """
    ends, lengths = beats.intervals()
    # Rounding makes the answer the same in seconds, milliseconds and Unix time.
    edges = np.searchsorted(ends, np.add.outer([-WINDOW_SECONDS / 2, WINDOW_SECONDS / 2], centres) + 1e-5)
    return _describe(lengths.round(5), edges[0], edges[1])


@njit(cache=True)
def _describe(
    lengths: NDArray[np.float64], firsts: NDArray[np.intp], beyonds: NDArray[np.intp]
) -> NDArray[np.float64]:
    rows = np.full((firsts.size, len(FEATURES)), np.nan)
    for row in range(firsts.size):
        rr = lengths[firsts[row] : beyonds[row]]
        if rr.size < FEWEST_INTERVALS or rr.sum() < READABLE * WINDOW_SECONDS + 1e-6:
            continue
        usual = _sorted(rr)[rr.size // 2]
        steps = _sorted(np.abs(rr[1:] - rr[:-1]))
        repeat = np.inf
        for lag in range(2, 5):
            repeat = min(repeat, _sorted(np.abs(rr[lag:] - rr[:-lag]))[(rr.size - lag) // 2])
        spread = _sorted(np.abs(rr - usual))[rr.size // 2]
        for column, size in enumerate((steps[steps.size // 2], steps[steps.size // 4], repeat, spread)):
            rows[row, column] = np.log(size / usual + _JITTER)
        once = twice = 0
        for i in range(rr.size - 1):
            for j in range(i + 1, rr.size - 1):
                alike = abs(rr[i] - rr[j]) < _ALIKE * usual
                once += alike
                twice += alike & (abs(rr[i + 1] - rr[j + 1]) < _ALIKE * usual)
        rows[row, 4] = np.log((once + 1) / ((rr.size - 1) * (rr.size - 2) / 2 + 1))
        rows[row, 5] = np.log((twice + 1) / (once + 5))
        rows[row, 6] = np.log(usual)
    return rows


@njit(cache=True)
def _sorted(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Sort a few dozen values by counting, which has no branches to mispredict."""
    ordered = np.empty(values.size)
    for i in range(values.size):
        rank = 0
        for j in range(values.size):
            rank += (values[j] < values[i]) | ((values[j] == values[i]) & (j < i))
        ordered[rank] = values[i]
    return ordered
