"""What a home's sensors recorded, and what its resident was doing.

Every time is a number of seconds since 1970 on the home's own clock, so a day is a multiple of 86,400.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

MINUTE, HOUR, DAY = 60, 3600, 86_400
# People round the times in a diary, so an episode also claims the events just outside it.
MARGIN = 30


class Event(NamedTuple):
    """One sensor, from the moment it switched on to the moment it switched off."""

    sensor: str
    on: float
    off: float


class Label(NamedTuple):
    """One line of a diary. The activity is empty where only the times are known."""

    activity: str
    start: float
    end: float


@dataclass(frozen=True)
class Episode:
    """One spell of one activity, with its events in order of switching on."""

    activity: str
    start: float
    end: float
    events: tuple[Event, ...]

    @property
    def day(self) -> int:
        """The day on which it starts, counted from 1970."""
        return int(self.start // DAY)

    @property
    def inside(self) -> list[Event]:
        """The events that both begin and end within it."""
        return [event for event in self.events if event.on >= self.start and event.off <= self.end]


@dataclass(frozen=True)
class Home:
    """One home's sensor log and diary.

    Attributes
    ----------
    events
        The whole log, in order of switching on.
    episodes
        The diary in order of time. A raw log has none.
    sensor_names
        Readable names, where sensors are known by number.
    undated
        Episodes filed under a date that does not exist. Nothing learns from them or is scored on them.
    notes
        What the reader left out or repaired, with file and row.
    """

    name: str
    events: list[Event]
    episodes: list[Episode] = field(default_factory=list)
    sensor_names: dict[str, str] = field(default_factory=dict)
    undated: list[Episode] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<Home {self.name!r}: {len(self.events):,} events, {len(self.episodes):,} episodes>"

    @property
    def labelled(self) -> list[Episode]:
        """The episodes whose activity is known."""
        return [episode for episode in self.episodes if episode.activity]

    def summary(self) -> dict[str, int]:
        """Count what there is."""
        return {
            "sensors": len({event.sensor for event in self.events}),
            "events": len(self.events),
            "diary days": len({episode.day for episode in self.labelled}),
            "episodes": len(self.labelled),
            "activities": len({episode.activity for episode in self.labelled}),
        }

    def common(self, at_least: int) -> Self:
        """Keep the activities that the diary has at least this many times."""
        counts = Counter(episode.activity for episode in self.episodes + self.undated)
        episodes, undated = (
            [episode for episode in group if counts[episode.activity] >= at_least]
            for group in (self.episodes, self.undated)
        )
        return replace(self, episodes=episodes, undated=undated)


def in_order(events: Iterable[Event]) -> list[Event]:
    """Sort events by when they switched on. Ties go by sensor, whatever the order of a file's rows."""
    return sorted(set(events), key=lambda event: (event.on, event.sensor, event.off))


def cut_episodes(events: Sequence[Event], labels: Iterable[Label]) -> list[Episode]:
    """Give each label the events that were on at any moment of it. The events must be in order."""
    on, off = np.array([event.on for event in events]), np.array([event.off for event in events])
    latest_off = np.maximum.accumulate(off)
    episodes = []
    for activity, start, end in sorted(
        set(labels), key=lambda label: (label.start, label.end, label.activity)
    ):
        first, last = latest_off.searchsorted(start - MARGIN), on.searchsorted(end + MARGIN, "right")
        touching = first + np.flatnonzero(off[first:last] >= start - MARGIN)
        episodes.append(Episode(activity, start, end, tuple(events[i] for i in touching)))
    return episodes


def to_datetimes(seconds: ArrayLike) -> pd.DatetimeIndex:
    """Turn times into dates and times of day, to the second."""
    return pd.to_datetime(np.asarray(seconds, dtype=float).round(), unit="s")


def clock(seconds: float) -> str:
    """Write the time of day, as in 21:00."""
    return f"{int(seconds % DAY // HOUR):02}:{int(seconds % HOUR // MINUTE):02}"
