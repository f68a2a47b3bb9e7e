"""Count the vehicles that cross a line in a fixed camera's video, and measure their speeds and queues.

A line is ``[x1, y1, x2, y2]``, in pixels from the top left corner of the upright picture.

>>> import tempfile
>>> street = simulate_street(seconds=15, rng=0)
>>> with tempfile.TemporaryDirectory() as folder:
...     traffic = follow_vehicles(street.film(f"{folder}/street.mp4"))
>>> crossings = find_crossings(traffic, street.line, street.ground)
>>> list(crossings["direction"]) == list(street.crossings["direction"])
True
"""

from restudy.methods.vision.traffic.counting import (
    check_line,
    count_by_interval,
    default_line,
    find_crossings,
    summarise,
)
from restudy.methods.vision.traffic.evaluation import read_labels, score_crossings, tripwire
from restudy.methods.vision.traffic.following import Traffic, follow_boxes, follow_vehicles, read_boxes
from restudy.methods.vision.traffic.queues import measure_queue
from restudy.methods.vision.traffic.simulator import Street, simulate_street, write_example

__all__ = [
    "Street",
    "Traffic",
    "check_line",
    "count_by_interval",
    "default_line",
    "find_crossings",
    "follow_boxes",
    "follow_vehicles",
    "measure_queue",
    "read_boxes",
    "read_labels",
    "score_crossings",
    "simulate_street",
    "summarise",
    "tripwire",
    "write_example",
]
