"""Sensor logs kept as tables: a row for each moment and a column for each channel."""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.signals.people import person_in
from restudy.toolkit.signals.recording import Channel, Recording, Span
from restudy.toolkit.tables import (
    CellError,
    Column,
    parse_clocks,
    parse_datetimes,
    read_mixed_table,
    refuse_rows,
)

PERSON = Column(
    "person",
    "category",
    tuple(f"{name}{end}" for name in ("person", "participant", "subject", "patient") for end in ("", " id")),
    required=False,
)
LABEL = Column(
    "label", "category", ("class", "target", "state", "condition", "stress"), required=False, blank=True
)
DAY = 86_400
# 1973 in Unix time. No recording lasts this long, so a later time is a date.
CALENDAR_FROM = 1e8

_CLOCK_NAMES = ("timestamp", "datetime", "time", "unix time", "elapsed time", "elapsed", "t")
_TIME_UNITS = {1.0: ("seconds", "sec", "s", ""), 1e-3: ("milliseconds", "ms"), 60.0: ("minutes", "min")}
CLOCKS = {
    Column(
        f"time in {units[0]}",
        "number",
        (*(f"{name} {unit}" for name in _CLOCK_NAMES for unit in units), *units[:1]),
        required=False,
        blank=True,
    ): seconds
    for seconds, units in _TIME_UNITS.items()
}
_NAME_AND_UNIT = re.compile(r"(.+?)\s*[(\[（［](.*)[)\]）］]")


class NoClockError(InputError):
    """A table has no time column and no rate was given, so it may not be a recording at all."""


def read_log(path: str | Path, *, rate: float | None = None, label: Column = LABEL) -> list[Recording]:
    """Read a CSV or Excel log, as one recording for each person in it.

    Every column of numbers is a channel, with its unit in brackets if it has one: ``HR (bpm)``. Cells
    may be blank, so channels may differ in rate. A ``label`` column gives the spans.

    Parameters
    ----------
    rate
        Rows a second, for a table with no time column. A column ``time`` holds seconds, Unix times,
        dates or times of day; ``time_ms`` and ``time_min`` hold other units.
    """
    path = Path(path)
    table = read_mixed_table(path, [*CLOCKS, PERSON, label], verbatim=[PERSON.name])
    clock = next((column for column in CLOCKS if column.name in table), None)
    if clock is None and not rate:
        raise NoClockError(f"{path.name} has no column named time. Add one, or give the sampling rate.")
    names = [name for name in table.select_dtypes("number") if name not in [c.name for c in CLOCKS]]
    if not names:
        raise InputError(f"{path.name} has no column of numbers to read as a signal.")
    people = table.groupby(PERSON.name, sort=False) if PERSON.name in table else [("", table)]
    recordings = []
    for person, rows in people:
        name = f"{path.stem} {person}".strip()
        if clock:
            times = to_seconds(rows, clock.name, unit=CLOCKS[clock])
            refuse_rows(rows, np.isnan(times), "the time is missing")
        else:
            times = np.arange(len(rows)) / (rate or 1)
        channels = _channels(rows[names], times, path.name)
        if not channels:
            raise InputError(f"{path.name} needs samples at two or more times for {person or 'a signal'}.")
        spans = label_spans(times, rows[label.name].to_numpy()) if label.name in rows else ()
        recordings.append(Recording(name, person or person_in(Path(path.stem)), channels, spans))
    return recordings


def to_seconds(table: pd.DataFrame, column: str, *, unit: float = 1.0) -> NDArray[np.float64]:
    """Read a column of numbers, times of day or dates as seconds. Dates become Unix time."""
    if table[column].dtype.kind == "f":
        seconds = table[column].to_numpy() * unit
        # Thirteen digits or more can only be Unix time in milli-, micro- or nanoseconds.
        while (seconds > 1e11).any():
            seconds = seconds / 1000
        return seconds
    cells = table[column].tolist()
    try:
        if re.match(r"\d\d?:", next(filter(None, cells), "")):
            clocks = parse_clocks(cells)
            stated = ~np.isnan(clocks)
            clocks[stated] = np.unwrap(clocks[stated], period=DAY)  # past midnight
            return clocks
        return (parse_datetimes(cells, utc=True) - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    except CellError as error:
        raise InputError(f"{table.attrs['source']}, row {table.index[error.position]}: {error}.") from None


def _channels(table: pd.DataFrame, times: NDArray[np.float64], source: str) -> dict[str, Channel]:
    channels = {}
    for header, values in table.items():
        stated = _NAME_AND_UNIT.fullmatch(header)
        name, unit = stated.groups() if stated else (header, "")
        if name in channels:
            raise InputError(f"{source} has two columns for {name!r}. Keep one.")
        sampled = times[values.notna()]
        if sampled.size and np.ptp(sampled) > 0:
            channels[name] = Channel.from_samples(times, values, unit=unit.strip())
    return channels


def label_spans(times: NDArray[np.float64], labels: NDArray[np.object_]) -> tuple[Span, ...]:
    order = np.argsort(times, kind="stable")
    times, labels = times[order], labels[order]
    step = np.median(np.diff(np.unique(times)))
    # A pause far longer than a lost sample or two separates sessions, even under one label.
    changes = (labels[1:] != labels[:-1]) | (np.diff(times) > max(60, 10 * step))
    edges = [0, *(np.flatnonzero(changes) + 1), len(times)]
    ends = np.minimum(times + step, np.append(times[1:], np.inf))
    return tuple(
        Span(float(times[first]), float(ends[beyond - 1]), labels[first])
        for first, beyond in pairwise(edges)
        if labels[first]
    )
