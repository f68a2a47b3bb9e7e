"""A check of a timetable against the factory's tables, which shares no code with the search."""

import math
from collections import Counter

import pandas as pd

from restudy.methods.optimisation.scheduling.factories import Factory


def check_schedule(factory: Factory, timetable: pd.DataFrame) -> tuple[int, int, int, int]:
    """Return a timetable's four objectives, or raise ``ValueError`` if it cannot be carried out."""
    if Counter(timetable["order"]) != Counter(factory.orders["order"]):
        raise ValueError("each order must be made once")
    orders, rates = factory.orders.set_index("order"), factory.lines.set_index(["line", "product"])["rate"]
    delays, workers, changing = [], 0, 0
    for line, rows in timetable.sort_values("start").groupby("line"):
        free_from, last = 0, None
        for row in rows.itertuples():
            product, quantity, due = orders.loc[row.order, ["product", "quantity", "due"]]
            if (line, product) not in rates:
                raise ValueError(f"{line} does not make {product}")
            change = 0 if last is None else math.ceil(factory.changeovers.loc[last, product])
            if (
                row.start < free_from + change
                or (row.end - row.start) * rates[line, product] < 60 * quantity - 1e-3
            ):
                raise ValueError(f"order {row.order} has too little time")
            delays.append(max(math.ceil(row.end / factory.day) - due, 0))
            free_from, last, changing = row.end, product, changing + change
        workers += factory.lines.loc[factory.lines["line"] == line, "workers"].max() * math.ceil(
            free_from / factory.day
        )
    return sum(delay > 0 for delay in delays), workers, sum(delays), changing
