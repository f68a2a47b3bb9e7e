"""NSGA-II over many integers beside pymoo's, on one function at equal evaluations."""

from collections.abc import Iterator
from functools import partial

import moocore
import numpy as np
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.problem import Problem as PeerProblem
from pymoo.operators.crossover.sbx import SBX
from pymoo.operators.mutation.pm import PM
from pymoo.operators.repair.rounding import RoundingRepair
from pymoo.operators.sampling.rnd import IntegerRandomSampling
from pymoo.optimize import minimize

from benchmarks.timing import Comparison, compare
from restudy.methods.optimisation import large_pareto
from restudy.methods.optimisation.evolution import Problem


class Wrapped(PeerProblem):
    def __init__(self, function: large_pareto.Lsmop) -> None:
        box = function.space.box
        super().__init__(n_var=len(box.low), n_obj=2, xl=box.low, xu=box.high, vtype=int)
        self.function = function

    def _evaluate(self, designs, out, *args, **kwargs) -> None:
        out["F"] = self.function(designs)


def theirs(function: large_pareto.Lsmop, termination: tuple, seed: int = 0) -> np.ndarray:
    rounded = {"vtype": float, "repair": RoundingRepair()}
    algorithm = NSGA2(
        20,
        IntegerRandomSampling(),
        crossover=SBX(**rounded),
        mutation=PM(**rounded),
        eliminate_duplicates=False,
    )
    return minimize(Wrapped(function), algorithm, termination, seed=seed).F


def ours(function: large_pareto.Lsmop, evaluations: int) -> np.ndarray:
    steps = large_pareto.hybrid(Problem(function, function.space), neighbours=0, rng=0)
    return large_pareto.spend(steps, evaluations).front().objectives


def comparisons() -> Iterator[Comparison]:
    for variables, evaluations in [(1000, 2000), (50_000, 400)]:
        function = large_pareto.Lsmop(1, variables)
        sides = {
            "ours": partial(ours, function, evaluations),
            "theirs": partial(theirs, function, ("n_eval", evaluations)),
        }
        own, peer = (moocore.igd(side(), ref=function.true_front()) for side in sides.values())
        assert own < 1.25 * peer, (own, peer)
        size = f"{variables:,} variables, {evaluations:,} evaluations"
        yield compare("NSGA-II over integers", size, "pymoo", **sides, repeats=1, warm_up=False)
