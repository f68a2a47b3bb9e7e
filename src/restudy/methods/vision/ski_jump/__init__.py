"""Where a ski jumper lands, from a fixed camera beside the hill, and an audit of the umpires.

It has been tried on rendered jumps and on one real video of a ball, but on no real ski jump.

>>> import tempfile
>>> jump = simulate_jump(rng=0)
>>> with tempfile.TemporaryDirectory() as folder:
...     (landing,) = find_landings(jump.film(f"{folder}/jump.mp4"))
>>> abs(landing.distance(jump.ground) - jump.distance) < 0.5
True
"""

from restudy.methods.vision.ski_jump.flights import Flight, follow_flights, follow_largest_contour
from restudy.methods.vision.ski_jump.landings import (
    Landing,
    find_landings,
    fit_break,
    lowest_point,
    sharpest_bend,
)
from restudy.methods.vision.ski_jump.results import Results, measure_jumps
from restudy.methods.vision.ski_jump.simulator import Jump, simulate_jump, write_example
from restudy.methods.vision.ski_jump.umpires import Audit, audit, read_distances

__all__ = [
    "Audit",
    "Flight",
    "Jump",
    "Landing",
    "Results",
    "audit",
    "find_landings",
    "fit_break",
    "follow_flights",
    "follow_largest_contour",
    "lowest_point",
    "measure_jumps",
    "read_distances",
    "sharpest_bend",
    "simulate_jump",
    "write_example",
]
