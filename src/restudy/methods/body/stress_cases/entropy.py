"""Multivariate multiscale entropy: how hard several signals are to predict together."""

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

SCALES = 5
TOLERANCE_PER_CHANNEL = 0.15
# The work grows with the square of this.
MAX_VALUES = 200_000


def multiscale_entropy(
    signals: ArrayLike, *, scales: int = SCALES, length: int = 2, tolerance: float | None = None
) -> NDArray[np.float64]:
    """Return the multivariate sample entropy at scales 1 to ``scales`` (Ahmed and Mandic, 2011).

    1. Standardise each channel once. A flat channel stays at zero.
    2. At scale *s*, average blocks of *s* samples.
    3. Join ``length`` successive samples of every channel into a pattern. *B* is the share of pairs
       of patterns that differ nowhere by more than ``tolerance``.
    4. Lengthen the patterns by one sample of each channel in turn, and pool them. *A* is the same share.
    5. The entropy is -ln(*A* / *B*). Where no pair matches it is unknown, and NaN.

    Parameters
    ----------
    signals
        Shape (samples, channels), at one rate.
    tolerance
        In standard deviations. By default 0.15 for each channel.

    Examples
    --------
    >>> noise = np.random.default_rng(0).standard_normal((1000, 3))
    >>> multiscale_entropy(noise, scales=3).round(2).tolist()
    [1.38, 0.99, 0.8]
    """
    signals = np.asarray(signals, dtype=float)
    if signals.ndim != 2 or not signals.size or not np.isfinite(signals).all():
        raise InputError("Entropy needs finite numbers of shape (samples, channels). Fill any gaps first.")
    if signals.size > MAX_VALUES:
        raise InputError(f"Entropy takes at most {MAX_VALUES:,} values at once. Cut the signals shorter.")
    if tolerance is None:
        tolerance = TOLERANCE_PER_CHANNEL * signals.shape[1]
    if min(scales, length) < 1 or not tolerance > 0:
        raise InputError("scales, length and tolerance must all be above zero.")
    spread = np.where(np.ptp(signals, axis=0) > 0, signals.std(axis=0), np.inf)
    channels = ((signals - signals.mean(axis=0)) / spread).T
    return np.array([_entropy(_coarsen(channels, s), length, tolerance) for s in range(1, scales + 1)])


def _coarsen(channels: NDArray[np.float64], scale: int) -> NDArray[np.float64]:
    blocks = channels.shape[1] // scale
    return channels[:, : blocks * scale].reshape(len(channels), blocks, scale).mean(axis=2)


def _entropy(channels: NDArray[np.float64], length: int, tolerance: float) -> float:
    count = channels.shape[1] - length + 1
    if count < 3:
        return np.nan
    short = np.array([channel[lag : lag + count] for channel in channels for lag in range(length)])
    long = np.hstack(
        [
            np.vstack([short[: number * length, :-1], channel[length:], short[number * length :, :-1]])
            for number, channel in enumerate(channels, 1)
        ]
    )
    before, after = _matching_share(short, tolerance), _matching_share(long, tolerance)
    return float(-np.log(after / before)) if before and after else np.nan


def _matching_share(patterns: NDArray[np.float64], tolerance: float) -> float:
    count = patterns.shape[1]
    ordered = patterns.take(np.argsort(patterns[0]), axis=1)
    return _count_matches(ordered, float(tolerance)) / (count * (count - 1) / 2)


@numba.njit(cache=True)
def _count_matches(patterns: NDArray[np.float64], tolerance: float) -> int:
    """Count close pairs of columns. They are sorted by the first row, so only near ones are compared."""
    rows, count = patterns.shape
    close = np.empty(count, np.bool_)
    matches = beyond = 0
    for one in range(count):
        while beyond < count and patterns[0, beyond] - patterns[0, one] <= tolerance:
            beyond += 1
        candidates = beyond - one - 1
        close[:candidates] = True
        for row in range(1, rows):
            value, others = patterns[row, one], patterns[row, one + 1 : beyond]
            for other in range(candidates):  # free of branches, so that it runs several at a time
                close[other] &= abs(others[other] - value) <= tolerance
        for other in range(candidates):
            matches += close[other]
    return matches
