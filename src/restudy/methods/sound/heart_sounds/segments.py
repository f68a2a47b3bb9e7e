"""From a recording to its louder one-second segments, each described by a row of numbers."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import signal

from restudy.errors import InputError
from restudy.toolkit import audio

#: Samples a second at which every recording is analysed.
RATE = 4000
SEGMENT, STEP = RATE, RATE // 2
LEAST_RATE = 2000
MOST_HOURS = 2
# The band ends at 900 Hz, which even a 2 kHz file holds, so that a file's rate cannot give its class away.
# The floor hides a quiet file's 16-bit rounding, which would fill the empty bands as a murmur does.
FRAMING = audio.Framing(RATE, length=256, hop=80, low=20, high=900, bands=12, coefficients=8, floor=-45)
_BUTTERWORTH = signal.butter(4, 1000, fs=RATE, output="sos").astype(np.float32)


class Segments(NamedTuple):
    """The segments that were kept, with their starts in seconds, and three facts about the whole file."""

    starts: NDArray[np.float64]
    features: NDArray[np.float64]
    seconds: float
    decibels: float
    rate: int = RATE


def low_pass(samples: ArrayLike) -> NDArray[np.float32]:
    """Apply the paper's Butterworth filter at 1 kHz, of fourth order, to samples at :data:`RATE`."""
    return signal.sosfilt(_BUTTERWORTH, np.asarray(samples, np.float32))


def describe_recording(samples: ArrayLike) -> Segments:
    """Filter samples at :data:`RATE`, cut a second every half second, and describe the louder half.

    No feature depends on the recording's volume.
    """
    samples = np.asarray(samples, np.float32)
    if samples.size < SEGMENT:
        raise InputError(f"The recording lasts {samples.size / RATE:.2f} s, and at least 1 s is needed.")
    filtered = low_pass(audio.unit_level(samples))
    halves = audio.frames_of(filtered, STEP, STEP)
    energy = np.convolve(np.einsum("ij,ij->i", halves, halves, dtype=float), [1, 1], "valid")
    # A recording that is mostly digital silence has a median of nothing.
    kept = np.flatnonzero(energy >= max(np.median(energy), 1e-6 * energy.mean()))

    frames = audio.frame_features(filtered, FRAMING)
    tracks = np.column_stack(
        [
            frames.bands,
            frames.level,
            frames.mfcc[:, 1:],
            *np.log([frames.centroid, frames.spread, frames.rolloff, frames.flatness]),
            audio.deltas(frames.mfcc),
        ]
    )
    per_segment = (SEGMENT - FRAMING.length) // FRAMING.hop + 1
    segments = audio.frames_of(tracks, per_segment, STEP // FRAMING.hop)[kept].astype(float)
    bands, level = FRAMING.bands, segments[:, FRAMING.bands]
    segments[:, : bands + 1] -= 10 * np.log10(np.mean(10 ** (level / 10), axis=1))[:, None, None]
    # A murmur fills the gaps between beats, which the low percentile sees and the mean blurs.
    ranked = np.sort(segments[:, :bands])
    summaries = [
        segments[:, : -FRAMING.coefficients].mean(axis=2),
        segments.std(axis=2),
        ranked[..., per_segment // 5],
        ranked[..., -per_segment // 10],
    ]
    decibels = float(20 * np.log10(samples.std()))
    # Rounded, or a classifier that scales its inputs would magnify the rounding noise of an empty band.
    features = np.hstack(summaries).round(3)
    return Segments(kept * STEP / RATE, features, samples.size / RATE, decibels)


def describe_file(path: str | Path) -> Segments:
    """Read and describe a recording of at most two hours, with at least 2000 samples a second."""
    info = audio.audio_info(path)
    if info.rate < LEAST_RATE:
        raise InputError(f"The recording has {info.rate} samples a second, and {LEAST_RATE} are needed.")
    samples = audio.read_audio(path, RATE, seconds=MOST_HOURS * 3600 + 1)
    if samples.size > MOST_HOURS * 3600 * RATE:
        raise InputError(f"The recording is longer than {MOST_HOURS} hours. Split it.")
    return describe_recording(samples)._replace(rate=info.rate)
