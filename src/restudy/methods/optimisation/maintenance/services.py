"""A service company's sites, technicians and breakdowns."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.names import fold
from restudy.toolkit.tables import CellError, Column, parse_clocks, parse_numbers, read_table, refuse_rows

MAX_SITES = 500
_EARTH_KM = 6371


@dataclass(frozen=True, eq=False)
class Service:
    """What is to be planned. Times within a period are minutes.

    Parameters
    ----------
    sites
        By name, the depot first: ``x`` and ``y`` in km, or ``latitude`` and ``longitude``; the
        ``earliest`` and ``latest`` start of work; and the ``penalty`` for each minute after that.
    technicians
        By name: ``wage`` for an hour of work, the minutes of a ``service`` and of a ``repair``, and the
        ``sites`` that they may visit, where none means all.
    breakdowns
        Pairs of a site and a period, counted from 1.
    interval
        Periods from any visit to the next service.
    delays
        The least and most periods from a breakdown to its repair.
    speed, travel_cost
        In km an hour, and for each km.
    """

    sites: pd.DataFrame
    technicians: pd.DataFrame
    breakdowns: list[tuple[str, int]]
    periods: int = 10
    interval: int = 3
    delays: tuple[int, int] = (1, 2)
    speed: float = 60
    travel_cost: float = 1

    def __post_init__(self) -> None:
        if not 2 <= len(self.sites) <= MAX_SITES + 1:
            raise InputError(f"A plan has a depot and 1 to {MAX_SITES} sites.")
        for site in self.sites.index[self.sites["earliest"] > self.sites["latest"]]:
            raise InputError(f"The window of {site} closes before it opens.")
        for site in self.sites.index[~self.may_visit.any(axis=0)]:
            raise InputError(f"No technician may visit {site}.")
        for (site, period), options in zip(self.breakdowns, self.repair_periods, strict=True):
            if not options:
                raise InputError(
                    f"The breakdown of {site} in period {period} cannot be repaired after the least delay, "
                    "and "
                    f"before both its next breakdown and the end of period {self.periods}."
                )

    @cached_property
    def kilometres(self) -> NDArray[np.float64]:
        """Straight distances between the sites, to the metre."""
        if "x" in self.sites:
            points = self.sites[["x", "y"]].to_numpy(float)
        else:
            north, east = np.radians(self.sites[["latitude", "longitude"]].to_numpy(float)).T
            points = _EARTH_KM * np.column_stack(
                [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
            )
        return np.linalg.norm(points[:, None] - points, axis=2).round(3)

    @cached_property
    def may_visit(self) -> NDArray[np.bool_]:
        """By technician and site."""
        rows = [
            self.sites.index.isin([self.sites.index[0], *own]) | (not own)
            for own in self.technicians["sites"]
        ]
        return np.array(rows)

    @cached_property
    def repair_periods(self) -> list[range]:
        """For each breakdown, the periods in which it may be repaired."""
        options = []
        for number, (site, period) in enumerate(self.breakdowns):
            later = [
                p - 1 for n, (s, p) in enumerate(self.breakdowns) if s == site and p >= period and n != number
            ]
            options.append(
                range(period + self.delays[0], min(period + self.delays[1], self.periods, *later) + 1)
            )
        return options


def read_service(
    sites: str | Path, technicians: str | Path, breakdowns: str | Path | None, **rules: object
) -> Service:
    """Read the three tables. ``rules`` are the other fields of :class:`Service`."""
    site = Column("site", aliases=("name", "customer", "location"))
    positions = [Column(name, "number", required=False) for name in "xy"]
    positions += [Column("latitude", "number", ("lat",), required=False, minimum=-90, maximum=90)]
    positions += [
        Column("longitude", "number", ("lon", "lng", "long"), required=False, minimum=-180, maximum=180)
    ]
    window = [
        Column("earliest", "text", ("opens",), False, True),
        Column("latest", "text", ("closes",), False, True),
    ]
    places = read_table(
        sites, [site, *positions, *window, Column("penalty", "number", (), False, True, minimum=0)]
    )
    keys = places["site"].map(fold)
    refuse_rows(places, keys.duplicated(), "this site is listed twice")
    pair = next((pair for pair in (["x", "y"], ["latitude", "longitude"]) if set(pair) <= set(places)), None)
    if pair is None or "depot" not in set(keys):
        raise InputError(
            f"{Path(sites).name} needs x and y, or latitude and longitude, and a site named depot."
        )
    earliest, latest = (_minutes(places, name) for name in ("earliest", "latest"))
    places = places.reindex(columns=["site", *pair, "penalty"]).assign(
        earliest=np.nan_to_num(earliest), latest=latest
    )
    places = places.fillna({"latest": 1e9, "penalty": 1}).iloc[np.argsort(keys != "depot", kind="stable")]
    known = {fold(name): name for name in places["site"][1:]}

    numbers = [
        Column(name, "number", (f"{name} minutes", f"{name} time"), minimum=0)
        for name in ("service", "repair")
    ]
    numbers += [Column("wage", "number", minimum=0), Column("sites", required=False, blank=True)]
    crew = read_table(technicians, [Column("technician", aliases=("name",)), *numbers])
    refuse_rows(crew, crew["technician"].map(fold).duplicated(), "this technician is listed twice")
    cells = crew.get("sites", [""] * len(crew))
    crew["sites"] = [
        [known.get(fold(name)) for name in re.split("[;,|]", cell) if name.strip()] for cell in cells
    ]
    refuse_rows(crew, [None in own for own in crew["sites"]], "this names a site that is not in the sites")

    broken = []
    if breakdowns:
        table = read_table(breakdowns, [site, Column("period", "integer", ("day", "week"), minimum=1)])
        refuse_rows(table, ~table["site"].map(fold).isin(known), "this site is not in the sites")
        broken = list(zip(table["site"].map(fold).map(known), table["period"].tolist(), strict=True))
    return Service(places.set_index("site"), crew.set_index("technician"), broken, **rules)  # type: ignore[arg-type]


def _minutes(table: pd.DataFrame, column: str) -> NDArray[np.float64]:
    cells = list(table.get(column, [""] * len(table)))
    try:
        return parse_clocks(cells) / 60 if any(":" in cell for cell in cells) else parse_numbers(cells)
    except CellError as error:
        raise InputError(f"{table.attrs['source']}, row {table.index[error.position]}: {error}.") from None
