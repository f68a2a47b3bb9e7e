"""The paper's two baselines, and its learners on its own features."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr
from sklearn.base import BaseEstimator
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

from restudy.methods.body.growth.cohort import HEIGHT, Cohort
from restudy.methods.body.growth.forecaster import GrowthModel, membership
from restudy.methods.body.growth.norms import Chart, Floats, fill_years

PERCENTILE, AVERAGE_GROWTH = "Keeps its percentile", "Adds the average growth"
BASELINES = (PERCENTILE, AVERAGE_GROWTH)
LINEAR, NO_SPURT, LOGISTIC = "Linear regression", "Linear, without the spurt", "Logistic regression"
LEARNERS: dict[str, Callable[[], BaseEstimator]] = {
    LINEAR: LinearRegression,
    NO_SPURT: LinearRegression,
    "Decision tree": lambda: DecisionTreeRegressor(random_state=0),
    LOGISTIC: lambda: make_pipeline(StandardScaler(), LogisticRegression(tol=1e-3, max_iter=500)),
    "SVM": SVR,
    "SVM, inputs scaled": lambda: make_pipeline(StandardScaler(), SVR(C=10)),
    "Gradient boosting": lambda: HistGradientBoostingRegressor(
        max_iter=30, learning_rate=0.15, min_samples_leaf=10
    ),
}


def rival_forecasts(
    model: GrowthModel, train: Cohort, test: Cohort, measure: str, learners: Sequence[str] = ()
) -> dict[str, Floats]:
    """Forecast the test children from each age by both baselines and these ``LEARNERS``.

    The percentile is that of a bell curve. Each array has the shape (children, ages).
    """
    taught, asked = model.groups(train), model.groups(test)
    members, chart = membership(taught, len(model.sexes)), model.measures[measure].own
    plain = Chart.of(train, measure, members, plain=True)
    forecasts = {
        PERCENTILE: chart.adult(chart.place(test, asked).T, asked).T,
        AVERAGE_GROWTH: plain.mean[asked, -1:] + plain.place(test, asked) * plain.spread[asked],
    }
    if not learners:
        return forecasts
    charts = [plain, Chart.of(train, train.companion(measure), members, plain=True)]
    adult, spurts = train.values[measure][:, -1], spurt_ages(train, measure)
    forecasts |= {name: np.full_like(test.values[measure], np.nan) for name in learners}
    for age in np.flatnonzero(model.measures[measure].known).tolist():
        (known, recent), (unknown, new) = (
            paper_features(c, charts, g, age) for c, g in ((train, taught), (test, asked))
        )
        # The age of the spurt is guessed from the most similar children, never from a child's own future.
        scaler = StandardScaler().fit(recent)
        guess = KNeighborsRegressor(min(10, len(train) - 1)).fit(scaler.transform(recent), spurts)
        known = np.column_stack([known, spurts[guess.kneighbors(return_distance=False)].mean(axis=1)])
        unknown = np.column_stack([unknown, guess.predict(scaler.transform(new))])
        for name in learners:
            columns = slice(-1 if name == NO_SPURT else None)
            target = adult.round() if name == LOGISTIC else adult
            forecasts[name][:, age] = (
                LEARNERS[name]().fit(known[:, columns], target).predict(unknown[:, columns])
            )
    return forecasts


def spurt_ages(cohort: Cohort, measure: str) -> Floats:
    """Return the age, from 9 on where the ages allow, at the end of each child's year of fastest growth."""
    growth = np.diff(fill_years(cohort.values.get(HEIGHT, cohort.values[measure]))).round(6)
    return cohort.ages[1:][np.argmax(growth - 1000 * (cohort.ages[1:] < 9), axis=1)].astype(float)


def paper_features(
    cohort: Cohort, charts: Sequence[Chart], groups: NDArray[np.intp], age: int
) -> tuple[Floats, Floats]:
    """Return the paper's inputs up to an age, and those of them that hint at the growth spurt.

    They are both series, the sex, the percentile, and the largest, smallest and spread of the yearly growth.
    Its mean is left out, since it follows from the series.
    """
    places = [fill_years(chart.place(cohort, groups)[:, : age + 1]) for chart in charts]
    series = [
        (chart.mean[groups, : age + 1] + chart.spread[groups, : age + 1] * place)[
            :, chart.spread[-1, : age + 1] > 0
        ]
        for chart, place in zip(charts, places, strict=True)
    ]
    growth = np.diff(series[0])
    # With under three years, these would only repeat the series or each other.
    extremes = [growth.max(axis=1), growth.min(axis=1), growth.std(axis=1)] if growth.shape[1] > 2 else []
    sex = (groups[:, None] == np.arange(len(charts[0].mean) - 2)).astype(float)
    inputs = np.column_stack([*series, sex, ndtr(places[0][:, -1]), *extremes])
    return inputs.round(6), np.column_stack([places[0][:, -1], places[1][:, -1], growth[:, -3:], 3 * sex])
