"""A user's traffic: CityFlow files, or turning counts at one crossroads."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.control.signals.cityflow import parse_flows, parse_roadnet
from restudy.methods.control.signals.network import HOUR, MAX_VEHICLES, Demand, Network
from restudy.methods.control.signals.street import MOVEMENTS, street_roadnet
from restudy.toolkit.documents import read_document
from restudy.toolkit.files import list_files
from restudy.toolkit.names import fold
from restudy.toolkit.tables import Column, MissingColumnsError, read_table, refuse_rows

DAY = 24 * HOUR
_WAYS = {"NB": "north", "EB": "east", "SB": "south", "WB": "west"}
_TURN_WORDS = {
    "L": ("l", "left", "lt"),
    "T": ("t", "through", "thru", "straight", "ahead"),
    "R": ("r", "right", "rt"),
}
_SPELLINGS = {
    name: tuple(
        way + turn
        for way in (name[:2].lower(), name[0].lower(), _WAYS[name[:2]], _WAYS[name[:2]] + "bound")
        for turn in _TURN_WORDS[name[2]]
    )
    for name in MOVEMENTS
}
_TIME = Column("time", "clock", ("start", "start time", "interval", "interval start", "period", "timestamp"))
_WIDE = [Column(name, "integer", _SPELLINGS[name], False, True, minimum=0) for name in MOVEMENTS]
_LONG = [
    Column("direction", aliases=("approach", "heading", "arm", "bound")),
    Column("turn", aliases=("movement",)),
    Column("count", "integer", ("vehicles", "volume", "flow"), minimum=0),
]


def read_traffic(
    path: str | Path, roadnet: str | Path | None = None, **crossroads: Any
) -> tuple[Network, Demand]:
    """Read turning counts, CityFlow flows with their ``roadnet``, or a folder with both CityFlow files.

    Other arguments go to :func:`read_counts`.
    """
    path = Path(path)
    if path.is_dir():
        files = [file for file in list_files(path, [".json"]) if "config" not in file.name.lower()]
        nets = [file for file in files if "roadnet" in file.name.lower()]
        flows, nets = [file for file in files if file not in nets], [Path(roadnet)] if roadnet else nets
        if len(nets) != 1 or len(flows) != 1:
            raise InputError(
                f"{path.name} must hold one JSON file with 'roadnet' in its name, and one of flows. "
                "Or name both: -p data=FLOWS -p roadnet=ROADS."
            )
        path, roadnet = flows[0], nets[0]
    if bool(roadnet) != (path.suffix.lower() == ".json"):
        raise InputError("CityFlow flows (.json) need -p roadnet=FILE, and turning counts take none.")
    return read_cityflow(roadnet, path) if roadnet else read_counts(path, **crossroads)


def read_cityflow(roadnet: str | Path, flows: str | Path) -> tuple[Network, Demand]:
    """Read a CityFlow road network of at most 500 intersections, and flows of at most 500,000 vehicles."""
    network, roads = parse_roadnet(read_document(Path(roadnet)), Path(roadnet).name)
    return network, parse_flows(read_document(Path(flows)), Path(flows).name, network, roads)


def read_counts(
    path: str | Path, *, lanes: int = 1, greens: Sequence[float] = (30, 30, 30, 30), rng: Any = 0
) -> tuple[Network, Demand]:
    """Read one day's turning counts at a crossroads, and give each vehicle a random second of its interval.

    The table has ``time`` and either columns such as ``NBL`` (northbound, left), or ``direction``, ``turn``
    and ``count``. A single time is taken as an hour's count. Each arm has a lane for each turn, and
    ``lanes`` lanes straight on. ``greens`` are the present seconds of the four phases: north-south ahead,
    north-south left, east-west ahead and east-west left.
    """
    if len(greens) != 4 or not all(1 <= seconds <= HOUR for seconds in greens):
        raise InputError(f"greens must be the seconds of four phases, each at least 1, not {list(greens)}.")
    counts = _counts(Path(path))
    if counts["count"].sum() > MAX_VEHICLES:
        raise InputError(f"{Path(path).name} is over the limit of {MAX_VEHICLES:,} vehicles.")
    times = np.unique(counts["time"])
    gaps = np.diff(times, append=times[0] + DAY)
    interval = int(max(1, gaps.min())) if len(times) > 1 else HOUR
    # The count starts after the longest pause, which may not be at midnight.
    start = (counts["time"].to_numpy() - np.roll(times, -1)[len(gaps) - 1 - gaps[::-1].argmax()]) % DAY
    rows = np.repeat(np.arange(len(counts)), counts["count"].to_numpy(int))
    depart = start[rows] + np.random.default_rng(rng).integers(interval, size=len(rows))
    network = replace(parse_roadnet(street_roadnet(1, lanes, greens), "")[0], turns=MOVEMENTS)
    routes = [[turn] for turn in range(len(MOVEMENTS))]
    return network, Demand.of(
        depart, counts["movement"].to_numpy()[rows], routes, int(start.max()) + interval
    )


def _counts(path: Path) -> pd.DataFrame:
    again = "this time is counted twice. Give one day at one junction, with all vehicle types summed"
    try:
        table = read_table(path, [_TIME, *_LONG])
    except MissingColumnsError:
        table = read_table(path, [_TIME, *_WIDE])
        if table.shape[1] < 2:
            raise InputError(
                f"{path.name} needs columns such as NBL, NBT and NBR, or direction, turn and count."
            ) from None
        refuse_rows(table, table["time"].duplicated(), again)
        blank = table.drop(columns="time").dropna(axis=1, how="all").isna().any(axis=1)
        refuse_rows(table, blank, "a count is blank. Write 0 if no vehicle came")
        table = table.melt("time", var_name="movement", value_name="count").fillna(0)
        table["movement"] = table["movement"].map(MOVEMENTS.index)
    else:
        known = {word: MOVEMENTS.index(name) for name, words in _SPELLINGS.items() for word in words}
        table["movement"] = (table["direction"] + table["turn"]).map(
            lambda words: known.get(fold(words).replace(" ", ""))
        )
        unknown = "the direction must be north, east, south or west, and the turn left, through or right"
        refuse_rows(table, table["movement"].isna(), unknown)
        refuse_rows(table, table.duplicated(["time", "movement"]), again)
    return table.sort_values(["time", "movement"])
