"""A user's network, demand log and pressure log."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.control.compressed_air.plant import Plant
from restudy.toolkit.documents import checked, read_document
from restudy.toolkit.tables import Column, read_table, refuse_rows

_TIMES = {
    "time": ("t", "seconds", "time s", "timestamp", "datetime"),
    "start": ("from", "begin"),
    "end": ("to", "stop"),
}


def read_plant(path: str | Path) -> Plant:
    """Read a network from YAML or JSON."""
    path = Path(path)
    return checked(read_document(path), Plant, path.name, "a compressed air network")


def read_demand(path: str | Path, plant: Plant) -> NDArray[np.float64]:
    """Read ``time`` and a column for each consumer, from 0 (off) to 1 (on), into a row for each second.

    A row holds until the next, and a log that is shorter than the run is repeated.
    """
    table = _timed(path, ["time"], [Column(name, "number", minimum=0, maximum=1) for name in plant.consumers])
    time = _rising(table) - table["time"].iloc[0]
    seconds = np.arange(plant.seconds) % (time[-1] + np.median(np.diff(time)))
    return table[list(plant.consumers)].to_numpy(float)[np.searchsorted(time, seconds, "right") - 1]


def read_pressure_log(path: str | Path, faults: str | Path) -> tuple[Any, Any, list[tuple[float, float]]]:
    """Read ``time`` and ``pressure``, and the faults' ``start`` and ``end``, for :func:`score_faults`.

    Times are seconds or date-times, and come back as seconds from the first reading.
    """
    log = _timed(path, ["time"], [Column("pressure", "number", ("bar", "pressure bar", "p"), blank=True)])
    log, spells = log.dropna(), _timed(faults, ["start", "end"], [])
    refuse_rows(spells, spells["end"] <= spells["start"], "the fault must end after it starts")
    time = _rising(log)
    outside = (spells["start"] <= time[0]) | (spells["end"] > time[-1])
    refuse_rows(spells, outside, "the fault is not within the log. Write the times of both files alike")
    return (
        time - time[0],
        log["pressure"].to_numpy(),
        [(a, b) for a, b in spells[["start", "end"]].to_numpy() - time[0]],
    )


def _timed(path: str | Path, times: list[str], others: list[Column]) -> pd.DataFrame:
    written = read_table(path, [*(Column(name, "text", _TIMES[name]) for name in times), *others])
    first = written[times[0]].iloc[0]
    kind: Any = "number" if ":" not in first else "clock" if first.index(":") < 3 else "instant"
    table = read_table(path, [*(Column(name, kind, _TIMES[name]) for name in times), *others])
    for name in times if kind == "instant" else []:
        table[name] = (table[name] - pd.Timestamp(0)).dt.total_seconds()
    return table


def _rising(table: pd.DataFrame) -> NDArray[np.float64]:
    if len(table) < 2:
        raise InputError(f"{table.attrs['source']} needs at least two readings.")
    refuse_rows(table, table["time"].diff() <= 0, "the time must be later than in the row before")
    return table["time"].to_numpy(float)
