"""A planner's daily work: pick a schedule, keep its first days, and quote a date for a new order."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.optimisation.evolution import Population
from restudy.methods.optimisation.scheduling.factories import OBJECTIVES, Factory
from restudy.methods.optimisation.scheduling.kernel import Ints, simulate


def choose(front: Population, at_most: Sequence[float] = ()) -> Population:
    """Keep the schedules within limits on the first objectives, and sort them by the paper's priority."""
    if len(at_most) > len(OBJECTIVES):
        raise InputError(f"at_most takes up to four limits: {', '.join(OBJECTIVES)}.")
    kept = front[(front.objectives[:, : len(at_most)] <= at_most).all(axis=1)]
    if not len(kept):
        least = ", ".join(
            f"{n:,.0f} {name}" for n, name in zip(front.objectives.min(axis=0), OBJECTIVES, strict=True)
        )
        raise InputError(f"No schedule that was found is within those limits. The least of each is: {least}.")
    return kept[np.lexsort(kept.objectives.T[::-1])]


def fix_start(factory: Factory, previous: pd.DataFrame, days: int) -> Factory:
    """Keep an earlier timetable's open orders that start within ``days``, on their lines and in order."""
    still_open = previous[previous["order"].isin(factory.orders["order"])].sort_values("start", kind="stable")
    made = set(zip(factory.lines["line"], factory.lines["product"], strict=True))
    products = factory.orders.set_index("order")["product"]
    pairs = list(zip(still_open["order"], still_open["line"], strict=True))
    for order, line in pairs:
        if (line, products[order]) not in made:
            raise InputError(f"The earlier schedule has order {order} on {line}, which does not make it.")
    whole = replace(factory, fixed=pairs)
    table = whole.timetable(whole.sample(1, np.random.default_rng(0))[0])
    early = set(table["order"][table["start"] < days * factory.day])
    return replace(factory, fixed=[pair for pair in pairs if pair[0] in early])


def quote(factory: Factory, design: Ints, product: str, quantity: float) -> pd.DataFrame:
    """Fit a new order in where it finishes soonest without making another late, or later still.

    Returns the timetable, in which the order is named ``(new)`` and is due on the day quoted.
    """
    new = pd.DataFrame({"order": ["(new)"], "product": product, "quantity": quantity, "due": 0})
    wider = replace(factory, orders=pd.concat([factory.orders[list(new)], new], ignore_index=True))
    plant, size = wider.plant, len(design)
    ends = simulate(factory.plant, design[None].copy())[1]
    allowed, options = np.maximum(plant.due[:size], -(-ends // factory.day) * factory.day), []
    for line in np.flatnonzero(plant.minutes[size] >= 0):
        for place in [*(at for at in range(len(plant.fixed), size) if design[at] & 255 == line), size]:
            trial = np.insert(design, place, size << 8 | line)
            ends = simulate(plant, trial[None])[1]
            if (ends[:size] <= allowed).all():
                options.append((ends[size], trial))
                break
    table = wider.timetable(min(options, key=lambda option: option[0])[1])
    return table.assign(due=table["due"].mask(table["order"] == "(new)", table["finished"]))
