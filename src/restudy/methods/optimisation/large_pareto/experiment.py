"""The searches side by side at equal budgets, and the memory that they take."""

import tracemalloc
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import moocore
import numpy as np
import pandas as pd

from restudy.methods.optimisation.evolution import Problem, hypervolume
from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.large_pareto.lsmop import BLOCKS, POSITIONS, Lsmop
from restudy.methods.optimisation.large_pareto.plans import Plan, by_prices
from restudy.methods.optimisation.large_pareto.searches import Step, best_of_random, hybrid, spend
from restudy.toolkit.progress import progress

METHODS = {"prices": "Prices", "hybrid": "Hybrid", "nsga2": "No local step", "random": "Random search"}


def start(method: str, subject: Plan | Problem, rng: Any) -> Iterator[Step]:
    """Begin the search that :data:`METHODS` names. Prices need a plan."""
    problem = subject.problem if isinstance(subject, Plan) else subject
    if method == "prices" and isinstance(subject, Plan):
        return by_prices(subject, rng=rng)
    if method == "random":
        return best_of_random(problem, rng=rng)
    return hybrid(problem, neighbours={"hybrid": 50, "nsga2": 0}[method], rng=rng)


def scaled_hypervolumes(fronts: Mapping[Any, Floats]) -> dict[Any, float]:
    """Score each front as the paper does: in the unit square between the best and worst of all of them."""
    points = np.concatenate(list(fronts.values()))
    low, extent = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1e-300)
    return {name: hypervolume((front - low) / extent, [1, 1]) for name, front in fronts.items()}


def compare_on_lsmop(
    numbers: Sequence[int], sizes: Sequence[int], *, evaluations: int, runs: int, rng: int
) -> pd.DataFrame:
    """Give each run's hypervolume, and the mean distance from the true front to its nearest design."""
    rows = []
    for number, size in progress(list(product(numbers, sizes)), label="Problems", unit="problem"):
        function = Lsmop(number, size)
        problem, fronts = Problem(function, function.space), {}
        for run in range(runs):
            for method in ("hybrid", "nsga2", "random"):
                fronts[METHODS[method], run] = spend(start(method, problem, [rng, run]), evaluations)
            cheap = spend(start("hybrid", problem, [rng, run]), 2 * BLOCKS * evaluations)
            fronts["Hybrid, 10x budget", run] = cheap
        points = {key: population.front().objectives for key, population in fronts.items()}
        volumes = scaled_hypervolumes(points)
        points["One level for all", 0] = _one_level(problem, size)
        rows += [
            (f"LSMOP{number}", size, *key, volumes.get(key), moocore.igd(front, ref=function.true_front()))
            for key, front in points.items()
        ]
    return pd.DataFrame(rows, columns=["problem", "variables", "method", "run", "hypervolume", "distance"])


def _one_level(problem: Problem, size: int) -> Floats:
    """Try 21 places along the front, with all other variables at one level from 0 to 10."""
    places, levels = np.array(list(product(np.linspace(0, POSITIONS, 21), range(11))), dtype=np.int16).T
    return problem.evaluate(np.column_stack([places, np.tile(levels[:, None], size - 1)])).front().objectives


def growth_of_lead(runs: pd.DataFrame) -> pd.Series:
    """For each run, the hybrid's lead over plain NSGA-II at the largest size less that at the smallest."""
    wide = runs.pivot_table("hypervolume", "run", ["method", "variables"])
    lead = (wide["Hybrid"] - wide["No local step"]).dropna()
    return lead[lead.columns.max()] - lead[lead.columns.min()]


def peak_gigabytes(variables: int, size: int, neighbours: int) -> float:
    """Measure the most memory that a search allocates in a generation on LSMOP1, without Python's own."""
    function = Lsmop(1, variables)
    steps = hybrid(Problem(function, function.space), size, neighbours=neighbours, rng=0)
    tracemalloc.start()
    try:
        spend(steps, size * (2 + neighbours))
        return tracemalloc.get_traced_memory()[1] / 1e9
    finally:
        tracemalloc.stop()
