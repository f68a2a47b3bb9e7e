"""The simulation of a schedule and the search around one, compiled.

A schedule is a row with one code for each order, ``order << 8 | line``.
Each line makes its orders in the order of the row. All times are whole minutes of work.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
MAX_LINES = 256


class Plant(NamedTuple):
    """A factory as arrays. ``minutes`` is -1 where a line cannot do an order. ``fixed`` opens each row."""

    minutes: Ints
    products: Ints
    due: Ints
    weights: Ints
    changeovers: Ints
    crews: Ints
    day: int
    fixed: Ints


@numba.njit(cache=True)
def _simulate(plant: Plant, codes: Ints, clocks: Ints, lasts: Ints, ends: Ints, scores: Ints) -> None:
    clocks[:], lasts[:] = 0, len(plant.changeovers) - 1
    late = days_late = changing = tardiness = 0
    for code in codes:
        order, line = np.uint64(code >> 8), np.uint64(code & 255)
        change = plant.changeovers[np.uint64(lasts[line]), np.uint64(plant.products[order])]
        clocks[line] += change + plant.minutes[order, line]
        ends[order], lasts[line], changing = clocks[line], plant.products[order], changing + change
        over = clocks[line] - plant.due[order]
        if over > 0:
            late, tardiness = late + 1, tardiness + over * plant.weights[order]
            days_late += (over + plant.day - 1) // plant.day if plant.day > 1 else over
    workers = 0
    for each, clock in enumerate(clocks):
        workers += plant.crews[each] * ((clock + plant.day - 1) // plant.day)
    scores[0], scores[1], scores[2], scores[3], scores[4] = late, workers, days_late, changing, tardiness


@numba.njit(cache=True)
def simulate(plant: Plant, designs: Ints) -> tuple[Ints, Ints]:
    """Return each schedule's four objectives and weighted tardiness, and the last one's finishing times."""
    clocks, lasts = np.empty_like(plant.crews), np.empty_like(plant.crews)
    scores, ends = np.empty((len(designs), 5), np.int64), np.empty_like(plant.due)
    for row in range(len(designs)):
        _simulate(plant, designs[row], clocks, lasts, ends, scores[row])
    return scores, ends


@numba.njit(cache=True)
def _shift(codes: Ints, origin: int, target: int) -> None:
    code, step = codes[origin], 1 if target > origin else -1
    for at in range(origin, target, step):
        codes[at] = codes[at + step]
    codes[target] = code


@numba.njit(cache=True)
def improve(plant: Plant, designs: Ints, weights: NDArray[Any], steps: int, heat: float, seed: int) -> None:
    """Lower each schedule's weighted sum in place, by annealing from ``heat`` to nothing.

    A move swaps two orders, shifts one, or puts one behind another of its product; and may change its line.
    """
    np.random.seed(seed)  # noqa: NPY002 (numba's own generator, which NumPy's callers never see)
    draw = np.random.random
    clocks, lasts = np.empty_like(plant.crews), np.empty_like(plant.crews)
    scores, ends, fixed = np.empty(5, np.int64), np.empty_like(plant.due), len(plant.fixed)
    free = designs.shape[1] - fixed
    for row in range(len(designs) * (free > 0)):
        codes, now, best = designs[row].copy(), np.inf, np.inf
        for step in range(steps + 1):
            origin, target, move = fixed + int(draw() * free), fixed + int(draw() * free), draw()
            if step == 0:
                target, move = origin, 1.0
            moved, other = codes[origin], codes[target]
            order, line = moved >> 8, moved & 255
            if move < 0.3:
                for scan in range(free):
                    at = fixed + (target - fixed + scan) % free
                    if at != origin and plant.products[codes[at] >> 8] == plant.products[order]:
                        target, line = at + (at < origin), codes[at] & 255
                        break
            elif move < 0.7 and plant.minutes[order, other & 255] >= 0:
                line = other & 255
            elif move < 0.85:
                line = int(draw() * len(clocks))
            codes[origin] = order << 8 | (line if plant.minutes[order, line] >= 0 else moved & 255)
            is_swap = 0.3 <= move < 0.55 and origin != target
            if is_swap:
                taken_over = plant.minutes[other >> 8, moved & 255] >= 0
                codes[origin], codes[target] = (
                    other & ~255 | moved & 255 if taken_over else other,
                    codes[origin],
                )
            else:
                _shift(codes, origin, target)
            _simulate(plant, codes, clocks, lasts, ends, scores)
            value = 0.0
            for objective in range(5):
                value += weights[row, objective] * scores[objective]
            if value <= now + heat * (1 - step / steps) ** 3 * draw():
                now = value
                if value < best:
                    best = value
                    for at in range(len(codes)):
                        designs[row, at] = codes[at]
            else:
                if is_swap:
                    codes[target] = other
                else:
                    _shift(codes, target, origin)
                codes[origin] = moved
