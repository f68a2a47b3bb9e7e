"""Location histories: GPS fixes from tables, GPX and GeoLife files, or a log of Wi-Fi associations."""

import io
import os
import re
from collections import defaultdict
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np
import pandas as pd
from defusedxml import DefusedXmlException, ElementTree
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.files import list_files, read_bytes
from restudy.toolkit.names import fold, usual_spellings
from restudy.toolkit.progress import progress
from restudy.toolkit.signals.logs import to_seconds
from restudy.toolkit.signals.motion_logs import WEARER
from restudy.toolkit.signals.people import named_person, person_key
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    CellError,
    Column,
    parse_datetimes,
    parse_numbers,
    read_grids,
    read_mixed_table,
    refuse_rows,
)

_TIMES = ("timestamp", "datetime", "date time", "tracked at", "unix time", "time s", "start", "time utc")
_PLACES = ("access point", "ap", "bssid", "cell", "location", "room", "sensor")
_COLUMNS = [
    Column("time", "number", _TIMES, required=False, blank=True),
    Column("time ms", "number", ("timestamp ms",), required=False, blank=True),
    Column("date", "text", required=False, blank=True),
    Column("latitude", "number", ("lat", "latitude deg"), required=False, blank=True),
    Column("longitude", "number", ("lon", "lng", "long", "longitude deg"), required=False, blank=True),
    Column("accuracy", "number", ("accuracy m", "horizontal accuracy"), required=False, blank=True),
    Column("place", "category", _PLACES, required=False, blank=True),
    WEARER,
]
_ZONED = re.compile(r":\d\d[\d.,]*\s*(Z|UTC|GMT|[+-]\d\d:?(\d\d)?)$", re.IGNORECASE)
_FROM_A_DATE_ON = re.compile(r"[\W_]*(19|20)\d\d\W?[01]\d.*")
_LAST_SECOND = 7e9  # pandas counts no further than the year 2262


def read_traces(path: str | Path, *, timezone: str = "") -> dict[str, pd.DataFrame]:
    """Read a file or folder as one table for each person, in order of time and with one row a moment.

    A table has ``time`` in Unix seconds, ``clock`` in seconds on the local clock, and either ``latitude``,
    ``longitude`` and ``accuracy``, or ``place``. The person is named by a column, a subfolder, or the file's
    name less any date.

    Parameters
    ----------
    timezone
        Such as ``Europe/Athens``, to give Unix and zoned times their local hour. Without it, and for times
        that state no zone, the clock is as the file writes it.
    """
    path = Path(path)
    try:
        zone = ZoneInfo(timezone) if timezone else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f"{timezone!r} is not a time zone. Name one like Europe/Athens.") from None
    files = [path]
    if path.is_dir():
        files = list_files(path, (*TABLE_SUFFIXES, ".gpx", ".plt"), nested=True)
        files = [file for file in files if fold(file.stem) not in ("readme", "labels", "license", "licence")]
    if not files:
        raise InputError(f"{path.name} holds no CSV, Excel, GPX or PLT file.")
    root = Path(os.path.commonpath([file.parent for file in files]))
    parts = defaultdict(list)
    names: dict[str, str] = {}
    for file in progress(files, label="Reading", unit="file"):
        table, place = _read_file(file, zone), file.relative_to(root).with_suffix("")
        owner = named_person(place) or _FROM_A_DATE_ON.sub("", place.parts[0]) or path.resolve().stem
        for person, rows in table.groupby("person", sort=False) if "person" in table else [(owner, table)]:
            parts[names.setdefault(person_key(person), person)].append(
                rows.drop(columns="person", errors="ignore")
            )
    if len({"place" in rows for tables in parts.values() for rows in tables}) > 1:
        raise InputError(f"{path.name} mixes coordinates with named places. Keep one kind.")
    return {person: _in_order(pd.concat(tables)) for person, tables in sorted(parts.items())}


def _in_order(trace: pd.DataFrame) -> pd.DataFrame:
    if "place" in trace:
        trace["place"] = trace["place"].map(usual_spellings(trace["place"]))
    # Of rows with one time the most accurate is kept, whatever their order in the file.
    keys = [name for name in ("time", "accuracy", "latitude", "longitude", "place") if name in trace]
    return trace.sort_values(keys).drop_duplicates("time").reset_index(drop=True)


def _read_file(path: Path, zone: ZoneInfo | None) -> pd.DataFrame:
    reader = {".gpx": _gpx, ".plt": _plt}.get(path.suffix.lower())
    table = reader(path) if reader else read_mixed_table(path, _COLUMNS, verbatim=[WEARER.name])
    has_fixes = {"latitude", "longitude"} <= set(table)
    if not {"time", "time ms"} & set(table) or not (has_fixes or "place" in table):
        raise InputError(f"{path.name} needs the columns time, latitude and longitude, or time and place.")
    kept = ["latitude", "longitude", "accuracy"] if has_fixes else ["place"]
    if has_fixes:
        table["accuracy"] = table.get("accuracy", np.nan)
        for name, most in (("latitude", 90), ("longitude", 180), ("accuracy", np.inf)):
            if table[name].dtype.kind != "f":
                refuse_rows(table, table[name] != "", f"the {name} must be a plain number")
                table[name] = np.nan
            refuse_rows(table, table[name].abs() > most, f"no {name} lies beyond {most:g} degrees")
        # Receivers write 0, 0 while they have no fix.
        table = table[table.eval("latitude ** 2 + longitude ** 2 > 0")]
    else:
        table = table[table["place"] != ""]
    if table.empty:
        raise InputError(f"{path.name} holds no position.")
    times, clock = _times(table, zone)
    return table[[*kept, *{"person"} & set(table)]].assign(time=times, clock=clock)


def _times(table: pd.DataFrame, zone: ZoneInfo | None) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    name = "time" if "time" in table else "time ms"
    written = table[name].dtype.kind != "f"
    if written and re.match(r"\d\d?:", table[name].iloc[0]):
        if "date" not in table:
            refuse_rows(table, table[name] != "", "the time has no date. Add one, or a column date")
        table = table.assign(**{name: table["date"] + " " + table[name]})
    times = to_seconds(table, name, unit=1.0 if name == "time" else 1e-3)
    refuse_rows(table, ~(np.abs(times) < _LAST_SECOND), "the time is missing or impossible")
    if not written and 20_000 < times.min() <= times.max() < 80_000:
        raise InputError(
            f"{table.attrs['source']}: times such as {times[0]:g} look like a spreadsheet's day numbers. "
            "Format the column as dates with times."
        )
    if zone and (not written or _ZONED.search(table[name].iloc[0])):
        local = pd.to_datetime(times, unit="s", utc=True).tz_convert(zone).tz_localize(None).to_numpy()
    elif written:
        local = parse_datetimes(table[name].tolist())
    else:
        return times, times
    return times, (local - np.datetime64(0, "s")) / np.timedelta64(1, "s")


def _gpx(path: Path) -> pd.DataFrame:
    points = []
    try:
        for _, element in ElementTree.iterparse(io.BytesIO(read_bytes(path)), forbid_dtd=True):
            if element.tag.rpartition("}")[2] in ("trkpt", "wpt"):
                if time := element.findtext("{*}time", "").strip():
                    points.append((element.get("lat", ""), element.get("lon", ""), time))
                element.clear()
    except DefusedXmlException:
        raise InputError(
            f"{path.name} declares a document type or entities, which GPX never needs."
        ) from None
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path.name} is not a whole GPX file ({error}).") from None
    return _points(points, path, first_row=1)


def _plt(path: Path) -> pd.DataFrame:
    """GeoLife's files have six lines of preamble, and times in GMT."""
    rows = [row for row in list(read_grids(path)[0].rows())[6:] if row]
    if short := [number for number, row in enumerate(rows, 7) if len(row) != 7]:
        raise InputError(f"{path.name}, row {short[0]}: a row of a PLT file has seven cells.")
    return _points([(row[0], row[1], f"{row[5]} {row[6]}Z") for row in rows], path, first_row=7)


def _points(points: list[tuple[str, str, str]], path: Path, first_row: int) -> pd.DataFrame:
    if not points:
        raise InputError(f"{path.name} holds no point with a time.")
    table = pd.DataFrame(points, range(first_row, first_row + len(points)), ["latitude", "longitude", "time"])
    table.attrs["source"] = path.name
    try:
        for name in ("latitude", "longitude"):
            table[name] = parse_numbers(table[name].tolist(), decimal=".")
    except CellError as error:
        raise InputError(f"{path.name}, point {error.position + 1}: {error}.") from None
    return table
