"""A product of uncertain factors: its distribution, its samples, and what its answer hangs on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.models.uncertain_products.factors import Factor
from restudy.methods.models.uncertain_products.laws import Distribution, Floats, add_samples, convolve

MAX_FACTORS = 100
PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)
# Batches that fit the processor's cache are drawn faster than one long array.
_BATCH = 2**15


@dataclass(frozen=True)
class Product:
    """The product of up to 100 independent factors."""

    factors: Sequence[Factor]

    def __post_init__(self) -> None:
        if not 1 <= len(self.factors) <= MAX_FACTORS:
            raise InputError(f"A product takes from 1 to {MAX_FACTORS} factors, not {len(self.factors)}.")

    @cached_property
    def distribution(self) -> Distribution:
        """The whole distribution, by convolution on a grid of 65,536 cells and with no sampling."""
        return convolve([factor.law for factor in self.factors])

    def point_estimate(self) -> float:
        """Multiply the factors' medians, and return the result as a power of ten."""
        return float(sum(factor.law.ppf(0.5) for factor in self.factors) / np.log(10))

    def sample(self, size: int, *, rng: int | np.random.Generator) -> Floats:
        """Draw products at random, as the paper does, and return them as powers of ten."""
        generator, laws = np.random.default_rng(rng), [factor.law for factor in self.factors]
        batches = [add_samples(laws, min(_BATCH, size - done), generator) for done in range(0, size, _BATCH)]
        return np.concatenate(batches) / np.log(10)

    def percentiles(self) -> pd.DataFrame:
        """Tabulate percentiles, as text and as powers of ten."""
        decades = self.distribution.decades(np.array(PERCENTILES) / 100)
        return pd.DataFrame(
            {"percentile": PERCENTILES, "value": map(from_decades, decades), "log10": decades}
        )

    def sensitivity(self, threshold: float) -> pd.DataFrame:
        """Tell, for each factor, how much the product and its chance to be below a threshold hang on it.

        Returns
        -------
        pandas.DataFrame
            ``share_of_spread`` is the factor's share of the variance of the product's logarithm, and
            ``share_of_doubt`` its first-order Sobol index for being below the threshold. The other columns
            are that chance ``if_low``, ``if_median`` and ``if_high`` (the factor at its 5th, 50th and 95th
            percentile), and ``if_uniform`` and ``if_log_uniform`` between its own ``low`` and ``high``.
            The factor that can swing the chance most comes first.
        """
        table = pd.DataFrame(
            [self._influence(place, np.log(threshold)) for place in range(len(self.factors))]
        )
        table["share_of_spread"] /= table["share_of_spread"].sum() or 1
        swing = (table["if_low"] - table["if_high"]).abs().round(5)
        return table.iloc[np.lexsort((-table["share_of_spread"].round(5), -swing))].reset_index(drop=True)

    def _influence(self, place: int, limit: float) -> dict[str, str | float]:
        factor = self.factors[place]
        own = convolve([factor.law])
        rest = convolve([other.law for at, other in enumerate(self.factors) if at != place])
        chances = rest.cdf(limit - own.logs)
        chance = own.masses @ chances
        doubt = chance * (1 - chance)
        ends = factor.law.ppf([0.05, 0.5, 0.95])
        low, median, high = rest.cdf(limit - (ends if factor.power > 0 else ends[::-1]))
        row: dict[str, str | float] = {
            "factor": factor.name,
            "share_of_spread": own.log_variance(),
            "share_of_doubt": own.masses @ (chances - chance) ** 2 / doubt if doubt > 1e-9 else 0.0,
            "if_low": low,
            "if_median": median,
            "if_high": high,
        }
        bounds = {name: factor.numbers.get(name, 0) for name in ("low", "high")}
        for shape, needed in (("uniform", "high"), ("log-uniform", "low")):
            other = convolve([Factor("", shape, bounds, factor.power).law]) if bounds[needed] else None
            row[f"if_{shape.replace('-', '_')}"] = (
                other.masses @ rest.cdf(limit - other.logs) if other else np.nan
            )
        return row


def from_decades(decades: float) -> str:
    """Write a power of ten as a number of three digits, however small or large it is.

    >>> [from_decades(decades) for decades in (-0.30103, 3.13033, -400.5)]
    ['0.5', '1,350', '3.16e-401']
    """
    if -4 <= decades < 9:
        return f"{float(f'{10**decades:.3g}'):,.10g}"
    whole = int(np.floor(decades + 2e-4))
    return f"{10 ** (decades - whole):.3g}e{whole}"
