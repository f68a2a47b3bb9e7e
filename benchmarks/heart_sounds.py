"""Frame features beside librosa, and a heart recording's segment features beside openSMILE."""

from collections.abc import Iterator
from functools import partial

import librosa
import numpy as np
import opensmile

from benchmarks.timing import Comparison, compare
from restudy.methods.sound import heart_sounds as heart
from restudy.toolkit import audio

FRAMING = audio.Framing(heart.RATE, 256, 80, low=0, high=2000, bands=12, coefficients=8, floor=-200)


def by_librosa(sound: np.ndarray) -> dict[str, np.ndarray]:
    cut = {"y": sound, "n_fft": 256, "hop_length": 80, "center": False}
    feature = librosa.feature
    bands = librosa.power_to_db(
        feature.melspectrogram(sr=heart.RATE, n_mels=12, htk=True, **cut), top_db=None
    )
    return {
        "bands": bands,
        "mfcc": feature.mfcc(S=bands, n_mfcc=8),
        "centroid": feature.spectral_centroid(sr=heart.RATE, **cut),
        "spread": feature.spectral_bandwidth(sr=heart.RATE, **cut),
        "rolloff": feature.spectral_rolloff(sr=heart.RATE, **cut),
        "flatness": feature.spectral_flatness(amin=1e-20, **cut),
        "crossings": feature.zero_crossing_rate(sound, frame_length=256, hop_length=80, center=False),
    }


def comparisons() -> Iterator[Comparison]:
    for size, seconds in (("20 s", 20), ("10 minutes", 600)):
        sound = heart.simulate_heart(seconds=seconds, rng=0)
        ours, theirs = partial(audio.frame_features, sound, FRAMING), partial(by_librosa, sound)
        frames = ours()
        for name, expected in theirs().items():
            assert (
                np.isclose(
                    getattr(frames, name).T, expected, rtol=1e-3, atol=1e-4 + 0.01 * (name == "mfcc")
                ).mean()
                > 0.999
            )
        yield compare(
            "Seven features of audio frames", size, "librosa, a call each", ours=ours, theirs=theirs
        )

    # No peer computes our features, so this one only does the same job with about as many of its own.
    smile = opensmile.Smile(opensmile.FeatureSet.eGeMAPSv02, opensmile.FeatureLevel.Functionals)
    sound = heart.simulate_heart(seconds=20, rng=0)
    starts = (heart.describe_recording(sound).starts * heart.RATE).astype(int)
    yield compare(
        "Describe a heart recording's segments (80 features; the peer's 88 are others)",
        "20 s",
        "openSMILE eGeMAPS",
        ours=partial(heart.describe_recording, sound),
        theirs=lambda: [smile(sound[start : start + heart.RATE], heart.RATE) for start in starts],
    )
