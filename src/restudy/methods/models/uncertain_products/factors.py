"""An uncertain factor, and the distributions that it may follow."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from scipy import stats

from restudy.errors import InputError, nearest
from restudy.methods.models.uncertain_products.laws import (
    AtLeastOnce,
    Fixed,
    Law,
    LogOf,
    Normal,
    Power,
    Uniform,
)

AT_LEAST_ONCE = "at-least-once"
MAX_SIGMA = 10_000
MAX_POWER = 100
# The width of a normal distribution's central 90%, in standard deviations.
_WIDTH_90 = 3.2897072539029457


def _normal(mean: float, sd: float) -> Law:
    if mean < 3 * sd:
        raise InputError("a normal distribution this wide reaches below 0. Use log-normal")
    return LogOf(stats.truncnorm(-mean / sd, math.inf, mean, sd))


def _pert(low: float, mode: float, high: float) -> Law:
    width = high - low
    return LogOf(stats.beta(1 + 4 * (mode - low) / width, 1 + 4 * (high - mode) / width, low, width))


def _log_span(low: float, high: float) -> tuple[float, float]:
    if low <= 0:
        raise InputError("low must be above 0 on a logarithmic scale, which has no zero")
    return math.log(low), math.log(high) - math.log(low)


def _log_normal(low: float, high: float) -> Law:
    start, width = _log_span(low, high)
    return Normal(start + width / 2, width / _WIDTH_90)


# Each distribution's ways to be given: the numbers that it takes, and what makes its law of them.
DISTRIBUTIONS: dict[str, dict[tuple[str, ...], Callable[..., Law]]] = {
    "constant": {("value",): lambda value: Fixed(math.log(value))},
    "uniform": {("low", "high"): lambda low, high: LogOf(Uniform(low, high - low))},
    "log-uniform": {("low", "high"): lambda low, high: Uniform(*_log_span(low, high))},
    "log-normal": {
        ("low", "high"): _log_normal,
        ("median", "sigma"): lambda median, sigma: Normal(math.log(median), sigma),
    },
    "normal": {
        ("low", "high"): lambda low, high: _normal((low + high) / 2, (high - low) / _WIDTH_90),
        ("mean", "sd"): _normal,
    },
    "triangular": {
        ("low", "mode", "high"): lambda low, mode, high: LogOf(
            stats.triang((mode - low) / (high - low), low, high - low)
        )
    },
    "pert": {("low", "mode", "high"): _pert},
    "beta": {("alpha", "beta"): lambda alpha, beta: LogOf(stats.beta(alpha, beta))},
}
NUMBERS = tuple(dict.fromkeys(name for ways in DISTRIBUTIONS.values() for way in ways for name in way))


@dataclass(frozen=True)
class Factor:
    """A positive factor of a product, independent of the others.

    Parameters
    ----------
    distribution, numbers
        ``constant`` takes a ``value``, and ``uniform`` and ``log-uniform`` take ``low`` and ``high``.
        ``triangular`` and ``pert`` take a ``mode`` as well, and ``beta`` takes ``alpha`` and ``beta``.
        ``normal`` and ``log-normal`` take ``low`` and ``high`` as their central 90%, or else ``mean`` and
        ``sd``, and ``median`` and ``sigma`` (of the natural logarithm). A normal one is cut off at 0.
    power
        The exponent. With -1, the factor divides.
    parts
        For the distribution ``at-least-once``, the factors whose product m makes the chance 1 - exp(-m).
    """

    name: str
    distribution: str
    numbers: Mapping[str, float] = field(default_factory=dict)
    power: float = 1
    parts: Sequence["Factor"] = ()
    law: Law = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        try:
            law = self._base_law()
        except InputError as error:
            raise InputError(f"factor {self.name!r}: {error}.") from None
        object.__setattr__(self, "law", law if self.power == 1 else Power(law, self.power))

    def _base_law(self) -> Law:
        numbers = self.numbers
        if not 0 < abs(self.power) <= MAX_POWER:
            raise InputError(f"power must lie between -{MAX_POWER} and {MAX_POWER}, and not be 0")
        if self.distribution == AT_LEAST_ONCE:
            if numbers or not self.parts:
                raise InputError(f"{AT_LEAST_ONCE} takes no numbers, but other factors that are part_of it")
            return AtLeastOnce([part.law for part in self.parts])
        if self.distribution not in DISTRIBUTIONS:
            known = [*DISTRIBUTIONS, AT_LEAST_ONCE]
            raise InputError(
                f"there is no distribution {self.distribution!r}. Did you mean "
                f"{nearest(self.distribution, known)}? The choices are {', '.join(known)}"
            )
        if self.parts:
            raise InputError(f"only the distribution {AT_LEAST_ONCE} has parts")
        ways = DISTRIBUTIONS[self.distribution]
        way = next((way for way in ways if set(way) == set(numbers)), None)
        if way is None:
            wanted = ", or ".join(" and ".join(way) for way in ways)
            raise InputError(
                f"{self.distribution} takes {wanted}, and was given {', '.join(numbers) or 'nothing'}"
            )
        _check(numbers)
        if "low" in numbers and numbers["low"] == numbers["high"]:
            return Fixed(math.log(numbers["low"]))
        return ways[way](**numbers)


def _check(numbers: Mapping[str, float]) -> None:
    if "low" in numbers and numbers["low"] > numbers["high"]:
        raise InputError(f"low ({numbers['low']:g}) is above high ({numbers['high']:g}). Swap them")
    for name, value in numbers.items():
        if not 0 <= value < math.inf or (value == 0 and name not in ("low", "mode")):
            raise InputError(f"{name} is {value:g}, but the factors of a product must be positive")
    if "mode" in numbers and not numbers["low"] <= numbers["mode"] <= numbers["high"]:
        raise InputError("mode must lie between low and high")
    if numbers.get("sigma", 0) > MAX_SIGMA:
        raise InputError(f"sigma is over the limit of {MAX_SIGMA:,}")
