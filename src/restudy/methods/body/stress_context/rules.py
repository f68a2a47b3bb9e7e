"""The paper's two rules, by which recent activity overrules the lab detector."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from restudy.methods.body.stress_context.windows import Durations, Floats

LYING, SITTING, WALKING, RUNNING = 1, 2, 4, 5


def trailing(values: Floats, seconds: int, step: int) -> Floats:
    """Return, for each window, a row of the values of all that ended at most ``seconds`` before it."""
    return sliding_window_view(np.append(np.full(seconds // step, np.nan), values), seconds // step + 1)


def recent_activity(levels: Floats, durations: Durations) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Tell which windows follow hard exercise, a level above 4, and which mild activity, above 2 up to 4."""
    places = np.arange(len(levels))

    def within(happened: NDArray[np.bool_], seconds: int) -> NDArray[np.bool_]:
        return (
            places - np.maximum.accumulate(np.where(happened, places, -np.inf))
        ) * durations.step <= seconds

    return within(levels > WALKING, durations.hard), within(
        (levels > SITTING) & (levels <= WALKING), durations.mild
    )


def correct(lab: Floats, levels: Floats, durations: Durations) -> Floats:
    """Drop each prediction after hard exercise, to NaN, and lower each after mild activity by one.

    >>> brief = Durations(window=60, step=60, context=0, hard=60, mild=0)
    >>> correct(np.full(4, 2.0), np.array([3, 5, 2, 2]), brief).tolist()
    [1.0, nan, nan, 2.0]
    """
    hard, mild = recent_activity(levels, durations)
    return np.where(hard, np.nan, np.maximum(lab - mild, 0))
