"""Channels of any rate, with any gaps, as rows of evenly spaced samples."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.toolkit.signals.recording import Channel

# A longer wait than this many usual steps between two samples is a gap, and no line is drawn across it.
GAP_STEPS = 2.5
# Unix times in double precision are good to about a quarter of a microsecond.
_SLACK = 1e-6


def resample(channel: Channel, times: ArrayLike, rate: float) -> NDArray[np.float64]:
    """Read a channel at the points of a grid. Points in a gap or outside the channel are NaN.

    A channel at least twice as fast as the grid is averaged over the step that begins at each point,
    which damps what the grid cannot follow. Any other is interpolated linearly.

    Parameters
    ----------
    times
        The grid, of any shape, with ``rate`` points a second.

    Examples
    --------
    >>> resample(Channel.regular([1, 3, 5, 7], rate=2), [0, 1, 2], rate=1).tolist()
    [2.0, 6.0, nan]
    """
    times = np.asarray(times, dtype=float)
    if not channel.times.size:
        return np.full(times.shape, np.nan)
    if channel.rate > 1.99 * rate:
        return _average(channel, times, 1 / rate)
    return _interpolate(channel, times)


def window_starts(start: float, end: float, *, seconds: float) -> NDArray[np.float64]:
    """Return the start of every whole window that fits between two times, laid end to end."""
    return start + seconds * np.arange(max(0, int((end - start + _SLACK) // seconds)), dtype=float)


def cut_windows(channel: Channel, starts: ArrayLike, *, seconds: float, rate: float) -> NDArray[np.float64]:
    """Resample a window from each start, as an array of shape (windows, samples)."""
    return resample(channel, np.add.outer(starts, np.arange(round(seconds * rate)) / rate), rate)


def _average(channel: Channel, times: NDArray[np.float64], step: float) -> NDArray[np.float64]:
    first = np.searchsorted(channel.times, times - _SLACK).ravel()
    beyond = np.searchsorted(channel.times, times + step - _SLACK).ravel()
    # Each step is summed by itself: a running total would let one wild sample blur all later ones.
    order = np.argsort(first, kind="stable")
    sums = np.empty(first.size)
    edges = np.column_stack([first[order], beyond[order]]).ravel()
    sums[order] = np.add.reduceat(np.append(channel.values, 0.0), edges)[::2]
    return (sums / np.where(beyond > first, beyond - first, np.nan)).reshape(times.shape)


def _interpolate(channel: Channel, times: NDArray[np.float64]) -> NDArray[np.float64]:
    stamps = np.concatenate([[-np.inf], channel.times, [np.inf]])
    after = np.searchsorted(stamps, times + _SLACK)
    on_a_sample = times - stamps[after - 1] <= _SLACK
    bridged = stamps[after] - stamps[after - 1] <= GAP_STEPS / channel.rate
    return np.where(on_a_sample | bridged, np.interp(times, channel.times, channel.values), np.nan)
