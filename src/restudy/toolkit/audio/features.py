"""What each short frame of a sound is like. Every feature comes from one shared spectrogram."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

Floats = NDArray[np.float32]
ROLLOFF_SHARE = 0.85
_FRAMES_AT_ONCE = 512
# One step of a 16-bit file: anything fainter is dither.
_SILENCE = 2.0**-15


@dataclass(frozen=True)
class Framing:
    """How a sound is cut into frames, and which part of the spectrum counts.

    Parameters
    ----------
    rate, length, hop
        Samples in a second, in a frame, and from one frame to the next.
    low, high
        The band, in hertz. Nothing outside it bears on a spectral feature.
    bands, coefficients
        How many mel bands, and how many cepstral coefficients are kept of them.
    floor
        The level of white noise, in decibels of full scale, up to which every spectrum is raised. It
        hides differences between files that are too faint to be anything but their encoding.
    """

    rate: int
    length: int
    hop: int
    low: float
    high: float
    bands: int = 26
    coefficients: int = 13
    floor: float = -100.0

    @cached_property
    def bins(self) -> slice:
        """The spectrogram's columns that lie in the band."""
        return slice(
            int(np.ceil(self.low * self.length / self.rate)), int(self.high * self.length / self.rate) + 1
        )

    @cached_property
    def hertz(self) -> Floats:
        """The frequency of each of those columns."""
        return scipy.fft.rfftfreq(self.length, 1 / self.rate)[self.bins].astype(np.float32)

    @cached_property
    def filters(self) -> Floats:
        """Triangles of equal area, evenly spaced on the mel scale, with shape (columns, bands)."""
        edges = np.geomspace(700 + self.low, 700 + self.high, self.bands + 2) - 700
        triangles = [np.interp(self.hertz, edges[n : n + 3], [0, 1, 0]) for n in range(self.bands)]
        return (np.transpose(triangles) * 2 / (edges[2:] - edges[:-2])).astype(np.float32)


class FrameFeatures(NamedTuple):
    """Features with a row for each frame.

    Attributes
    ----------
    bands, mfcc
        Decibels in each mel band, and their cosine transform.
    level
        Power in the whole band, in decibels of full scale.
    centroid, spread, rolloff
        The spectrum's mean frequency, its standard deviation, and where 85% of it lies below, in hertz.
    flatness
        From 0 for a pure tone to 1 for a flat spectrum.
    crossings
        The share of samples at which the wave changes sign.
    """

    bands: Floats
    mfcc: Floats
    level: Floats
    centroid: Floats
    spread: Floats
    rolloff: Floats
    flatness: Floats
    crossings: Floats


def frames_of(samples: NDArray, length: int, hop: int) -> NDArray:
    """View the first axis as whole frames, without copying or padding. A frame runs along the last axis."""
    if len(samples) < length:
        raise InputError(f"A frame needs {length} samples, and the sound has {len(samples)}.")
    return sliding_window_view(samples, length, axis=0)[::hop]


def hann(length: int) -> Floats:
    return np.hanning(length + 1)[:-1].astype(np.float32)


def power_spectrogram(samples: ArrayLike, length: int, hop: int, bins: slice = slice(None)) -> Floats:
    """Return the power of Hann-windowed frames, with shape (frames, frequencies)."""
    frames = frames_of(np.asarray(samples, np.float32), length, hop)
    spectrum = scipy.fft.rfft(frames * hann(length))[:, bins]
    return spectrum.real**2 + spectrum.imag**2


def frame_features(samples: ArrayLike, framing: Framing) -> FrameFeatures:
    """Describe every frame of a sound. Memory beyond the result does not grow with its length."""
    samples = np.asarray(samples, np.float32)
    count = len(frames_of(samples, framing.length, framing.hop))
    span = (_FRAMES_AT_ONCE - 1) * framing.hop + framing.length
    starts = range(0, count * framing.hop, _FRAMES_AT_ONCE * framing.hop)
    parts = [_describe(samples[start : start + span], framing) for start in starts]
    return FrameFeatures(*map(np.concatenate, zip(*parts, strict=True)))


def _describe(samples: Floats, framing: Framing) -> FrameFeatures:
    length, hertz = framing.length, framing.hertz
    window_power = 0.375 * length
    power = power_spectrogram(samples, length, framing.hop, framing.bins)
    power = np.maximum(power, window_power * 10 ** (framing.floor / 10))
    bands = 10 * np.log10(power @ framing.filters)
    amplitude = np.sqrt(power)
    running = np.cumsum(amplitude, axis=1)
    total = running[:, -1]
    centroid = amplitude @ hertz / total
    mean_power = power.mean(axis=1)
    changes = frames_of((samples[1:] < 0) != (samples[:-1] < 0), length - 1, framing.hop)
    return FrameFeatures(
        bands=bands,
        mfcc=scipy.fft.dct(bands, norm="ortho")[:, : framing.coefficients],
        level=10 * np.log10(mean_power * (2 * hertz.size / (window_power * length))),
        centroid=centroid,
        spread=np.sqrt(np.maximum(amplitude @ hertz**2 / total - centroid**2, 0)),
        rolloff=hertz[np.argmax(running >= ROLLOFF_SHARE * total[:, None], axis=1)],
        flatness=np.exp(np.log(power).mean(axis=1)) / mean_power,
        crossings=changes.sum(axis=1, dtype=np.int32).astype(np.float32) / length,
    )


def deltas(features: NDArray, reach: int = 2) -> NDArray:
    """Return each feature's slope per frame, fitted over ``reach`` frames on either side.

    >>> deltas(np.arange(7.0)).round(1).tolist()
    [0.5, 0.8, 1.0, 1.0, 1.0, 0.8, 0.5]
    """
    count = len(features)
    padded = features[np.clip(np.arange(-reach, count + reach), 0, count - 1)]
    steps = range(1, reach + 1)
    rises = [k * (padded[reach + k :][:count] - padded[reach - k :][:count]) for k in steps]
    return np.sum(rises, axis=0) / (2 * sum(k * k for k in steps))


def unit_level(samples: ArrayLike) -> Floats:
    """Take away a sound's offset and scale it to a power of one, so that a volume knob changes nothing."""
    samples = np.asarray(samples, np.float32)
    if is_silent(samples):
        raise InputError("The recording is silent.")
    return (samples - samples.mean()) / samples.std()


def is_silent(samples: NDArray) -> bool:
    """Tell whether a sound is nothing but a constant, or a 16-bit file's dither."""
    return not samples.size or bool(samples.std() < _SILENCE)
