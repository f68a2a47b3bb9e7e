"""Name every minute of a raw log, in which nobody has marked where activities start or end."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from restudy.methods.activity.home.linear import Weights, time_of_day
from restudy.methods.activity.home.log import DAY, MINUTE, Episode, Event, Label

Minutes = NDArray[np.int64]
OTHER = "(other)"
# A minute's activity is final this many seconds after the minute starts: no later event bears on it.
LAG = 10 * MINUTE
PER_SENSOR, HARMONICS = 8, 3
SHARED = 2 * HARMONICS + 1
PENALTY = 1.0
# Minutes long after the last event are much alike, so few of them are learnt from.
QUIET_STRIDE = 10
MAX_TRAINING_MINUTES = 20_000
MINUTES_AT_ONCE = 5000


class Timeline(NamedTuple):
    """The activity of each of a run of minutes, which are counted from 1970, and the model's confidence."""

    minutes: Minutes
    activities: NDArray[np.str_]
    confidence: NDArray[np.float64]

    def spells(self) -> list[Label]:
        """Join neighbouring minutes of one activity, leaving out those of none."""
        changes = np.flatnonzero(self.activities[1:] != self.activities[:-1]) + 1
        starts = (self.minutes * MINUTE).tolist()
        return [
            Label(str(self.activities[first]), starts[first], starts[after - 1] + MINUTE)
            for first, after in pairwise([0, *changes, len(starts)])
            if self.activities[first] != OTHER
        ]


def minutes_between(start: float, end: float) -> Minutes:
    """List the minutes from the one that holds ``start`` to the one that holds ``end``."""
    return np.arange(int(start // MINUTE), int(end // MINUTE) + 1)


def diary_minutes(episodes: Sequence[Episode]) -> tuple[Minutes, NDArray[np.str_]]:
    """Return the minutes that a diary covers, and the activity of each.

    It covers the days that it mentions, from its first entry to its last. Where two entries
    overlap, the shorter wins.
    """
    minutes = minutes_between(min(e.start for e in episodes), max(e.end for e in episodes))
    activities = np.full(minutes.size, OTHER, dtype=object)
    for episode in sorted(episodes, key=lambda episode: episode.start - episode.end):
        last = max(episode.start, episode.end - 1)  # an entry that ends at 08:10:00 has none of that minute
        activities[minutes_between(episode.start, last) - minutes[0]] = episode.activity
    days = minutes * MINUTE // DAY
    covered = np.isin(days, days[activities != OTHER])
    return minutes[covered], activities[covered].astype(str)


def learn_timeline(
    events: Sequence[Event], episodes: Sequence[Episode], skip_days: Iterable[int] = ()
) -> Weights:
    """Learn to name minutes from a log and its diary. Unlabelled minutes teach the class ``(other)``.

    Parameters
    ----------
    skip_days
        Days of which no minute is learnt from, so that they can be scored.
    """
    minutes, activities = diary_minutes(episodes)
    switches = np.array([moment for event in events for moment in event[1:]]) // MINUTE
    busy = np.isin(minutes, np.add.outer(np.unique(switches), np.arange(-2, 6)))
    begins = np.r_[True, activities[1:] != activities[:-1]]
    wanted = (busy | begins | (minutes % QUIET_STRIDE == 0)) & ~np.isin(
        minutes * MINUTE // DAY, list(skip_days)
    )
    rows = np.flatnonzero(wanted)
    rows = rows[:: len(rows) // MAX_TRAINING_MINUTES + 1]
    sensors = sorted({event.sensor for event in events})
    tracks = _tracks(events, sensors)
    features = sparse.vstack([sparse.csr_array(_features(tracks, part)) for part in _parts(minutes[rows])])
    return Weights.learn(sensors, features, activities[rows], PENALTY)


def predict_timeline(weights: Weights, events: Sequence[Event], minutes: Minutes) -> Timeline:
    """Name the given minutes of a log."""
    tracks = _tracks(events, weights.sensors)
    chances = np.vstack([weights.chances(_features(tracks, part)) for part in _parts(minutes)])
    return Timeline(minutes, np.array(weights.activities)[chances.argmax(axis=1)], chances.max(axis=1))


class _Track(NamedTuple):
    """One sensor's sorted times of switching on, of switching off, and of either, between two infinities."""

    ons: NDArray[np.float64]
    offs: NDArray[np.float64]
    switches: NDArray[np.float64]


def _tracks(events: Sequence[Event], sensors: Sequence[str]) -> list[_Track]:
    spans = defaultdict(list)
    for sensor, on, off in events:
        spans[sensor].append((on, off))
    times = [np.sort(np.reshape(spans[sensor], (-1, 2)), axis=0) for sensor in sensors]
    return [
        _Track(both[:, 0], both[:, 1], np.r_[-np.inf, np.sort(both, axis=None), np.inf]) for both in times
    ]


def _parts(minutes: Minutes) -> list[Minutes]:
    return np.array_split(minutes, len(minutes) // MINUTES_AT_ONCE + 1)


def _features(tracks: Sequence[_Track], minutes: Minutes) -> NDArray[np.float64]:
    start, end = minutes * MINUTE, (minutes + 1) * MINUTE
    is_on, since, until, nearby = np.empty((4, len(minutes), len(tracks)))
    for place, (ons, offs, switches) in enumerate(tracks):
        following = switches.searchsorted(end)
        is_on[:, place] = ons.searchsorted(end) > offs.searchsorted(start)
        since[:, place] = end - switches[following - 1]
        until[:, place] = switches[following] - start
        nearby[:, place] = ons.searchsorted(start + LAG) - ons.searchsorted(end - LAG)
    # In a quiet home, the last sensor touched tells whether the resident went to bed or went out.
    quiet = since.min(axis=1, keepdims=True, initial=np.inf)
    is_last = (since == quiet) & (quiet < np.inf)
    stillness = np.minimum(quiet / (15 * MINUTE), 1)
    past, future = np.maximum(1 - since / LAG, 0), np.maximum(1 - until / LAG, 0)
    blocks = [is_on, since <= MINUTE, past**2, future**2, np.maximum(1 - since / (4 * LAG), 0)]
    blocks += [np.log1p(nearby) / 2, is_last, is_last * stillness]
    by_sensor = np.stack(blocks, axis=2).reshape(len(minutes), -1)
    return np.hstack([by_sensor, time_of_day(start, HARMONICS), stillness])
