"""Calling points beside XGBoost's own predictor, and the paper's paired features beside pandas.

Training is XGBoost's. It is timed beside LightGBM for the record, and we claim nothing for it.
"""

import itertools
from collections.abc import Iterator

import lightgbm
import numpy as np
import pandas as pd
import xgboost

from benchmarks.timing import Comparison, compare
from restudy.methods.games import tennis
from restudy.methods.games.tennis.features import NUMBERS, TINY
from restudy.methods.games.tennis.trees import Trees


def comparisons() -> Iterator[Comparison]:
    for count in (200, 10_000):
        yield _calling(count)
        yield _pairs(count)
    yield _training()


def _calling(count: int) -> Comparison:
    known = tennis.simulate_points(3000, rng=0)[0]
    labels = np.unique(known["outcome"], return_inverse=True)[1]
    settings = {"objective": "multi:softprob", "num_class": 3, "base_score": 0.5, "max_depth": 4, "eta": 0.1}
    matrix = xgboost.DMatrix(tennis.make_features(known).to_numpy(), labels)
    booster = xgboost.train(settings | {"nthread": 1}, matrix, 130)
    trees = Trees.from_booster(booster, 4)
    table = np.ascontiguousarray(tennis.make_features(tennis.simulate_points(count, rng=1)[0]))
    np.testing.assert_allclose(trees.probabilities(table), booster.inplace_predict(table), atol=1e-5)
    return compare(
        "Call tennis points with 390 trees",
        f"{count:,} points",
        "XGBoost",
        ours=lambda: trees.probabilities(table),
        theirs=lambda: booster.inplace_predict(table),
        repeats=9,
    )


def _pairs(count: int) -> Comparison:
    points = tennis.simulate_points(count, rng=0)[0]

    def theirs() -> pd.DataFrame:
        columns = []
        for first, second in itertools.combinations(NUMBERS, 2):
            a, b = points[first], points[second]
            columns += [
                a + b,
                a - b,
                a * b,
                a / b.mask(b.abs() < TINY, TINY),
                (a + b) / 2,
                (a - b).abs() / 2**0.5,
            ]
        return pd.concat(columns, axis=1)

    def ours() -> pd.DataFrame:
        return tennis.make_features(points, ["pairs"])

    np.testing.assert_allclose(ours().iloc[:, -918:], theirs(), rtol=1e-5, atol=1e-4)
    return compare("Make 918 paired features", f"{count:,} points", "pandas", ours=ours, theirs=theirs)


def _training() -> Comparison:
    points = tennis.simulate_points(10_000, rng=0)[0]
    known, new = points[:8000], points[8000:]
    alike = {"max_depth": 4, "max_bin": 64, "subsample": 0.8, "subsample_freq": 1, "colsample_bytree": 0.6}
    peer = lightgbm.LGBMClassifier(n_estimators=130, min_child_weight=3, n_jobs=1, verbose=-1, **alike)

    def ours() -> np.ndarray:
        return tennis.PointClassifier().fit(known, known["outcome"]).predict_proba(new)

    def theirs() -> np.ndarray:
        return peer.fit(tennis.make_features(known), known["outcome"]).predict_proba(
            tennis.make_features(new)
        )

    losses = [tennis.log_losses(new["outcome"], chances).mean() for chances in (ours(), theirs())]
    np.testing.assert_allclose(*losses, atol=0.02)
    return compare("Learn to call tennis points", "8,000 points", "LightGBM", ours=ours, theirs=theirs)
