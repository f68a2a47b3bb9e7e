"""A fast simulator of the heart's electrical activity, and its fit to a measured beat.

It reimplements the model of EkgSim. This is research code, not a medical device.

>>> simulator = EcgSimulator(cup_heart())
>>> beat = simulator(BOUNDS.low)[0]
>>> parameters, correlation = best_fit(Match(simulator, beat), budget=500, rng=0)
>>> bool(correlation > 0.98)
True
"""

from restudy.methods.optimisation.ecg_tuning.heart import Heart, cup_heart
from restudy.methods.optimisation.ecg_tuning.reader import Beat, read_beat, read_heart, write_example
from restudy.methods.optimisation.ecg_tuning.simulator import BOUNDS, EcgSimulator, action_potential
from restudy.methods.optimisation.ecg_tuning.tuning import Match, best_fit, tune

__all__ = [
    "BOUNDS",
    "Beat",
    "EcgSimulator",
    "Heart",
    "Match",
    "action_potential",
    "best_fit",
    "cup_heart",
    "read_beat",
    "read_heart",
    "tune",
    "write_example",
]
