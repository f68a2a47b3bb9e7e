"""Scores with their 95% intervals: by the bootstrap over rows or whole groups, or from counts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["Estimate", "bootstrap", "mean_interval", "paired_difference", "rate_interval", "share_interval"]

Seed = int | np.random.Generator
RESAMPLES = 2000
_DRAWS_AT_ONCE = 2_000_000


class Estimate(NamedTuple):
    """A value and its 95% interval. Both ends are NaN where one unit of data allows no interval.

    >>> f"{Estimate(0.61, 0.55, 0.68):.0%}"
    '61% (95% interval 55% to 68%)'
    """

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        if np.isnan(self.low):
            return format(self.value, spec)
        return f"{self.value:{spec}} (95% interval {self.low:{spec}} to {self.high:{spec}})"


def mean_interval(values: ArrayLike, *, groups: ArrayLike | None = None, rng: Seed) -> Estimate:
    """Estimate the mean of the rows, resampling whole groups (people, days) where they are given."""
    values = np.asarray(values, dtype=float)
    if values.ndim != 1 or not values.size or not np.isfinite(values).all():
        raise ValueError("values must be a row of one or more finite numbers")
    labels = np.arange(values.size) if groups is None else _labels(groups)
    sums, sizes = np.bincount(labels, values), np.bincount(labels)
    generator = np.random.default_rng(rng)
    step = max(1, _DRAWS_AT_ONCE // sizes.size)
    means = []
    for done in range(0, RESAMPLES, step):
        drawn = generator.integers(sizes.size, size=(min(step, RESAMPLES - done), sizes.size))
        means.append(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1))
    return _estimate(values.mean(), np.concatenate(means), sizes.size)


def paired_difference(
    first: ArrayLike, second: ArrayLike, *, groups: ArrayLike | None = None, rng: Seed
) -> Estimate:
    """Estimate the mean of ``first - second``, two methods' scores on the same rows.

    >>> paired_difference([3, 5, 9], [2, 4, 8], rng=0)
    Estimate(value=1.0, low=1.0, high=1.0)
    """
    first, second = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if first.shape != second.shape:
        raise ValueError(f"paired scores must have one shape, not {first.shape} and {second.shape}")
    return mean_interval(first - second, groups=groups, rng=rng)


def bootstrap(
    statistic: Callable[[NDArray[np.intp]], float], groups: ArrayLike, *, rng: Seed, resamples: int = 1000
) -> Estimate:
    """Estimate any statistic of a set of row numbers, resampling whole groups.

    For a paired interval, let the statistic return the difference between two methods on those rows.
    A resample on which it is NaN, as when a class is absent, is left out.
    """
    labels = _labels(groups)
    members = np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
    generator = np.random.default_rng(rng)
    replicates = [
        statistic(np.concatenate([members[i] for i in generator.integers(len(members), size=len(members))]))
        for _ in range(resamples)
    ]
    return _estimate(statistic(np.arange(labels.size)), np.array(replicates), len(members))


def share_interval(hits: int, trials: int) -> Estimate:
    """Estimate a share of independent trials, with Wilson's interval. With no trials it is NaN.

    >>> f"{share_interval(171, 180):.2f}"
    '0.95 (95% interval 0.91 to 0.97)'
    """
    if not trials:
        return Estimate(np.nan, np.nan, np.nan)
    z = 1.959963984540054
    centre = (hits + z**2 / 2) / (trials + z**2)
    half = z * (hits * (trials - hits) / trials + z**2 / 4) ** 0.5 / (trials + z**2)
    share = float(hits / trials)
    return Estimate(share, min(share, max(0.0, centre - half)), max(share, min(1.0, centre + half)))


def rate_interval(count: int, exposure: float) -> Estimate:
    """Estimate events for each unit of exposure, with the exact Poisson interval.

    >>> f"{rate_interval(0, 2.0):.1f}"
    '0.0 (95% interval 0.0 to 1.8)'
    """
    from scipy.special import gammaincinv

    if not exposure > 0:
        return Estimate(np.nan, np.nan, np.nan)
    ends = (count, gammaincinv(count, 0.025) if count else 0.0, gammaincinv(count + 1, 0.975))
    return Estimate(*(float(end / exposure) for end in ends))


def _labels(groups: ArrayLike) -> NDArray[np.intp]:
    return np.unique(np.asarray(groups), return_inverse=True)[1]


def _estimate(value: float, replicates: NDArray[np.float64], units: int) -> Estimate:
    if units < 2 or np.isnan(replicates).all():
        return Estimate(float(value), np.nan, np.nan)
    low, high = np.nanquantile(replicates, [0.025, 0.975])
    return Estimate(float(value), float(low), float(high))
