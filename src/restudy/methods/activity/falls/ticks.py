"""Boil acceleration down to one row each half second, which is all that any detector here looks at.

Samples need not be evenly spaced, so nothing is interpolated and no row depends on a later one.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.toolkit.signals import Motion

TICK = 0.5
#: A tick's columns. ``FRESH`` marks the first after a gap, and ``MOVEMENT`` is the spread of all three axes.
END, FRESH, PEAK, LOW, MOVEMENT, X, Y, Z, BUTTON, CANCEL = range(10)
#: Ticks before an impact that a detector may see.
BEFORE = 4
#: Anything softer, in g, is not worth a look.
SOFTEST_IMPACT = 1.5
SLOWEST_RATE = 8.0
CONTROLS = ("button", "cancel")


class Ticker:
    """Turn chunks of rows ``time, x, y, z`` or ``time, x, y, z, button, cancel`` into finished ticks."""

    def __init__(self) -> None:
        self._waiting = np.empty((0, 6))
        self._origin = np.nan
        self._last_number = self._last_time = -np.inf

    def feed(self, chunk: ArrayLike) -> NDArray[np.float64]:
        """Return the ticks that this chunk finishes. One ends when a sample arrives from a later one."""
        rows = np.asarray(chunk, dtype=float)
        if rows.ndim != 2 or rows.shape[1] not in (4, 6) or not np.isfinite(rows).all():
            raise InputError("A chunk has finite rows of time, x, y, z and perhaps button and cancel.")
        new, known = rows, len(self._waiting)
        rows = np.zeros((known + len(new), 6), order="F")
        rows[:known], rows[known:, : new.shape[1]] = self._waiting, new
        times = rows[:, 0]
        if (times[1:] < times[:-1]).any():
            raise InputError("Samples must come in the order of their times. Sort them first.")
        if not len(rows):
            return np.empty((0, 10))
        if np.isnan(self._origin):
            self._origin = times[0]
        numbers = np.floor((times - self._origin) / TICK + 1e-5)
        edges = np.flatnonzero(np.r_[True, numbers[1:] != numbers[:-1]])
        self._waiting = rows[edges[-1] :].copy()
        firsts, counts = edges[:-1], np.diff(edges)
        full = counts > 1  # a lone sample has no spread, and would pass for stillness
        if not full.any():
            return np.empty((0, 10))
        ticks = _describe(rows[: edges[-1]], firsts, counts)[full]
        numbers, begins, ends = numbers[firsts][full], times[firsts][full], times[edges[1:] - 1][full]
        ticks[:, END] = self._origin + (numbers + 1) * TICK
        pauses = begins - np.append(self._last_time, ends[:-1])
        ticks[:, FRESH] = (np.diff(numbers, prepend=self._last_number) > 1) | (pauses > TICK + 1e-5)
        self._last_number, self._last_time = numbers[-1], ends[-1]
        return ticks


def as_rows(motion: Motion) -> NDArray[np.float64]:
    """Lay a recording out for a :class:`Watch`. Spans labelled ``button`` or ``cancel`` are presses."""
    if motion.rate < SLOWEST_RATE:
        raise InputError(f"{motion.name} has {motion.rate:.1f} samples a second. An impact needs at least 8.")
    rows = np.zeros((len(motion.times), 6))
    rows[:, 0], rows[:, 1:4] = motion.times, motion.samples
    for start, end, label in motion.spans:
        if label.lower() in CONTROLS:
            first, beyond = np.searchsorted(motion.times, [start - 1e-6, end - 1e-6])
            rows[first : max(beyond, first + 1), 4 + CONTROLS.index(label.lower())] = 1
    return rows


def can_follow(ticks: NDArray[np.float64], after: int) -> NDArray[np.bool_]:
    """Tell which ticks have ``after`` more behind them, with no gap."""
    stretch = np.cumsum(ticks[:, FRESH])
    return stretch == np.append(stretch, np.full(after, -1))[after:]


def surroundings(ticks: NDArray[np.float64], places: NDArray[np.intp], after: int) -> NDArray[np.float64]:
    """Return the ticks around each place, as (places, ticks, columns). After a gap the first is repeated."""
    begun = np.maximum.accumulate(np.arange(len(ticks)) * (ticks[:, FRESH] > 0))
    return ticks[np.maximum(places[:, None] + np.arange(-BEFORE, after + 1), begun[places, None])]


def _describe(
    rows: NDArray[np.float64], firsts: NDArray[np.intp], counts: NDArray[np.intp]
) -> NDArray[np.float64]:
    x, y, z = rows[:, 1:4].T
    squares = x * x + y * y + z * z
    ticks = np.zeros((len(firsts), 10))
    ticks[:, PEAK] = np.sqrt(np.maximum.reduceat(squares, firsts))
    ticks[:, LOW] = np.sqrt(np.minimum.reduceat(squares, firsts))
    for column, axis in zip((X, Y, Z), (x, y, z), strict=True):
        ticks[:, column] = np.add.reduceat(axis, firsts) / counts
    variance = np.add.reduceat(squares, firsts) / counts - (ticks[:, X : Z + 1] ** 2).sum(axis=1)
    ticks[:, MOVEMENT] = np.sqrt(np.maximum(variance, 0))
    ticks[:, BUTTON] = np.minimum.reduceat(rows[:, 4], firsts)
    ticks[:, CANCEL] = np.maximum.reduceat(rows[:, 5], firsts)
    return ticks.round(9)
