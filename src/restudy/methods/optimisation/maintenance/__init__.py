"""Technicians' routes that trade cost against waiting for repairs, after Rahimi and Talbi.

>>> service = simulate_service(sites=4, periods=6, rng=1)
>>> plans = Planner(service, rng=0).front()
>>> plans[0].waiting < plans[-1].waiting and plans[0].cost > plans[-1].cost
True
>>> cost, waiting = check_plan(service, plans[0].visits)
>>> (round(cost - plans[0].cost, 6) == 0, waiting == plans[0].waiting)
(True, True)
"""

from restudy.methods.optimisation.maintenance.checking import check_plan
from restudy.methods.optimisation.maintenance.planning import Plan, Planner, weighted_choice
from restudy.methods.optimisation.maintenance.services import Service, read_service
from restudy.methods.optimisation.maintenance.simulator import simulate_service, write_example

__all__ = [
    "Plan",
    "Planner",
    "Service",
    "check_plan",
    "read_service",
    "simulate_service",
    "weighted_choice",
    "write_example",
]
