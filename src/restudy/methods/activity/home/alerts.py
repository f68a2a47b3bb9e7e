"""Warn when an expected activity has not been seen, and withdraw the warning if it then is."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, NamedTuple

import numpy as np
import pandas as pd
from pydantic import Field

from restudy.errors import InputError, nearest
from restudy.methods.activity.home.log import DAY, HOUR, MINUTE, Episode, Event, clock, to_datetimes
from restudy.methods.activity.home.timeline import LAG, Timeline
from restudy.toolkit.names import fold

# An activity is a habit if it happens on this share of days, and is due by this quantile of its first times.
HABIT_SHARE, DEADLINE_QUANTILE, FEWEST_DAYS = 0.75, 0.95, 3
GRACE, SILENCE = HOUR, 14 * HOUR
# A false sighting cancels a true alarm, so a minute counts as one only with this much confidence.
SURE = 0.7
_CLOCK = r"([01]?\d|2[0-3]):([0-5]\d)"
_EXPECTATION = re.compile(rf"(.+?)(?: from {_CLOCK})? by {_CLOCK}", re.IGNORECASE)
TimeOfDay = Annotated[int, Field(ge=0, lt=DAY)]


class Expectation(NamedTuple):
    """An activity that is due every day, between two times in seconds since midnight."""

    activity: str
    deadline: TimeOfDay
    opens: TimeOfDay = 0

    def __str__(self) -> str:
        return f"{self.activity}{f' from {clock(self.opens)}' * bool(self.opens)} by {clock(self.deadline)}"


class Alert(NamedTuple):
    """A change of state: ``warned``, ``escalated``, ``cleared``, or the home's ``silent`` and ``resumed``."""

    time: float
    state: str
    activity: str
    message: str


def parse_expectation(text: str, activities: Collection[str]) -> Expectation:
    """Read ``ACTIVITY by HH:MM`` or ``ACTIVITY from HH:MM by HH:MM``.

    >>> parse_expectation("lunch by 14:30", ["Lunch", "Sleep"])
    Expectation(activity='Lunch', deadline=52200, opens=0)
    """
    match = _EXPECTATION.fullmatch(" ".join(text.split()))
    if not match:
        raise InputError(f"Cannot read {text!r}. Write 'Lunch by 14:30' or 'Pills from 18:00 by 21:00'.")
    activity = nearest(match[1], activities)
    if fold(activity) != fold(match[1]):
        raise InputError(f"The model knows no activity {match[1]!r}. Did you mean {activity!r}?")
    opens, deadline = (int(match[i] or 0) * HOUR + int(match[i + 1] or 0) * MINUTE for i in (2, 4))
    if opens >= deadline:
        raise InputError(f"{text!r} must open before its deadline, on the same day.")
    return Expectation(activity, deadline, opens)


def learn_expectations(episodes: Sequence[Episode]) -> list[Expectation]:
    """Find the daily habits in a diary, and give each a deadline on the quarter hour."""
    first_times: dict[str, dict[int, float]] = defaultdict(dict)
    for episode in sorted(episodes, key=lambda episode: episode.start):
        first_times[episode.activity].setdefault(episode.day, episode.start % DAY)
    enough = max(HABIT_SHARE * len({episode.day for episode in episodes}), FEWEST_DAYS)
    quarter = 15 * MINUTE
    deadlines = {
        activity: int(np.quantile(list(times.values()), DEADLINE_QUANTILE) // quarter + 1) * quarter
        for activity, times in first_times.items()
        if len(times) >= enough
    }
    # A deadline in the last hour would leave no day in which to be late.
    habits = [Expectation(*habit) for habit in deadlines.items() if habit[1] <= DAY - HOUR]
    return sorted(habits, key=lambda habit: (habit.deadline, habit.activity))


def watch(
    timeline: Timeline,
    events: Sequence[Event],
    expectations: Sequence[Expectation],
    *,
    grace: float = GRACE,
    silence: float = SILENCE,
) -> list[Alert]:
    """Return the alerts that a live system would have raised, in order of time.

    A minute's activity is known ten minutes later, so a warning comes ten minutes after its deadline.
    No alert depends on an event later than itself, and none is dated after the timeline's end.

    Parameters
    ----------
    grace
        Seconds from a warning to its escalation.
    silence
        Seconds without any switch after which the sensors count as silent. The resident may be away
        or the system down, so that is an alert of its own, and warnings wait until it ends.
    """
    starts = timeline.minutes * MINUTE
    switches = np.r_[np.unique([moment for event in events for moment in event[1:]]), np.inf]
    silences = [(switches[i] + silence, switches[i + 1]) for i in np.flatnonzero(np.diff(switches) > silence)]
    alerts = []
    for begins, ends in silences:
        alerts.append(Alert(begins, "silent", "", f"No sensor has switched for {silence / HOUR:g} hours"))
        alerts.append(Alert(ends, "resumed", "", "The sensors are switching again"))
    for expectation in expectations:
        sightings = np.r_[
            starts[(timeline.activities == expectation.activity) & (timeline.confidence >= SURE)], np.inf
        ]
        for midnight in range(starts[0] // DAY * DAY, starts[-1] + 1, DAY):
            if midnight + expectation.deadline > starts[0]:
                seen = sightings[sightings.searchsorted(midnight + expectation.opens)]
                alerts += _follow(expectation, midnight, seen, silences, grace)
    return sorted(alert for alert in alerts if alert.time < starts[-1] + MINUTE)


def _follow(
    expectation: Expectation,
    midnight: int,
    seen: float,
    silences: Sequence[tuple[float, float]],
    grace: float,
) -> Iterator[Alert]:
    """Follow one expectation through one day, given the minute in which it is next seen."""
    activity, warned = expectation.activity, midnight + expectation.deadline + LAG
    due = next((ends + LAG for begins, ends in silences if begins <= warned < ends), warned)
    known, day_known = seen + LAG, midnight + DAY + LAG
    if known <= due or due >= day_known:
        return
    yield Alert(due, "warned", activity, f"Not seen: {expectation}")
    if known > (escalated := min(due + grace, day_known)) or known == day_known:
        yield Alert(escalated, "escalated", activity, f"Still not seen: {expectation}")
    if known < day_known:
        yield Alert(known, "cleared", activity, f"Seen at {clock(seen)}: {activity}")


def alert_table(alerts: Sequence[Alert]) -> pd.DataFrame:
    """Lay alerts out as a table."""
    table = pd.DataFrame(alerts, columns=Alert._fields)
    return table.assign(time=to_datetimes(table["time"]))
