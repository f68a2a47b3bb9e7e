"""Coming or going? An arrival swells and stops dead, and a departure starts at once and fades."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import signal

from restudy.methods.sound.bumblebee.harmonics import RATE

STEPS_A_SECOND = 40


@lru_cache(maxsize=8)
def _high_pass(wingbeat: float) -> NDArray[np.float64]:
    return signal.butter(4, 0.75 * wingbeat, "highpass", fs=RATE, output="sos")


def envelope(samples: ArrayLike, wingbeat: float) -> NDArray[np.float64]:
    """Give the amplitude 40 times a second, lightly smoothed, without the rumble below the wingbeat."""
    step = RATE // STEPS_A_SECOND
    filtered = abs(signal.sosfilt(_high_pass(wingbeat), samples))
    return np.convolve(
        filtered[: filtered.size // step * step].reshape(-1, step).mean(axis=1), [0.25, 0.5, 0.25], "same"
    )


def find_drop(amplitudes: NDArray[np.float64]) -> float:
    """Find the paper's "drop", the largest step between neighbouring peaks, at its steepest point."""
    peaks = np.concatenate([[0], signal.find_peaks(amplitudes)[0], [amplitudes.size - 1]])
    largest = abs(np.diff(amplitudes[peaks])).argmax()
    first, last = peaks[largest : largest + 2]
    return first + abs(np.diff(amplitudes[first : last + 1])).argmax() + 0.5


def direction(amplitudes: NDArray[np.float64]) -> str:
    """Call an envelope an ``arrival`` if the second before its drop outweighs the second after it.

    >>> swell = np.r_[np.linspace(0, 1, 80) ** 2 + 0.02 * (np.arange(80) % 4 == 0), np.zeros(40)]
    >>> direction(swell), direction(swell[::-1])
    ('arrival', 'departure')
    """
    since = np.arange(amplitudes.size) - find_drop(amplitudes)
    return "arrival" if (amplitudes * np.sign(since))[abs(since) < STEPS_A_SECOND].sum() < 0 else "departure"
