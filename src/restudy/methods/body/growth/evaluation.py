"""Errors on children whom the fit never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from restudy.methods.body.growth.cohort import UNITS, Cohort
from restudy.methods.body.growth.forecaster import GrowthForecaster, at_levels
from restudy.methods.body.growth.norms import Floats
from restudy.methods.body.growth.rivals import BASELINES, rival_forecasts
from restudy.toolkit.intervals import Estimate, mean_interval
from restudy.toolkit.progress import progress
from restudy.toolkit.splits import split_by_group

RIDGE = "Ridge on the growth chart"
#: More children than this sharpen no score that matters, so a sample of this many is tested.
MOST_TESTED = 5000


@dataclass(frozen=True)
class Trial:
    """One measure's absolute errors by method, and whether the ridge's interval held the truth.

    Each array has the shape (children, ages before the last), with NaN where no forecast was made.
    """

    measure: str
    ages: np.ndarray
    errors: dict[str, Floats]
    covered: Floats
    rng: int

    @classmethod
    def run(
        cls,
        cohort: Cohort,
        measure: str,
        *,
        learners: Sequence[str] = (),
        coverage: float = 0.9,
        folds: int = 10,
        rng: int,
    ) -> Self:
        """Cross-validate over the children who have reached the adult age."""
        grown = np.random.default_rng(rng).permutation(np.flatnonzero(cohort.grown(measure)))
        cohort = cohort.take(np.sort(grown[:MOST_TESTED]))
        truth = cohort.values[measure][:, -1:]
        names = [*BASELINES, *learners, RIDGE, "low", "high"]
        said = {name: np.full_like(cohort.values[measure], np.nan) for name in names}
        splits = split_by_group(np.arange(len(cohort)), folds=folds, rng=rng)
        for train, test in progress(splits, label=f"Testing {measure}", unit="fold"):
            taught, asked = cohort.take(train), cohort.take(test)
            model = GrowthForecaster([measure]).fit(taught).model_
            one, groups = model.measures[measure], model.groups(asked)
            scores = model.from_each_age(asked, measure).T + at_levels(one.errors.T, coverage)[..., groups]
            ours = dict(zip(names[-3:], one.own.adult(scores, groups).swapaxes(1, 2), strict=True))
            for name, values in (rival_forecasts(model, taught, asked, measure, learners) | ours).items():
                said[name][test] = values
        made = np.where(np.isnan(said[RIDGE]), np.nan, 1.0)[:, :-1]
        covered = np.where((said.pop("low") <= truth) & (truth <= said.pop("high")), 1.0, 0.0)[:, :-1] * made
        errors = {name: np.abs(values - truth)[:, :-1] * made for name, values in said.items()}
        return cls(measure, cohort.ages[:-1], errors, covered, rng)

    @property
    def unit(self) -> str:
        """The measure's unit, where it is known."""
        return UNITS.get(self.measure, "")

    @property
    def is_empty(self) -> bool:
        """Whether no age had enough children to make a forecast from."""
        return bool(np.isnan(self.covered).all())

    def mean(self, cells: Floats) -> Estimate:
        """Average over children and then over ages, as the paper does, with an interval over children."""
        made = ~np.isnan(cells)
        weights = made.sum() / np.maximum(made.sum(axis=0), 1) / made.any(axis=0).sum()
        return mean_interval((cells * weights)[made], groups=np.nonzero(made)[0], rng=self.rng)

    def scores(self) -> dict[str, Estimate]:
        """Return each method's mean absolute error."""
        return {name: self.mean(errors) for name, errors in self.errors.items()}

    def better_baseline(self) -> str:
        """Name the baseline with the smaller error."""
        return min(BASELINES, key=lambda name: round(np.nanmean(self.errors[name]), 9))

    def lead(self, method: str, other: str = "") -> Estimate:
        """Return how much smaller one method's error is than another's, by default the better baseline's."""
        return self.mean(self.errors[other or self.better_baseline()] - self.errors[method])

    def late_fall(self, method: str, years: int = 4) -> Estimate:
        """Return how much more the error falls in the last ``years`` of forecasts than in all before them."""
        errors = self.errors[method]
        turn = errors[:, max(0, errors.shape[1] - 1 - years), None]
        return self.mean((turn - errors[:, -1:]) - (errors[:, :1] - turn))

    def by_age(self) -> pd.DataFrame:
        """Tabulate each method's mean error from each age."""
        means = {name: pd.DataFrame(errors).mean() for name, errors in self.errors.items()}
        table = pd.DataFrame(
            {
                "measure": self.measure,
                "age": self.ages,
                "children": (~np.isnan(self.covered)).sum(axis=0),
                **means,
            }
        )
        return table[table["children"] > 0]


def overview(trials: Sequence[Trial]) -> pd.DataFrame:
    """Tabulate, for each measure, the ridge's error, its lead over the better baseline, and its coverage."""
    rows = [
        {
            "measure": f"{trial.measure} ({trial.unit})" if trial.unit else trial.measure,
            "error": trial.mean(trial.errors[RIDGE]).value,
            "lead over the better baseline": f"{trial.lead(RIDGE):.2f}".replace("95% interval ", ""),
            "intervals that hold the truth": f"{np.nanmean(trial.covered):.0%}",
        }
        for trial in trials
    ]
    return pd.DataFrame(rows)
