"""Distributions of a positive quantity, held as distributions of its natural logarithm.

The paper's chance of life can be far below the smallest float, so nothing here leaves logarithms.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import fft, special

Floats = NDArray[np.float64]

CELLS = 2**16
TAIL = 1e-10
# Below this logarithm, 1 - exp(-x) equals x to the last digit.
_SMALL = -37.0


class Law(Protocol):
    """The part of a SciPy distribution that a logarithm's law needs."""

    def cdf(self, x: Any) -> Any: ...
    def ppf(self, share: Any) -> Any: ...
    def rvs(self, size: int, random_state: np.random.Generator) -> Floats: ...


@dataclass(frozen=True)
class Fixed:
    log: float

    def cdf(self, x: Any) -> Any:
        return np.greater_equal(x, self.log).astype(float)

    def ppf(self, share: Any) -> Any:
        return np.full(np.shape(share), self.log)

    def rvs(self, size: int, random_state: np.random.Generator) -> Floats:
        return np.full(size, self.log)


# These two are the common ones. SciPy's own take longer to set up than a whole convolution takes to run.
@dataclass(frozen=True)
class Uniform:
    start: float
    width: float

    def cdf(self, x: Any) -> Any:
        return np.clip((x - self.start) / self.width, 0, 1)

    def ppf(self, share: Any) -> Any:
        return self.start + self.width * np.asarray(share)

    def rvs(self, size: int, random_state: np.random.Generator) -> Floats:
        draws = random_state.random(size)
        draws *= self.width
        draws += self.start
        return draws


@dataclass(frozen=True)
class Normal:
    mean: float
    sd: float

    def cdf(self, x: Any) -> Any:
        return special.ndtr((x - self.mean) / self.sd)

    def ppf(self, share: Any) -> Any:
        return self.mean + self.sd * special.ndtri(share)

    def rvs(self, size: int, random_state: np.random.Generator) -> Floats:
        return random_state.normal(self.mean, self.sd, size)


@dataclass(frozen=True)
class LogOf:
    """The logarithm of a quantity whose own distribution is given."""

    plain: Law

    def cdf(self, x: Any) -> Any:
        return self.plain.cdf(np.exp(np.minimum(x, 700)))

    def ppf(self, share: Any) -> Any:
        return np.log(np.maximum(self.plain.ppf(share), np.finfo(float).tiny))

    def rvs(self, size: int, random_state: np.random.Generator) -> Floats:
        return np.log(np.maximum(self.plain.rvs(size=size, random_state=random_state), np.finfo(float).tiny))


@dataclass(frozen=True)
class Power:
    base: Law
    exponent: float

    def cdf(self, x: Any) -> Any:
        return self._facing(self.base.cdf(x / self.exponent))

    def ppf(self, share: Any) -> Any:
        return self.exponent * self.base.ppf(self._facing(share))

    def rvs(self, size: int, random_state: np.random.Generator) -> Floats:
        return self.exponent * self.base.rvs(size=size, random_state=random_state)

    def _facing(self, share: Any) -> Any:
        return share if self.exponent > 0 else 1 - np.asarray(share)


@dataclass(frozen=True)
class AtLeastOnce:
    """The chance 1 - exp(-m) of an event, where the parts multiply to its expected number m."""

    parts: Sequence[Law]

    @cached_property
    def _expected(self) -> "Distribution":
        return convolve(self.parts)

    def cdf(self, x: Any) -> Any:
        with np.errstate(divide="ignore"):
            log_m = np.where(x < _SMALL, x, np.log(-np.log1p(-np.exp(np.clip(x, _SMALL, 0)))))
        return self._expected.cdf(log_m)

    def ppf(self, share: Any) -> Any:
        return _log_chance(self._expected.ppf(share))

    def rvs(self, size: int, random_state: np.random.Generator) -> Floats:
        return _log_chance(add_samples(self.parts, size, random_state))


@dataclass(frozen=True)
class Distribution:
    """The distribution of a product, as masses at evenly spaced natural logarithms."""

    logs: Floats
    masses: Floats

    def chance_below(self, threshold: float) -> float:
        """Return the chance that the product is below a positive threshold."""
        return float(self.cdf(np.log(threshold)))

    def chance_of_none(self) -> float:
        """Take the product as the expected number of rare events, and return the chance that none happens."""
        return float(self.masses @ np.exp(-np.exp(np.minimum(self.logs, 700))))

    def decades(self, shares: ArrayLike) -> Floats:
        """Return quantiles as powers of ten, which stay finite where the values themselves would not."""
        return self.ppf(shares) / np.log(10)

    def log_variance(self) -> float:
        """Return the variance of the natural logarithm."""
        return float(self.masses @ (self.logs - self.masses @ self.logs) ** 2)

    def cdf(self, x: Any) -> Any:
        """Return the chance that the natural logarithm is below ``x``."""
        return np.interp(x, *self._steps)

    def ppf(self, share: Any) -> Any:
        """Return quantiles of the natural logarithm."""
        return np.interp(share, *self._steps[::-1])

    @cached_property
    def _steps(self) -> tuple[Floats, Floats]:
        # A product with no uncertainty is not below itself, however its logarithms were rounded.
        if len(self.logs) == 1:
            return self.logs + np.array([1e-12, 2e-12]), np.array([0.0, 1.0])
        half = (self.logs[-1] - self.logs[0]) / (len(self.logs) - 1) / 2
        totals = np.cumsum(np.r_[0, self.masses])
        return np.r_[self.logs[0] - half, self.logs + half], totals / totals[-1]


def convolve(laws: Sequence[Law]) -> Distribution:
    """Add independent logarithms, by cutting each into cells of one width and convolving their masses."""
    ends = np.array([law.ppf([TAIL, 1 - TAIL]) for law in laws]).reshape(-1, 2)
    widths, top = ends[:, 1] - ends[:, 0], ends[:, 1].sum()
    if widths.sum() < 1e-7:
        return Distribution(np.array([ends.mean(axis=1).sum()]), np.ones(1))
    step = widths.sum() / (CELLS - 2 * len(laws))
    spectrum, cells = np.ones(CELLS // 2 + 1, dtype=complex), 1
    for law, high, count in zip(laws, ends[:, 1], np.ceil(widths / step).astype(int), strict=True):
        if count:
            # The top cell is centred on the law's upper end, where a chance piles up at exactly 1.
            edges = high - step * (np.arange(count)[::-1] + 0.5)
            spectrum *= fft.rfft(np.diff(law.cdf(edges), prepend=0, append=1), CELLS)
            cells += count
    masses = np.maximum(fft.irfft(spectrum)[:cells], 0)
    return Distribution(top - step * np.arange(cells)[::-1], masses / masses.sum())


def add_samples(laws: Sequence[Law], size: int, generator: np.random.Generator) -> Floats:
    total = np.zeros(size)
    for law in laws:
        total += law.rvs(size=size, random_state=generator)
    return total


def _log_chance(log_m: Any) -> Any:
    logs = np.array(np.minimum(log_m, 0))
    middling = (log_m > _SMALL) & (log_m < np.log(-_SMALL))
    logs[middling] = np.log(-np.expm1(-np.exp(np.asarray(log_m)[middling])))
    return logs
