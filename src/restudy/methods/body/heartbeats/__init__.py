"""Heart beats from an ECG, and how their intervals vary. Research code, not a medical device.

>>> planted = [0.5 + 0.8 * beat for beat in range(75)]
>>> beats = find_beats(simulate_ecg(planted, seconds=60.3, rate=250, rng=0), rate=250)
>>> len(beats.times), round(variability(beats.intervals()[1])["heart_rate"])
(75, 75)
"""

from restudy.methods.body.heartbeats.detector import BeatDetector, Beats, find_beats
from restudy.methods.body.heartbeats.reader import read_hearts
from restudy.methods.body.heartbeats.records import HeartRecord
from restudy.methods.body.heartbeats.simulate import simulate_ecg
from restudy.methods.body.heartbeats.variability import clean_intervals, fluctuation_exponent, variability
from restudy.methods.body.heartbeats.waves import AtrialWave, measure_p_wave

__all__ = [
    "AtrialWave",
    "BeatDetector",
    "Beats",
    "HeartRecord",
    "clean_intervals",
    "find_beats",
    "fluctuation_exponent",
    "measure_p_wave",
    "read_hearts",
    "simulate_ecg",
    "variability",
]
