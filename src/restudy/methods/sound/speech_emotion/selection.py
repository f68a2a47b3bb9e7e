"""The paper's three steps for choosing features."""

import numpy as np
import sklearn
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression

from restudy.toolkit.splits import split_by_group

LEAST_VARIANCE, LEAST_CORRELATION = 0.2, 0.1


def select_features(features: NDArray[np.float64], labels: ArrayLike, speakers: ArrayLike) -> list[int]:
    """Choose columns, and list them in the order in which they were taken.

    1. Drop those with a variance below 0.2.
    2. Drop those whose best correlation with one class against the rest is below 0.1.
    3. From the best correlated down, keep each one that improves a logistic regression. That is judged by
       the log loss on one half of the speakers, after learning from the other, both ways round.
    """
    classes, codes = np.unique(np.asarray(labels), return_inverse=True)
    varied = np.flatnonzero(features.var(axis=0) >= LEAST_VARIANCE)
    scaled = _standardised(features[:, varied])
    correlation = abs(scaled.T @ _standardised(np.eye(classes.size)[codes])).max(axis=1) / len(codes)
    halves = split_by_group(speakers, folds=2)

    def loss(columns: list[int]) -> float:
        total = 0.0
        for train, test in halves:
            model = LogisticRegression(tol=1e-3).fit(scaled[:, columns][train], codes[train])
            chances = model.predict_proba(scaled[:, columns][test])
            total -= np.log(chances[codes[test, None] == model.classes_] + 1e-12).sum()
        return total

    kept: list[int] = []
    best = np.inf
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        for column in np.argsort(-correlation, kind="stable")[: (correlation >= LEAST_CORRELATION).sum()]:
            if (trial := loss([*kept, column])) < best:
                kept, best = [*kept, column], trial
    return varied[kept].tolist()


def _standardised(columns: NDArray[np.float64]) -> NDArray[np.float64]:
    return (columns - columns.mean(axis=0)) / columns.std(axis=0)
