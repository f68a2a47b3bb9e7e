"""What every layout shares: cells become times, and rows become events or labels."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.activity.home.log import Event, Label
from restudy.toolkit.tables import CellError, parse_datetimes

Times = NDArray[np.float64]
Span = tuple[str, float, float]
ON = {
    "on",
    "open",
    "opened",
    "1",
    "1.0",
    "true",
    "yes",
    "present",
    "active",
    "detected",
    "motion",
    "occupied",
}
OFF = {"off", "close", "closed", "0", "0.0", "false", "no", "absent", "inactive", "clear", "idle", "vacant"}
# Beyond this share of reversed rows, the columns are more likely swapped than mistyped.
MOST_REVERSED = 0.2
_UNIX_TIME = re.compile(r"\d{9,10}(?:\.\d*)?|\d{12,13}")


@dataclass
class Records:
    """What one file held."""

    events: list[Event] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class Rows:
    """The numbers of a file's rows, so that a refusal or a note can name them."""

    source: str
    numbers: Sequence[int]
    notes: list[str] = field(default_factory=list)

    def where(self, places: Sequence[int] | NDArray[np.intp]) -> str:
        more = f" (and {len(places) - 1:,} more)" if len(places) > 1 else ""
        return f"{self.source}, row {self.numbers[places[0] % len(self.numbers)]}{more}"

    def note(self, places: Sequence[int] | NDArray[np.intp], remark: str) -> None:
        if len(places):
            self.notes.append(f"{self.where(places)}: {remark}.")

    @contextmanager
    def named(self) -> Iterator[None]:
        """Add file and row to the refusal of a cell, from one column or from several end to end."""
        try:
            yield
        except CellError as error:
            raise InputError(f"{self.where([error.position])}: {error}.") from None

    def times(self, *columns: Sequence[str]) -> Times:
        """Read columns of times together, so that all follow one order of day and month. Blanks are NaN."""
        cells = [cell for column in columns for cell in column]
        if all(_UNIX_TIME.fullmatch(cell) for cell in cells if cell):
            seconds = np.array([float(cell or "nan") for cell in cells])
            seconds[seconds >= 1e11] /= 1000
        else:
            with self.named():
                seconds = (parse_datetimes(cells) - np.datetime64(0, "s")) / np.timedelta64(1, "s")
        times = seconds.reshape(len(columns), -1)
        if (blank := np.flatnonzero(np.isnan(times[0]))).size:
            raise InputError(f"{self.where(blank)}: the time is missing.")
        return times

    def spans(self, names: Sequence[str], starts: Times, ends: Times) -> list[Span]:
        """Pair each name with its interval. One with no end is an instant, and a reversed one is left out."""
        self.note(np.flatnonzero(np.isnan(ends)), "has no end, so it counts as an instant")
        ends = np.where(np.isnan(ends), starts, ends)
        backwards = np.flatnonzero(ends < starts)
        if backwards.size > MOST_REVERSED * len(names):
            raise InputError(f"{self.where(backwards)}: ends before it starts. Are the columns swapped?")
        self.note(backwards, "ends before it starts, so it was left out")
        return [
            span for span in zip(names, starts.tolist(), ends.tolist(), strict=True) if span[2] >= span[1]
        ]

    def switches(self, sensors: Sequence[str], times: Times, states: Sequence[str]) -> list[Event]:
        """Pair each switching on with the same sensor's next switching off."""
        states = [state.lower() for state in states]
        # A thermometer may read 0 or 1 among its other numbers.
        gauges = {s for s, state in zip(sensors, states, strict=True) if _is_reading(state)}
        events, skipped, unclosed = [], [], []
        opened: dict[str, int] = {}
        # A file that lists the newest row first also lists rows of the same second that way.
        places = range(len(times)) if times[0] <= times[-1] else range(len(times) - 1, -1, -1)
        moments = times.tolist()
        for place in sorted(places, key=moments.__getitem__):
            sensor, state = sensors[place], states[place]
            if sensor in gauges or not (state in ON or state in OFF):
                skipped.append(place)
            elif state in OFF and sensor in opened:
                events.append(Event(sensor, moments[opened.pop(sensor)], moments[place]))
            elif state in ON:
                if sensor in opened and moments[opened[sensor]] < moments[place]:
                    unclosed.append(opened[sensor])
                opened[sensor] = place
        closing = {event.sensor for event in events}
        unclosed += [place for sensor, place in opened.items() if sensor not in closing]
        still_on = [place for sensor, place in opened.items() if sensor in closing]
        events += [Event(sensors[place], moments[place], moments[place]) for place in unclosed]
        events += [Event(sensors[place], moments[place], max(moments)) for place in still_on]
        if not events:
            raise InputError(f"{self.source} has no row whose state is 'on', 'open', 'true' or 1.")
        self.note(skipped, "is not an on or off reading, so it was left out")
        self.note(unclosed, "switches on with no off to match, so it counts as an instant")
        self.note(still_on, "is still on when the log ends")
        return events


def _is_reading(state: str) -> bool:
    return state not in ON and state not in OFF and state[-1:].isdigit()
