"""Growth charts: what is usual for each sex and age, and each child's place on them."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from restudy.methods.body.growth.cohort import BMI, WEIGHT, Cohort
from restudy.toolkit.saved import Array

Floats = NDArray[np.float64]
FEWEST_FOR_A_NORM = 3
# These have a long upper tail, which a logarithm tames.
_SKEWED = (WEIGHT, BMI)


class Chart(BaseModel):
    """One measure's mean and spread, of shape (groups, ages). Too few children give a spread of zero."""

    model_config = ConfigDict(extra="forbid")

    measure: str
    logged: bool
    mean: Array
    spread: Array
    slope: Array

    @classmethod
    def of(cls, cohort: Cohort, measure: str, members: NDArray[np.bool_], *, plain: bool = False) -> Self:
        """Draw up the chart of each group, whose children are the true cells of a row of ``members``."""
        logged = measure in _SKEWED and not plain
        values = np.log(cohort.values[measure]) if logged else cohort.values[measure]
        seen = ~np.isnan(values)
        counts, filled = members @ seen.astype(float), np.where(seen, values, 0)
        enough = counts >= FEWEST_FOR_A_NORM
        mean = members @ filled / np.maximum(counts, 1)
        slope = np.gradient(fill_years(np.where(enough, mean, np.nan)), axis=1)
        spread = np.zeros_like(mean)
        for group, member in enumerate(members):
            at_birthday = (filled[member] - slope[group] * cohort.offsets[measure][member]) * seen[member]
            mean[group] = at_birthday.sum(axis=0) / np.maximum(counts[group], 1)
            squares = ((at_birthday - mean[group]) ** 2 * seen[member]).sum(axis=0)
            spread[group] = np.sqrt(squares / np.maximum(counts[group] - 1, 1)) + 1e-9
        return cls(measure=measure, logged=logged, mean=mean, spread=spread * enough, slope=slope)

    def place(self, cohort: Cohort, groups: NDArray[np.intp]) -> Floats:
        """Return every measurement as a z-score: standard deviations above the mean for its sex and age."""
        if self.measure not in cohort.values:
            return np.full((len(cohort), self.mean.shape[1]), np.nan)
        values = np.log(cohort.values[self.measure]) if self.logged else cohort.values[self.measure]
        usual = self.mean[groups] + self.slope[groups] * cohort.offsets[self.measure]
        return (values - usual) / np.where(self.spread > 0, self.spread, np.nan)[groups]

    def adult(self, scores: Floats, groups: NDArray[np.intp]) -> Floats:
        """Turn z-scores at the last age, with children along the last axis, back into measurements."""
        values = self.mean[groups, -1] + self.spread[groups, -1] * scores
        return np.exp(values) if self.logged else values


def fill_years(rows: Floats) -> Floats:
    """Fill missed years on a line between their neighbours, and hold the ends. An empty row becomes zeros.

    >>> fill_years(np.array([[np.nan, 1, np.nan, 3]])).tolist()
    [[1.0, 1.0, 2.0, 3.0]]
    """
    filled, width = rows.copy(), rows.shape[1]
    gappy = np.isnan(rows).any(axis=1)
    rows, years = rows[gappy], np.arange(width)
    before = np.maximum.accumulate(np.where(np.isnan(rows), -1, years), axis=1)
    after = np.minimum.accumulate(np.where(np.isnan(rows), width, years)[:, ::-1], axis=1)[:, ::-1]
    before, after = (
        np.where(before < 0, after, before) % width,
        np.where(after == width, before, after) % width,
    )
    low, high = np.take_along_axis(rows, before, 1), np.take_along_axis(rows, after, 1)
    filled[gappy] = np.nan_to_num(low + (high - low) * (years - before) / np.maximum(after - before, 1))
    return filled
