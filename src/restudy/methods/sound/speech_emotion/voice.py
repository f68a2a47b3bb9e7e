"""An utterance as 130 numbers that say how it was spoken, and nothing of how loudly it was recorded."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soxr
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.toolkit import audio

#: Samples a second at which every recording is read.
RATE = 16_000
# The top of each band in hertz: wide, a telephone's and a stethoscope's. Each is 45% of its rate.
FRAMINGS = {
    round(0.45 * rate): audio.Framing(rate, rate * 32 // 1000, rate // 100, 50, 0.45 * rate, floor=-50)
    for rate in (16_000, 8000, 4000)
}
WIDEST, NARROWEST = max(FRAMINGS), min(FRAMINGS)
WHOLE_SECONDS, PIECE_SECONDS, LEAST_SECONDS = 10, 4, 0.25
_PAUSE_DECIBELS = 35
_LEAST_VOICED_FRAMES = 5
# No voice loses this much from one octave to the next, so a filter or a lower rate did it.
_CLIFF_DECIBELS = 35


class Voice(NamedTuple):
    """A described recording.

    Attributes
    ----------
    spans
        The start and end of each piece that holds a voice. Up to ten seconds are one piece.
    features
        For each band that the recording fills, by its top in hertz, a row for each piece.
    decibels
        The level of those pieces, which no feature holds.
    """

    spans: NDArray[np.float64]
    features: dict[int, NDArray[np.float64]]
    decibels: float


def describe_utterance(
    samples: ArrayLike, bands: Iterable[int] = (WIDEST,)
) -> dict[int, NDArray[np.float64]]:
    """Describe samples at :data:`RATE` as heard up to each of ``bands``: 7200, 3600 or 1800 Hz."""
    samples = np.asarray(samples, np.float32)
    if samples.size < LEAST_SECONDS * RATE:
        raise InputError(f"The recording is shorter than {LEAST_SECONDS} s.")
    samples = audio.unit_level(samples)
    melody = _melody(audio.track_pitch(samples, RATE))
    return {band: np.concatenate([_timbre(samples, FRAMINGS[band]), melody]) for band in bands}


def _timbre(samples: NDArray[np.float32], framing: audio.Framing) -> NDArray[np.float64]:
    if framing.rate != RATE:
        samples = soxr.resample(samples, RATE, framing.rate)
    frames = audio.frame_features(samples / samples.std(), framing)
    level = frames.level - frames.level.max()
    semitones = 12 * np.log2([frames.centroid, frames.spread, frames.rolloff])
    tracks = np.column_stack(
        [level, frames.mfcc[:, 1:], *semitones, 10 * np.log10(frames.flatness), 100 * frames.crossings]
    ).astype(float)
    spoken = level > -_PAUSE_DECIBELS
    slopes, tracks = audio.deltas(tracks)[spoken], tracks[spoken]
    shares = ((frames.bands[:, ::2] + frames.bands[:, 1::2]) / 2 - frames.level[:, None])[spoken]
    ends = np.percentile(tracks, [10, 90], axis=0)
    return np.concatenate(
        [tracks.mean(0), tracks.std(0), *ends, slopes.std(0), shares.mean(0), shares.std(0)]
    )


def _melody(pitch: audio.Pitch) -> NDArray[np.float64]:
    voiced = np.flatnonzero(~np.isnan(pitch.hertz))
    follows = np.diff(voiced) == 1
    if follows.sum() < _LEAST_VOICED_FRAMES:
        raise InputError("No voice is heard in the recording.")
    semitones = 12 * np.log2(pitch.hertz[voiced].astype(float) / 100)
    steps = np.clip(np.diff(semitones)[follows], -2, 2)
    seconds = (voiced[-1] - voiced[0] + 1) / 100
    # Jitter and shimmer are taken from frame to frame, not from one cycle of the voice to the next.
    jitter = 100 * abs(np.diff(steps)).mean()
    shimmer = 100 * abs(np.diff(np.log(pitch.amplitude[voiced]))[follows]).mean()
    low, middle, high = np.percentile(semitones, [10, 50, 90])
    trend = np.polyfit(voiced / 100, semitones, 1)[0]
    periodicity = 100 * pitch.periodicity[voiced]
    return np.array(
        [
            *(low, middle, high, semitones.std(), trend, 100 * steps.mean(), 100 * abs(steps).mean()),
            *(jitter, shimmer, periodicity.mean(), periodicity.std(), 100 * np.tanh(10 * steps).mean()),
            *(voiced.size / seconds, ((~follows).sum() + 1) / seconds),
        ]
    )


def describe_stream(blocks: Iterable[NDArray[np.float32]], rate: int = RATE) -> Voice:
    """Describe blocks at :data:`RATE` that came from a file with ``rate`` samples a second."""
    bands = [band for band, framing in FRAMINGS.items() if framing.rate <= rate]
    spans, rows, powers, spectrum = [], [], [], np.zeros(161)
    problem, end = InputError("The recording is silent."), 0
    for piece in _pieces(blocks):
        start, end = end, end + piece.size
        try:
            rows.append(describe_utterance(piece, bands))
        except InputError as error:
            problem = error
            continue
        spans.append((start / RATE, end / RATE))
        powers.append(piece.var())
        spectrum += audio.power_spectrogram(piece, 320, 640).sum(axis=0)
    if not rows:
        raise problem
    features = {band: np.array([row[band] for row in rows]) for band in bands if _fills(spectrum, band)}
    return Voice(np.array(spans), features, float(10 * np.log10(np.mean(powers))))


def describe_file(path: str | Path) -> Voice:
    """Read and describe a recording of any length, with at least 4000 samples a second."""
    rate, least = audio.audio_info(path).rate, FRAMINGS[NARROWEST].rate
    if rate < least:
        raise InputError(f"The recording has {rate} samples a second, and speech needs {least}.")
    return describe_stream(audio.stream_audio(path, RATE), rate)


def _fills(spectrum: NDArray[np.float64], band: int) -> bool:
    """Tell whether a band's top octave holds sound, which a telephone call saved at a high rate does not."""
    top = band // 50
    upper, lower = spectrum[top * 2 // 3 : top].mean(), spectrum[top // 3 : top // 2].mean()
    is_there = upper > lower * 10 ** (-_CLIFF_DECIBELS / 10)
    return band == NARROWEST or (is_there and _fills(spectrum, band // 2))


def _pieces(blocks: Iterable[NDArray[np.float32]]) -> Iterator[NDArray[np.float32]]:
    """Leave an utterance whole, and cut anything longer into pieces, the last of which takes up the rest."""
    held, most = np.zeros(0, np.float32), WHOLE_SECONDS
    for block in blocks:
        held = np.concatenate([held, block])
        while held.size > most * RATE:
            yield held[: PIECE_SECONDS * RATE]
            held, most = held[PIECE_SECONDS * RATE :], PIECE_SECONDS + 2
    yield held
