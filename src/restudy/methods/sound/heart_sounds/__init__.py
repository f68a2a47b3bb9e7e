"""Ill hearts told from healthy ones by a stack of classifiers, after Gradišek, Gjoreski and others.

This is research code, not a medical device.

>>> import numpy as np
>>> ill = np.arange(8) % 2 == 1
>>> sounds = [simulate_heart(third_sound=0.6 * has, seconds=6, person=n, rng=n) for n, has in enumerate(ill)]
>>> segments = [describe_recording(sound).features for sound in sounds]
>>> stack = SegmentStack(rng=0).fit(segments[:6], ill[:6])
>>> stack.predict_proba(segments[6:]).shape
(2, 2)
"""

from restudy.methods.sound.heart_sounds.cohort import Cohort, parse_name, read_cohort
from restudy.methods.sound.heart_sounds.evaluation import cross_predict, score
from restudy.methods.sound.heart_sounds.model import HeartModel
from restudy.methods.sound.heart_sounds.segments import (
    RATE,
    Segments,
    describe_file,
    describe_recording,
    low_pass,
)
from restudy.methods.sound.heart_sounds.simulator import simulate_cohort, simulate_heart, write_example
from restudy.methods.sound.heart_sounds.stack import SegmentStack

__all__ = [
    "RATE",
    "Cohort",
    "HeartModel",
    "SegmentStack",
    "Segments",
    "cross_predict",
    "describe_file",
    "describe_recording",
    "low_pass",
    "parse_name",
    "read_cohort",
    "score",
    "simulate_cohort",
    "simulate_heart",
    "write_example",
]
