"""A whole search beside pymoo's NSGA-II, on our simulator and on a compiled one that visits every site."""

from collections.abc import Callable, Iterator
from functools import partial

import numba
import numpy as np
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.problem import Problem
from pymoo.operators.crossover.sbx import SBX
from pymoo.operators.mutation.pm import PM
from pymoo.optimize import minimize

from benchmarks.timing import Comparison, compare
from restudy.methods.control import elevators
from restudy.methods.control.elevators import ring

CYCLES = 2000


@numba.njit
def site_by_site(weights: np.ndarray, arrivals: np.ndarray, cars: int) -> tuple[float, float]:
    cycles, sites = arrivals.shape
    car, call, waiting, stops = np.arange(sites) < cars, np.zeros(sites, np.bool_), 0, 0
    for cycle in range(cycles):
        for here in range(sites - 1, -1, -1):
            call[here] |= arrivals[cycle, here]
            if car[here]:
                onward, total = (here + 1) % sites, 0.0
                for step in range(sites if call[here] else 0):
                    at = here + step - sites  # a negative index wraps round
                    total += weights[step] * car[at] + weights[sites + step] * call[at]
                if call[here] and (car[onward] or total > 0):
                    call[here], stops = False, stops + 1
                elif not car[onward]:
                    car[here], car[onward] = False, True
            waiting += call[here]
    return waiting / (cycles * sites), stops / (cycles * cars)


def pymoo_search(building: elevators.Building, shares: Callable, size: int) -> elevators.Front:
    class Ring(Problem):
        def _evaluate(self, x, out, **_):
            out["F"] = shares(x) ** [building.alpha, building.beta]

    algorithm = NSGA2(size, crossover=SBX(prob=0.7), mutation=PM(prob=1, prob_var=0.2))
    found = minimize(Ring(2 * building.sites, 2, xl=-1, xu=1), algorithm, ("n_gen", size), seed=0)
    return elevators.Front.score(building, found.X, CYCLES, 1)


def each_by_site(arrivals: np.ndarray, cars: int, population: np.ndarray) -> np.ndarray:
    return np.array([site_by_site(weights, arrivals, cars) for weights in population])


def comparisons() -> Iterator[Comparison]:
    for building, size in (
        (elevators.Building("garage", 7, 2, 0.6, 1, 1.5), 40),
        (elevators.Building("tower", 21, 4, 0.2, 1.5, 1.5), 100),
    ):
        arrivals = np.random.default_rng(0).random((CYCLES, building.sites)) < building.call_chance
        simulators = {
            "our simulator": partial(
                ring.run, building, gaps=ring.draw_gaps(building, CYCLES, 0), cycles=CYCLES
            ),
            "a site-by-site numba simulator": partial(each_by_site, arrivals, building.cars),
        }
        ours = partial(elevators.tune, building, size=size, cycles=CYCLES, rng=0)
        for name, shares in simulators.items():
            theirs = partial(pymoo_search, building, shares, size)
            np.testing.assert_allclose(ours().hypervolume, theirs().hypervolume, atol=0.02)
            yield compare(
                "Tuning elevators by NSGA-II",
                f"{building.floors} floors, {size**2:,} controllers",
                f"pymoo on {name}",
                ours=ours,
                theirs=theirs,
                repeats=1,
                warm_up=False,
            )
