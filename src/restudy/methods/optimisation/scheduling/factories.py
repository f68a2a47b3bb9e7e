"""A factory's orders, lines and changeovers, and the schedules that can be made of them."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.optimisation.scheduling.kernel import MAX_LINES, Ints, Plant, simulate

#: In the paper's order of priority. A worker-day is one worker on one day.
OBJECTIVES = ("late orders", "worker-days", "days late", "changeover minutes")
MAX_ORDERS = 5000


@dataclass(frozen=True, eq=False)
class Factory:
    """What is to be made, and with what.

    Parameters
    ----------
    orders
        ``order``, ``product``, ``quantity`` and ``due``, the working day, from 1, by whose end it is wanted.
    lines
        ``line``, ``product``, ``rate`` in pieces an hour, and the line's ``workers``.
    changeovers
        Minutes from the product of a row to that of a column. A line's first order needs none.
    day
        Minutes in a working day.
    fixed
        Orders with their lines, which open every schedule in this order.
    """

    orders: pd.DataFrame
    lines: pd.DataFrame
    changeovers: pd.DataFrame
    day: int = 480
    fixed: list[tuple[str, str]] = field(default_factory=list)

    @cached_property
    def crews(self) -> pd.Series:
        """Workers by line."""
        return self.lines.groupby("line", sort=False)["workers"].max()

    @cached_property
    def plant(self) -> Plant:
        """The same as arrays."""
        if not 0 < len(self.orders) <= MAX_ORDERS or len(self.crews) > MAX_LINES:
            raise InputError(f"A plan has 1 to {MAX_ORDERS:,} orders to make, on up to {MAX_LINES} lines.")
        rates = self.lines.pivot(index="product", columns="line", values="rate")
        rates = rates.reindex(self.orders["product"])[self.crews.index].to_numpy(float)
        if len(orphans := self.orders["product"][np.isnan(rates).all(axis=1)]):
            raise InputError(f"No line makes {orphans.iloc[0]!r}. Add it to the lines.")
        minutes = np.nan_to_num(
            np.ceil((60 * self.orders[["quantity"]].to_numpy(float) / rates).round(6)), nan=-1
        )
        products, names = pd.factorize(self.orders["product"])
        changes = np.ceil(self.changeovers.loc[names, names].fillna(0).to_numpy(float))
        numbers = {order: number for number, order in enumerate(self.orders["order"])}
        fixed = [numbers[order] << 8 | self.crews.index.get_loc(line) for order, line in self.fixed]
        due, weights = self.orders["due"] * self.day, self.orders.get("weight", np.ones(len(products)))
        arrays = (minutes, products, due, weights, np.vstack([changes, 0 * changes[:1]]), self.crews, fixed)
        *ahead, opening = (np.array(each, np.int64, order="C") for each in arrays)
        return Plant._make([*ahead, self.day, opening])

    def score(self, designs: Ints) -> NDArray[np.float64]:
        """Give each schedule its four objectives."""
        return simulate(self.plant, np.ascontiguousarray(designs))[0][:, :4].astype(float)

    def sample(self, count: int, generator: np.random.Generator) -> Ints:
        """Draw schedules at random."""
        plant = self.plant
        free = np.setdiff1d(np.arange(len(plant.due)), plant.fixed >> 8)
        lines = [
            (generator.random(plant.minutes.shape) + (plant.minutes >= 0)).argmax(axis=1)
            for _ in range(count)
        ]
        rest = generator.permuted(free << 8 | np.array(lines)[:, free], axis=1)
        return np.hstack([np.tile(plant.fixed, (count, 1)), rest])

    def breed(self, mothers: Ints, fathers: Ints, generator: np.random.Generator) -> Ints:
        """Take the start of the mother's schedule, and the other orders as the father has them."""
        count, size = mothers.shape
        places, cuts = np.arange(size), generator.integers(size + 1, size=(count, 1))
        in_mother = np.take_along_axis((mothers >> 8).argsort(axis=1), fathers >> 8, axis=1)
        children = mothers.copy()
        children[places >= cuts] = fathers[in_mother >= cuts]
        return children

    def timetable(self, design: Ints) -> pd.DataFrame:
        """Spell a schedule out, line by line, with times in minutes of work."""
        orders, lines = design >> 8, design & 255
        ends = simulate(self.plant, design[None].copy())[1][orders]
        table = self.orders.iloc[orders].assign(
            line=self.crews.index[lines], start=ends - self.plant.minutes[orders, lines], end=ends
        )
        table["finished"] = -(-ends // self.day)
        return table.iloc[np.argsort(lines, kind="stable")].reset_index(drop=True)
