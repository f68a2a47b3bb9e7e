"""Live stress detection that allows for exercise. Research code, not a medical device.

>>> newcomer, *known = simulate_days(4, hours=3, rng=0)
>>> (model,) = StressModel.learn(Course.of(known, SHORT))
>>> sorted({one.verdict for one in replay(model, newcomer)})
['no stress', 'stress', 'unknown']
"""

from restudy.methods.body.stress_context.evaluation import cross_validate
from restudy.methods.body.stress_context.labels import read_wearers
from restudy.methods.body.stress_context.model import Course, StressModel
from restudy.methods.body.stress_context.monitor import StressMonitor, Verdict, replay, timeline
from restudy.methods.body.stress_context.rules import correct
from restudy.methods.body.stress_context.simulate import simulate_days, write_example
from restudy.methods.body.stress_context.store import Store
from restudy.methods.body.stress_context.windows import PAPER, SHORT, Durations, Windower, chunks_by_time

__all__ = [
    "PAPER",
    "SHORT",
    "Course",
    "Durations",
    "Store",
    "StressModel",
    "StressMonitor",
    "Verdict",
    "Windower",
    "chunks_by_time",
    "correct",
    "cross_validate",
    "read_wearers",
    "replay",
    "simulate_days",
    "timeline",
    "write_example",
]
