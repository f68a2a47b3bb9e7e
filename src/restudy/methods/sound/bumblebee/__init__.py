"""Bumblebees counted at the nest by their buzz, after Gradišek, Cheron, Heise, Galen and Grad.

>>> day = simulate_day(events=12, rng=0)
>>> segments = scan([day.samples], wingbeat=180)
>>> detector = BuzzDetector("votes").fit(*examples(segments, day.buzzes[:6]))
>>> from restudy.toolkit.events import score_events
>>> score_events(day.buzzes[["start", "end"]], detector.find(segments)["time"], tolerance=1)
EventScore(caught=12, missed=0, false_alarms=3)
"""

from restudy.methods.sound.bumblebee.detector import BuzzDetector, BuzzModel, examples
from restudy.methods.sound.bumblebee.envelope import direction, envelope
from restudy.methods.sound.bumblebee.harmonics import RATE, estimate_wingbeat
from restudy.methods.sound.bumblebee.labels import read_labels, write_labels
from restudy.methods.sound.bumblebee.scanner import SegmentScanner, scan
from restudy.methods.sound.bumblebee.simulator import Day, Sources, mix_day, simulate_day, write_example
from restudy.methods.sound.bumblebee.survey import count_by_hour, labelled_wingbeat

__all__ = [
    "RATE",
    "BuzzDetector",
    "BuzzModel",
    "Day",
    "SegmentScanner",
    "Sources",
    "count_by_hour",
    "direction",
    "envelope",
    "estimate_wingbeat",
    "examples",
    "labelled_wingbeat",
    "mix_day",
    "read_labels",
    "scan",
    "simulate_day",
    "write_example",
    "write_labels",
]
