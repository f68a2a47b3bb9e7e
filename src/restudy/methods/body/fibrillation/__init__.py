"""Find atrial fibrillation in long recordings of heart beats. Research code, not a medical device.

:func:`restudy.methods.body.heartbeats.read_hearts` reads the files. Here the beats are simulated, with an
episode from the fifth minute to the tenth.

>>> from restudy.methods.body.heartbeats import Beats
>>> beats = Beats.at(simulate_rhythm(900, [(300, 600)], rng=0).times)
>>> monitor = FibrillationMonitor()
>>> [(round(span.start / 60), span.label) for span in monitor.feed(beats) + monitor.finish()]
[(0, 'other rhythm'), (5, 'fibrillation'), (10, 'other rhythm')]
"""

from restudy.methods.body.fibrillation.evaluation import compare, learn_and_test, threshold_rule
from restudy.methods.body.fibrillation.findings import (
    chance_of_catching,
    markers_before_onset,
    summary_table,
    timeline_table,
)
from restudy.methods.body.fibrillation.irregularity import describe_rhythm
from restudy.methods.body.fibrillation.monitor import (
    BUILT_IN,
    FibrillationMonitor,
    RhythmModel,
    episodes_of,
    find_rhythms,
)
from restudy.methods.body.fibrillation.simulate import simulate_patients, simulate_rhythm, write_example

__all__ = [
    "BUILT_IN",
    "FibrillationMonitor",
    "RhythmModel",
    "chance_of_catching",
    "compare",
    "describe_rhythm",
    "episodes_of",
    "find_rhythms",
    "learn_and_test",
    "markers_before_onset",
    "simulate_patients",
    "simulate_rhythm",
    "summary_table",
    "threshold_rule",
    "timeline_table",
    "write_example",
]
