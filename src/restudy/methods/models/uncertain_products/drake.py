"""The paper's models of the number of civilisations in the galaxy, and its experiments on them."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special

from restudy.methods.models.uncertain_products.factors import AT_LEAST_ONCE, Factor
from restudy.methods.models.uncertain_products.product import Product
from restudy.toolkit.tables import write_table

POINT_ESTIMATES = {"R*": 10, "fp": 0.3, "ne": 0.3, "fl": 0.5, "fi": 0.03, "fc": 0.1, "L": 1e6}
# Table 1, all log-uniform. The chance of life, fl, has a model of its own.
TABLE_1 = {"R*": (1, 100), "fp": (0.1, 1), "ne": (0.1, 1), "fi": (1e-3, 1), "fc": (0.01, 1), "L": (100, 1e10)}
# Where section 2.2 gives other ranges than the table.
PROSE = {"R*": (2, 16), "ne": (0.01, 1), "fc": (1e-3, 1)}
SIGMA = 200.0
TOY_TOP = 0.2

_TUNERS = """\
# How many piano tuners work in a large city? The ranges are made up.
people: {distribution: normal, low: 2.5e6, high: 3e6}
people per household: {distribution: uniform, low: 2, high: 3, power: -1}
pianos per household: {distribution: log-normal, low: 0.01, high: 0.1}
tunings per piano and year: {distribution: log-uniform, low: 0.2, high: 2}
hours per tuning: {distribution: triangular, low: 1.5, mode: 2, high: 4}
working hours per year: {distribution: constant, value: 1800, power: -1}
"""


def life(sigma: float = SIGMA, median: float = 1.0) -> Factor:
    """Return the chance of life on a habitable planet, from a rate, a volume and a time."""
    rate = Factor("rate", "log-normal", {"median": median, "sigma": sigma})
    parts = (rate, _log_uniform("volume", 1e-35, 1e15), _log_uniform("time", 1e7, 1e10))
    return Factor("fl", AT_LEAST_ONCE, parts=parts)


def galaxy(fl: Factor | None = None, ranges: Mapping[str, tuple[float, float]] | None = None) -> Product:
    """Return the Drake equation with the priors of Table 1, or another chance of life or other ranges."""
    factors = [_log_uniform(name, *ends) for name, ends in {**TABLE_1, **(ranges or {})}.items()]
    return Product([*factors[:3], fl or life(), *factors[3:]])


def toy_galaxy(factors: int = 9, offset: float = 0.0, distribution: str = "uniform") -> Product:
    """Return the toy: like factors from ``offset`` to 0.2 less ``offset``, and stars enough to expect 100."""
    ends = {"low": offset, "high": TOY_TOP - offset}
    stars = Factor("stars", "constant", {"value": 10.0 ** (2 + factors)})
    return Product([stars, *[Factor("f", distribution, ends)] * factors])


def toy_closed_form(factors: int) -> float:
    """Return the toy's exact chance of N < 1. Minus the logarithm of each uniform factor is exponential."""
    return float(special.gammaincc(factors, np.log(TOY_TOP**factors * 10.0 ** (2 + factors))))


def by_factors(counts: Iterable[int]) -> pd.DataFrame:
    """Tabulate both meanings of being alone against the number of toy factors."""
    spreads = {count: toy_galaxy(count).distribution for count in counts}
    rows = [
        (count, n.chance_below(1), n.chance_of_none(), toy_closed_form(count)) for count, n in spreads.items()
    ]
    return pd.DataFrame(rows, columns=["factors", "below_one", "none", "closed_form"])


def by_offset(offsets: Sequence[float]) -> pd.DataFrame:
    """Tabulate the toy's chance of N < 1 against the offset. No log-uniform factor starts at 0."""
    chances = {
        shape: [
            toy_galaxy(9, offset, shape).distribution.chance_below(1)
            if offset or shape == "uniform"
            else np.nan
            for offset in offsets
        ]
        for shape in ("uniform", "log-uniform")
    }
    return pd.DataFrame({"offset": offsets} | chances)


def by_sigma(sigmas: Sequence[float], medians: Sequence[float], threshold: float) -> pd.DataFrame:
    """Tabulate the chance of N below a threshold against the spread and the median of the rate of life."""
    rows = [
        (sigma, median, galaxy(life(sigma, median)).distribution.chance_below(threshold))
        for median in medians
        for sigma in sigmas
    ]
    return pd.DataFrame(rows, columns=["sigma", "median", "chance"])


def readings(sigma: float, threshold: float) -> pd.DataFrame:
    """Tabulate the chance of N below a threshold under each way to read the paper, and with life certain."""
    models = {
        "Table 1, with sigma in natural logarithms": galaxy(life(sigma)),
        "Sigma in powers of ten": galaxy(life(sigma * np.log(10))),
        "The ranges in the text, where they differ from Table 1": galaxy(life(sigma), PROSE),
        "Life on half of the habitable planets": galaxy(Factor("fl", "constant", {"value": 0.5})),
        "Life on every habitable planet": galaxy(Factor("fl", "constant", {"value": 1})),
    }
    chances = [model.distribution.chance_below(threshold) for model in models.values()]
    return pd.DataFrame({"reading": list(models), "chance": chances})


def write_example(folder: Path) -> None:
    """Write the paper's model as a table, and an everyday estimate as YAML."""
    rows = [
        {"name": factor.name, "distribution": factor.distribution, **factor.numbers, "part_of": owner}
        for whole in galaxy().factors
        for factor, owner in [(whole, ""), *((part, whole.name) for part in whole.parts)]
    ]
    columns = ["name", "distribution", "low", "high", "median", "sigma", "part_of"]
    write_table(pd.DataFrame(rows, columns=columns), folder / "drake.csv")
    (folder / "piano-tuners.yml").write_text(_TUNERS, encoding="utf-8")


def _log_uniform(name: str, low: float, high: float) -> Factor:
    return Factor(name, "log-uniform", {"low": low, "high": high})
