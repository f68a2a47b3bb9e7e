"""Simulate a compressed air network whose compressors and valves are run by learning agents.

A pressure that sinks to half in a fault, and comes back with a time constant of 20 s:

>>> import numpy as np
>>> time = np.arange(400)
>>> pressure = np.select([time < 100, time < 200], [6, 3], 6 - 3 * np.exp((200 - time) / 20))
>>> score_faults(time, pressure, [(100, 200)])[["robustness", "resilience"]].round(3)
   robustness  resilience
0         0.5        0.05
"""

from restudy.methods.control.compressed_air.example import example_plant, write_example
from restudy.methods.control.compressed_air.experiment import compare_schemes
from restudy.methods.control.compressed_air.measures import score_faults
from restudy.methods.control.compressed_air.plant import Plant
from restudy.methods.control.compressed_air.reader import read_demand, read_plant, read_pressure_log
from restudy.methods.control.compressed_air.simulation import Run, Team, simulate

__all__ = [
    "Plant",
    "Run",
    "Team",
    "compare_schemes",
    "example_plant",
    "read_demand",
    "read_plant",
    "read_pressure_log",
    "score_faults",
    "simulate",
    "write_example",
]
