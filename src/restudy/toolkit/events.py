"""Detected events against true ones: which were caught, and how often the alarm was false."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.toolkit.intervals import Estimate, rate_interval, share_interval

__all__ = ["EventScore", "match_events", "score_events"]


class EventScore(NamedTuple):
    """Counts of one detector's work. Its intervals take events as independent, so pool people apart."""

    caught: int
    missed: int
    false_alarms: int

    @property
    def sensitivity(self) -> Estimate:
        """The share of true events that were caught."""
        return share_interval(self.caught, self.caught + self.missed)

    @property
    def precision(self) -> Estimate:
        """The share of alarms that were true."""
        return share_interval(self.caught, self.caught + self.false_alarms)

    @property
    def f1(self) -> float:
        """The harmonic mean of the two. It is NaN with neither events nor alarms."""
        total = 2 * self.caught + self.missed + self.false_alarms
        return 2 * self.caught / total if total else np.nan

    def false_alarm_rate(self, watched: float) -> Estimate:
        """False alarms for each unit, such as an hour, of the time ``watched``."""
        return rate_interval(self.false_alarms, watched)


def match_events(true: ArrayLike, found: ArrayLike, *, tolerance: float = 0.0) -> NDArray[np.intp]:
    """Pair as many true events as possible with one found event each, as rows of their two positions.

    Events are times, or rows of start and end. Two may pair if they overlap or lie within ``tolerance``.

    >>> match_events([1.0, 5.0, 9.0], [9.2, 1.1, 1.2], tolerance=0.5).tolist()
    [[0, 1], [2, 0]]
    """
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_bipartite_matching

    true, found = _spans(true), _spans(found)
    if not len(true) or not len(found):
        return np.empty((0, 2), dtype=np.intp)
    order = np.argsort(found[:, 0], kind="stable")
    starts, ends = found[order].T
    first = np.searchsorted(np.maximum.accumulate(ends), true[:, 0] - tolerance)
    counts = np.maximum(np.searchsorted(starts, true[:, 1] + tolerance, side="right") - first, 0)
    rows = np.repeat(np.arange(len(true)), counts)
    columns = np.arange(counts.sum()) + np.repeat(first - np.cumsum(counts) + counts, counts)
    near = ends[columns] >= true[rows, 0] - tolerance
    edges = (rows[near].astype(np.int32), columns[near].astype(np.int32))
    graph = csr_array((np.ones(near.sum()), edges), shape=(len(true), len(found)))
    partner = maximum_bipartite_matching(graph, perm_type="column")
    paired = np.flatnonzero(partner >= 0)
    return np.column_stack([paired, order[partner[paired]]])


def score_events(true: ArrayLike, found: ArrayLike, *, tolerance: float = 0.0) -> EventScore:
    """Count what :func:`match_events` pairs and what it leaves over."""
    caught = len(match_events(true, found, tolerance=tolerance))
    return EventScore(caught, len(_spans(true)) - caught, len(_spans(found)) - caught)


def _spans(events: ArrayLike) -> NDArray[np.float64]:
    times = np.asarray(events, dtype=float)
    return np.column_stack([times, times]) if times.ndim == 1 else times
