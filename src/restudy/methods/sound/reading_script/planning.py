"""A script's time in the studio, at the paper's pace."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

SPEECH_MINUTES_A_HALF_HOUR = 10
VISIT_HOURS = 2
SPEECH_MINUTES_A_VISIT = SPEECH_MINUTES_A_HALF_HOUR * 2 * VISIT_HOURS


def visits_needed(minutes: float) -> int:
    """Count the two-hour visits, one a day, that record this many minutes of speech."""
    return math.ceil(minutes / SPEECH_MINUTES_A_VISIT)


def studio_visits(minutes: ArrayLike) -> NDArray[np.int64]:
    """Number the visit, from 1, in which each sentence of these durations is read whole."""
    visits, visit, spoken = [], 1, 0.0
    for duration in np.asarray(minutes, dtype=float):
        if spoken and spoken + duration > SPEECH_MINUTES_A_VISIT + 1e-9:
            visit, spoken = visit + 1, 0.0
        spoken += duration
        visits.append(visit)
    return np.array(visits, dtype=np.int64)
