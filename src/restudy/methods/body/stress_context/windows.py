"""From samples as they arrive to the features of sliding windows, using only the past."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from restudy.errors import InputError
from restudy.methods.body.stress_cases import clean
from restudy.toolkit.signals import Channel, Recording, time_features

Floats = NDArray[np.float64]
Chunk = Mapping[str, Channel]
AXES, LEVEL, SKIN = ("x", "y", "z"), "activity level", "skin conductance"
STATISTICS = ("mean", "sd", "slope", "rmssd")
#: Seconds that a sample may come late, and that a slow sensor's last value is held.
PATIENCE = 5
_SECONDS_AT_ONCE = 7200


class Durations(BaseModel):
    """Seconds.

    Attributes
    ----------
    window, step
        The lab detector looks at the last ``window`` once in every ``step``. Both are even.
    context
        How far back the context detector looks.
    hard, mild
        How long hard exercise drops a prediction, and how long mild activity lowers one.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    window: int = Field(ge=20, le=3600, multiple_of=2)
    step: int = Field(ge=2, le=3600, multiple_of=2)
    context: int = Field(ge=0, le=14_400)
    hard: int = Field(ge=0, le=14_400)
    mild: int = Field(ge=0, le=14_400)


PAPER = Durations(window=300, step=150, context=600, hard=1800, mild=1200)
#: A fifth of each, for laboratory sessions that last under an hour.
SHORT = Durations(window=60, step=30, context=120, hard=360, mild=240)


def choose_durations(seconds: Sequence[int], recordings: Sequence[Recording]) -> Durations:
    """Take five durations in the order of their fields or, given none, the set that suits the recordings."""
    if not seconds:
        return PAPER if np.median([one.end - one.start for one in recordings]) >= 4 * 3600 else SHORT
    try:
        return Durations(**dict(zip(Durations.model_fields, seconds, strict=True)))
    except ValueError:
        raise InputError(
            "durations is five numbers of seconds, as in [300,150,600,1800,1200]. The first two are even, "
            "from 20 and 2 up to 3600, and the others at most 14400."
        ) from None


class Windows(NamedTuple):
    """A row for each window.

    Attributes
    ----------
    ends
        When it ends, in seconds.
    body
        Of shape (windows, signals, ``STATISTICS``), NaN where a signal is mostly missing.
    usual
        Each signal's mean over this window and all before it.
    motion
        Of shape (windows, pieces, 6): three measures of movement and three of posture, for pieces of four
        seconds. All are relative to gravity, so they have no unit.
    level
        The mean activity level, if the stream brings one.
    """

    ends: Floats
    body: Floats
    usual: Floats
    motion: Floats
    level: Floats

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """Join consecutive runs of windows."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def features(self, per_person: bool) -> Floats:
        """Return the lab detector's inputs, with each signal's level taken from the wearer's own if asked."""
        body = self.body.copy()
        body[..., 0] -= self.usual if per_person else 0
        return body.reshape(len(body), -1).round(6)


class Windower:
    """Describe a stream's windows. A chunk maps any of the signals and ``AXES`` to its next samples.

    A second is closed once any sensor is five seconds past it. Samples that come later still are dropped, and
    of two with one time the first counts.
    """

    def __init__(self, signals: Sequence[str], durations: Durations, start: float) -> None:
        self.signals, self.durations, self.start = list(signals), durations, float(np.floor(start))
        self._waiting: dict[str, list[Channel]] = {name: [] for name in (*signals, LEVEL, *AXES)}
        self._latest, self._closed = 0.0, 0
        self._seconds = np.full((durations.window + PATIENCE, len(self._waiting) + len(AXES)), np.nan)
        self._totals = np.zeros((1, 2, len(signals)))

    def feed(self, chunk: Chunk) -> list[Windows]:
        """Take more samples, and return the windows that are now complete."""
        for name, channel in chunk.items():
            if name in self._waiting and channel.times.size:
                self._waiting[name].append(channel)
                self._latest = max(self._latest, channel.times.max() - self.start)
        return list(self._close(self._latest - PATIENCE))

    def finish(self) -> list[Windows]:
        """Return the last whole windows."""
        return list(self._close(self._latest + 1))

    def _close(self, until: float) -> Iterator[Windows]:
        window, step = self.durations.window, self.durations.step
        while (steps := int(min(until - self._closed, _SECONDS_AT_ONCE) // step)) > 0:
            seconds = np.vstack([self._seconds, self._means(steps * step)])
            ends = self._closed + step * np.arange(1, steps + 1)
            held = pd.DataFrame(seconds).ffill(limit=PATIENCE).to_numpy()[PATIENCE + step :]
            self._seconds, self._closed = seconds[-len(self._seconds) :], int(ends[-1])
            if (whole := ends >= window).any():
                yield self._describe(sliding_window_view(held, window, axis=0)[::step][whole], ends[whole])

    def _means(self, count: int) -> Floats:
        """Average each channel, and each axis squared, over the next seconds."""
        means, squares = [], []
        for name, parts in self._waiting.items():
            times, values = (
                np.concatenate([[], *(getattr(part, key) for part in parts)]) for key in ("times", "values")
            )
            if (times[1:] <= times[:-1]).any():
                times, firsts = np.unique(times, return_index=True)
                values = values[firsts]
            edges = np.searchsorted(times, self.start + self._closed + np.arange(count + 1))
            parts[:] = [Channel(times[edges[-1] :], values[edges[-1] :], 1)]
            means.append(_between(values, edges))
            squares += [_between(values[: edges[-1]] ** 2, edges)] if name in AXES else []
        return np.column_stack(means + squares)

    def _describe(self, seconds: Floats, ends: NDArray[np.int64]) -> Windows:
        count = len(self.signals)
        body = np.empty((len(ends), count, len(STATISTICS)))
        for place, name in enumerate(self.signals):
            values = clean(seconds[:, place].round(6))
            # Skin conductance differs tenfold between people, so its ratios say more than its differences.
            statistics = time_features(np.log(np.maximum(values, 0) + 0.01) if name == SKIN else values, 1)
            body[:, place] = np.column_stack([statistics[key] for key in STATISTICS])
        seen = ~np.isnan(body[..., 0])
        totals = np.vstack([self._totals, np.stack([np.nan_to_num(body[..., 0]), seen], axis=1)]).cumsum(
            axis=0
        )
        self._totals, usual = totals[-1:], totals[1:, 0] / np.maximum(totals[1:, 1], 1)
        motion = _motion(seconds[:, count + 1 : count + 4], seconds[:, count + 4 :])
        return Windows(ends.astype(float) + self.start, body, usual, motion, mostly_mean(seconds[:, count]))


def chunks_by_time(recording: Recording, seconds: float) -> Iterator[Chunk]:
    """Replay a recording as it would have arrived."""
    for start, end in pairwise(np.append(np.arange(recording.start, recording.end, seconds), np.inf)):
        cuts = {
            name: slice(*np.searchsorted(c.times, [start, end])) for name, c in recording.channels.items()
        }
        yield {
            name: Channel(c.times[cuts[name]], c.values[cuts[name]], c.rate)
            for name, c in recording.channels.items()
        }


def mostly_mean(rows: Floats) -> Floats:
    """Average each row's known values, or give NaN where under half are known."""
    known = np.sum(~np.isnan(rows), axis=1)
    return (np.nansum(rows, axis=1) / np.where(2 * known >= rows.shape[1], known, np.nan)).round(6)


def _between(values: Floats, edges: NDArray[np.intp]) -> Floats:
    sizes, means = np.diff(edges), np.full(len(edges) - 1, np.nan)
    if sizes.any():
        means[sizes > 0] = np.add.reduceat(values[: edges[-1]], edges[:-1][sizes > 0]) / sizes[sizes > 0]
    return means


def _motion(means: Floats, squares: Floats) -> Floats:
    """Describe four seconds in every two, from each second's mean and mean square along each axis."""

    def pieces(values: Floats) -> Floats:
        pairs = values[..., ::2] + values[..., 1::2]
        return (pairs[..., :-1] + pairs[..., 1:]) / 4

    gravity, slow, power = pieces(means), pieces(means**2).sum(axis=1), pieces(squares).sum(axis=1)
    power, still = np.where(power > 0, power, np.nan), (gravity**2).sum(axis=1)
    movement = np.sqrt(
        np.maximum(0, np.stack([power - still, power - slow, slow - still], axis=-1) / power[..., None])
    )
    return np.concatenate([movement, gravity.swapaxes(1, 2) / np.sqrt(power)[..., None]], axis=-1).round(4)
