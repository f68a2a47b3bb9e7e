"""Packet logs: a row for each packet or for each sample."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.body.clock_sync.packets import Floats, Packets
from restudy.toolkit.files import list_files
from restudy.toolkit.signals.folders import NOTES
from restudy.toolkit.signals.logs import CALENDAR_FROM, to_seconds
from restudy.toolkit.signals.motion_logs import TIME_UNITS
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    CellError,
    Column,
    parse_numbers,
    read_mixed_table,
    refuse_rows,
)

_ARRIVAL_NAMES = (
    "arrival",
    "arrival time",
    "arrived",
    "received",
    "receive time",
    "rx time",
    "phone time",
    "host time",
    "hub time",
    "t hub",
    "timestamp",
    "time",
    "t",
)
_ARRIVALS = {
    unit: Column(
        f"arrival {unit}".strip(),
        "number",
        tuple(f"{name} {unit}" for name in _ARRIVAL_NAMES),
        required=False,
    )
    for unit in (*TIME_UNITS, "")
}
_ARRIVALS["s"] = replace(_ARRIVALS["s"], aliases=(*_ARRIVALS["s"].aliases, "seconds", "accel time list"))
_SENSOR = Column(
    "sensor",
    "category",
    ("sensor id", "sensor name", "device", "device id", "node", "node id", "tag", "mac"),
    required=False,
)
_COUNTER = Column(
    "counter",
    "integer",
    (
        "sample counter",
        "sample no",
        "sample number",
        "sample index",
        "sample",
        "count",
        "cnt",
        "packet counter",
        "packet",
        "seq",
        "sequence",
        "sequence number",
    ),
    required=False,
)
_UMAFALL_TYPE = Column("sensor type", "number", required=False)
# Declared as text, or "512 513 511" would be read as one number with its thousands set apart.
_LISTED = Column("samples", "text", ("values", "payload"), required=False)
_NUMBERED = re.compile(r"(.*?)[ _]?(\d+)")


def read_packets(
    path: str | Path, *, time_unit: str = "", packet_samples: int = 0, gap: float = 0.5
) -> list[Packets]:
    """Read a table of ``sensor``, ``counter``, ``arrival`` and values, or a folder with one for each sensor.

    A row holds one sample of each channel, or a whole packet: a list in one cell, or numbered columns such
    as ``ecg1`` to ``ecg14``. Without a counter the rows are counted, which hides short losses.

    Parameters
    ----------
    time_unit
        ``s``, ``ms``, ``us`` or ``ns``, where the header does not say.
    packet_samples
        How many numbered columns are one channel's consecutive samples, where the counter does not show it.
    gap
        A wait for a packet that is longer than this many seconds is doubtful.
    """
    path = Path(path)
    files = (
        [file for file in list_files(path, TABLE_SUFFIXES, nested=True) if file.stem.lower() not in NOTES]
        if path.is_dir()
        else [path]
    )
    if not files:
        raise InputError(f"{path.name} holds no CSV or Excel log.")
    sensors = []
    for file in files:
        table = read_mixed_table(
            file, [*_ARRIVALS.values(), _SENSOR, _COUNTER, _LISTED, _UMAFALL_TYPE], verbatim=["sensor"]
        )
        is_umafall = file.name.startswith("UMAFall") and _UMAFALL_TYPE.name in table
        if is_umafall:  # its gyroscopes and magnetometers repeat the accelerometers' counters
            table = table[table.pop(_UMAFALL_TYPE.name) == 0].copy()
        arrivals = _arrivals(table, "ms" if is_umafall else time_unit)
        stem = file.relative_to(path).with_suffix("").as_posix() if path.is_dir() else file.stem
        groups = table.groupby("sensor").indices if "sensor" in table else {"": np.arange(len(table))}
        for sensor, rows in groups.items():
            name = f"{stem} {sensor}".strip() if len(files) > 1 or not sensor else sensor
            counters, channels = _contents(table.iloc[rows], packet_samples)
            try:
                sensors.append(Packets.tidy(name, counters, arrivals[rows], channels, gap=gap))
            except InputError as error:
                raise InputError(f"{file.name}: {error}") from None
    return sensors


def _arrivals(table: pd.DataFrame, given: str) -> Floats:
    source = table.attrs["source"]
    stated = next((unit for unit, column in _ARRIVALS.items() if column.name in table), None)
    if stated is None:
        raise InputError(f"{source} needs a column of arrival times, named like arrival_s or arrival_ms.")
    if stated and given and stated != given:
        raise InputError(f"{source} says {stated} in its header, but time_unit is {given}. Change one.")
    name = _ARRIVALS[stated].name
    seconds = to_seconds(table, name, unit=TIME_UNITS.get(stated or given, 1.0))
    refuse_rows(table, np.isnan(seconds), "the arrival time is missing")
    is_unclear = (
        not (stated or given) and table[name].dtype.kind == "f" and table[name].max() < 10 * CALENDAR_FROM
    )
    if is_unclear and not (seconds % 1).any():
        raise InputError(
            f"{source} has whole numbers for times, in no stated unit. Name the column arrival_ms, or give "
            "time_unit."
        )
    return seconds


def _contents(rows: pd.DataFrame, packet_samples: int) -> tuple[Floats, dict[str, Floats]]:
    """Return the number of each row's last sample, and each channel as (rows, samples in a row)."""
    source = rows.attrs["source"]
    counters = rows["counter"].to_numpy(float) if "counter" in rows else np.arange(len(rows), dtype=float)
    steps = np.diff(np.unique(counters[:10_000]))
    step = round(np.median(steps)) if steps.size else 1
    values = rows.drop(
        columns=["sensor", "counter", *(column.name for column in _ARRIVALS.values())], errors="ignore"
    )
    channels = {
        name: values[[name]].to_numpy()
        for name in values.select_dtypes("number")
        if values[name].notna().any()
    }
    for name, cells in channels.items():
        if np.nanmin(np.abs(cells)) > 1e20:
            raise InputError(f"{source}: if {name!r} holds a list of samples in each cell, name it samples.")
    stems: dict[str, list[tuple[int, str]]] = {}
    for name in channels:
        if numbered := _NUMBERED.fullmatch(name):
            stems.setdefault(numbered[1] or "value", []).append((int(numbered[2]), name))
    size = packet_samples or step
    packed = {
        stem: values[[name for _, name in sorted(names)]].to_numpy()
        for stem, names in stems.items()
        if len(names) == size > 1
    }
    packed |= {
        name: _lists(values[name], source)
        for name in values.select_dtypes(exclude="number")
        if name == _LISTED.name
        or re.fullmatch(r"\[?[-+\d.eE]+([\s,;|]+[-+\d.eE]+)+\]?", values[name].iloc[0])
    }
    if not (packet_samples or packed) and (most := max(map(len, stems.values()), default=0)) > 3:
        raise InputError(
            f"{source} has {most} numbered columns, and its counter moves by {step}. Give "
            f"packet_samples={most} if they are consecutive samples, or 1 if they are channels."
        )
    if packet_samples > 1 and not packed:
        raise InputError(
            f"{source} has no {packet_samples} numbered columns, such as ecg1 to ecg{packet_samples}."
        )
    if all(cells.shape[1] == 1 for cells in packed.values()):
        return counters, channels | packed
    sizes = {cells.shape[1] for cells in packed.values()}
    if len(sizes) > 1 or step not in (1, *sizes):
        raise InputError(f"{source} has packets of {sorted(sizes)} samples, but its counter moves by {step}.")
    return counters, packed


def _lists(cells: pd.Series, source: str) -> Floats:
    lists = [re.split(r"[\s,;|]+", cell.strip("[] ")) for cell in cells]
    size = len(lists[0])
    frame = cells.to_frame()
    refuse_rows(
        frame,
        [len(one) != size for one in lists],
        f"this packet does not hold {size} samples, as the first does",
    )
    try:
        return parse_numbers([cell for one in lists for cell in one], decimal=".").reshape(-1, size)
    except CellError as error:
        raise InputError(f"{source}, row {cells.index[error.position // size]}: {error}.") from None
