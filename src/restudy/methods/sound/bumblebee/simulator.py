"""A made-up stretch at a nest, mixed from any buzzes and noises, with every event known."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import soundfile
from scipy import ndimage, signal

from restudy.methods.sound.bumblebee.harmonics import RATE, Floats
from restudy.methods.sound.speech_emotion import RATE as SPEECH_RATE
from restudy.methods.sound.speech_emotion import simulate_voice
from restudy.toolkit.intervals import Seed

SLOT_SECONDS = 12
INTRUDER_DECIBELS = 6
_SWELL_DECIBELS = 20
_ABOVE_RUMBLE = signal.butter(4, 60, "highpass", fs=RATE, output="sos")


class Sources(NamedTuple):
    """Sounds at :data:`RATE`: a steady buzz, a background to loop, and the louder things that pass by."""

    buzz: Floats
    background: Floats
    intruders: Sequence[Floats]


class Day(NamedTuple):
    """The mix, and tables of ``start``, ``end`` and ``kind``. An intruder's kind is its source's number."""

    samples: Floats
    buzzes: pd.DataFrame
    intruders: pd.DataFrame

    def between(self, start: float, end: float) -> Floats:
        """Give the samples from one second to another."""
        return self.samples[round(start * RATE) : round(end * RATE)]

    def then(self, later: "Day") -> "Day":
        """Join a later stretch on."""
        by = self.samples.size / RATE
        buzzes, intruders = (
            pd.concat(
                [ours, theirs.assign(start=theirs["start"] + by, end=theirs["end"] + by)], ignore_index=True
            )
            for ours, theirs in ((self.buzzes, later.buzzes), (self.intruders, later.intruders))
        )
        return Day(np.concatenate([self.samples, later.samples]), buzzes, intruders)


def _at_level(samples: np.ndarray, decibels: float) -> np.ndarray:
    return samples * (0.005 * 10 ** (decibels / 20) / signal.sosfilt(_ABOVE_RUMBLE, samples).std())


def flight(buzz: Floats, kind: str, rng: Seed) -> np.ndarray:
    """Shape two or three seconds of a buzz, a little faster or slower, into an arrival or a departure."""
    generator = np.random.default_rng(rng)
    steps = np.arange(round(generator.uniform(2, 3) * RATE))
    speed = generator.uniform(0.94, 1.06)
    part = ndimage.map_coordinates(buzz, [generator.uniform(0, buzz.size - 3.2 * RATE) + speed * steps])
    steady = part / np.sqrt(ndimage.uniform_filter1d(part.astype(float) ** 2, RATE // 2))
    swell = 10 ** (_SWELL_DECIBELS / 20 * (steps / steps.size - 1)) * signal.windows.tukey(steps.size, 0.02)
    return steady * (swell if kind == "arrival" else swell[::-1])


def mix_day(sources: Sources, *, events: int, decibels: float = 10, rng: Seed) -> Day:
    """Scatter ``events`` buzzes, ``decibels`` above the background, among as many intruders 6 dB louder.

    Levels are measured above 60 Hz. No two events overlap, which a real nest does not promise.
    """
    generator = np.random.default_rng(rng)
    kinds = [("arrival", "departure")[n % 2] for n in range(events)]
    slots = [*kinds, *(n % len(sources.intruders) for n in range(events)), *[None] * (events // 2)]
    samples = np.resize(_at_level(sources.background, 0), len(slots) * SLOT_SECONDS * RATE)
    buzzes: list[tuple] = []
    intruders: list[tuple] = []
    for place, slot in enumerate(slots[n] for n in generator.permutation(len(slots))):
        if isinstance(slot, str):
            sound = _at_level(flight(sources.buzz, slot, generator), decibels)
        elif isinstance(slot, int):
            sound = np.resize(sources.intruders[slot], round(generator.uniform(3, 5) * RATE))
            sound = _at_level(sound * signal.windows.tukey(sound.size), decibels + INTRUDER_DECIBELS)
        else:
            continue
        start = round((place * SLOT_SECONDS + generator.uniform(1, 6)) * RATE)
        samples[start : start + sound.size] += sound
        (buzzes if isinstance(slot, str) else intruders).append(
            (start / RATE, (start + sound.size) / RATE, slot)
        )
    tables = (pd.DataFrame(rows, columns=["start", "end", "kind"]) for rows in (buzzes, intruders))
    return Day(samples.astype(np.float32), *tables)


def synthetic_sources(wingbeat: float = 180, *, rng: Seed) -> Sources:
    """Make up a bee, a breeze, two engines and two babbling voices."""
    generator = np.random.default_rng(rng)

    def drone(hertz: float, waver: float, roughness: float) -> Floats:
        steps = np.arange(6 * RATE)
        wander, ripple = (
            np.interp(steps, steps[::step], generator.normal(size=steps[::step].size)) for step in (2000, 300)
        )
        phase = 2 * np.pi * np.cumsum(hertz * (1 + waver * wander)) / RATE
        wave = sum(np.sin(k * phase + generator.uniform(0, 7)) / k for k in range(1, int(1800 / hertz) + 1))
        return (wave * (1 + 0.1 * ripple) + roughness * breeze(6)).astype(np.float32)

    def breeze(seconds: int) -> Floats:
        return signal.lfilter([0.4], [1, -0.9], generator.standard_normal(seconds * RATE)).astype(np.float32)

    speakers = generator.integers(2**31, size=2)
    voices = [simulate_voice("neutral", speaker=who, syllables=20, rng=generator) for who in speakers]
    engines = [drone(generator.uniform(30, 90), 0.01, 0.8) for _ in range(2)]
    spoken = [signal.resample_poly(voice, RATE, SPEECH_RATE) for voice in voices]
    return Sources(drone(wingbeat, 0.01, 0), breeze(37), [*engines, *spoken])


def simulate_day(*, events: int = 40, wingbeat: float = 180, decibels: float = 10, rng: Seed) -> Day:
    """Mix a stretch of half a minute for each buzz, from sounds that are all synthetic."""
    generator = np.random.default_rng(rng)
    return mix_day(
        synthetic_sources(wingbeat, rng=generator), events=events, decibels=decibels, rng=generator
    )


def write_example(folder: Path) -> None:
    """Write a simulated ``monday.flac`` with an Audacity ``labels.txt``, and ``tuesday/`` in two files."""
    (folder / "tuesday").mkdir(parents=True, exist_ok=True)
    monday, tuesday = (
        simulate_day(events=24, wingbeat=165, rng=1),
        simulate_day(events=10, wingbeat=165, rng=2),
    )
    soundfile.write(folder / "monday.flac", monday.samples, RATE)
    monday.buzzes.to_csv(folder / "labels.txt", sep="\t", header=False, index=False, float_format="%.3f")
    for number, half in enumerate(np.array_split(tuesday.samples, 2), 1):
        soundfile.write(folder / "tuesday" / f"part{number}.flac", half, RATE)
