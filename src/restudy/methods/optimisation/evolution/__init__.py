"""Evolutionary search for one or several objectives, under constraints.

A problem scores a whole population in one call. An algorithm is a stream of generations, and
:func:`search` spends a budget on it. Here the true front is the curve from (0, 4) to (4, 0):

>>> import numpy as np
>>> problem = Problem(lambda x: np.hstack([x**2, (x - 2) ** 2]), Box([-10], [10]))
>>> found = search(nsga2(problem, 50, rng=0), evaluations=2000)
>>> round(hypervolume(found.front.objectives, reference=[4, 4]), 1)  # exactly 40/3
13.3
"""

from restudy.methods.optimisation.evolution.algorithms import (
    Generation,
    Outcome,
    demo,
    nsga2,
    random_search,
    search,
)
from restudy.methods.optimisation.evolution.formulas import Formulas, read_formulas
from restudy.methods.optimisation.evolution.problems import Population, Problem, Space
from restudy.methods.optimisation.evolution.ranking import (
    best_first,
    crowding,
    hypervolume,
    pareto_ranks,
    thin_out,
)
from restudy.methods.optimisation.evolution.spaces import Box, Permutations

__all__ = [
    "Box",
    "Formulas",
    "Generation",
    "Outcome",
    "Permutations",
    "Population",
    "Problem",
    "Space",
    "best_first",
    "crowding",
    "demo",
    "hypervolume",
    "nsga2",
    "pareto_ranks",
    "random_search",
    "read_formulas",
    "search",
    "thin_out",
]
