"""Made-up voices that babble vowels, each in one of four caricatures of a mood."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import soundfile
from numpy.typing import NDArray
from scipy import signal

from restudy.methods.sound.speech_emotion.corpus import Corpus
from restudy.methods.sound.speech_emotion.voice import RATE, describe_stream
from restudy.toolkit.intervals import Seed
from restudy.toolkit.tables import write_table


class Manner(NamedTuple):
    semitones: float  # above the speaker's usual pitch
    swing: float  # semitones from one syllable to the next
    syllable: float  # seconds
    softness: float  # the pole of the filter that dulls the voice
    breath: float


MANNERS = {
    "neutral": Manner(0, 1.2, 0.22, 0.93, 0.04),
    "happiness": Manner(6, 3.5, 0.19, 0.88, 0.03),
    "anger": Manner(5, 2.0, 0.17, 0.65, 0.06),
    "sadness": Manner(-2, 0.6, 0.30, 0.97, 0.10),
}
_VOWELS = np.array(
    [(730, 1200, 2500), (500, 1850, 2500), (300, 2200, 3000), (520, 880, 2450), (330, 850, 2300)]
)


def simulate_voice(emotion: str, *, speaker: int = 0, syllables: int = 7, rng: Seed) -> NDArray[np.float32]:
    """Babble at :data:`RATE` in neutral, happiness, anger or sadness. ``speaker`` fixes the voice."""
    body, generator, manner = np.random.default_rng(speaker), np.random.default_rng(rng), MANNERS[emotion]
    usual, tract = body.uniform([100, 0.95], [190, 1.15])
    lengths = (RATE * manner.syllable * generator.uniform(0.7, 1.3, syllables)).astype(int)
    ends = np.cumsum(lengths)
    tune = generator.normal(manner.semitones + generator.normal(0, 1), manner.swing, syllables)
    semitones = np.interp(np.arange(ends[-1]), ends - lengths / 2, tune + np.linspace(1, -1, syllables))
    phase = 2 * np.pi * np.cumsum(usual * 2 ** (semitones / 12)) / RATE
    # A train of pulses as a sum of harmonics, since plain clicks would land between samples.
    harmonics = int(0.48 * RATE / (usual * 2 ** (semitones.max() / 12)))
    pulses = np.sin((harmonics + 0.5) * phase) / (np.sin(phase / 2) + 1e-12) - 1
    source = signal.lfilter([1], [1, -manner.softness], pulses)
    source = source / source.std() + manner.breath * generator.standard_normal(source.size)
    sounds = []
    for part, vowel in zip(np.split(source, ends[:-1]), generator.choice(_VOWELS, syllables), strict=True):
        formants = [signal.lfilter(*signal.iirpeak(hertz * tract, 6, RATE), part) for hertz in vowel]
        sounds.append((0.15 * part + sum(formants)) * signal.windows.tukey(part.size, 0.5))
    samples = np.pad(np.concatenate(sounds), RATE // 10)
    return (generator.uniform(0.2, 0.8) * samples / abs(samples).max()).astype(np.float32)


def _clips(speakers: int, takes: int, rng: Seed) -> tuple[pd.DataFrame, list[NDArray[np.float32]]]:
    generator = np.random.default_rng(rng)
    rows, sounds = [], []
    for number, body in enumerate(generator.integers(2**31, size=speakers), 1):
        for emotion in [*MANNERS] * takes:
            sounds.append(simulate_voice(emotion, speaker=body, rng=generator))
            rows.append((f"clip{len(sounds):03}.wav", f"S{number}", emotion))
    return pd.DataFrame(rows, columns=["file", "person", "label"]), sounds


def simulate_corpus(speakers: int = 4, *, takes: int = 3, rng: Seed) -> Corpus:
    """Have each speaker babble ``takes`` times in each mood."""
    table, sounds = _clips(speakers, takes, rng)
    return Corpus(
        table, [describe_stream([sound]) for sound in sounds], pd.DataFrame(columns=["file", "problem"])
    )


def write_example(folder: Path) -> None:
    """Write simulated clips: ``labelled/`` with its ``labels.csv``, and ``new/``."""
    for name, speakers, takes in (("labelled", 4, 2), ("new", 1, 1)):
        (folder / name).mkdir(parents=True, exist_ok=True)
        table, sounds = _clips(speakers, takes, rng=speakers)
        for file, sound in zip(table["file"], sounds, strict=True):
            soundfile.write(folder / name / file, sound, RATE)
        if name == "labelled":
            write_table(table.set_axis(["file", "speaker", "emotion"], axis=1), folder / name / "labels.csv")
