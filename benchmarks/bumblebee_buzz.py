"""A nest recording's whole analysis, beside librosa's spectrogram, which gives only four of its measures."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import librosa
import numpy as np
import pandas as pd
import soundfile
import soxr

from benchmarks.timing import Comparison, compare
from restudy.methods.sound import bumblebee as bee
from restudy.toolkit.audio import Timeline


def by_scanner(path: Path) -> pd.DataFrame:
    return bee.scan(Timeline(path, bee.RATE), wingbeat=180)


def by_librosa(path: Path) -> np.ndarray:
    samples, rate = librosa.load(path, sr=None)
    spectra = abs(librosa.stft(samples, n_fft=5 * rate, hop_length=5 * rate, window="boxcar", center=False))

    def band(low: int, high: int) -> np.ndarray:
        return spectra[5 * low : 5 * high].mean(axis=0)

    sides = ((-120, -60), (40, 100))
    return np.transpose([band(f - 20, f + 20) / band(f + a, f + b) for f in (180, 360) for a, b in sides])


def comparisons() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        for size, events in (("1 minute at 48 kHz", 2), ("10 minutes at 48 kHz", 20)):
            path = Path(folder, "nest.wav")
            soundfile.write(
                path, soxr.resample(bee.simulate_day(events=events, rng=0).samples, bee.RATE, 48000), 48000
            )
            ours, theirs = partial(by_scanner, path), partial(by_librosa, path)
            single = ours().query("end - start == 5")
            ratios = single[["over_below", "over_above", "over_below_2", "over_above_2"]]
            np.testing.assert_allclose(ratios, theirs()[(single["start"] // 5).astype(int)], rtol=0.02)
            job = "Scan a nest recording (the peer gives only the band ratios)"
            yield compare(job, size, "librosa.stft", ours=ours, theirs=theirs, warm_up=False)
