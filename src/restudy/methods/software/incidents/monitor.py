"""Points in, signals out: a detector for each stream, made when the stream first appears."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import AfterValidator, BaseModel, Field

from restudy.errors import InputError
from restudy.methods.software.incidents.detectors import MEMORY_SIZE, SEEN, score_points
from restudy.toolkit.progress import progress
from restudy.toolkit.saved import Array, SavedModel

THRESHOLD = 2.0
#: Points after a signal in which its stream raises no other.
REST = 48
MAX_STREAMS = 5000
KINDS = ("level", "rhythm", "shape", "limit")


class Signal(NamedTuple):
    """Something unusual in one stream, with all that is needed to tell of it."""

    time: pd.Timestamp
    stream: str
    value: float
    score: float
    detector: str
    explanation: str


def _whole(memory: NDArray[np.float64]) -> NDArray[np.float64]:
    if (memory.shape, memory.dtype) != ((MEMORY_SIZE,), float) or not 0 <= memory[SEEN] < 2**53:
        raise ValueError("a stream's memory is damaged")
    return memory


class _Stream(BaseModel):
    memory: Annotated[Array, AfterValidator(_whole)] = Field(default_factory=lambda: np.zeros(MEMORY_SIZE))
    latest: float | None = None
    resting: int = 0


class Monitor(SavedModel):
    """Watches any number of streams. Saved and loaded, it goes on as if it had never stopped.

    Attributes
    ----------
    threshold
        The score that raises a signal.
    limits
        For some streams, the least and most that is allowed, or None.
    late
        How many points were left out because they came after later ones of their stream.
    """

    kind: Literal["incident-alerts"] = "incident-alerts"
    threshold: float = THRESHOLD
    limits: dict[str, tuple[float | None, float | None]] = Field(default_factory=dict)
    streams: dict[str, _Stream] = Field(default_factory=dict)
    late: int = 0

    def feed(self, points: pd.DataFrame, /) -> list[Signal]:
        """Take a table of ``time``, ``stream`` and ``value``, and return its signals in order of time."""
        points = points[np.isfinite(points["value"])]
        if len(self.streams.keys() | set(points["stream"].unique())) > MAX_STREAMS:
            raise InputError(f"There are over {MAX_STREAMS:,} streams. Watch them in several runs.")
        seconds, values = in_seconds(points["time"]), points["value"].to_numpy(float)
        signals = []
        for name, rows in progress(points.groupby("stream").indices.items(), label="Watching", unit="stream"):
            signals += self._watch(name, seconds[rows], values[rows])
        return sorted(signals)

    def finish(self) -> list[Signal]:
        """Return nothing, since a signal is settled by its own point."""
        return []

    def forget(self, streams: Sequence[str]) -> None:
        """Take whatever these streams do from now on as their new normal."""
        for name in set(streams) & self.streams.keys():
            self.streams[name] = _Stream(latest=self.streams[name].latest)

    def _watch(self, name: str, seconds: NDArray[np.float64], values: NDArray[np.float64]) -> list[Signal]:
        stream = self.streams.setdefault(name, _Stream())
        newest = np.maximum.accumulate(
            np.append(-np.inf if stream.latest is None else stream.latest, seconds)
        )
        in_time = seconds >= newest[:-1]
        self.late += int((~in_time).sum())
        seconds, values, stream.latest = seconds[in_time], values[in_time], float(newest[-1])
        read = score_points(stream.memory, seconds, values)
        low, high = np.array(self.limits.get(name, (None, None)), dtype=float)
        scores = np.column_stack([read[:, :3], ((values < low) | (values > high)) * 2 * self.threshold])
        fired = fire(scores.max(axis=1), self.threshold, stream.resting)
        stream.resting = max((fired[-1] + REST + 1 if fired else stream.resting) - len(values), 0)
        signals = []
        for at in fired:
            kind = "limit" if scores[at, 3] else KINDS[scores[at].argmax()]
            why = {
                "level": f"far from its usual {read[at, 3]:.4g}",
                "rhythm": f"and has strayed from the {read[at, 4]:.4g} that is usual at this hour",
                "shape": "after a run of values unlike any that it has had lately",
                "limit": f"past its limit of {low if values[at] < low else high:.4g}",
            }[kind]
            time, value = pd.Timestamp(round(seconds[at] * 1e6), unit="us"), float(values[at])
            signals.append(
                Signal(time, name, value, float(scores[at].max()), kind, f"{name} is {value:.4g}, {why}.")
            )
        return signals


def fire(scores: NDArray[np.float64], threshold: float, resting: int = 0) -> list[int]:
    """List the points that pass the threshold while their stream is not at rest."""
    fired = []
    for at in np.flatnonzero(scores > threshold).tolist():
        if at >= resting:
            fired.append(at)
            resting = at + REST + 1
    return fired


def in_seconds(times: pd.Series) -> NDArray[np.float64]:
    """Turn times into seconds since 1970."""
    return times.to_numpy("datetime64[us]").astype(np.int64) / 1e6


def watch(
    monitor: Monitor, points: pd.DataFrame, new_normals: Mapping[pd.Timestamp, Sequence[str]]
) -> list[Signal]:
    """Feed points in order of time. Just after each time of ``new_normals``, forget its streams' past."""
    signals, done = [], 0
    for time, streams in sorted(new_normals.items()):
        until = int(points["time"].searchsorted(time, side="right"))
        signals += monitor.feed(points[done:until])
        monitor.forget(streams if until else [])
        done = until
    return signals + monitor.feed(points[done:])
