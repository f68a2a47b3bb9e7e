"""Forecast how far a child will drift on the growth chart, by ridge regression, with an interval."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, model_validator
from sklearn.base import BaseEstimator

from restudy.errors import InputError
from restudy.methods.body.growth.cohort import Cohort
from restudy.methods.body.growth.norms import Chart, Floats, fill_years
from restudy.toolkit.saved import Array, SavedModel

FEWEST_CHILDREN = 10
PENALTIES = np.logspace(-1, 4, 16)
#: The levels at which each forecast's distribution is kept. They are equally likely.
LEVELS = (np.arange(100) + 0.5) / 100
# A year's growth counts this much beside the next year's, unless the data says otherwise.
_FADING = 0.7


class MeasureModel(BaseModel):
    """One measure's charts and, by group and last known age, its weights and the quantiles of its errors."""

    model_config = ConfigDict(extra="forbid")

    own: Chart
    companion: Chart
    known: Array
    weights: Array
    errors: Array
    adults: Array


class GrowthModel(SavedModel):
    """What a :class:`GrowthForecaster` learnt. It holds averages and weights, and no child's data."""

    kind: Literal["growth"] = "growth"
    first_age: int
    adult_age: int
    sexes: list[str]
    measures: dict[str, MeasureModel]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        grid = (len(self.sexes) + 1, self.adult_age - self.first_age + 1)
        for one in self.measures.values():
            shapes = [
                part.shape
                for chart in (one.own, one.companion)
                for part in (chart.mean, chart.spread, chart.slope)
            ]
            shapes += [one.known.shape, one.weights.shape, one.errors.shape, one.adults.shape]
            if shapes != [grid] * 6 + [
                grid[1:],
                (*grid, 2 * grid[1] + 1),
                (*grid, LEVELS.size),
                LEVELS.shape,
            ]:
                raise ValueError("its arrays do not fit together")
        return self

    def groups(self, cohort: Cohort) -> NDArray[np.intp]:
        """Give each child the number of its sex, or the last number, that of all children, if it has none."""
        if (cohort.ages[0], cohort.ages[-1]) != (self.first_age, self.adult_age):
            raise InputError(f"The model needs first_age={self.first_age} and adult_age={self.adult_age}.")
        groups = pd.Index(self.sexes).get_indexer(cohort.children["sex"])
        if self.sexes and (groups < 0).all() and (unknown := set(cohort.children["sex"]) - {""}):
            raise InputError(
                f"The model knows the sexes {self.sexes}, not {sorted(unknown)}. Write them alike."
            )
        return groups % (len(self.sexes) + 1)

    def from_each_age(self, cohort: Cohort, measure: str) -> Floats:
        """Forecast the adult z-score from each age, using nothing later. A missed year gives NaN."""
        one, groups = self.measures[measure], self.groups(cohort)
        own, other = one.own.place(cohort, groups), one.companion.place(cohort, groups)
        scores = np.full(own.shape, np.nan)
        for age in np.flatnonzero(one.known).tolist():
            scores[:, age] = own[:, age] + np.vecdot(_inputs(own, other, age), one.weights[groups, age])
        scores[:, -1] = own[:, -1]
        return scores

    def latest(self, cohort: Cohort, measure: str) -> tuple[NDArray[np.intp], Floats]:
        """Return each child's last usable age, as a column number, and its adult z-score at every level."""
        scores = self.from_each_age(cohort, measure)
        last = scores.shape[1] - 1 - np.argmax(~np.isnan(scores[:, ::-1]), axis=1)
        errors = self.measures[measure].errors[self.groups(cohort), last]
        return last, scores[np.arange(len(cohort)), last] + errors.T

    def forecast(self, cohort: Cohort, *, coverage: float = 0.9) -> pd.DataFrame:
        """Forecast each measure from each child's last visit: a median, and an interval of this ``coverage``.

        A child who was measured at the adult age keeps that measurement.
        """
        if not (shared := [measure for measure in self.measures if measure in cohort.values]):
            raise InputError(
                f"The model forecasts {', '.join(self.measures)}, and the table has none of them."
            )
        tables = []
        for measure in shared:
            last, scores = self.latest(cohort, measure)
            values = self.measures[measure].own.adult(at_levels(scores, coverage), self.groups(cohort))
            measured = cohort.values[measure][:, -1]
            middle, low, high = np.where(np.isnan(measured), values, measured)
            ages = pd.array(np.where(np.isnan(middle), np.nan, cohort.ages[last]), dtype="Int64")
            tables.append(
                cohort.children.assign(measure=measure, last_age=ages, forecast=middle, low=low, high=high)
            )
        return pd.concat(tables, ignore_index=True)


class GrowthForecaster(BaseEstimator):
    """Learn, from children who have reached the adult age, one ridge regression for each earlier age.

    1. Put every measurement on the chart for its sex and age, and fill missed years from the ages so far.
    2. Regress the drift that is still to come on the latest place and each year's drift, of the measure and
       of a companion. The sexes share weights, and each may depart from them.
    3. Choose the penalty by leaving each child out in turn. Those errors also give the intervals.

    Parameters
    ----------
    measures
        What to forecast. By default, all that enough grown children have.
    """

    def __init__(self, measures: Sequence[str] = ()) -> None:
        self.measures = measures

    def fit(self, cohort: Cohort, y: None = None) -> Self:
        """Learn ``model_``, a :class:`GrowthModel`."""
        measures = self.measures or learnable(cohort)
        grown = np.any([cohort.grown(measure) for measure in measures], axis=0)
        counts = cohort.children.loc[grown, "sex"].value_counts()
        sexes = sorted(sex for sex, count in counts.items() if sex and count >= FEWEST_CHILDREN)
        first, adult = cohort.ages[[0, -1]].tolist()
        self.model_ = model = GrowthModel(first_age=first, adult_age=adult, sexes=sexes, measures={})
        for measure in measures:
            children = cohort.take(cohort.grown(measure))
            model.measures[measure] = _fit_measure(children, measure, model.groups(children), len(sexes))
        return self

    def predict(self, cohort: Cohort) -> pd.DataFrame:
        """Return :meth:`GrowthModel.forecast`, with 90% intervals."""
        return self.model_.forecast(cohort)


def learnable(cohort: Cohort) -> list[str]:
    """List the measures that enough children have both as adults and earlier."""
    grown = {measure: int(cohort.grown(measure).sum()) for measure in cohort.values}
    if not (measures := [measure for measure, count in grown.items() if count >= 2 * FEWEST_CHILDREN]):
        raise InputError(
            f"Learning needs {2 * FEWEST_CHILDREN} children who were measured at {cohort.ages[-1]} and "
            f"before, and there are {max(grown.values(), default=0)}. Lower adult_age, or give a saved "
            "model."
        )
    return measures


def at_levels(quantiles: Floats, coverage: float) -> Floats:
    """Read the median and a central interval from quantiles at ``LEVELS``, which run along the first axis."""
    wanted = np.array([0.5, (1 - coverage) / 2, (1 + coverage) / 2])
    blend = np.maximum(0, 1 - np.abs(wanted.clip(*LEVELS[[0, -1]])[:, None] - LEVELS) * LEVELS.size)
    return np.tensordot(blend, quantiles, 1)


def membership(groups: NDArray[np.intp], sexes: int) -> NDArray[np.bool_]:
    """Return a row for each sex that marks its children, and a last row that marks them all."""
    return np.vstack([groups == np.arange(sexes)[:, None], np.ones(groups.size, dtype=bool)])


def ridge_left_out(inputs: Floats, target: Floats) -> tuple[Floats, float, Floats]:
    """Return the weights, the intercept and each row's error when left out, at the best of ``PENALTIES``."""
    centred, rest = inputs - inputs.mean(axis=0), target - target.mean()
    sizes, axes = np.linalg.eigh(centred.T @ centred)
    turned, shrunk = centred @ axes, 1 / (sizes[:, None] + PENALTIES)
    along = (turned.T @ rest)[:, None] * shrunk
    errors = (rest[:, None] - turned @ along) / (1 - 1 / len(rest) - turned**2 @ shrunk)
    best = np.argmin((errors**2).mean(axis=0).round(12))
    weights = axes @ along[:, best]
    return weights, float(target.mean() - inputs.mean(axis=0) @ weights), errors[:, best]


def _inputs(own: Floats, other: Floats, age: int) -> Floats:
    """For each series the place now, then each year's drift from the latest back; and last a one."""
    inputs = np.zeros((len(own), 2 * own.shape[1] + 1))
    for first, series in ((0, own), (own.shape[1], other)):
        seen = fill_years(series[:, : age + 1])
        inputs[:, first : first + age + 1] = np.column_stack([seen[:, -1], np.diff(seen)[:, ::-1]])
    inputs[:, -1] = 1
    return inputs


def _fit_measure(cohort: Cohort, measure: str, groups: NDArray[np.intp], sexes: int) -> MeasureModel:
    members, width = membership(groups, sexes), cohort.ages.size
    charts = [Chart.of(cohort, name, members) for name in (measure, cohort.companion(measure))]
    own, other = (chart.place(cohort, groups) for chart in charts)
    known = np.sum(~np.isnan(own + own[:, -1:]), axis=0) >= FEWEST_CHILDREN
    known[-1] = False
    weights, errors = np.zeros((sexes + 1, width, 2 * width + 1)), np.zeros((sexes + 1, width, LEVELS.size))
    trust = np.append(np.tile(_FADING ** np.maximum(np.arange(width) - 1, 0), 2), 1)
    for age in np.flatnonzero(known).tolist():
        rows = ~np.isnan(own[:, age] + own[:, -1])
        inputs = _inputs(own[rows], other[rows], age)
        size = np.sqrt(np.mean(inputs**2, axis=0))
        used = size > 1e-6
        scale = trust[used] / size[used]
        blocks = [inputs[:, used] * scale * member[rows, None] for member in members]
        found, intercept, left_out = ridge_left_out(np.hstack(blocks), own[rows, -1] - own[rows, age])
        found = found.reshape(sexes + 1, -1) * scale
        found[:-1] += found[-1]
        weights[:, age, used] = found
        weights[:, age, -1] += intercept
        for group, member in enumerate(members[:, rows]):
            pool = left_out[member] if member.sum() >= 2 * FEWEST_CHILDREN else left_out
            errors[group, age] = np.quantile(pool, LEVELS, method="weibull")  # unbiased for a new child
    adults = np.nanquantile(own[:, -1], LEVELS)
    return MeasureModel(
        own=charts[0], companion=charts[1], known=known, weights=weights, errors=errors, adults=adults
    )
