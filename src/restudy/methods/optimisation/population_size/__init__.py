"""Which population size and mate selection bring a parallel search to a wanted quality soonest.

>>> found = race(benchmark("MW3"), [20, 200], generations=30, runs=1, rng=0)
>>> quality = found.runs(target=0.9).set_index(["scheme", "size"])["final"]
>>> bool(quality["Elitist", 200] > quality["Elitist", 20] >= quality["Random search", 20])
True
"""

from restudy.methods.optimisation.population_size.experiment import Race, costs, race
from restudy.methods.optimisation.population_size.problems import Task, benchmark, pilot, write_example
from restudy.methods.optimisation.population_size.subproblems import m2m

__all__ = ["Race", "Task", "benchmark", "costs", "m2m", "pilot", "race", "write_example"]
