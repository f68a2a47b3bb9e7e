"""The twelve models of height beside gradient boosting, and one ridge fit beside scikit-learn's."""

from collections.abc import Iterator

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import RidgeCV

from benchmarks.timing import Comparison, compare
from restudy.methods.body.growth import Cohort, GrowthForecaster, simulate_children
from restudy.methods.body.growth.forecaster import PENALTIES, ridge_left_out


def comparisons() -> Iterator[Comparison]:
    yield _forecasts(136)
    yield _forecasts(2000)
    yield _ridge(136)
    yield _ridge(20_000)


def _forecasts(children: int) -> Comparison:
    train, test = (
        Cohort.from_table(simulate_children(n, growing=0, missed=0, rng=n)) for n in (children, 500)
    )
    truth, errors = test.values["height"][:, -1:], {}

    def ours() -> None:
        model = GrowthForecaster(["height"]).fit(train).model_
        scores = model.from_each_age(test, "height")[:, :-1]
        errors["ours"] = np.abs(
            model.measures["height"].own.adult(scores.T, model.groups(test)).T - truth
        ).mean()

    def inputs(cohort: Cohort, years: int) -> np.ndarray:
        series = [cohort.values[name][:, :years] for name in ("height", "weight")]
        return np.column_stack([*series, np.diff(series[0]), cohort.children["sex"] == "male"])

    def theirs() -> None:
        adult = train.values["height"][:, -1]
        said = [
            HistGradientBoostingRegressor().fit(inputs(train, n), adult).predict(inputs(test, n))
            for n in range(1, 13)
        ]
        errors["theirs"] = np.abs(np.transpose(said) - truth).mean()

    job = "Fit and run twelve models of adult height"
    row = compare(
        job, f"{children:,} children", "scikit-learn's boosting", ours=ours, theirs=theirs, repeats=1
    )
    assert errors["ours"] <= errors["theirs"]
    return row


def _ridge(rows: int) -> Comparison:
    generator = np.random.default_rng(0)
    inputs = generator.normal(size=(rows, 75))
    target = inputs[:, 0] + generator.normal(size=rows)

    def theirs() -> np.ndarray:
        return RidgeCV(PENALTIES).fit(inputs, target).coef_

    np.testing.assert_allclose(ridge_left_out(inputs, target)[0], theirs(), atol=1e-9)
    job, size = "Ridge regression, tuned by leaving one out", f"{rows:,} rows of 75 inputs"
    return compare(job, size, "scikit-learn", ours=lambda: ridge_left_out(inputs, target), theirs=theirs)
