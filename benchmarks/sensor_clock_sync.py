"""A time for every sample of three sensors, beside the jitter removal of pyxdf, which fits least squares."""

from collections.abc import Iterator
from types import SimpleNamespace

import numpy as np
from pyxdf.pyxdf import _jitter_removal

from benchmarks.timing import Comparison, compare
from restudy.methods.body.clock_sync import Packets, synchronise

SIZE, RATE = 14, 125.0


def comparisons() -> Iterator[Comparison]:
    yield _three_sensors(600, "10 minutes")
    yield _three_sensors(86_400, "a day")


def _three_sensors(seconds: int, length: str) -> Comparison:
    """pyxdf knows no counter, so no packet is lost here. Both answers are held against the truth."""
    generator = np.random.default_rng(0)
    truth = np.arange(int(seconds * RATE) // SIZE * SIZE).reshape(-1, SIZE) / RATE
    counters, values = SIZE * np.arange(len(truth)), np.zeros(truth.shape)
    logs = [truth[:, -1] + generator.uniform(0.005, 0.035, len(truth)) for _ in range(3)]

    def ours() -> np.ndarray:
        for arrivals in logs:
            times = synchronise(Packets.tidy("A", counters, arrivals, {"ecg": values})).times
        return times

    def theirs() -> np.ndarray:
        for arrivals in logs:
            stamps = (arrivals[:, None] + np.arange(1 - SIZE, 1) / RATE).ravel()
            stream = SimpleNamespace(time_stamps=stamps, srate=RATE, tdiff=1 / RATE, segments=[])
            _jitter_removal({0: stream})
        return stream.time_stamps.reshape(truth.shape)

    assert all(np.std(side() - truth) < 5e-4 for side in (ours, theirs))
    size = f"three sensors for {length}"
    return compare(
        "Time every sample from packet arrivals", size, "pyxdf", ours=ours, theirs=theirs, warm_up=False
    )
