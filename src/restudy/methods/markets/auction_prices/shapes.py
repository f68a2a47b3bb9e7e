"""The named shapes of a price distribution, and their likelihood where prices are seen or hidden."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from restudy.errors import InputError
from restudy.methods.markets.auction_prices.log import Floats

# A logarithm, and its slope in the standardised price.
Term = Callable[[Floats], tuple[Floats, Floats]]
_LOG_ROOT_TWO_PI = np.log(2 * np.pi) / 2
# Beyond this, the Gumbel's double exponential leaves the range of floating point.
_GUMBEL_REACH = 300


class Shape(NamedTuple):
    """A standard distribution, of the price or of its logarithm."""

    logarithmic: bool
    cdf: Callable[[Floats], Floats]
    quantile: Callable[[Floats], Floats]
    at: Term
    below: Term
    above: Term


def _normal_at(z: Floats) -> tuple[Floats, Floats]:
    return -z * z / 2 - _LOG_ROOT_TWO_PI, -z


def _normal_below(z: Floats) -> tuple[Floats, Floats]:
    value = special.log_ndtr(z)
    return value, np.exp(np.minimum(_normal_at(z)[0] - value, 50))


def _normal_above(z: Floats) -> tuple[Floats, Floats]:
    value, slope = _normal_below(-z)
    return value, -slope


def _gumbel_rate(z: Floats) -> Floats:
    return np.exp(-np.clip(z, -_GUMBEL_REACH, _GUMBEL_REACH))


def _gumbel_at(z: Floats) -> tuple[Floats, Floats]:
    rate = _gumbel_rate(z)
    return -z - rate, rate - 1


def _gumbel_below(z: Floats) -> tuple[Floats, Floats]:
    rate = _gumbel_rate(z)
    return -rate, rate


def _gumbel_above(z: Floats) -> tuple[Floats, Floats]:
    rate = _gumbel_rate(z)
    chance = -np.expm1(-rate)
    return np.log(chance), -rate * np.exp(-rate) / chance


_NORMAL = Shape(False, special.ndtr, special.ndtri, _normal_at, _normal_below, _normal_above)
SHAPES = {
    "lognormal": _NORMAL._replace(logarithmic=True),
    "normal": _NORMAL,
    "gumbel": Shape(
        False,
        lambda z: np.exp(-_gumbel_rate(z)),
        lambda share: -np.log(-np.log(share)),
        _gumbel_at,
        _gumbel_below,
        _gumbel_above,
    ),
}


def censored_likelihood(shape: Shape, bounds: Floats) -> tuple[Floats, Term]:
    """Return each row's one known amount, and the rows' log-likelihoods as a function of it, standardised."""
    low, high = bounds.T
    seen, lost = low == high, np.isinf(high)
    if (~seen & ~lost & (low > 0)).any():
        raise InputError("A named shape takes a price, a lower bound or an upper bound, but not both bounds.")
    if shape.logarithmic and not high.all():
        raise InputError("The log holds a price of 0, which a log-normal cannot have. Choose another shape.")
    groups = [(shape.at, seen), (shape.above, lost & (low > 0)), (shape.below, ~seen & ~lost)]
    terms = [(term, np.flatnonzero(rows)) for term, rows in groups]

    def likelihood(z: Floats) -> tuple[Floats, Floats]:
        values, slopes = np.zeros((2, z.size))
        for term, rows in terms:
            values[rows], slopes[rows] = term(z[rows])
        return values, slopes

    # A lost bid of 0 says nothing, and belongs to no term. Any amount will do for it.
    return np.where(lost, np.where(low > 0, low, 1), high), likelihood
