"""The pulse wave and heart rate, from a video of a face. This is research code, not a medical device.

One pass over a video gives its :class:`Traces`. Each method turns those into a wave of 20 samples a second.

>>> import tempfile
>>> sitter = simulate_sitter(bpm=72, seconds=15, rng=0)
>>> with tempfile.TemporaryDirectory() as folder:
...     traces = trace_face(sitter.film(f"{folder}/face.mp4"))
>>> rate = heart_rate(pulse_waves(traces)["POS"])
>>> round(rate.bpm), rate.is_reliable
(72, True)
"""

from restudy.methods.vision.pulse.enhancer import Enhancer
from restudy.methods.vision.pulse.evaluation import enhance_unseen, measure, score_waves
from restudy.methods.vision.pulse.face import trace_face
from restudy.methods.vision.pulse.rates import HeartRate, count_beats, heart_rate
from restudy.methods.vision.pulse.reader import Recording, read_recordings
from restudy.methods.vision.pulse.simulator import Sitter, simulate_recordings, simulate_sitter, write_example
from restudy.methods.vision.pulse.traces import Traces
from restudy.methods.vision.pulse.waves import pulse_waves

__all__ = [
    "Enhancer",
    "HeartRate",
    "Recording",
    "Sitter",
    "Traces",
    "count_beats",
    "enhance_unseen",
    "heart_rate",
    "measure",
    "pulse_waves",
    "read_recordings",
    "score_waves",
    "simulate_recordings",
    "simulate_sitter",
    "trace_face",
    "write_example",
]
