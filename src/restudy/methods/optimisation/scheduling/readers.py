"""A planner's tables, and the public benchmark of one line."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.optimisation.scheduling.factories import Factory
from restudy.toolkit.names import fold
from restudy.toolkit.tables import CellError, Column, parse_datetimes, parse_numbers, read_table, refuse_rows

_PRODUCT = Column("product", "category", ("item", "sku", "model"))
_QUANTITY = Column("quantity", "number", ("qty", "amount", "stock"), minimum=0, maximum=1e9)
_ORDER, _LINE = (
    Column("order", aliases=("order id", "order no", "id")),
    Column("line", "category", ("machine",)),
)


def read_factory(
    orders: str | Path,
    lines: str | Path,
    changeovers: str | Path | None = None,
    stock: str | Path | None = None,
    *,
    hours: float = 8,
    start: str = "",
    days_a_week: int = 5,
) -> Factory:
    """Read a factory. Stock goes to the orders that are due first, and those that it fills are left out.

    Due dates are numbers of working days, or dates if the plan's first day is given as ``start``.
    """
    rate = Column("rate", "number", ("rate per hour", "per hour"), minimum=1e-4)
    made = read_table(
        lines, [_LINE, _PRODUCT, rate, Column("workers", "integer", ("crew",), minimum=0, maximum=1e5)]
    )
    refuse_rows(made, made.duplicated(["line", "product"]), "this line and product are listed twice")
    refuse_rows(
        made, made["workers"] != made.groupby("line")["workers"].transform("first"), "a line has one crew"
    )
    known = {fold(name): name for name in made["product"]}
    wanted = read_table(
        orders, [_ORDER, _PRODUCT, _QUANTITY, Column("due", aliases=("due date", "due day", "deadline"))]
    )
    refuse_rows(wanted, wanted["order"].duplicated(), "this order is listed twice")
    wanted["due"] = _due_days(wanted, start, days_a_week)
    keys = wanted["product"].map(fold)
    if stock:
        held = read_table(stock, [_PRODUCT, _QUANTITY])
        at_hand = keys.map(held.groupby(held["product"].map(fold))["quantity"].sum()).fillna(0)
        so_far = wanted.sort_values("due", kind="stable").groupby(keys)["quantity"].cumsum()
        wanted["quantity"] = np.minimum(wanted["quantity"], (so_far[wanted.index] - at_hand).round(9))
    wanted = wanted[wanted["quantity"] > 0].assign(product=keys.map(known))
    refuse_rows(wanted, wanted["product"].isna(), "no line makes this product")
    if wanted.empty:
        raise InputError("Every order is empty or can be filled from stock, so there is nothing to plan.")
    return Factory(
        wanted.reset_index(drop=True), made, _changeovers(changeovers, made, known), round(60 * hours)
    )


def read_timetable(path: str | Path) -> pd.DataFrame:
    """Read the ``schedule.csv`` of an earlier run."""
    table = read_table(path, [_ORDER, _LINE, Column("start", "number")])
    refuse_rows(table, table["order"].duplicated(), "this order is listed twice")
    return table


def working_dates(days: pd.Series, start: str, days_a_week: int) -> np.ndarray:
    """Turn numbers of working days, from 1, into dates."""
    return np.busday_offset(_first_day(start), days.to_numpy() - 1, "forward", _week(days_a_week))


def read_tardiness(folder: Path) -> list[tuple[Factory, int]]:
    """Read OR-Library's 125 cases of 40 orders on one line, each with its best known weighted tardiness."""
    cases, best = (
        np.array((folder / "wt" / name).read_text().split(), int) for name in ("wt40.txt", "wtopt40.txt")
    )
    line = pd.DataFrame({"line": ["only"], "product": "job", "rate": 60, "workers": 0})
    tables = [
        pd.DataFrame(case.T, columns=["quantity", "weight", "due"]) for case in cases.reshape(-1, 3, 40)
    ]
    no_change = pd.DataFrame(0, ["job"], ["job"])
    factories = [
        Factory(table.assign(order=range(40), product="job"), line, no_change, 1) for table in tables
    ]
    return list(zip(factories, best.tolist(), strict=True))


def _due_days(orders: pd.DataFrame, start: str, days_a_week: int) -> np.ndarray:
    cells = orders["due"].tolist()
    try:
        if all(len(cell) < 7 and not set(cell[1:]) & set("/-") for cell in cells):
            days = parse_numbers(cells, decimal=".")
            refuse_rows(orders, ~(days % 1 == 0), "a due day is a whole number")
            return days.astype(int)
        dates = parse_datetimes(cells).astype("datetime64[D]")
    except CellError as error:
        raise InputError(f"{orders.attrs['source']}, row {orders.index[error.position]}: {error}.") from None
    refuse_rows(orders, np.isnat(dates), "the due date is missing")
    if not start:
        raise InputError("The orders have due dates, so give the plan's first day, like start=2027-03-01.")
    return np.busday_count(_first_day(start), dates + 1, _week(days_a_week))


def _first_day(start: str) -> np.datetime64:
    day = parse_datetimes([start]).astype("datetime64[D]")[0]
    if np.isnat(day):
        raise InputError("start must be a date, like 2027-03-01.")
    return day


def _week(days: int) -> list[bool]:
    return [day < days for day in range(7)]


def _changeovers(path: str | Path | None, made: pd.DataFrame, known: dict[str, str]) -> pd.DataFrame:
    names = list(known.values())
    place = {key: number for number, key in enumerate(known)}
    minutes = np.full((len(names), len(names)), np.nan if path else 0.0)
    if path:
        ends = [Column(end, aliases=(f"{end} product",)) for end in ("from", "to")]
        table = read_table(path, [*ends, Column("minutes", "number", ("time",), minimum=0, maximum=1e6)])
        rows = [
            (fold(first), fold(second), value)
            for first, second, value in table[["from", "to", "minutes"]].to_numpy()
        ]
        refuse_rows(
            table, pd.Series([row[:2] for row in rows]).duplicated(), "this changeover is listed twice"
        )
        for first, second, value in sorted(rows, key=lambda row: -row[:2].count("*")):
            if {first, second} <= {"*", *place}:
                minutes[place.get(first, slice(None)), place.get(second, slice(None))] = value
        np.fill_diagonal(minutes, 0)
        makes = pd.crosstab(made["product"], made["line"]).loc[names].to_numpy()
        for first, second in np.argwhere(np.isnan(minutes) & (makes @ makes.T > 0))[:1]:
            raise InputError(
                f"{Path(path).name} has no changeover from {names[first]!r} to {names[second]!r}. Add it, or "
                "a "
                "row from * to * for all that are not listed."
            )
    return pd.DataFrame(minutes, names, names)
