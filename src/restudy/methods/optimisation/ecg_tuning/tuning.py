"""Fitting the simulator to one lead: by surrogates, and directly."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from cmaes import CMA

from restudy.errors import InputError
from restudy.methods.optimisation import surrogates
from restudy.methods.optimisation.ecg_tuning.simulator import BOUNDS, EcgSimulator
from restudy.methods.optimisation.evolution import Population, Problem
from restudy.methods.optimisation.evolution.problems import Floats
from restudy.toolkit.progress import progress

SHORTEST_MS = 50
DESIGN = 80
_MODELS: dict[str, Any] = {
    "Kriging": partial(surrogates.Kriging, warm_start=True),
    "Forest": surrogates.Forest,
    "SVR": surrogates.SupportVectors,
    "Mix": partial(surrogates.Mix, warm_start=True),
}
_SEARCHERS = {"annealing": surrogates.anneal, "genetic": surrogates.evolve}
STRATEGIES = [f"{model}, {searcher}" for model in _MODELS for searcher in _SEARCHERS]
EGO = STRATEGIES[0]
DIRECT = ["CMA-ES", "Random search"]


@dataclass(frozen=True, eq=False)
class Match:
    """How well one simulated lead, counted from 0, follows a measured curve from ``start`` ms on."""

    simulator: EcgSimulator
    measured: Floats
    lead: int = 0
    start: int = 0

    def __post_init__(self) -> None:
        if len(self.measured) != len(self.simulator.times) or len(self.measured) < self.start + SHORTEST_MS:
            raise InputError(
                f"The beat must be as long as the simulation, and last {SHORTEST_MS} ms past start."
            )
        if not np.ptp(self.measured[self.start :]) > 0:
            raise InputError("The measured lead is flat, so nothing can correlate with it.")
        if self.lead >= len(self.simulator.heart.electrodes):
            raise InputError(f"The heart has no electrode for lead {self.lead + 1}.")

    def correlation(self, parameters: Floats) -> float:
        """Return Pearson's correlation of the two curves."""
        simulated, measured = (
            curve[self.start :] for curve in (self.simulator(parameters)[self.lead], self.measured)
        )
        simulated, measured = simulated - simulated.mean(), measured - measured.mean()
        size = np.sqrt((simulated @ simulated) * (measured @ measured))
        if not size > 0:
            raise InputError("The simulation failed: its lead is flat. Check the heart and its electrodes.")
        return float(simulated @ measured / size)

    def curve(self, parameters: Floats) -> Floats:
        """Simulate the lead in the measured curve's units, with its mean and spread."""
        simulated, part = self.simulator(parameters)[self.lead], slice(self.start, None)
        scaled = (simulated - simulated[part].mean()) / simulated[part].std()
        return self.measured[part].mean() + scaled * self.measured[part].std()

    @property
    def problem(self) -> Problem:
        """The problem of minimising the negative correlation."""
        return Problem(lambda designs: [-self.correlation(design) for design in designs], BOUNDS)


def tune(match: Match, budget: int, method: str = "CMA-ES", *, rng: Any) -> Population:
    """Return ``budget`` simulator runs, in order. A surrogate spends half of them on its starting design.

    ``method`` is ``CMA-ES``, ``Random search``, or a model and a searcher such as ``Kriging, annealing``.
    """
    generator = np.random.default_rng(rng)
    if method == "Random search":
        return match.problem.evaluate(BOUNDS.sample(budget, generator))
    if method == "CMA-ES":
        return _cma(match.problem, budget, generator)
    if method not in STRATEGIES:
        raise InputError(f"The method must be one of: {'; '.join(STRATEGIES + DIRECT)}.")
    model, searcher = method.split(", ")
    return surrogates.minimise(
        match.problem,
        budget,
        start=budget // 2,
        model=_MODELS[model](),
        searcher=_SEARCHERS[searcher],
        rng=generator,
    )


def _cma(problem: Problem, budget: int, generator: np.random.Generator) -> Population:
    strategy = CMA(np.full(len(BOUNDS.low), 0.5), 0.3, seed=int(generator.integers(2**31)))
    batches = []
    for _ in progress(range(0, budget, strategy.population_size), label="CMA-ES", unit="generation"):
        points = np.array([strategy.ask() for _ in range(strategy.population_size)])
        # Mirroring at the bounds leaves no flat ground outside them for the search to get lost on.
        batches.append(problem.evaluate(BOUNDS.from_unit(1 - abs(points % 2 - 1))))
        strategy.tell(list(zip(points, batches[-1].objectives[:, 0], strict=True)))
    parts = zip(*((batch.designs, batch.objectives, batch.violations) for batch in batches), strict=True)
    return Population(*map(np.concatenate, parts))[:budget]


def best_fit(match: Match, budget: int, method: str = "CMA-ES", *, rng: Any) -> tuple[Floats, float]:
    """Return the best parameters that :func:`tune` meets, and their correlation."""
    best = tune(match, budget, method, rng=rng).front()
    return best.designs[0], -best.objectives[0, 0]


def compare(match: Match, methods: Sequence[str], *, budget: int, runs: int, rng: int) -> pd.DataFrame:
    """Give the best correlation of each method, a column, in each run. A run's surrogates share a start."""
    return pd.DataFrame(
        {method: best_fit(match, budget, method, rng=[rng, run])[1] for method in methods}
        for run in progress(range(runs), label="Strategies", unit="run")
    )


def score_surrogates(match: Match, *, runs: int, rng: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Cross-validate on a fresh design of 80 for each run. Return the errors, and the weights in the mix."""
    designs = (surrogates.latin_hypercube(BOUNDS, DESIGN, rng=[rng, run]) for run in range(runs))
    found = [
        surrogates.cross_validate(BOUNDS.to_unit(rows), match.problem.evaluate(rows).objectives[:, 0])
        for rows in designs
    ]
    errors, weights = zip(*found, strict=True)
    return pd.DataFrame(errors), pd.DataFrame(weights)


def parameter_error(found: Floats, true: Floats) -> float:
    """Return the mean gap between two sets of parameters, as a share of their ranges."""
    return float(abs(BOUNDS.to_unit(found) - BOUNDS.to_unit(true)).mean())


def as_results(**tables: pd.DataFrame) -> dict[str, float]:
    """Name every cell of some tables of runs, so that a sweep's summary holds them."""
    return {
        f"{name} | {column} | {run}": value
        for name, table in tables.items()
        for (run, column), value in table.stack().items()
    }


def from_summary(summary: pd.DataFrame, name: str) -> pd.DataFrame:
    """Take one of those tables back out of a summary."""
    cells = summary.iloc[0].filter(regex=rf"^{name} \| .* \| \d+$").astype(float)
    cells.index = pd.MultiIndex.from_tuples([key.split(" | ")[1:] for key in cells.index])
    return cells.unstack(0)
