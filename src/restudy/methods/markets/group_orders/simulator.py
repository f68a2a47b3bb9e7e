"""Invented households that buy power and heat, and five tariffs to buy them under."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.toolkit.tables import write_table

#: Each costs about 10 a unit when six households buy their middle bundles together.
TARIFFS = {
    "Square root": "35 * (sqrt(power) + sqrt(heat))",
    "Tiered": "tiers(power, 16, 4, 8, 10, 5) + tiers(heat, 16, 4, 8, 10, 5)",
    "Linear": "10 * (power + heat)",
    "Quadratic": "0.8 * (power^2 + heat^2)",
    "Cross term": "5 * (power + heat) + 0.8 * power * heat",
}


def simulate_bundles(buyers: int = 6, levels: int = 3, *, rng: int | np.random.Generator = 0) -> pd.DataFrame:
    """Invent a table of bundles. Each level adds about a unit of power and of heat, and is worth less.

    A unit is worth about 16 at the first level and 6 at the last, times the household's own keenness.
    """
    generator = np.random.default_rng(rng)
    sizes = generator.lognormal(0, 0.35, (buyers, 1, 1))
    extra = 0.01 + (sizes * generator.uniform(0.3, 1.7, (buyers, levels, 2))).round(2)
    worth = extra.sum(axis=2) * np.geomspace(16, 6, levels) * generator.lognormal(0, 0.3, (buyers, 1))
    power, heat = extra.cumsum(axis=1).reshape(-1, 2).T.round(2)
    return pd.DataFrame(
        {
            "buyer": np.repeat([f"House {number + 1}" for number in range(buyers)], levels),
            "level": np.tile(np.arange(1, levels + 1), buyers),
            "power": power,
            "heat": heat,
            "limit": worth.cumsum(axis=1).ravel().round(2),
        }
    )


def write_example(folder: Path) -> None:
    """Write eight households' bundles, and a tariff as a table of tiers."""
    write_table(simulate_bundles(8), folder / "bundles.csv")
    tariff = [("power", 0, 18), ("power", 5, 11), ("power", 12, 8), ("heat", 0, 16), ("heat", 8, 9)]
    write_table(pd.DataFrame(tariff, columns=["resource", "from", "price"]), folder / "tariff.csv")
