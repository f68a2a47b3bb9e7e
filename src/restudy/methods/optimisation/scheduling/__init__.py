"""Production schedules that trade late orders against workers and changeovers, after Papa and Korošec.

>>> factory = simulate_factory(6, rng=0)
>>> front = find_schedules(factory, evaluations=50_000, rng=0)
>>> len(front) == len(exact_front(factory))
True
>>> check_schedule(factory, factory.timetable(front.designs[0])) == tuple(front.objectives[0])
True
"""

from restudy.methods.optimisation.scheduling.checking import check_schedule
from restudy.methods.optimisation.scheduling.factories import OBJECTIVES, Factory
from restudy.methods.optimisation.scheduling.planning import choose, fix_start, quote
from restudy.methods.optimisation.scheduling.readers import read_factory
from restudy.methods.optimisation.scheduling.searching import anneal, by_due_date, exact_front, find_schedules
from restudy.methods.optimisation.scheduling.simulator import simulate_factory, write_example

__all__ = [
    "OBJECTIVES",
    "Factory",
    "anneal",
    "by_due_date",
    "check_schedule",
    "choose",
    "exact_front",
    "find_schedules",
    "fix_start",
    "quote",
    "read_factory",
    "simulate_factory",
    "write_example",
]
