"""Invented days with known stress and exercise. They test the code, and say nothing about real bodies."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from restudy.methods.body.stress_context.windows import AXES, SKIN
from restudy.toolkit.signals import Channel, Recording, Span, resample
from restudy.toolkit.signals.folders import write_labelled
from restudy.toolkit.tables import write_table

MOTION_RATE = 8
# What each event does to arousal, by way of stress and of effort, and how hard the wrist swings, in g.
_EVENTS = {
    "rest": (0, 0, 0.01),
    "low": (0.6, 0, 0.02),
    "high": (1, 0, 0.02),
    "walking": (0, 0.7, 0.2),
    "exercise": (0, 2.5, 0.7),
}
# Unit, resting level, its spread between people, its wander, and its response to arousal.
_SIGNALS = {
    "heart rate": ("per minute", 68, 6, 3, 14),
    SKIN: ("µS", 3, 0.6, 0.25, 1.2),
    "temperature": ("°C", 33, 0.7, 0.3, -0.5),
}


def simulate_days(people: int = 6, *, hours: float = 12, rng: int | np.random.Generator) -> list[Recording]:
    """Simulate a day for each person: eight events in random order, rest between, and a lost connection.

    Arousal follows stress within a minute, but takes some ten minutes to fade after effort.
    """
    generator, seconds, recordings = np.random.default_rng(rng), round(3600 * hours), []
    slot = seconds // 8
    for number in range(1, people + 1):
        spans: list[Span] = []
        drives = np.tile(np.array(_EVENTS["rest"], dtype=float), (seconds, 1))
        for place, event in enumerate(
            generator.permutation(["low", "high", "walking", "exercise"] * 2).tolist()
        ):
            first = place * slot + round(generator.uniform(0.3, 0.6) * slot)
            last = first + round(generator.uniform(0.2, 0.35) * slot)
            spans += [Span(spans[-1].end if spans else 0, first, "rest"), Span(first, last, event)]
            drives[first:last] = _EVENTS[event]
        spans.append(Span(spans[-1].end, seconds, "rest"))
        arousal = _lag(drives[:, 0], 45) + np.maximum(_lag(drives[:, 1], 45), _lag(drives[:, 1], 600))
        lost, channels = (
            np.abs(np.arange(seconds) - generator.uniform(0.1, 0.9) * seconds) < seconds / 100,
            {},
        )
        for name, (unit, level, spread, wander, response) in _SIGNALS.items():
            values = generator.normal(level, spread) + response * generator.normal(1, 0.2) * arousal
            values += wander * np.sqrt(2 * 300) * _lag(generator.standard_normal(seconds), 300)
            channels[name] = Channel.regular(np.where(lost, np.nan, values), 1, unit=unit)
        swing = np.where(lost, np.nan, drives[:, 2]).repeat(MOTION_RATE)
        for axis, gravity in zip(AXES, (0.6, 0, 0.8), strict=True):
            channels[axis] = Channel.regular(
                gravity + swing * generator.standard_normal(swing.size), MOTION_RATE, unit="g"
            )
        recordings.append(Recording(f"P{number:02}", f"P{number:02}", channels, tuple(spans)))
    return recordings


def write_example(folder: Path) -> None:
    """Write four people's logs and labels in ``labelled``, and a fifth person's log as ``new.csv``."""
    new, *known = simulate_days(5, hours=1.5, rng=0)
    write_labelled(folder / "labelled", known, _log)
    write_table(_log(new), folder / "new.csv")


def _log(recording: Recording) -> pd.DataFrame:
    times = np.arange(0, recording.end, 0.5)
    return pd.DataFrame(
        {"time": times}
        | {f"{name} ({c.unit})": resample(c, times, np.inf) for name, c in recording.channels.items()}
    ).round(2)


def _lag(values: np.ndarray, seconds: float) -> np.ndarray:
    return lfilter([1 / seconds], [1, 1 / seconds - 1], values)
