"""One file of acceleration, as logger apps and public data sets lay it out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.files import read_text
from restudy.toolkit.signals.logs import PERSON, to_seconds
from restudy.toolkit.signals.motion import Motion
from restudy.toolkit.tables import CellError, Column, parse_numbers, read_grids, read_table, write_table

#: What 1 g reads in each unit.
UNITS = {"g": 1.0, "m/s2": 9.80665, "mg": 1000.0}
TIME_UNITS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
SLOWEST, FASTEST = 1.2, 5000.0
WEARER = replace(PERSON, aliases=(*PERSON.aliases, "user", "user id", "wearer"))
ACTIVITY = Column(
    "label",
    "category",
    ("activity", "mode", "transport mode", "class", "target", "activity name", "event", "fall", "is fall"),
    required=False,
    blank=True,
)
_TRIP = Column("trip", "category", ("trip id", "recording", "trial", "session", "clip"), required=False)
_AXIS_NAMES = (
    *("total acc {}", "acc {}", "accel {}", "acceleration {}", "accelerometer {}", "accel {} list"),
    *("accelerometer acceleration {}", "{} acc", "{} accel", "{} acceleration", "{} axis", "{}", "a{}"),
)
_UNIT_NAMES = {"g": ("g",), "m/s2": ("m/s2", "m/s/s"), "mg": ("mg",), "": ("",)}
_AXES = {
    unit: [
        Column(
            f"{axis} {unit}".strip(),
            "number",
            tuple(f"{name.format(axis)} {spelt}" for name in _AXIS_NAMES for spelt in spellings)
            + (f"gF{axis}",) * (unit == "g"),
            required=False,
            blank=True,
        )
        for axis in "xyz"
    ]
    for unit, spellings in _UNIT_NAMES.items()
}
_CLOCK_NAMES = ("timestamp", "time", "datetime", "t", "elapsed", "epoch", "unix time", "accel time list")
_CLOCK_SPELLINGS = {
    "s": ("s", "sec", "seconds"),
    "ms": ("ms", "millis", "milliseconds"),
    "us": ("us", "µs"),
    "ns": ("ns", "nanos"),
    "": ("",),
}
_MORE_CLOCKS = {
    "s": ("seconds elapsed", "seconds", "accelerometer timestamp since reboot s"),
    "ms": ("milliseconds", "millis", "ms"),
}
_CLOCKS = {
    unit: Column(
        f"time {unit}".strip(),
        "number",
        (*(f"{name} {spelt}" for name in _CLOCK_NAMES for spelt in spellings), *_MORE_CLOCKS.get(unit, ())),
        required=False,
        blank=True,
    )
    for unit, spellings in _CLOCK_SPELLINGS.items()
}
_UMAFALL = [Column(name, "number", required=False) for name in ("sensor type", "sensor id")]


def read_motion_log(
    path: Path, name: str, *, unit: str, time_unit: str, rate: float | None
) -> list[tuple[Motion, bool]]:
    """Read a file as a recording for each person and trip in it, with whether the file names that person."""
    unit, time_unit = unit.removeprefix("auto"), time_unit.removeprefix("auto")
    if unit not in ("", *UNITS) or time_unit not in ("", *TIME_UNITS):
        raise InputError(f"unit is one of {', '.join(UNITS)}, and time_unit one of {', '.join(TIME_UNITS)}.")
    table = _bologna(path) if path.name.startswith("sensorfile_") else _table(path)
    stated = next((key for key, axes in _AXES.items() if all(axis.name in table for axis in axes)), None)
    if stated is None:
        raise InputError(f"{path.name} needs a header that names the columns x, y and z of acceleration.")
    axes = [axis.name for axis in _AXES[stated]]
    clock = next((key for key, column in _CLOCKS.items() if column.name in table), None)
    for said, given, what in ((stated, unit, "unit"), (clock, time_unit, "time_unit")):
        if said and given and said != given:
            raise InputError(f"{path.name} says {said} in its header, but {what} is {given}. Change one.")
    if clock is not None:
        table["seconds"] = _seconds(table, _CLOCKS[clock].name, clock or time_unit)
    elif not rate:
        raise InputError(f"{path.name} has no column named time. Add one, or give the rate in Hz as rate.")
    keys = [key for key in (WEARER.name, _TRIP.name) if key in table]
    motions = []
    for key, group in table.groupby(keys, sort=False) if keys else [((), table)]:
        runs = list(_runs(group)) if clock is not None else [group]
        for number, rows in enumerate(runs, 1):
            title = " ".join([name, *key, *[f"part {number}"] * (len(runs) > 1)])
            times = rows["seconds"].to_numpy() if clock is not None else np.arange(len(rows)) / (rate or 1)
            labels = rows[ACTIVITY.name].to_numpy() if ACTIVITY.name in rows else None
            person = rows[WEARER.name].iloc[0] if WEARER.name in keys else ""
            motion = Motion.from_samples(times, rows[axes], name=title, person=person, labels=labels)
            _check_clock(motion, labels, path.name)
            motions.append((_in_g(motion, stated or unit, path.name), bool(person)))
    return motions


def write_motion(motion: Motion, path: Path, *, labelled: bool = False) -> None:
    """Write a recording as a plain log, with its labels if ``labelled``."""
    table = pd.DataFrame(motion.samples.round(4), columns=["x (g)", "y (g)", "z (g)"])
    table.insert(0, "time (s)", (motion.origin + motion.times).round(6))
    if labelled:
        table["label"] = ""
        for start, end, label in motion.spans:
            table.loc[(motion.times > start - 1e-6) & (motion.times < end - 1e-6), "label"] = label
    write_table(table, path)


def _table(path: Path) -> pd.DataFrame:
    columns = [*(axis for axes in _AXES.values() for axis in axes), WEARER, _TRIP, ACTIVITY]
    if path.name.startswith("UMAFall"):
        return _umafall(path, read_table(path, [*columns, _CLOCKS[""], *_UMAFALL]))
    try:
        return read_table(path, [*columns, *_CLOCKS.values()])
    except InputError as refusal:
        table = read_table(path, [*columns, *(replace(clock, kind="text") for clock in _CLOCKS.values())])
        for name in table.columns.intersection([clock.name for clock in _CLOCKS.values()]):
            if ":" not in next(filter(None, table[name]), ""):
                try:
                    table[name] = parse_numbers(table[name].tolist(), decimal=".")
                except CellError:
                    raise refusal from None
        return table


def _umafall(path: Path, table: pd.DataFrame) -> pd.DataFrame:
    """UMAFall mixes five devices and three sensors in a file. Keep the accelerometer on the wrist."""
    wrist = re.search(r";\s*(\d+);\s*WRIST", read_text(path))
    if not wrist or not {"sensor type", "sensor id"} <= set(table):
        raise InputError(f"{path.name} is named like a UMAFall file, but lists no sensor on the wrist.")
    rows = table[(table["sensor type"] == 0) & (table["sensor id"] == int(wrist[1]))]
    kind = re.search(r"_ADL_([A-Za-z]+)", path.name)
    names = {"time": "time ms", "x": "x g", "y": "y g", "z": "z g"}
    return rows.rename(columns=names).assign(label=kind[1] if kind else "fall")


def _bologna(path: Path) -> pd.DataFrame:
    """The Bologna transport logs have no header, and a row for each reading of any sensor."""
    rows = enumerate(read_grids(path)[0].rows(), 1)
    kept = {n: row for n, row in rows if len(row) == 5 and row[1] == "android.sensor.accelerometer"}
    named = path.stem.split("_")
    if not kept or len(named) != 4:
        raise InputError(f"{path.name} is named like a Bologna transport log, but is not laid out as one.")
    try:
        places = {"time ms": 0, "x m/s2": 2, "y m/s2": 3, "z m/s2": 4}
        cells = {name: [row[place] for row in kept.values()] for name, place in places.items()}
        table = pd.DataFrame({name: parse_numbers(column, decimal=".") for name, column in cells.items()})
    except CellError as error:
        raise InputError(f"{path.name}, row {list(kept)[error.position]}: {error}.") from None
    return table.assign(person=named[1], label=named[2].lower())


def _seconds(table: pd.DataFrame, column: str, unit: str) -> NDArray[np.float64]:
    if unit and table[column].dtype.kind == "f":
        return table[column].to_numpy() * TIME_UNITS[unit]
    return to_seconds(table, column)


def _runs(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Trials pasted into one file each start their clock again, and sorting would shuffle them together."""
    times = rows["seconds"].to_numpy()
    firsts = [0, *(np.flatnonzero(np.diff(times) < -1) + 1)]
    edges = [*firsts, len(rows)] if np.ptp(times[firsts]) < 0.5 else [0, len(rows)]
    return (rows.iloc[first:beyond] for first, beyond in pairwise(edges))


def _check_clock(motion: Motion, labels: NDArray[np.object_] | None, source: str) -> None:
    if not SLOWEST <= motion.rate <= FASTEST:
        raise InputError(
            f"{source} would have {motion.rate:.3g} samples a second, which no motion log has. State the "
            "unit of its times: name the column time_s or time_ms, or give time_unit as s, ms, us or ns."
        )
    if labels is not None and len(motion.spans) > 2 * np.sum(labels[1:] != labels[:-1]) + 10:
        raise InputError(f"{source} has several labels at the same times. Add a column person or trip.")


def _in_g(motion: Motion, unit: str, source: str) -> Motion:
    """Over a second or so, acceleration averages to gravity. That checks a stated unit, or else gives it."""
    if not np.ptp(motion.samples, axis=0).any():
        raise InputError(f"{source}: x, y and z never change in {motion.name}, as if the sensor were dead.")
    firsts = np.arange(0, len(motion.times), max(4, round(motion.rate)))
    means = np.add.reduceat(motion.samples, firsts) / np.diff(firsts, append=len(motion.times))[:, None]
    gravity = float(np.median(np.linalg.norm(means, axis=1)))
    steady = gravity > 0.45 * np.median(np.linalg.norm(motion.samples, axis=1))
    found = next((name for name, one in UNITS.items() if steady and 0.7 < gravity / one < 1.4), None)
    if found is None:
        raise InputError(
            f"{source} does not show gravity: its acceleration averages {gravity:.3g}, not 1 (g), 9.8 (m/s2) "
            "or 1000 (mg). Export the total acceleration, not the linear or user one, in one of these units."
        )
    if unit and unit != found:
        raise InputError(
            f"{source} is said to be in {unit}, but gravity reads {gravity:.3g}, as it would in {found}. "
            "Correct the unit, or export the acceleration with gravity."
        )
    notes = [f"no unit is stated, and gravity shows it to be {found}"] * (not unit)
    notes += ["an axis never changes"] * (not np.ptp(motion.samples, axis=0).all())
    return replace(motion, samples=motion.samples / UNITS[found], notes=(*motion.notes, *notes))
