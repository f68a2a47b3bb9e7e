"""What is kept of a video: a few numbers for each twentieth of a second."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError

#: Samples a second of every trace and wave, as in the paper.
RATE = 20
LEAST_SECONDS = 10
_LEAST_FRAME_RATE = 8
_LONGEST_GAP = 0.5
_MAX_SECONDS = 86_400


@dataclass(frozen=True)
class Traces:
    """A face through time.

    Attributes
    ----------
    seen
        Whether the face was in view. Where it was not, the other traces are only joined up.
    colour
        The skin's mean red, green and blue, of shape (samples, 3).
    spread
        The covariance of those colours over the skin, of shape (samples, 3, 3), if it is known.
    heights
        The vertical positions of some points of the face, of shape (samples, points), if they are known.
    """

    seen: NDArray[np.bool_]
    colour: NDArray[np.float64]
    spread: NDArray[np.float64] | None = None
    heights: NDArray[np.float64] | None = None

    @classmethod
    def from_frames(cls, name: str, times: NDArray, **traces: NDArray) -> Self:
        """Even out ``colour`` and any other traces of the frames that showed a face, at these times."""
        seen = is_covered(name, times)
        return cls(seen, **{key: regrid(times, values, len(seen)) for key, values in traces.items()})


def is_covered(name: str, times: NDArray) -> NDArray[np.bool_]:
    """Tell which samples lie between close readings, and refuse too few or too sparse readings."""
    steps = np.diff(times)
    if len(steps) and np.median(steps) > 1 / _LEAST_FRAME_RATE:
        raise InputError(f"{name} has under {_LEAST_FRAME_RATE} readings a second. Are its times in seconds?")
    seconds = steps[steps <= _LONGEST_GAP].sum() * (1 + 1 / len(times))
    if seconds < LEAST_SECONDS - 0.05:
        raise InputError(
            f"{name} gives only {seconds:.1f} seconds to measure, and {LEAST_SECONDS} are needed."
        )
    if times[-1] > _MAX_SECONDS:
        raise InputError(f"{name} is over the limit of 24 hours. Split it.")
    grid = np.arange(int(times[-1] * RATE) + 1) / RATE
    before = np.clip(np.searchsorted(times, grid, side="right") - 1, 0, len(steps) - 1)
    return (steps[before] <= _LONGEST_GAP) & (grid > times[0] - _LONGEST_GAP)


def regrid(times: NDArray, values: NDArray, count: int) -> NDArray[np.float64]:
    """Average uneven readings over each sample's span, so that a fast camera's frames all count."""
    parts = 12
    fine = (np.arange(count * parts) - (parts - 1) / 2) / (RATE * parts)
    columns = [
        np.interp(fine, times, column).reshape(-1, parts).mean(1)
        for column in values.reshape(len(times), -1).T
    ]
    return np.stack(columns, axis=1).reshape(count, *values.shape[1:])
