"""Made-up heart sounds: lub, dub, perhaps a third sound, and a timbre that is each person's own."""

from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
from numpy.typing import NDArray

from restudy.methods.sound.heart_sounds.cohort import Cohort
from restudy.methods.sound.heart_sounds.segments import RATE, describe_recording
from restudy.toolkit.intervals import Seed
from restudy.toolkit.tables import write_table


def simulate_heart(
    *, third_sound: float = 0.0, seconds: float = 8.0, person: int = 0, rng: Seed
) -> NDArray[np.float32]:
    """Make a recording at :data:`RATE`.

    Parameters
    ----------
    third_sound
        The strength, beside the first sound's 1, of a dull thud 0.1 to 0.2 s after the second.
    person
        Fixes the pulse, the pitch of each sound and the colour of the chest, from one recording to the next.
    """
    body, generator = np.random.default_rng(person), np.random.default_rng(rng)
    beat, systole, lag = body.uniform([0.75, 0.27, 0.12], [1.0, 0.33, 0.18])
    first, second, third = body.uniform([65, 95, 35], [95, 135, 48])
    sounds = [(0, first, 0.020, 1), (systole, second, 0.013, body.uniform(0.6, 0.9))]
    sounds += [(systole + lag, third, 0.024, third_sound)]
    time = np.arange(round(seconds * RATE)) / RATE
    samples = 0.03 * generator.standard_normal(time.size)
    onsets = np.cumsum(generator.normal(beat, 0.02, int(seconds / beat) + 2)) - generator.uniform(0, beat)
    for onset in onsets:
        for delay, hertz, width, strength in sounds:
            near = slice(*np.searchsorted(time, onset + delay + np.array([-0.1, 0.1])))
            since = time[near] - onset - delay
            phase = 2 * np.pi * hertz * since + generator.uniform(0, 2 * np.pi)
            # The overtones are what small loudspeakers can play.
            wave = np.sin(phase) + 0.4 * np.sin(2.1 * phase) + 0.2 * np.sin(3.3 * phase)
            samples[near] += strength * generator.normal(1, 0.1) * np.exp(-0.5 * (since / width) ** 2) * wave
    frequencies = np.fft.rfftfreq(time.size, 1 / RATE)
    colour = np.interp(frequencies, np.linspace(0, 1000, 9), body.normal(0, 3, 9) - np.arange(9) * 2)
    samples = np.fft.irfft(np.fft.rfft(samples) * 10 ** (colour / 20), time.size)
    return (generator.uniform(0.2, 0.8) * samples / abs(samples).max()).astype(np.float32)


def _recordings(people: int, takes: int, third_sound: float, rng: Seed) -> tuple[pd.DataFrame, list[NDArray]]:
    generator = np.random.default_rng(rng)
    rows, sounds = [], []
    for number, body in enumerate(generator.integers(2**31, size=people), 1):
        ill, person = number % 2 == 0, f"P{number:02}"
        for take in range(1, takes + 1):
            rows.append((f"{person}_{take}.wav", person, "ill" if ill else "healthy", ill))
            sounds.append(
                simulate_heart(third_sound=third_sound * ill, seconds=6, person=body, rng=generator)
            )
    return pd.DataFrame(rows, columns=["file", "person", "label", "ill"]), sounds


def simulate_cohort(people: int = 24, *, takes: int = 2, third_sound: float = 0.4, rng: Seed) -> Cohort:
    """Record each person ``takes`` times. Every second one is called ill, and has the third sound.

    With a ``third_sound`` of 0 the labels mean nothing, and an honest test must score at chance.
    """
    table, sounds = _recordings(people, takes, third_sound, rng)
    return Cohort(table, list(map(describe_recording, sounds)), pd.DataFrame(columns=["file", "problem"]))


def write_example(folder: Path) -> None:
    """Write simulated recordings: ``labelled/`` with its ``labels.csv``, and ``new/``."""
    for name, people, takes in (("labelled", 12, 2), ("new", 4, 1)):
        (folder / name).mkdir(parents=True, exist_ok=True)
        table, sounds = _recordings(people, takes, 0.6, rng=people)
        for number, (file, sound) in enumerate(zip(table["file"], sounds, strict=True), 1):
            soundfile.write(
                folder / name / (file if name == "labelled" else f"visit{number}.flac"), sound, RATE
            )
        if name == "labelled":
            write_table(table.drop(columns="ill"), folder / name / "labels.csv")
