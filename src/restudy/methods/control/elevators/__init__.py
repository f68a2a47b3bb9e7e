"""Tune a group of elevators on the S-Ring model, trading waiting calls against stops.

Whatever the controller, every call is served by one stop. So its stops follow from its waiting:

>>> garage = Building("Garage", floors=7, cars=2, call_chance=0.6)
>>> waiting, stops = simulate(garage, always_stop(garage), cycles=100_000, rng=0)[0]
>>> print(f"{waiting:.2f} {stops:.2f} {garage.stops_at(waiting):.2f}")
0.80 0.72 0.72
"""

from restudy.methods.control.elevators.building import Building, read_buildings, write_example
from restudy.methods.control.elevators.ring import always_stop, keep_apart, simulate
from restudy.methods.control.elevators.tuning import Controllers, Front, compare_searches, tune

__all__ = [
    "Building",
    "Controllers",
    "Front",
    "always_stop",
    "compare_searches",
    "keep_apart",
    "read_buildings",
    "simulate",
    "tune",
    "write_example",
]
