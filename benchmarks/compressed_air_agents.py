"""The agents' forests beside scikit-learn's, on features coarse enough that both grow the same trees."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.ensemble import RandomForestRegressor

from benchmarks.timing import Comparison, compare
from restudy.methods.control.compressed_air.forest import DEPTH, SMALLEST_LEAF, fit_forest
from restudy.methods.control.compressed_air.kernel import predict


def one_by_one(predict_row, rows: np.ndarray) -> list[float]:
    return [predict_row(row) for row in rows]


def comparisons() -> Iterator[Comparison]:
    generator = np.random.default_rng(0)
    for count, trees in ((500, 8), (3500, 100)):
        rows = generator.integers(12, size=(count, 16)).astype(float)
        targets = rows[:, 0] * np.sin(rows[:, 1]) + generator.normal(size=count)
        peer = RandomForestRegressor(trees, max_depth=DEPTH, min_samples_leaf=SMALLEST_LEAF, bootstrap=False)
        ours, theirs = (
            partial(fit_forest, rows, targets, np.ones((trees, count))),
            partial(peer.fit, rows, targets),
        )
        our_row, fitted = partial(predict, *ours()), theirs()
        np.testing.assert_allclose(one_by_one(our_row, rows), fitted.predict(rows), atol=1e-9)
        size = f"{count:,} rows, {trees} trees"
        yield compare("Fitting a forest", size, "scikit-learn", ours=ours, theirs=theirs)
        yield compare(
            "100 predictions, one row at a time",
            size,
            "scikit-learn",
            ours=partial(one_by_one, our_row, rows[:100]),
            theirs=partial(one_by_one, fitted.predict, rows[:100, None]),
        )
