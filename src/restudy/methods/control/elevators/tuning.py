"""Search for controllers on one stream of calls, and score them on another."""

from collections.abc import Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.control.elevators import ring
from restudy.methods.control.elevators.building import Building
from restudy.methods.control.elevators.ring import Floats
from restudy.methods.optimisation import evolution
from restudy.toolkit.progress import progress
from restudy.toolkit.saved import Array, SavedModel

SEARCHES: dict[str, Any] = {
    "NSGA-II": evolution.nsga2,
    "DEMO": evolution.demo,
    "Random search": evolution.random_search,
}
RULES = {"Always stop": ring.always_stop, "Keep apart": ring.keep_apart}
REFERENCE = (1.1, 1.1)


class Front(NamedTuple):
    """Controllers, from least to most waiting as the search saw it, and their ``shares`` on fresh calls."""

    building: Building
    weights: Floats
    shares: Floats

    @classmethod
    def score(cls, building: Building, weights: Floats, cycles: int, rng: Any) -> "Front":
        """Score controllers on ten times the cycles of a search, up to the paper's 100,000."""
        fresh = max(cycles, min(100_000, 10 * cycles))
        return cls(building, np.atleast_2d(weights), ring.simulate(building, weights, cycles=fresh, rng=rng))

    @property
    def objectives(self) -> Floats:
        """The shares of waiting and of stops, raised to the building's powers."""
        return self.shares ** [self.building.alpha, self.building.beta]

    @property
    def hypervolume(self) -> float:
        """The area that the objectives dominate, up to (1.1, 1.1)."""
        return evolution.hypervolume(self.objectives, REFERENCE)

    def table(self) -> pd.DataFrame:
        """Return a row for each controller. A call's mean wait follows from Little's law."""
        waiting, stops = self.shares.T
        served = np.where(stops > 0, stops, np.nan) * self.building.cars
        scores = {
            "waiting_share": waiting,
            "stop_share": stops,
            "wait_cycles": waiting * self.building.sites / served,
        }
        return pd.DataFrame(
            {"building": self.building.name, "controller": np.arange(len(stops)) + 1} | scores
        )


class Controllers(SavedModel):
    """Each building's controllers, as rows of weights for :func:`simulate`."""

    kind: Literal["elevator-control"] = "elevator-control"
    weights: dict[str, Array]

    def score(self, building: Building, *, cycles: int, rng: Any) -> Front:
        """Score the controllers that were saved under this building's name."""
        if building.name not in self.weights or not self.weights[building.name].size:
            raise InputError(
                f"The model has no controllers for {building.name!r}, only for {list(self.weights)}."
            )
        return Front.score(building, self.weights[building.name], cycles, rng)


def tune(
    building: Building,
    method: str = "NSGA-II",
    *,
    size: int = 100,
    cycles: int = 100_000,
    from_rules: bool = False,
    rng: Any,
) -> Front:
    """Search with ``size`` controllers for ``size`` generations, by default as the paper does.

    Parameters
    ----------
    method
        ``NSGA-II``, ``DEMO`` or ``Random search``, which keeps the best spread of all that it tried.
    from_rules
        Whether the two simple rules join the first generation. The paper starts from chance alone.
    """
    calls, searching, fresh = np.random.default_rng(rng).spawn(3)
    gaps, limits = ring.draw_gaps(building, cycles, calls), np.ones(2 * building.sites)
    powers = [building.alpha, building.beta]
    problem = evolution.Problem(
        lambda weights: ring.run(building, weights, gaps, cycles) ** powers,
        evolution.Box(-limits, limits, crossover=0.7, mutation=0.2),
    )
    is_random = method == "Random search"
    start = (
        {"start": np.array([rule(building) for rule in RULES.values()])}
        if from_rules and not is_random
        else {}
    )
    generations = SEARCHES[method](problem, size, rng=searching, **start)
    found = evolution.search(progress(generations, total=size, label=method, unit="generation"), size * size)
    kept = found.front[evolution.best_first(found.front)[:size]] if is_random else found.population.front()
    return Front.score(
        building, kept.designs[np.argsort(kept.objectives[:, 0], kind="stable")], cycles, fresh
    )


def compare_searches(
    buildings: Sequence[Building],
    *,
    runs: int,
    size: int,
    cycles: int,
    from_rules: bool = False,
    saved: Controllers | None = None,
    rng: int,
) -> tuple[pd.DataFrame, dict[tuple[str, str], Front]]:
    """Give each search the same budget and calls, ``runs`` times, beside the two rules.

    Returns a row for each building, method and run, and each first run's front by building and method.
    ``least_waiting`` is the fresh score of the controller that the search itself ranked first.
    ``saved`` controllers are scored in place of the searches.
    """
    rows, fronts = [], dict[tuple[str, str], Front]()
    methods = [*RULES, *(["Saved controllers"] if saved else reversed(SEARCHES))]
    for building, run, method in progress(
        list(product(buildings, range(runs), methods)), label="Searching", unit="search"
    ):
        fresh = np.random.default_rng([rng, run]).spawn(3)[-1]  # the stream on which tune scores
        if method in RULES:
            front = Front.score(building, RULES[method](building), cycles, fresh)
        elif saved:
            front = saved.score(building, cycles=cycles, rng=fresh)
        else:
            front = tune(building, method, size=size, cycles=cycles, from_rules=from_rules, rng=[rng, run])
        fronts.setdefault((building.name, method), front)
        rows.append((building.name, method, run, front.shares[0, 0], front.hypervolume))
    return pd.DataFrame(rows, columns=["building", "method", "run", "least_waiting", "hypervolume"]), fronts
