"""Three detectors that see each point of one stream once, and remember a fixed amount."""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

DETECTORS = ("level", "rhythm", "shape")
BLOCK, BLOCKS = 48, 42
HISTORY = BLOCK * BLOCKS
WARM_UP = 3 * BLOCK
# The share of past blocks in which a detector read more than what now counts as usual.
TAIL = 0.1
_LEAST_SHARE_OF_RANGE = 0.02
_RECENT = 16
# A stream's memory is one row: three rings, each block's peaks, a mean and a count for each of 48 hours
# (of a weekday and of a weekend), what is usual for each detector, and then single numbers.
_PEAKS = 3 * HISTORY
_HOURS = _PEAKS + 3 * BLOCKS
_USUAL = _HOURS + 96
SEEN, _MEDIAN, _RESIDUAL, _QUICK, _SLOW, MEMORY_SIZE = range(_USUAL + 3, _USUAL + 9)


@numba.njit(cache=True, fastmath={"nnan", "nsz", "reassoc"})
def _nearest(rings: NDArray[Any], start: int, stop: int, value: float, quick: float, slow: float) -> float:
    values, quicks, slows, best = rings[0][start:stop], rings[1][start:stop], rings[2][start:stop], 1e300
    for past in range(len(values)):
        distance = abs(values[past] - value) + abs(quicks[past] - quick) + abs(slows[past] - slow)
        best = distance if distance < best else best
    return best


@numba.njit(cache=True)
def score_points(memory: NDArray[Any], seconds: NDArray[Any], values: NDArray[Any]) -> NDArray[np.float64]:
    """Return for each point the three scores, the stream's median and its mean at that hour.

    A score of 1 is what the detector passed in a tenth of the recent blocks of 48 points.
    """
    rings, peaks = memory[:_PEAKS].reshape(3, HISTORY), memory[_PEAKS:_HOURS].reshape(3, BLOCKS)
    hours, usual = memory[_HOURS:_USUAL].reshape(2, 48), memory[_USUAL:SEEN]
    scores = np.zeros((len(values), 5))
    for point, value in enumerate(values):
        seen = int(memory[SEEN])
        place, block = seen % HISTORY, seen // BLOCK % BLOCKS
        if seen == 0:
            memory[_MEDIAN] = memory[_QUICK] = memory[_SLOW] = value
        elif seen % BLOCK == 0:
            past = np.sort(rings[0, : min(seen, HISTORY)])
            memory[_MEDIAN], blocks = past[len(past) // 2], min(seen // BLOCK, BLOCKS)
            least = max(_LEAST_SHARE_OF_RANGE * (past[-1] - past[0]), 1e-6 * abs(past[0]), 1e-100)
            for detector in range(3):
                usual[detector] = max(
                    np.sort(peaks[detector, :blocks])[blocks - 1 - int(TAIL * blocks)], least
                )
                peaks[detector, block] = 0
        day = int(seconds[point] // 86_400)
        hour = int(seconds[point] // 3600) % 24
        slot = hour + 24 * ((day + 3) % 7 >= 5)
        known = slot if hours[1, slot] else (slot + 24) % 48
        expected = hours[0, known] if hours[1, known] else memory[_MEDIAN]
        memory[_RESIDUAL] += (value - expected - memory[_RESIDUAL]) / 4
        memory[_QUICK] += (value - memory[_QUICK]) / 4
        memory[_SLOW] += (value - memory[_SLOW]) / _RECENT
        # The last few points are no precedent, or a fault would excuse itself as it grows.
        now, shape = (value, memory[_QUICK], memory[_SLOW]), 0.0
        if seen > _RECENT:
            older = _nearest(rings, 0, max(place - _RECENT, 0), *now)
            shape = min(older, _nearest(rings, place, min(seen, HISTORY + min(place - _RECENT, 0)), *now))
        for detector, reading in enumerate((abs(value - memory[_MEDIAN]), abs(memory[_RESIDUAL]), shape)):
            peaks[detector, block] = max(peaks[detector, block], reading)
            scores[point, detector] = min(reading / usual[detector], 1000.0) if seen >= WARM_UP else 0.0
            rings[detector, place] = now[detector]
        scores[point, 3], scores[point, 4] = memory[_MEDIAN], expected
        hours[1, slot] = min(hours[1, slot] + 1, 100)
        hours[0, slot] += (value - hours[0, slot]) / hours[1, slot]
        memory[SEEN] += 1
    return scores
