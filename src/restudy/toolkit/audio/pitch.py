"""The pitch of a voice, by the window-corrected autocorrelation of Boersma (1993)."""

from typing import NamedTuple

import numpy as np
import scipy.fft
import soxr
from numpy.typing import ArrayLike

from restudy.toolkit.audio.features import Floats, frames_of, hann

# The first harmonics settle the pitch, so a telephone call and a studio take are heard alike.
_RATE, _LENGTH, _HOP, _PADDED = 4000, 192, 40, 288
_LAGS_PER_SAMPLE = 2
_LOWEST, _HIGHEST = 65, 600
_VOICED, _AUDIBLE = 0.5, 0.04
# Every multiple of a period correlates too. These costs per octave favour the shortest and the usual one.
_LONG_COST, _UNUSUAL_COST, _USUAL_OCTAVES = 0.03, 0.3, 0.5


class Pitch(NamedTuple):
    """A value every 10 ms: the pitch, NaN where unvoiced; how periodic the frame is; and its amplitude."""

    hertz: Floats
    periodicity: Floats
    amplitude: Floats


def track_pitch(samples: ArrayLike, rate: int) -> Pitch:
    """Follow the pitch of one utterance, from 65 to 600 Hz."""
    frames = frames_of(soxr.resample(np.asarray(samples, np.float32), rate, _RATE), _LENGTH, _HOP)
    window = hann(_LENGTH)
    correlation = _autocorrelation((frames - frames.mean(axis=1, keepdims=True)) * window)
    of_window = _autocorrelation(window[None])
    amplitude = np.sqrt(correlation[:, 0] / of_window[0, 0])
    correlation = correlation / (correlation[:, :1] + 1e-30) * (of_window[0, 0] / of_window)

    first = _RATE * _LAGS_PER_SAMPLE // _HIGHEST
    before, at, after = correlation[:, first - 1 : -2], correlation[:, first:-1], correlation[:, first + 1 :]
    is_peak = (at > before) & (at >= after)
    shift = (before - after) / np.where(is_peak, 2 * (before - 2 * at + after), np.inf)
    height = np.where(is_peak, np.minimum(at - (before - after) * shift / 4, 1), -1)
    hertz = _RATE * _LAGS_PER_SAMPLE / (np.arange(first, first + at.shape[1], dtype=np.float32) + shift)
    octaves = np.log2(hertz)
    merit = height + _LONG_COST * octaves

    rows = np.arange(len(frames))
    is_audible = amplitude > _AUDIBLE * amplitude.max()
    best = merit.argmax(axis=1)
    if (voiced := is_audible & (height[rows, best] > _VOICED)).any():
        unusual = np.maximum(abs(octaves - np.median(octaves[rows, best][voiced])) - _USUAL_OCTAVES, 0)
        best = (merit - _UNUSUAL_COST * unusual).argmax(axis=1)
    periodicity = np.maximum(height[rows, best], 0)
    return Pitch(
        np.where(is_audible & (periodicity > _VOICED), hertz[rows, best], np.nan), periodicity, amplitude
    )


def _autocorrelation(frames: Floats) -> Floats:
    spectrum = scipy.fft.rfft(frames, _PADDED)
    correlation = scipy.fft.irfft(spectrum.real**2 + spectrum.imag**2, _PADDED * _LAGS_PER_SAMPLE)
    return correlation[:, : _RATE * _LAGS_PER_SAMPLE // _LOWEST + 2]
