"""An utterance's features beside openSMILE. The frame features face librosa in heart_sounds.py."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import opensmile

from benchmarks.timing import Comparison, compare
from restudy.methods.sound import speech_emotion as speech

# Our median pitch is in semitones above 100 Hz, and openSMILE's above 27.5 Hz.
MEDIAN_PITCH, SEMITONES_APART = -13, 12 * np.log2(100 / 27.5)


def our_pitches(sounds: list[np.ndarray]) -> list[float]:
    return [speech.describe_utterance(sound)[7200][MEDIAN_PITCH] + SEMITONES_APART for sound in sounds]


def their_pitches(smile: opensmile.Smile, sounds: list[np.ndarray]) -> list[float]:
    column = smile.feature_names.index("F0semitoneFrom27.5Hz_sma3nz_percentile50.0")
    return [smile(sound, speech.RATE).ravel()[column] for sound in sounds]


def comparisons() -> Iterator[Comparison]:
    # The two sets of features differ, so only the median pitch, which both hold, can be compared.
    smile = opensmile.Smile(opensmile.FeatureSet.eGeMAPSv02, opensmile.FeatureLevel.Functionals)
    for size, count in (("1 clip", 1), ("50 clips", 50)):
        sounds = [speech.simulate_voice("neutral", speaker=n, syllables=12, rng=n) for n in range(count)]
        ours, theirs = partial(our_pitches, sounds), partial(their_pitches, smile, sounds)
        np.testing.assert_allclose(ours(), theirs(), atol=0.5)
        job = "Describe speech (130 features; the peer's 88 are others, but for pitch)"
        yield compare(job, size, "openSMILE eGeMAPS", ours=ours, theirs=theirs, warm_up=False)
