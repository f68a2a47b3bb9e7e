"""A buzz is a comb in the spectrum: teeth at every multiple of the wingbeat, and gaps between them."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage

from restudy.toolkit import audio

Floats = NDArray[np.float32]
#: Samples a second at which every recording is analysed.
RATE = 4000
FRAMING = audio.Framing(RATE, length=1024, hop=500, low=0, high=1800, bands=20)
SLOWEST, FASTEST = 80, 400
_TEETH = 6
_STEP_OCTAVES = 1 / 144
# A bee may be this many octaves from its colony's usual wingbeat, and waver by this many steps in a second.
_RANGE_OCTAVES, _WAVER_STEPS = 0.4, 11
_FRAMES_A_SECOND = 9


def spectrogram(samples: ArrayLike) -> Floats:
    """Return the power in frames of a quarter of a second, above a floor of 100 dB below the mean."""
    power = audio.power_spectrogram(samples, FRAMING.length, FRAMING.hop, FRAMING.bins)
    return power + (1e-10 * power.mean() + 1e-20)


@lru_cache(maxsize=8)
def _combs(low: float, high: float) -> tuple[NDArray[np.float64], Floats]:
    """Give wingbeats, and for each the weights that take a spectrum's teeth less the gaps above them."""
    wingbeats = 2 ** np.arange(np.log2(low), np.log2(high), _STEP_OCTAVES)
    hertz, width = FRAMING.hertz[:, None, None], RATE / FRAMING.length
    teeth = wingbeats[:, None] * np.arange(1, _TEETH + 1)
    gaps = teeth + wingbeats[:, None] / 2
    in_band = gaps < FRAMING.high - 3 * width

    def around(centres: NDArray, reach: float) -> NDArray[np.float64]:
        weights = np.maximum(1 - abs(hertz - centres) / reach, 0) * in_band
        return weights.sum(axis=2) / weights.sum(axis=(0, 2))

    return wingbeats, (around(teeth, width) - around(gaps, 2 * width)).astype(np.float32)


def _contrast(power: Floats, low: float, high: float) -> tuple[NDArray[np.float64], Floats]:
    wingbeats, combs = _combs(low, high)
    return wingbeats, 10 * np.log10(ndimage.uniform_filter1d(power, 3, axis=1).clip(power.min())) @ combs


def buzziness(power: Floats, wingbeat: float) -> tuple[Floats, NDArray[np.float64]]:
    """Give each frame the decibels by which a comb near ``wingbeat`` stands out, and that comb's wingbeat.

    The comb must last for most of a second, which a syllable does not. What lasts throughout, as a hum does,
    is taken away. An engine at half the wingbeat has teeth in the gaps too, and cancels itself.
    """
    wingbeats, contrast = _contrast(power, wingbeat * 2**-_RANGE_OCTAVES, wingbeat * 2**_RANGE_OCTAVES)
    contrast -= np.maximum(np.sort(contrast, axis=0)[len(contrast) // 5], 0)
    wavering = ndimage.maximum_filter1d(contrast, _WAVER_STEPS, axis=1)
    padded = np.pad(wavering, ((_FRAMES_A_SECOND // 2,) * 2, (0, 0)))
    lasting = np.sort(audio.frames_of(padded, _FRAMES_A_SECOND, 1))[..., 2]
    # Of the wingbeats that last, the one that fits this very frame.
    best = np.where(lasting == lasting.max(axis=1, keepdims=True), contrast, -np.inf).argmax(axis=1)
    return lasting.max(axis=1), wingbeats[best]


def estimate_wingbeat(samples: ArrayLike) -> float:
    """Estimate the wingbeat, from 80 to 400 Hz, of a buzz at :data:`RATE` that lasts at least 0.3 s."""
    wingbeats, contrast = _contrast(spectrogram(samples), SLOWEST, FASTEST)
    # Every third tooth of a comb is as good a comb, so the one with more teeth to the hertz is favoured.
    contrast /= np.sqrt(wingbeats)
    clearest = np.argsort(-contrast.max(axis=1), kind="stable")[: len(contrast) // 2 + 1]
    return float(np.median(wingbeats[contrast[clearest].argmax(axis=1)]))
