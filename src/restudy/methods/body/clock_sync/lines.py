"""Ways to draw time against the counter within one run. Each returns the knots of a broken line."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from restudy.methods.body.clock_sync.packets import Floats

#: A block with fewer packets than this has no line of its own.
FEWEST_PACKETS = 5


class Run(NamedTuple):
    """Packets in which the counter kept counting. Both series start from zero, for precision."""

    counters: Floats
    arrivals: Floats
    rate: float
    gap: float


class Line(NamedTuple):
    """A broken line through two or more knots, which carries on straight beyond its ends."""

    counters: Floats
    times: Floats

    def __call__(self, counters: Floats) -> Floats:
        times = np.interp(counters, self.counters, self.times)
        for near, far, outside in (
            (0, 1, counters < self.counters[0]),
            (-1, -2, counters > self.counters[-1]),
        ):
            slope = (self.times[far] - self.times[near]) / (self.counters[far] - self.counters[near])
            times[outside] += slope * (counters[outside] - self.counters[near])
        return times


def steady(run: Run) -> Line:
    """The line at the run's rough rate that touches its earliest packet."""
    start = (run.arrivals - run.counters / run.rate).min()
    return Line(np.array([0, run.rate]), np.array([start, start + 1]))


def envelope(run: Run, *, block: float) -> Line:
    """Follow the floor under the arrivals, which no packet may cross.

    Every half block, take the line that lies under all packets of the block around that point and is
    nearest to them in total: an edge of their lower convex hull. Join these lines' values, then lower
    any knot that would date a sample after its arrival.
    """
    counters, arrivals, span = run.counters, run.arrivals, block * run.rate
    spaced = np.linspace(0, counters[-1], int(np.ceil(2 * counters[-1] / span)) + 1)
    # Knots sit on packets, so that an outage holds none and is crossed by one straight piece.
    at = np.minimum(np.searchsorted(counters, spaced), counters.size - 1)
    at = np.unique(np.append(at, (at - 1)[np.diff(counters, prepend=0)[at] > span / 2]))
    knots = counters[at]
    starts = np.clip(knots - span / 2, 0, max(0, counters[-1] - span))
    firsts = np.minimum(np.searchsorted(counters, starts), at)
    beyonds = np.maximum(np.searchsorted(counters, starts + span, side="right"), at + 1)
    times = _floors(counters, arrivals, firsts, beyonds, knots, run.rate)
    excess = np.maximum(0, np.interp(counters, knots, times) - arrivals)
    worst = np.maximum.reduceat(excess, at)
    return Line(knots, times - np.maximum(worst, np.append(0, worst[:-1])))


def paper_fit(run: Run, *, block: float, refits: int, lowered: bool = True) -> Line:
    """The paper's method. With no ``refits`` and not ``lowered``, it is plain least squares in blocks.

    1. Split at long waits, and cut what lies between into blocks.
    2. Fit each block's line, drop its late packets and refit. Lower the line onto the earliest packet.
    3. Start each block where the one before it ends. Across a long wait, join the ends of both.
    """
    counters, arrivals = run.counters, run.arrivals
    opens = np.append(True, np.diff(arrivals) > run.gap)
    stretch, firsts = opens.cumsum() - 1, np.flatnonzero(opens)
    begin, length = (
        counters[firsts],
        counters[np.append(firsts[1:], counters.size) - 1] - counters[firsts] + 1,
    )
    part = (
        (counters - begin[stretch]) / length[stretch] * np.ceil(length / (block * run.rate))[stretch]
    ).astype(int)
    starts = np.flatnonzero(opens | np.append(True, np.diff(part) != 0))
    sizes = np.diff(starts, append=counters.size)
    x, y = counters - np.repeat(counters[starts], sizes), arrivals - np.repeat(arrivals[starts], sizes)
    kept = np.ones(counters.size, dtype=bool)
    for _ in range(refits + 1):
        n, sx, sy, sxx, sxy = (np.add.reduceat(v * kept, starts) for v in (1.0, x, y, x * x, x * y))
        slope = (n * sxy - sx * sy) / np.maximum(n * sxx - sx * sx, 1e-9)
        offset = (sy - slope * sx) / n
        late = y - np.repeat(offset, sizes) - np.repeat(slope, sizes) * x
        early = kept & (late <= 1e-9)
        kept = np.where(np.repeat(np.add.reduceat(early * 1, starts) >= 2, sizes), early, kept)
    if lowered:
        offset += np.minimum.reduceat(late, starts)
    good = (sizes >= FEWEST_PACKETS) & (slope > 0)
    if not good.any():
        return steady(run)
    ends = np.column_stack([starts, starts + sizes - 1])
    times = (arrivals[starts] + offset)[:, None] + slope[:, None] * x[ends]
    is_knot = np.column_stack([good & (opens[starts] | ~np.roll(good, 1)), good])
    return Line(counters[ends][is_knot], times[is_knot])


@njit(cache=True)
def _floors(
    x: Floats, y: Floats, firsts: NDArray[np.intp], beyonds: NDArray[np.intp], knots: Floats, rate: float
) -> Floats:
    """For each window, the edge of its lower hull below its mean counter, read at the window's knot."""
    times, hull = np.empty(knots.size), np.empty(x.size, np.int64)
    for window in range(knots.size):
        size, total, lowest = 0, 0.0, np.inf
        for i in range(firsts[window], beyonds[window]):
            while size > 1:
                a, b = hull[size - 2], hull[size - 1]
                if (y[b] - y[a]) * (x[i] - x[a]) < (y[i] - y[a]) * (x[b] - x[a]):
                    break
                size -= 1
            hull[size] = i
            size += 1
            total += x[i]
            lowest = min(lowest, y[i] + (knots[window] - x[i]) / rate)
        count, edge = beyonds[window] - firsts[window], 1
        times[window] = lowest
        if count >= FEWEST_PACKETS:
            while edge < size - 1 and x[hull[edge]] < total / count:
                edge += 1
            a, b = hull[edge - 1], hull[edge]
            slope = (y[b] - y[a]) / (x[b] - x[a])
            if abs(slope * rate - 1) < 0.2:  # a backlog that arrives at once says nothing of the rate
                times[window] = y[a] + slope * (knots[window] - x[a])
    return times
