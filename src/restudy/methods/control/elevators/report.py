"""Results as the tables and sentences that the chapter shows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from restudy.methods.control.elevators.building import Building
from restudy.methods.control.elevators.tuning import RULES, SEARCHES, Front
from restudy.toolkit.intervals import Estimate, mean_interval

_OVERLOADED = 0.5


def key(measure: str, building: str, method: str) -> str:
    """Name a result."""
    return f"{measure} {building} {method}".lower().replace(" ", "_").replace("-", "_")


def least_waiting(table: pd.DataFrame, names: Sequence[str]) -> dict[str, dict[str, Estimate]]:
    """Return each method's least waiting in the named buildings, with an interval over the runs."""
    by_method = {name: table[table["building"] == name].groupby("method", sort=False) for name in names}
    return {
        name: {str(method): mean_interval(own, rng=0) for method, own in methods["least_waiting"]}
        for name, methods in by_method.items()
    }


def study_results(table: pd.DataFrame, fleets: Sequence[Front]) -> dict[str, float]:
    """Name the means of a comparison, and the results for each number of cars."""
    results = {}
    for (building, method), runs in table.groupby(["building", "method"]):
        results[key("waiting", building, method)] = runs["least_waiting"].mean()
        results[key("hypervolume", building, method)] = runs["hypervolume"].mean()
    for front in fleets:
        results[f"lowest_f1_{front.building.cars}_cars"] = front.objectives[0, 0]
        results[f"hypervolume_{front.building.cars}_cars"] = front.hypervolume
    return results


def beside_paper(buildings: Sequence[Building], printed: Mapping[str, Any], results: Any) -> pd.DataFrame:
    """Set the printed hypervolumes beside ours, and beside the line that starts at the better rule."""
    rows = []
    for building in buildings:
        waiting = np.linspace(min(results[key("waiting", building.name, rule)] for rule in RULES), 1, 100)
        line = Front(building, np.empty(0), np.column_stack([waiting, building.stops_at(waiting)]))
        row = {"building": building.name} | {
            f"paper's {m}": value for m, value in printed[building.name].items()
        }
        row |= {method: results[key("hypervolume", building.name, method)] for method in SEARCHES}
        rows.append(row | {"no search": line.hypervolume})
    return pd.DataFrame(rows)


def summarise(front: Front, rule: Front, fleets: Sequence[Front]) -> str:
    """Say what the first controller gains over always stopping, and what the last fleet would."""
    if not rule.shares[0, 1]:
        return f"No call came in {front.building.name}, so there is nothing to tune."
    tuned, usual, larger = (own.table()["wait_cycles"].iloc[0] for own in (front, rule, fleets[-1]))
    text = (
        f"In {front.building.name}, a call waits **{tuned:.1f}** cycles under the first controller, against "
        f"**{usual:.1f}** if the cars stop for every call. A cycle is about the time of one floor or one "
        "stop."
    )
    if len(fleets) > 1:
        text += f" With one more car, tuned anew, it waits {larger:.1f}."
    if front.shares[0, 0] > _OVERLOADED:
        text += " **The group is overloaded**: as it is, most call buttons are lit at any time."
    return text
