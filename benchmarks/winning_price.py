"""Censored regression of auction prices, beside lifelines and XGBoost."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import xgboost
from lifelines import LogNormalAFTFitter

from benchmarks.timing import Comparison, compare
from restudy.methods.markets.auction_prices import (
    CensoredRegression,
    OneHotFeatures,
    hide_prices,
    simulate_auctions,
)


def comparisons() -> Iterator[Comparison]:
    for count in (1000, 50_000):
        yield _same_model(count)
        yield _boosted_trees(count)


def _same_model(count: int) -> Comparison:
    generator = np.random.default_rng(0)
    X = pd.DataFrame(generator.normal(size=(count, 10))).add_prefix("x")
    prices = np.exp(4.2 + X.sum(axis=1) / 5 + generator.normal(0, 0.5, count))
    log = hide_prices(X, prices, generator.uniform(1, 200, count), "second")
    table = X.assign(time=log.bounds[:, 0], seen=log.won)

    def ours() -> np.ndarray:
        return CensoredRegression(penalty=0).fit(X.to_numpy(), log.bounds).coef_

    def theirs() -> np.ndarray:
        return LogNormalAFTFitter().fit(table, "time", "seen").params_["mu_"][X.columns].to_numpy()

    np.testing.assert_allclose(ours(), theirs(), atol=1e-3)
    job, size = "Fit a censored log-normal regression", f"{count:,} auctions of 10 features"
    return compare(job, size, "lifelines", ours=ours, theirs=theirs)


def _boosted_trees(count: int) -> Comparison:
    requests, prices = simulate_auctions(count + 5000)
    log = hide_prices(requests, prices, np.random.default_rng(1).uniform(1, 200, len(prices)), "first")
    X, bounds = OneHotFeatures().fit_transform(requests), log[:count].bounds
    settings = {"objective": "survival:aft", "aft_loss_distribution_scale": 0.5, "max_depth": 2, "nthread": 1}

    def ours() -> np.ndarray:
        return CensoredRegression(penalty=1).fit(X[:count], bounds).predict(X[count:])

    def theirs() -> np.ndarray:
        train = xgboost.DMatrix(X[:count], label_lower_bound=bounds[:, 0], label_upper_bound=bounds[:, 1])
        return xgboost.train(settings | {"base_score": 75}, train, 50).predict(xgboost.DMatrix(X[count:]))

    # The models differ, so the same answer here is the same error on later auctions.
    np.testing.assert_allclose(*(abs(side() - prices[count:]).mean() for side in (ours, theirs)), rtol=0.05)
    job, size = "Predict prices from won or lost", f"{count:,} auctions"
    return compare(job, size, "XGBoost", ours=ours, theirs=theirs)
