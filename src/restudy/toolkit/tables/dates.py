"""A column of text cells as dates and times. The whole column follows one order of day and month."""

import re
from collections.abc import Sequence
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from restudy.toolkit.tables.cells import CellError, is_missing

_CLOCK = (
    r"(?P<hour>\d{1,2}):(?P<minute>\d\d?)(?::(?P<second>\d\d?(?:[.,]\d+)?))?\s*(?P<half>[AP]M)?"
    r"\s*(?:Z|UTC|GMT)?(?:(?P<sign>[+-])(?P<zone_hour>\d\d):?(?P<zone_minute>\d\d)?)?"
)
_CLOCK_AT_END = re.compile(rf"(?:^|(?<=[\sT])){_CLOCK}$", re.IGNORECASE)
_PLAIN_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?")
_WEEKDAY_OR_ORDINAL = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th|t$)", re.I)
_UNAMBIGUOUS = ["%Y %m %d", "%Y%m%d"] + [
    layout.format(month=month, year=year)
    for layout in ("%d {month} {year}", "{month} %d {year}")
    for month in ("%b", "%B")
    for year in ("%Y", "%y")
]
_DAY_FIRST = ["%d %m %Y", "%d %m %y", *_UNAMBIGUOUS]
_MONTH_FIRST = ["%m %d %Y", "%m %d %y", *_UNAMBIGUOUS]


def parse_datetimes(cells: Sequence[str], *, utc: bool = False) -> NDArray[np.datetime64]:
    """Read dates, with or without a time, in the one order that fits them all. Blank cells become NaT.

    The result is the clock time as written. With ``utc``, a written offset from UTC is taken off.

    >>> parse_datetimes(["02/03/12", "25/03/12 18:30"]).astype("datetime64[m]").astype(str).tolist()
    ['2012-03-02T00:00', '2012-03-25T18:30']
    """
    if all(map(_PLAIN_ISO.fullmatch, cells)):
        try:
            return np.array(cells, dtype="datetime64[us]")
        except ValueError:
            pass  # an impossible date, which the careful reading below names
    days, seconds, zoned = [], [], {}
    for position, cell in enumerate(cells):
        clock = _CLOCK_AT_END.search(cell)
        days.append(None if is_missing(cell) else cell[: clock.start()] if clock else cell)
        seconds.append(_seconds(clock, position, utc) if clock else 0.0)
        if clock:
            zoned[bool(clock["sign"]) or cell.upper().endswith(("Z", "UTC", "GMT"))] = position
    if utc and len(zoned) == 2:
        raise CellError(zoned[False], f"{cells[zoned[False]]!r} has no time zone, unlike other rows")
    return _dates(days, cells) + np.round(np.array(seconds) * 1e6).astype("timedelta64[us]")


def parse_clocks(cells: Sequence[str]) -> NDArray[np.float64]:
    """Read times of day as seconds since midnight. Blank cells become NaN."""
    seconds = np.full(len(cells), np.nan)
    for position, cell in enumerate(cells):
        if clock := _CLOCK_AT_END.fullmatch(cell):
            seconds[position] = _seconds(clock, position, utc=False)
        elif not is_missing(cell):
            raise CellError(position, f"{cell!r} is not a time of day such as 18:30")
    return seconds


def _seconds(clock: re.Match[str], position: int, utc: bool) -> float:
    hour, minute = int(clock["hour"]), int(clock["minute"])
    second = float((clock["second"] or "0").replace(",", "."))
    if minute > 59 or second >= 61 or hour * 60 + minute > 24 * 60 or (clock["half"] and hour > 12):
        raise CellError(position, f"{clock.string!r} holds an impossible time of day")
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"].upper() == "PM")
    if utc and clock["sign"]:
        minute -= int(clock["sign"] + "1") * (60 * int(clock["zone_hour"]) + int(clock["zone_minute"] or 0))
    return hour * 3600 + minute * 60 + second


def _dates(days: list[str | None], cells: Sequence[str]) -> NDArray[np.datetime64]:
    distinct = [day for day in dict.fromkeys(days) if day is not None]
    # Nobody writes the month first with points between the numbers.
    dotted = all("." in day for day in distinct)
    readings = [
        {day: _date(day, layouts) for day in distinct}
        for layouts in ([_DAY_FIRST] if dotted else [_DAY_FIRST, _MONTH_FIRST])
    ]
    whole = [reading for reading in readings if all(reading.values())]
    if not whole:
        best = max(readings, key=lambda reading: sum(map(bool, reading.values())))
        position = days.index(next(day for day in distinct if not best[day]))
        raise CellError(
            position, f"{cells[position]!r} is not a date that fits this column. Write it like 2024-03-25"
        )
    first, last = whole[0], whole[-1]
    if first != last:
        day = next(day for day in distinct if first[day] != last[day])
        raise CellError(
            days.index(day),
            f"{day.strip()!r} may mean {first[day]:%d %B %Y} or {last[day]:%d %B %Y}, and no other row "
            "settles it. Write the dates year first, like 2024-03-25",
        )
    stamps = {day: np.datetime64(date, "us") for day, date in first.items()}
    return np.array([None if day is None else stamps[day] for day in days], dtype="datetime64[us]")


def _date(day: str, layouts: list[str]) -> datetime | None:
    words = " ".join(re.findall(r"[^\s./,-]+", _WEEKDAY_OR_ORDINAL.sub("", day.strip())))
    if words.isdigit() and len(words) != 8:  # strptime would take a serial or a Unix time for a date
        return None
    for layout in layouts:
        try:
            return datetime.strptime(words, layout)
        except ValueError:
            continue
    return None
