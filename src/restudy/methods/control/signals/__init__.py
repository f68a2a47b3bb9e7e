"""Time traffic signals by a fixed plan, by a simple rule or by reinforcement learning, and compare them.

>>> from restudy.methods.control import signals
>>> network, demand = signals.simulate_street(junctions=1, rng=0)
>>> plan = signals.webster_plan(network, demand)
>>> delay = {name: signals.simulate(network, demand, greens).delay.mean()
...          for name, greens in {"present": network.plan, "Webster": plan}.items()}
>>> bool(delay["Webster"] < delay["present"])
True
"""

from restudy.methods.control.signals.evaluation import compare_controllers
from restudy.methods.control.signals.learning import learn_controller, max_pressure, search_controller
from restudy.methods.control.signals.network import Demand, Network
from restudy.methods.control.signals.plans import saturation, webster_plan
from restudy.methods.control.signals.reader import read_cityflow, read_counts, read_traffic
from restudy.methods.control.signals.simulation import Controller, Outcome, simulate
from restudy.methods.control.signals.street import simulate_street, write_example

__all__ = [
    "Controller",
    "Demand",
    "Network",
    "Outcome",
    "compare_controllers",
    "learn_controller",
    "max_pressure",
    "read_cityflow",
    "read_counts",
    "read_traffic",
    "saturation",
    "search_controller",
    "simulate",
    "simulate_street",
    "webster_plan",
    "write_example",
]
