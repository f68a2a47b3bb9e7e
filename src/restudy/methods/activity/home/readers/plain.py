"""Logs and diaries as tables with a header."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.activity.home.log import DAY, Event, Label
from restudy.methods.activity.home.readers.records import Records, Rows, Span
from restudy.toolkit.tables import Column, read_table, refuse_rows

_STARTS = ("start time", "started", "begin", "from")
_ENDS = ("end time", "ended", "stop", "finish", "to")
_DATE = Column("date", aliases=("day",), required=False)
LOG_COLUMNS = (
    Column("sensor", "category", ("sensor id", "sensor name", "entity id", "device", "location", "id")),
    Column("on", aliases=("on time", "start", *_STARTS, "timestamp", "datetime", "time", "last changed")),
    Column("off", aliases=("off time", "end", *_ENDS), required=False, blank=True),
    Column("state", aliases=("status", "value", "message", "event"), required=False, blank=True),
    Column("place", "category", required=False, blank=True),
    _DATE,
)
DIARY_COLUMNS = (
    Column("activity", "category", ("label", "activity name", "adl"), required=False, blank=True),
    Column("start", aliases=_STARTS),
    Column("end", aliases=_ENDS),
    _DATE,
)
_CLOCK_ONLY = re.compile(r"\d\d?:[\d:.,]+\s*(?:[AP]M)?", re.IGNORECASE)


def read_log_table(path: Path) -> Records:
    """Read ``sensor, on, off``, or ``timestamp, sensor, state``."""
    table = read_table(path, LOG_COLUMNS)
    rows = Rows(table.attrs["source"], table.index)
    sensors = list(
        (table["sensor"] + " " + table["place"]).str.strip() if "place" in table else table["sensor"]
    )
    if "off" in table:
        events = [Event(*span) for span in _spans(table, rows, sensors, "on", "off")]
    elif "state" in table:
        events = rows.switches(sensors, rows.times(_dated(table, "on"))[0], list(table["state"]))
    else:
        raise InputError(
            f"{rows.source} needs a column 'off' (when each event ended) or 'state' (on or off)."
        )
    return Records(events=events, notes=rows.notes)


def read_diary_table(path: Path) -> Records:
    """Read ``activity, start, end``. Episodes that are still to be named need no activity."""
    table = read_table(path, DIARY_COLUMNS)
    rows = Rows(table.attrs["source"], table.index)
    activities = list(table.get("activity", [""] * len(table)))
    labels = [Label(*span) for span in _spans(table, rows, activities, "start", "end")]
    return Records(labels=labels, notes=rows.notes)


def _spans(table: pd.DataFrame, rows: Rows, names: list[str], start: str, end: str) -> list[Span]:
    starts, ends = rows.times(_dated(table, start), _dated(table, end))
    # With the date in a column of its own, 23:10 to 06:45 ends on the next day.
    overnight = (ends < starts) & _clock_only(table, end)
    return rows.spans(names, starts, ends + DAY * overnight)


def _clock_only(table: pd.DataFrame, column: str) -> np.ndarray:
    return np.array([bool(_CLOCK_ONLY.fullmatch(cell)) for cell in table[column]])


def _dated(table: pd.DataFrame, column: str) -> list[str]:
    clock_only = _clock_only(table, column)
    if "date" not in table:
        refuse_rows(table, clock_only, "a time of day with no date. Add the date, or a column 'date'")
        return list(table[column])
    # A workbook stores a date as its midnight.
    dates = table["date"].str.removesuffix(" 00:00:00")
    return list(table[column].mask(clock_only, dates + " " + table[column]))
