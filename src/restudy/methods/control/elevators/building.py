"""A building as the S-Ring model sees it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from restudy.errors import InputError
from restudy.toolkit.tables import Column, read_table, refuse_rows

MAX_FLOORS, MAX_CARS, MAX_BUILDINGS = 200, 32, 12
_COLUMNS = [
    Column("name", "category", aliases=("building", "system"), required=False),
    Column("floors", "integer", ("n", "storeys", "stories", "levels")),
    Column("cars", "integer", ("m", "elevators", "lifts")),
    Column("call_chance", "number", ("p", "probability", "call probability")),
    Column("alpha", "number", required=False, blank=True),
    Column("beta", "number", required=False, blank=True),
]


@dataclass(frozen=True)
class Building:
    """Floors, cars, and the chance that a call appears at each floor and direction in a cycle.

    A cycle is about the time that a car takes for one floor or one stop. ``alpha`` and ``beta`` are the
    powers to which the shares of waiting and of stops are raised, to stand for discomfort.
    """

    name: str
    floors: int
    cars: int
    call_chance: float
    alpha: float = 1.0
    beta: float = 1.0

    def __post_init__(self) -> None:
        if not 2 <= self.floors <= MAX_FLOORS:
            raise InputError(f"floors must be from 2 to {MAX_FLOORS}, not {self.floors}")
        if not 1 <= self.cars <= self.most_cars:
            raise InputError(
                f"{self.floors} floors have room for 1 to {self.most_cars} cars, not {self.cars}"
            )
        if not 0 <= self.call_chance <= 1:
            raise InputError(f"call_chance must be from 0 to 1, not {self.call_chance:g}")
        if not (1 <= self.alpha <= 2 and 1 <= self.beta <= 2):
            raise InputError("alpha and beta must be from 1 to 2")

    @property
    def sites(self) -> int:
        """The places on the ring: each floor going up and going down, and the two ends once."""
        return 2 * self.floors - 2

    @property
    def most_cars(self) -> int:
        """The most cars that leave one site free to move to, up to 32."""
        return min(MAX_CARS, self.sites - 1)

    def stops_at(self, waiting: Any) -> Any:
        """Return the share of stops that goes with a share of waiting, in the long run."""
        return self.call_chance * self.sites * (1 - waiting) / self.cars


def read_buildings(path: str | Path) -> list[Building]:
    """Read a table of up to 12 buildings: ``floors``, ``cars``, ``call_chance`` and the optional fields."""
    table = read_table(path, _COLUMNS)
    refuse_rows(
        table, table.index >= table.index[:MAX_BUILDINGS].max() + 1, f"the limit is {MAX_BUILDINGS} buildings"
    )
    if "name" not in table:
        table["name"] = [f"Building {number + 1}" for number in range(len(table))]
    refuse_rows(table, table["name"].duplicated(), "this name is used twice")
    buildings = []
    for row, fields in table.fillna(1.0).to_dict("index").items():
        try:
            buildings.append(Building(**fields))
        except InputError as error:
            raise InputError(f"{table.attrs['source']}, row {row}: {error}.") from None
    return buildings


def write_example(folder: Path) -> None:
    """Write a table of one building."""
    (folder / "buildings.csv").write_text("name,floors,cars,call_chance\nHotel,12,3,0.05\n", encoding="utf-8")
