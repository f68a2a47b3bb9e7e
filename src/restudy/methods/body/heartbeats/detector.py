"""Find heart beats in one lead of ECG, whole or as it arrives."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.methods.body.heartbeats.kernel import REFRACTORY, find_in_stretch

BLOCK_SECONDS = 30
MARGIN_SECONDS = 4
RATES = (50, 20_000)
# No heart beats outside these intervals, in seconds: a longer one is a gap in the recording.
SHORTEST, LONGEST = 0.2, 3.0


class Beats(NamedTuple):
    """Heart beats in order.

    Attributes
    ----------
    times
        Seconds.
    clear
        Whether each has the usual shape and stands out from the noise. A ventricular beat is not clear.
    """

    times: NDArray[np.float64]
    clear: NDArray[np.bool_]

    @classmethod
    def at(cls, times: ArrayLike) -> Self:
        """Make beats from times in any order, all taken as clear. A repeated time counts once."""
        times = np.unique(np.asarray(times, dtype=float))
        if not np.isfinite(times).all():
            raise InputError("Beat times must be finite numbers.")
        return cls(times, np.ones(times.size, dtype=bool))

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        """Join consecutive runs of beats."""
        times, clear = zip(cls.at([]), *parts, strict=True)
        return cls(np.concatenate(times), np.concatenate(clear))

    def between(self, start: float, end: float) -> Self:
        """Keep the beats from ``start`` up to but not including ``end``."""
        first, beyond = np.searchsorted(self.times, [start, end])
        return type(self)(self.times[first:beyond], self.clear[first:beyond])

    def intervals(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return when each interval ends, and its length in seconds, if both of its beats are clear."""
        lengths = np.diff(self.times)
        usable = self.clear[1:] & self.clear[:-1] & (lengths >= SHORTEST) & (lengths <= LONGEST)
        return self.times[1:][usable], lengths[usable]


class BeatDetector:
    """Find beats in a stream of evenly spaced samples, in which NaN marks a missing one.

    The stream is judged in fixed blocks, so the way it is cut into chunks changes nothing. A beat is
    reported at most 34 seconds after it happened, and is never revised.

    Parameters
    ----------
    rate
        Samples a second.
    start
        The time of the first sample.
    """

    def __init__(self, rate: float, *, start: float = 0.0) -> None:
        if not RATES[0] <= rate <= RATES[1]:
            raise InputError(
                f"An ECG needs {RATES[0]} to {RATES[1]:,} samples a second, and this one has {rate:.4g}. "
                "Check the rate, and the unit of the time column."
            )
        self.rate, self.start = float(rate), start
        self._block, self._margin = round(BLOCK_SECONDS * rate), round(MARGIN_SECONDS * rate)
        self._held = np.empty(0)
        self._held_from = self._judged = 0
        self._last_peak = -np.inf

    def feed(self, chunk: ArrayLike) -> list[Beats]:
        """Take more samples, and return the beats of each block that is now complete."""
        self._held = np.concatenate([self._held, np.asarray(chunk, dtype=float)])
        found = []
        while self._held_from + self._held.size >= self._judged + self._block + self._margin:
            found.append(self._judge_block())
        return found

    def finish(self) -> list[Beats]:
        """Return the beats of what is left."""
        found = []
        while self._held_from + self._held.size > self._judged and self._held.size > self.rate:
            found.append(self._judge_block())
        return found

    def _judge_block(self) -> Beats:
        first = self._judged - self._held_from
        beyond = first + self._block
        peaks, places, clear = find_in_stretch(self._held[: beyond + self._margin], self.rate)
        fresh = peaks + self._held_from - self._last_peak >= REFRACTORY * self.rate
        own = fresh & (peaks >= first) & (peaks < beyond)
        beats = Beats(self.start + (self._held_from + places[own]) / self.rate, clear[own])
        if own.any():
            self._last_peak = self._held_from + peaks[own][-1]
        self._judged += self._block
        self._held = self._held[beyond - self._margin :]
        self._held_from = self._judged - self._margin
        return beats


def find_beats(ecg: ArrayLike, rate: float, *, start: float = 0.0) -> Beats:
    """Find the beats of a whole lead, in any unit and of either polarity."""
    detector = BeatDetector(rate, start=start)
    return Beats.join(detector.feed(ecg) + detector.finish())
