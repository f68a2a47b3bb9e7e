"""Exports of the Empatica E4 wristband: a file for each sensor, holding its start, its rate and samples."""

import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.files import MAX_FILE_BYTES, list_files
from restudy.toolkit.signals.people import person_in
from restudy.toolkit.signals.recording import Channel, Recording
from restudy.toolkit.tables import CellError, Column, parse_datetimes, parse_numbers, read_grids, read_table
from restudy.toolkit.tables.plain import LONG_FROM_BYTES

# Channel names and units, as the info.txt of every export states them.
SENSORS = {
    "hr.csv": (("HR",), "bpm"),
    "temp.csv": (("TEMP",), "°C"),
    "eda.csv": (("EDA",), "µS"),
    "bvp.csv": (("BVP",), ""),
    "acc.csv": (("ACC x", "ACC y", "ACC z"), "g/64"),
}
EXPORT_FILES = {*SENSORS, "ibi.csv", "tags.csv"}


def is_e4_file(path: Path) -> bool:
    """Whether this is one of an export's files, and not a table with a header that shares its name."""
    if path.name.lower() not in EXPORT_FILES:
        return False
    with path.open("rb") as file:
        return not file.read(20).lstrip(b'\xef\xbb\xbf\xff\xfe" ')[:1].isalpha()


def read_e4(export: str | Path) -> Recording:
    """Read an export's folder or zip file. Beat intervals and button presses are not read."""
    export = Path(export)
    if export.is_dir():
        name, channels = export.resolve().name, _read_folder(export, export.name)
    else:
        name, channels = export.stem, _read_zip(export)
    if not channels:
        raise InputError(
            f"{export.name} is not an Empatica E4 export: it has no HR.csv, EDA.csv or the like."
        )
    return Recording(name, person_in(Path(name)), channels)


def _read_zip(export: Path) -> dict[str, Channel]:
    with TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(export) as archive:
                members = [m for m in archive.infolist() if Path(m.filename).name.lower() in SENSORS]
                if sum(member.file_size for member in members) > MAX_FILE_BYTES:
                    raise InputError(f"it unpacks to over {MAX_FILE_BYTES // 10**6} MB")
                if len({Path(member.filename).parent for member in members}) > 1:
                    raise InputError("it holds several exports")
                for member in members:
                    Path(folder, Path(member.filename).name).write_bytes(archive.read(member))
        except Exception as error:  # zipfile passes on whatever its decompressors raise
            raise InputError(f"Cannot read {export.name}: {error}. Unpack it yourself.") from None
        return _read_folder(Path(folder), export.name)


def _read_folder(folder: Path, source: str) -> dict[str, Channel]:
    channels: dict[str, Channel] = {}
    for path in list_files(folder, [".csv"]):
        if path.name.lower() in SENSORS:
            channels |= _read_sensor(path, f"{source}/{path.name}")
    return channels


def _read_sensor(path: Path, source: str) -> dict[str, Channel]:
    names, unit = SENSORS[path.name.lower()]
    channels = {}
    for name, numbers in zip(names, _plain(path, names) or _careful(path, source, len(names)), strict=True):
        if not (numbers.size > 1 and numbers[0] > 1e8 and numbers[1] > 0):
            raise InputError(f"{source} must begin with a Unix time and, on the next line, the rate.")
        channels[name] = Channel.regular(numbers[2:], numbers[1], start=numbers[0], unit=unit)
    return channels


def _plain(path: Path, names: tuple[str, ...]) -> list[NDArray[np.float64]]:
    """Read a long file of plain numbers quickly: a day of acceleration has millions of rows."""
    if path.stat().st_size >= LONG_FROM_BYTES:
        with suppress(InputError):
            table = read_table(path, [Column(name, "number") for name in names], headerless=True)
            return [table[name].to_numpy() for name in names]
    return []


def _careful(path: Path, source: str, width: int) -> list[NDArray[np.float64]]:
    lines = enumerate(read_grids(path)[-1].rows(), 1)
    rows = {
        number: cells for number, row in lines if (cells := [cell for cell in map(str.strip, row) if cell])
    }
    if len(rows) < 2:
        raise InputError(f"{source} must begin with the start time and, on the next line, the rate.")
    for number, row in rows.items():
        if len(row) != width:
            raise InputError(f"{source}, row {number}: expected {width} value(s), found {len(row)}.")
    columns = []
    for place in range(width):
        cells = [row[place] for row in rows.values()]
        try:
            if ":" in cells[0]:  # some archives rewrite the start as a date
                cells[0] = str(parse_datetimes(cells[:1], utc=True)[0].astype(np.int64) / 1e6)
            columns.append(parse_numbers(cells, decimal="."))
        except CellError as error:
            raise InputError(f"{source}, row {list(rows)[error.position]}: {error}.") from None
    return columns
