"""What every reader returns: channels on one clock, and the labelled spans of time."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError


@dataclass(frozen=True, eq=False)
class Channel:
    """One sensor's samples. A missing sample is absent, so a gap of any length costs nothing.

    Attributes
    ----------
    times
        Seconds, strictly increasing. Unix time where the file has a calendar.
    values
        A finite number for each time.
    rate
        The usual number of samples a second.
    unit
        As the file states it, and empty where it states none.
    """

    times: NDArray[np.float64]
    values: NDArray[np.float64]
    rate: float
    unit: str = ""

    @classmethod
    def regular(cls, values: ArrayLike, rate: float, *, start: float = 0.0, unit: str = "") -> Self:
        """Make a channel of evenly spaced samples, in which NaN marks a missing one."""
        if not 0 < rate < np.inf:
            raise InputError(f"A sampling rate must be above zero, and was {rate:g}.")
        values = np.asarray(values, dtype=float)
        present = np.flatnonzero(np.isfinite(values))
        return cls(start + present / rate, values[present], float(rate), unit)

    @classmethod
    def from_samples(cls, times: ArrayLike, values: ArrayLike, *, unit: str = "") -> Self:
        """Make a channel of stamped samples in any order. Samples with one stamp are averaged.

        The rate is that of the median step between stamps, which gaps do not disturb.
        """
        times, values = np.asarray(times, dtype=float), np.asarray(values, dtype=float)
        present = np.isfinite(times) & np.isfinite(values)
        stamps, place = np.unique(times[present], return_inverse=True)
        if stamps.size < 2:
            raise InputError("A channel needs samples at two or more different times.")
        means = np.bincount(place, values[present]) / np.bincount(place)
        return cls(stamps, means, float(1 / np.median(np.diff(stamps))), unit)

    @property
    def is_flat(self) -> bool:
        """Whether it never changes, as when a sensor is dead or unplugged."""
        return not self.values.size or bool(np.ptp(self.values) == 0)


class Span(NamedTuple):
    """A labelled stretch of time, from ``start`` up to but not including ``end``."""

    start: float
    end: float
    label: str


@dataclass(frozen=True, eq=False)
class Recording:
    """One person's channels, which share a clock but not a rate. Channels with no samples are dropped."""

    name: str
    person: str
    channels: dict[str, Channel]
    spans: tuple[Span, ...] = ()

    def __post_init__(self) -> None:
        sampled = {name: channel for name, channel in self.channels.items() if channel.times.size}
        if not sampled:
            raise InputError(f"{self.name} holds no samples.")
        object.__setattr__(self, "channels", sampled)

    @property
    def start(self) -> float:
        """The time of the first sample."""
        return float(min(channel.times[0] for channel in self.channels.values()))

    @property
    def end(self) -> float:
        """One step after the last sample."""
        return float(max(channel.times[-1] + 1 / channel.rate for channel in self.channels.values()))
