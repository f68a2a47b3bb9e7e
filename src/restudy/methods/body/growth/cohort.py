"""Children's yearly measurements, as a row for each child and a column for each age."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

HEIGHT, WEIGHT, BMI, SIT_UPS, LONG_RUN, SPRINT = "height", "weight", "BMI", "sit-ups", "600 m run", "60 m run"
UNITS = {HEIGHT: "cm", WEIGHT: "kg", BMI: "kg/m²", LONG_RUN: "s", SPRINT: "s"}
# The second series that the paper gives each forecast. Any other measure has height.
_COMPANIONS = {HEIGHT: WEIGHT, SIT_UPS: LONG_RUN, LONG_RUN: SPRINT}


@dataclass(frozen=True, eq=False)
class Cohort:
    """Children who were measured about once a year.

    Attributes
    ----------
    children
        The columns ``child``, ``sex`` and ``region``. The last two are empty text where unknown.
    ages
        Consecutive whole years. Forecasts are for the last.
    values, offsets
        For each measure, arrays of shape (children, ages): the measurement, NaN in a missed year, and how
        many years after that birthday it was taken, from -0.5 to 0.5.
    """

    children: pd.DataFrame
    ages: NDArray[np.int64]
    values: dict[str, NDArray[np.float64]]
    offsets: dict[str, NDArray[np.float64]]

    @classmethod
    def from_table(cls, table: pd.DataFrame, *, first_age: int = 6, adult_age: int = 18) -> Self:
        """Arrange rows of ``child``, ``age``, optionally ``sex`` and ``region``, and measures.

        Each whole age takes the measurement nearest to it. Height in cm and weight in kg also give the BMI.
        """
        if first_age >= adult_age:
            raise InputError(f"first_age must be below adult_age, which is {adult_age}.")
        table = table.assign(**{name: "" for name in ("sex", "region") if name not in table})
        if {HEIGHT, WEIGHT} <= set(table):
            table[BMI] = table[WEIGHT] / (table[HEIGHT] / 100) ** 2
        table = table[table["age"].between(first_age - 0.5, adult_age + 0.5, inclusive="left")]
        if table.empty:
            raise InputError(
                f"No measurement is from the ages {first_age} to {adult_age}. Give ages in years."
            )
        table = table.sort_values("age", kind="stable")
        rows, names = pd.factorize(table["child"], sort=True)
        about = table[["sex", "region"]].where(lambda cells: cells != "").groupby(rows).last().fillna("")
        years = np.floor(table["age"].to_numpy(float) + 0.5).astype(int)
        offset, ages = table["age"].to_numpy(float) - years, np.arange(first_age, adult_age + 1)
        nearest_first = np.argsort(np.abs(offset), kind="stable")
        values, offsets = {}, {}
        for measure in table.columns.drop(["child", "age", "sex", "region"]):
            measured = table[measure].to_numpy(float)
            taken = nearest_first[~np.isnan(measured[nearest_first])]
            cells, firsts = np.unique(rows[taken] * ages.size + years[taken] - first_age, return_index=True)
            if cells.size:
                values[measure] = np.full((len(names), ages.size), np.nan)
                offsets[measure] = np.zeros((len(names), ages.size))
                values[measure].flat[cells] = measured[taken[firsts]]
                offsets[measure].flat[cells] = offset[taken[firsts]]
        return cls(about.assign(child=names)[["child", "sex", "region"]], ages, values, offsets)

    def __len__(self) -> int:
        return len(self.children)

    def take(self, rows: ArrayLike) -> Self:
        """Keep some children, by row number or by a mask."""
        rows = np.asarray(rows)
        values, offsets = (
            {name: grid[rows] for name, grid in part.items()} for part in (self.values, self.offsets)
        )
        return replace(
            self, children=self.children.iloc[rows].reset_index(drop=True), values=values, offsets=offsets
        )

    def without_sex(self) -> Self:
        """Forget who is a boy and who is a girl."""
        return replace(self, children=self.children.assign(sex=""))

    def grown(self, measure: str) -> NDArray[np.bool_]:
        """Tell which children have this measure at the last age, and at some age before it."""
        seen = ~np.isnan(self.values[measure])
        return seen[:, -1] & seen[:, :-1].any(axis=1)

    def companion(self, measure: str) -> str:
        """Name the second series that helps to forecast a measure; the measure itself if there is none."""
        return next(name for name in (_COMPANIONS.get(measure), HEIGHT, measure) if name in self.values)
