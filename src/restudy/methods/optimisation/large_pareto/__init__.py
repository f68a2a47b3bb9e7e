"""Trade-offs between two objectives over tens of thousands of integers, in little memory.

>>> from restudy.methods.optimisation.evolution import Problem
>>> function = Lsmop(1, variables=1000)
>>> front = spend(hybrid(Problem(function, function.space), rng=0), evaluations=500).front()
>>> front.designs.shape[1], front.designs.dtype
(1000, dtype('int16'))
"""

from restudy.methods.optimisation.large_pareto.lsmop import Lsmop
from restudy.methods.optimisation.large_pareto.plans import (
    Plan,
    by_prices,
    linear_front,
    read_plan,
    simulate_plan,
    write_example,
)
from restudy.methods.optimisation.large_pareto.searches import Integers, best_of_random, hybrid, spend

__all__ = [
    "Integers",
    "Lsmop",
    "Plan",
    "best_of_random",
    "by_prices",
    "hybrid",
    "linear_front",
    "read_plan",
    "simulate_plan",
    "spend",
    "write_example",
]
