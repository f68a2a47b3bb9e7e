"""Plans that give each of many items an amount: reading them, simulating one, and searching by prices."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.optimisation.evolution import Box, Formulas, Population, Problem, nsga2, read_formulas
from restudy.methods.optimisation.evolution.problems import Designs, Floats
from restudy.methods.optimisation.large_pareto.searches import SIZE, Integers, Step
from restudy.toolkit.files import read_text
from restudy.toolkit.tables import Column, read_mixed_table, refuse_rows, write_table

LEVELS = 17
MAX_ITEMS = 200_000
MAX_PRICED_CELLS = 60_000_000
HOURS_SHARE = 0.55
_COLUMNS = [
    Column("low", "integer", ("min", "minimum", "lower", "lower bound")),
    Column("high", "integer", ("max", "maximum", "upper", "upper bound")),
]
_PROBLEM = """\
# x is the number of batches of each item. The other names are columns of the items table.
maximise profit = sum(margin * x)
minimise lost_batches = sum(failure * x)
subject to sum(hours * x) <= {share} * sum(hours * high)
"""


@dataclass(frozen=True, eq=False)
class Plan:
    """A table of items, each with bounds on its amount, and the formulas that score the amounts."""

    items: pd.DataFrame
    formulas: Formulas

    @property
    def problem(self) -> Problem:
        """The plan as a problem over :class:`Integers`."""
        return Problem(self.formulas, Integers(self.items["low"], self.items["high"]))

    def amounts(self, front: Population) -> pd.DataFrame:
        """Return the items, with a column of amounts for each plan on a front."""
        names = [f"plan_{number}" for number in range(1, len(front) + 1)]
        return pd.concat([self.items, pd.DataFrame(front.designs.T, self.items.index, names)], axis=1)


def read_plan(items: str | Path, problem: str | Path) -> Plan:
    """Read a table of items with ``low`` and ``high``, and formulas over its columns and ``x``."""
    table = read_mixed_table(items, _COLUMNS)
    if not 2 <= len(table) <= MAX_ITEMS:
        raise InputError(f"{Path(items).name} must hold from 2 to {MAX_ITEMS:,} items, not {len(table):,}.")
    refuse_rows(table, table["low"] > table["high"], "low is above high")
    words = set(re.findall(r"\w+", re.sub("#.*", "", read_text(problem))))
    columns = {}
    for header in table.select_dtypes("number"):
        name = re.sub(r"\W+", "_", header).strip("_")
        for spelling in {name} | {word for word in words if word.casefold() == name.casefold()}:
            columns[spelling] = table[header].to_numpy(float)
            refuse_rows(table, table[header].isna() & (spelling in words), f"{header} is empty")
    return Plan(table, read_formulas(problem, columns))


def by_prices(plan: Plan, size: int = SIZE, *, rng: Any) -> Iterator[Step]:
    """Search a few prices in place of many amounts.

    Each ``sum`` in the formulas gets a price, and every item takes the amount that is cheapest at those
    prices, among 17 spread between its bounds. NSGA-II sets the prices, and the plans are scored in full.
    """
    problem = plan.problem
    low, high = plan.items["low"].to_numpy(), plan.items["high"].to_numpy()
    levels = np.rint(np.linspace(low, high, np.clip((high - low).max() + 1, 2, LEVELS))).astype(int)
    count = len(plan.formulas.summands(levels[:2]))
    if not 0 < count * levels.size <= MAX_PRICED_CELLS:
        raise InputError(
            f"These formulas have {count} sums over x, which prices cannot take. Use method=hybrid."
        )
    terms = np.array([summand.T for summand in plan.formulas.summands(levels)])
    usable = np.isfinite(terms).all(axis=0)
    terms[:, ~usable] = 0
    terms /= np.maximum(np.ptp(terms, axis=2).mean(axis=1), 1e-300)[:, None, None]
    barred, every = np.where(usable, 0, np.inf), np.arange(len(low))
    decoded: dict[bytes, Designs] = {}

    def score(prices: Floats) -> Any:
        for row in prices:
            decoded[row.tobytes()] = levels[(np.tensordot(row, terms, 1) + barred).argmin(axis=1), every]
        return problem.function(np.array([decoded[row.tobytes()] for row in prices]))

    for population, _ in nsga2(Problem(score, Box(-np.ones(count), 1)), size, rng=rng):
        keys = [row.tobytes() for row in population.designs]
        decoded = {key: decoded[key] for key in keys}
        yield (
            Population(
                np.array([decoded[key] for key in keys]), population.objectives, population.violations
            ),
            size,
        )


def simulate_plan(count: int = 2032, *, rng: Any) -> Plan:
    """Make up a production plan with linear profit and losses, in which the less reliable plants pay more."""
    with TemporaryDirectory() as folder:
        _write_plan(Path(folder), count, rng)
        return read_plan(Path(folder, "items.csv"), Path(folder, "problem.txt"))


def linear_front(plan: Plan, points: int = 25) -> Floats:
    """Solve a plan from :func:`simulate_plan` by linear programming. Amounts may then be fractions."""
    from scipy.optimize import linprog

    items = plan.items
    costs = np.array([-items["margin"], items["failure"]])
    limits = {"A_ub": [items["hours"]], "b_ub": HOURS_SHARE * items["hours"] @ items["high"]}
    weights = np.linspace([0.999, 0.001], [0.001, 0.999], points) / abs(costs).mean(axis=1)
    bounds, options = items[["low", "high"]].to_numpy(), {"presolve": False}
    return np.array(
        [costs @ linprog(row @ costs, **limits, bounds=bounds, options=options).x for row in weights]
    )


def write_example(folder: Path) -> None:
    """Write ``items.csv`` and ``problem.txt``: a made-up production plan of 1,000 items."""
    _write_plan(folder, 1000, 0)


def _write_plan(folder: Path, count: int, rng: Any) -> None:
    generator = np.random.default_rng(rng)
    product, plant = np.divmod(np.arange(count), 8)
    failure = generator.uniform(0.01, 0.2, 8)[plant] * generator.uniform(0.5, 1.5, count)
    items = {
        "item": [
            f"product {one + 1} at plant {other + 1}" for one, other in zip(product, plant, strict=True)
        ],
        "low": generator.integers(2, size=count),
        "high": generator.integers(4, 11, size=count),
        "margin": (generator.lognormal(3, 0.5, count) * (1 + 3 * failure)).round(2),
        "failure": failure.round(4),
        "hours": generator.uniform(1, 5, count).round(2),
    }
    write_table(pd.DataFrame(items), folder / "items.csv")
    (folder / "problem.txt").write_text(_PROBLEM.format(share=HOURS_SHARE), encoding="utf-8")
