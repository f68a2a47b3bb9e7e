"""How deep a pressure sinks in a fault, and how fast it comes back."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.errors import InputError

BEFORE_SECONDS = 100
AFTER_SECONDS = 50
REGAINED = 1 - 1 / np.e


def score_faults(time: ArrayLike, pressure: ArrayLike, faults: Sequence[tuple[float, float]]) -> pd.DataFrame:
    """Measure each fault, given as its start and end in the seconds of ``time``.

    ``robustness`` is the lowest pressure in the fault, as a share of the mean over the 100 s before it.
    ``recovery_s`` runs from the fault's end until 63.2% of the drop is regained, and is at least one sample.
    ``resilience`` is its inverse. Where the next fault or the log's end comes first, ``censored`` is true:
    ``recovery_s`` is then a lower bound, and ``resilience`` is blank.
    """
    time, pressure = np.asarray(time, float), np.asarray(pressure, float)
    step, rows, last_end = np.median(np.diff(time)), [], -np.inf
    for number, ((start, end), (limit, _)) in enumerate(pairwise([*sorted(faults), (time[-1], 0)]), 1):
        before = pressure[(time >= max(last_end, start - max(BEFORE_SECONDS, 2 * step))) & (time < start)]
        during, after = (time >= start) & (time <= end), np.flatnonzero((time >= end) & (time <= limit))
        if not (before.size and during.any() and after.size):
            raise InputError(
                f"Fault {number} needs readings before, during and after it, apart from other faults."
            )
        usual, lowest, last_end = before.mean(), pressure[during].min(), end
        goal = lowest + REGAINED * max(0, usual - lowest)
        back = after[pressure[after] >= goal]
        if back.size:
            around = slice(max(after[0], back[0] - 1), back[0] + 1)
            recovery = max(step, np.interp(goal, pressure[around], time[around]) - end)
        rows.append(
            {
                "fault": number,
                "drop_bar": max(0.0, usual - lowest),
                "robustness": min(1.0, lowest / usual) if usual > 0 else 0.0,
                "bar_after_50_s": np.interp(end + AFTER_SECONDS, time, pressure, right=np.nan),
                "recovery_s": recovery if back.size else max(step, limit - end),
                "censored": not back.size,
                "resilience": 1 / recovery if back.size else np.nan,
            }
        )
    return pd.DataFrame(rows)
