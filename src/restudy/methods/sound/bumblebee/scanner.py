"""A stream of sound cut into the paper's five-second segments, each reduced to a row of measurements."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import scipy.fft
from numpy.typing import NDArray
from scipy import ndimage, signal

from restudy.errors import InputError
from restudy.methods.sound.bumblebee import harmonics
from restudy.methods.sound.bumblebee.envelope import STEPS_A_SECOND, direction, envelope
from restudy.methods.sound.bumblebee.harmonics import FRAMING, RATE, Floats
from restudy.toolkit.streams import detect

SEGMENT, MARGIN = 5 * RATE, 3 * RATE
#: The paper's tests a to g. The counts of peaks are negated, so that more is always more like a bee.
TESTS = ("amplitude", "few_peaks", "over_below", "over_above", "few_peaks_2", "over_below_2", "over_above_2")
CEPSTRUM = [f"mfcc_{n}" for n in range(FRAMING.coefficients)]
# The paper's bands, in hertz from a wingbeat of 180. They are scaled for other wingbeats.
_PAPER_WINGBEAT, _BANDS = 180, np.array([(-20, 20), (-120, -60), (40, 100)])
_SMOOTHING_HERTZ, _PROMINENCE = 2, 0.25
_PEAK_REACH_SECONDS, _BUZZ_REACH_SECONDS = 1.5, 2.5


def measure_tests(samples: Floats, wingbeat: float, rate: int = RATE) -> list[float]:
    """Measure what the paper's seven tests look at, in one segment."""
    centred = samples - samples.mean()
    length = max(5 * rate, scipy.fft.next_fast_len(samples.size, real=True))
    bins_a_hertz = length / rate
    spectrum = abs(scipy.fft.rfft(centred, length)[: round(2.7 * wingbeat * bins_a_hertz)]) + 1e-12
    measures = [float(abs(centred).mean())]
    for centre in (wingbeat, 2 * wingbeat):
        edges = np.round((centre + _BANDS * wingbeat / _PAPER_WINGBEAT) * bins_a_hertz).astype(int)
        at, below, above = (spectrum[low:high] for low, high in edges)
        smooth = ndimage.uniform_filter1d(at, round(_SMOOTHING_HERTZ * bins_a_hertz))
        peaks = signal.find_peaks(smooth, prominence=_PROMINENCE * smooth.max())[0].size
        measures += [-peaks, float(at.mean() / below.mean()), float(at.mean() / above.mean())]
    return measures


class SegmentScanner:
    """A :class:`~restudy.toolkit.streams.Detector` that measures segments of samples at :data:`RATE`.

    Two segments become one where the first peaks in its last second and the next in its first. Each row also
    says when its likeliest buzz is loudest, its wingbeat and its direction, whether or not there is a buzz.
    """

    def __init__(self, wingbeat: float) -> None:
        if not harmonics.SLOWEST <= wingbeat <= harmonics.FASTEST:
            raise InputError(
                f"The wingbeat must be from {harmonics.SLOWEST} to {harmonics.FASTEST} Hz, not {wingbeat:g}."
            )
        self.wingbeat = wingbeat
        self._held = np.zeros(0, np.float32)
        self._dropped = self._start = 0

    def feed(self, chunk: Floats, /) -> list[dict[str, Any]]:
        """Take more samples, and return the segments that are now settled."""
        self._held = np.concatenate([self._held, np.asarray(chunk, np.float32)])
        return self._rows(2 * SEGMENT + MARGIN)

    def finish(self) -> list[dict[str, Any]]:
        """Return the last segments. A scrap of less than a second at the end is passed over."""
        return self._rows(RATE)

    def _rows(self, needed: int) -> list[dict[str, Any]]:
        rows = []
        while self._held.size - (start := self._start - self._dropped) >= needed:
            first, second = (self._held[start + n * SEGMENT :][:SEGMENT] for n in (0, 1))
            is_cut = second.size and abs(first).argmax() >= SEGMENT - RATE and abs(second).argmax() < RATE
            size = first.size + (second.size if is_cut else 0)
            rows.append(self._measure(self._held[: start + size + MARGIN], start, size))
            self._start += size
            done = max(0, start + size - MARGIN)
            self._held, self._dropped = self._held[done:], self._dropped + done
        return rows

    def _measure(self, context: Floats, start: int, size: int) -> dict[str, Any]:
        context = context - context.mean()
        power = harmonics.spectrogram(context)
        scores, wingbeats = harmonics.buzziness(power, self.wingbeat)
        centres = np.arange(len(power)) * FRAMING.hop + FRAMING.length // 2
        own = np.flatnonzero((centres >= start) & (centres < start + size))
        best = own[scores[own].argmax()]
        amplitudes = envelope(context, self.wingbeat)
        peak = _climb(amplitudes, centres[best] * STEPS_A_SECOND // RATE)
        cepstrum = scipy.fft.dct(10 * np.log10(power[own] @ FRAMING.filters), norm="ortho")
        return {
            "start": self._start / RATE,
            "end": (self._start + size) / RATE,
            "time": round(self._dropped / RATE + peak / STEPS_A_SECOND, 3),
            "wingbeat": wingbeats[best],
            "direction": direction(amplitudes[_around(peak, _BUZZ_REACH_SECONDS)]),
            "comb": float(scores[best]),
            **dict(zip(TESTS, measure_tests(context[start : start + size], self.wingbeat), strict=True)),
            **dict(zip(CEPSTRUM, cepstrum.mean(axis=0).tolist(), strict=False)),
        }


def _around(step: int, seconds: float) -> slice:
    reach = round(seconds * STEPS_A_SECOND)
    return slice(max(0, step - reach), step + reach + 1)


def _climb(amplitudes: NDArray[np.float64], step: int) -> int:
    """Go uphill, so that both halves of a buzz that was cut in two arrive at the same moment."""
    for _ in range(2):
        near = _around(step, _PEAK_REACH_SECONDS)
        step = near.start + int(amplitudes[near].argmax())
    return step


def scan(blocks: Iterable[Floats], *, wingbeat: float) -> pd.DataFrame:
    """Measure each segment of a stream at :data:`RATE`, such as a ``Timeline``."""
    segments = pd.DataFrame(detect(SegmentScanner(wingbeat), blocks))
    if segments.empty:
        raise InputError("The recording is shorter than a second.")
    return segments
