"""A simulated resident with a daily routine, for examples and for tests whose truth is known."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

import numpy as np

from restudy.methods.activity.home.log import (
    DAY,
    HOUR,
    MINUTE,
    Event,
    Home,
    Label,
    cut_episodes,
    in_order,
)
from restudy.toolkit.intervals import Seed

FIRST_DAY = 19_786  # Monday 4 March 2024
LATE_BY = 2 * HOUR
STRAYS_A_DAY = 12


class Mishap(NamedTuple):
    """On a day counted from 0, an activity is skipped or two hours late, or a sensor is dead or stuck."""

    day: int
    kind: Literal["skipped", "late", "dead", "stuck"]
    subject: str


class _Habit(NamedTuple):
    """Usual hours, usual minutes, a sensor that stays on meanwhile, and others with their chance of use."""

    hours: tuple[float, ...]
    minutes: float
    held: str
    touched: dict[str, float]


_ROUTINE = {
    "Toileting": _Habit((7.1, 11, 15.5, 22), 4, "bathroom light", {"flush": 0.9, "basin": 0.8}),
    "Showering": _Habit((7.6,), 12, "bathroom light", {"shower": 0.9, "basin": 0.5, "cabinet": 0.4}),
    "Breakfast": _Habit((8.2,), 12, "", {"kettle": 0.8, "fridge": 0.9, "cupboard": 0.7, "toaster": 0.6}),
    "Medication": _Habit((9,), 3, "", {"pill box": 1, "kitchen tap": 0.7, "cupboard": 0.4}),
    "Lunch": _Habit((12.8,), 25, "", {"fridge": 0.9, "cupboard": 0.8, "cooker": 0.6, "kitchen tap": 0.5}),
    "Snack": _Habit((10.3, 16.5), 5, "", {"kettle": 0.6, "fridge": 0.6, "cupboard": 0.8}),
    "Dinner": _Habit((18.6,), 35, "", {"fridge": 0.9, "cupboard": 0.8, "cooker": 0.8, "kitchen tap": 0.6}),
    "Watching TV": _Habit((14.5, 20.5), 80, "sofa", {"television": 1}),
    "Sleeping": _Habit((23,), 450, "bed", {}),
}
_SENSORS = sorted({sensor for habit in _ROUTINE.values() for sensor in habit.touched} - {"pill box"})


def simulate_home(
    days: int = 14, *, mishaps: Collection[Mishap] = (), first_day: int = FIRST_DAY, rng: Seed
) -> Home:
    """Invent a log and its diary. Times wander, activities overlap, and sensors also fire for no reason."""
    generator = np.random.default_rng(rng)
    events: list[Event] = []
    labels = []
    for day in range(days):
        midnight = (first_day + day) * DAY
        moments = midnight + generator.integers(7 * HOUR, 23 * HOUR, STRAYS_A_DAY)
        today = [Event(str(generator.choice(_SENSORS)), moment, moment + 5) for moment in moments.tolist()]
        for activity, habit in _ROUTINE.items():
            for hour in habit.hours:
                start = round(midnight + (hour + generator.normal(0, 0.25)) * HOUR)
                start += LATE_BY * ((day, "late", activity) in mishaps)
                end = start + round(habit.minutes * MINUTE * generator.uniform(0.9, 1.1))
                # Drawn even when skipped, so that a mishap changes nothing else.
                used = list(_use_sensors(habit, start, end, generator))
                if (day, "skipped", activity) not in mishaps:
                    labels.append(Label(activity, start, end))
                    today += used
        broken = {m.subject: m.kind for m in mishaps if m.day == day and m.kind in ("dead", "stuck")}
        events += [event for event in today if event.sensor not in broken]
        events += [Event(name, midnight, midnight + DAY) for name, kind in broken.items() if kind == "stuck"]
    events = _one_at_a_time(in_order(events))
    return Home("simulated home", events, cut_episodes(events, labels))


def _use_sensors(habit: _Habit, start: int, end: int, generator: np.random.Generator) -> Iterator[Event]:
    if habit.held:
        yield Event(habit.held, start, end)
    for sensor, chance in habit.touched.items():
        uses = (generator.random() < chance) * (1 + generator.poisson(habit.minutes / 20))
        for on in generator.integers(start + 1, end - 30, uses).tolist():
            yield Event(sensor, on, on + int(generator.integers(3, 30)))


def _one_at_a_time(events: list[Event]) -> list[Event]:
    """Join the overlapping events of a sensor, which cannot switch on while it is on."""
    joined: list[Event] = []
    latest: dict[str, int] = {}
    for event in events:
        place = latest.get(event.sensor)
        if place is not None and event.on <= joined[place].off:
            joined[place] = joined[place]._replace(off=max(event.off, joined[place].off))
        else:
            latest[event.sensor] = len(joined)
            joined.append(event)
    return joined


def simulate_new_days(rng: Seed) -> Home:
    """Invent the three days after the fortnight. The second has late pills, and the third no lunch."""
    mishaps = [Mishap(1, "late", "Medication"), Mishap(2, "skipped", "Lunch")]
    return simulate_home(3, mishaps=mishaps, first_day=FIRST_DAY + 14, rng=rng)
