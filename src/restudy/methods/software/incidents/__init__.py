"""From metric streams to a few explained incidents, after Jovanoski and Rupnik's FSADA.

>>> points, faults, knowledge = simulate_services(days=12, rng=0)
>>> signals = Monitor().feed(points)
>>> incidents = group_signals(signals, knowledge)
>>> len(incidents) < len(signals) < len(points) / 100
True
"""

from restudy.methods.software.incidents.feedback import rank_incidents
from restudy.methods.software.incidents.grouping import Knowledge, group_signals
from restudy.methods.software.incidents.monitor import Monitor, Signal
from restudy.methods.software.incidents.nab import nab_score
from restudy.methods.software.incidents.readers import read_knowledge, read_metrics, read_tags
from restudy.methods.software.incidents.simulator import simulate_services, write_example

__all__ = [
    "Knowledge",
    "Monitor",
    "Signal",
    "group_signals",
    "nab_score",
    "rank_incidents",
    "read_knowledge",
    "read_metrics",
    "read_tags",
    "simulate_services",
    "write_example",
]
