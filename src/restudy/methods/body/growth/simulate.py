"""Invented children with a known growth spurt. They test the code, and say nothing about real ones."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from restudy.methods.body.growth.cohort import HEIGHT, LONG_RUN, SIT_UPS, SPRINT, WEIGHT
from restudy.toolkit.tables import write_table

REGIONS = {"Coast": -0.03, "Hills": 0.0, "Plain": 0.05}
_HEADERS = {
    HEIGHT: "height_cm",
    WEIGHT: "weight_kg",
    SIT_UPS: "sit_ups",
    LONG_RUN: "run_600m_s",
    SPRINT: "run_60m_s",
}


def simulate_children(
    children: int = 400, *, growing: float = 0.25, missed: float = 0.05, rng: int | np.random.Generator
) -> pd.DataFrame:
    """Simulate visits from 6 to 18, as a table for :meth:`Cohort.from_table`.

    Height is steady childhood growth and a spurt, around 11.7 in girls and 13.8 in boys. Build and fitness
    wander from year to year, and the regions differ in build.

    Parameters
    ----------
    growing, missed
        The share of children who are not yet 18, and the chance that a visit is missed.
    """
    generator, ages = np.random.default_rng(rng), np.arange(6, 19)
    boy, region = np.arange(children)[:, None] % 2, generator.integers(len(REGIONS), size=(children, 1))

    def noise(spread: float, yearly: bool = True) -> np.ndarray:
        return generator.normal(0, spread, (children, ages.size if yearly else 1))

    since = ages - (11.7 + 2.1 * boy + noise(0.9, False))
    mature = expit(1.1 * since)
    share = (
        1
        - 0.045 * np.logaddexp(0, -since) * (0.8 - 0.12 * boy)
        - (0.085 + noise(0.012, False)) * (1 - mature)
    )
    height = (166 + 13 * boy + noise(6.3, False)) * share + noise(0.4)
    build = noise(0.09, False) + noise(0.03).cumsum(axis=1) + np.array(list(REGIONS.values()))[region]
    fitness = (
        noise(0.8, False) + noise(0.25).cumsum(axis=1) - 3 * build + 0.15 * (ages - 12) + 1.5 * boy * mature
    )
    columns = {
        "child": np.char.mod("C%04d", np.arange(1, children + 1))[:, None],
        "age": ages,
        "sex": np.array(["female", "male"])[boy],
        "region": np.array(list(REGIONS))[region],
        HEIGHT: height.round(1),
        WEIGHT: ((14.5 + 0.3 * (ages - 6) + 3 * mature) * np.exp(build) * (height / 100) ** 2).round(1),
        SIT_UPS: np.maximum(0, 20 + 3 * fitness + noise(2)).round(),
        LONG_RUN: (165 * np.exp(-0.08 * fitness + noise(0.04))).round(),
        SPRINT: (10.5 * np.exp(-0.06 * fitness + noise(0.03))).round(1),
    }
    last = np.where(generator.random((children, 1)) < growing, generator.integers(8, 18, (children, 1)), 18)
    visited = (ages <= last) & (generator.random(height.shape) >= missed)
    return pd.DataFrame(
        {name: np.broadcast_to(cells, height.shape)[visited] for name, cells in columns.items()}
    )


def write_example(folder: Path) -> None:
    """Write ``measurements.csv``, where some children are growing, and ``pupils.csv``, where all are."""
    folder.mkdir(parents=True, exist_ok=True)
    write_table(simulate_children(150, rng=0).rename(columns=_HEADERS), folder / "measurements.csv")
    write_table(simulate_children(30, growing=1, rng=1).rename(columns=_HEADERS), folder / "pupils.csv")
