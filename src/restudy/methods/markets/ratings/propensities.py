"""The chance that a rating had of being observed."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression

from restudy.errors import InputError
from restudy.methods.markets.ratings.base import Floats

MAX_LEVELS = 12


def rating_propensities(ratings: ArrayLike, sample: ArrayLike, cells: int) -> Floats:
    """Estimate each rating's chance of being observed from its value alone, by Bayes' rule.

    The chance is the number of observed ratings of that value, over the number that all ``cells`` (users
    times items) would hold. A ``sample`` of ratings of random items gives the latter, with one added to
    each count. Ratings of more than 12 values are grouped into tenths.

    >>> rating_propensities([1, 5, 5, 5], sample=[1, 1, 1, 1, 1, 5], cells=40).round(3).tolist()
    [0.033, 0.3, 0.3, 0.3]
    """
    ratings, sample = np.asarray(ratings, dtype=float), np.asarray(sample, dtype=float)
    if not sample.size or not ratings.size:
        raise InputError(
            "Weighting by rating needs both logged ratings and a random sample, and one is empty."
        )
    tops = np.unique(ratings)
    if tops.size > MAX_LEVELS:
        tops = np.unique(np.quantile(ratings, np.arange(1, 11) / 10, method="lower"))
    levels, sampled = (np.searchsorted(tops[:-1], values) for values in (ratings, sample))
    shares = (np.bincount(sampled, minlength=tops.size) + 1) / (sample.size + tops.size)
    return np.minimum(np.bincount(levels) / (cells * shares), 1)[levels]


def popularity_propensities(ratings: pd.DataFrame) -> Floats:
    """Estimate each rating's chance of being observed from how many ratings its user and its item have.

    This is a logistic regression over all cells, on the logarithms of the two counts. It needs no random
    sample, and cannot see whether people prefer to rate what they like.
    """
    sides = []
    for name in ("user", "item"):
        codes = pd.factorize(ratings[name])[0]
        counts, kinds, members = np.unique(np.bincount(codes), return_inverse=True, return_counts=True)
        sides.append((np.log(counts), kinds[codes], members))
    (user_logs, user_kinds, users), (item_logs, item_kinds, items) = sides
    # Cells with the same two counts are alike, so each such kind of cell is one weighted row.
    X = np.column_stack([np.repeat(user_logs, items.size), np.tile(item_logs, users.size)])
    kinds = user_kinds * items.size + item_kinds
    seen = np.bincount(kinds, minlength=len(X))
    unseen = np.maximum(np.outer(users, items).ravel() - seen, 0)
    if not unseen.any():
        return np.ones(len(ratings))
    model = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    model.fit(np.vstack([X, X]), np.repeat([1, 0], len(X)), np.concatenate([seen, unseen]))
    return model.predict_proba(X)[kinds, 1]


def inverse_weights(propensities: ArrayLike, floor: float = 0) -> Floats:
    """Return 1 over each propensity, after raising those below ``floor`` to it."""
    propensities = np.asarray(propensities, dtype=float)
    if not ((propensities > 0) & (propensities <= 1)).all():
        raise InputError("A propensity is a chance, above 0 and at most 1.")
    return 1 / np.maximum(propensities, max(floor, 1e-100))


def effective_size(weights: ArrayLike) -> float:
    """Return the number of equally weighted ratings that would give as steady a mean.

    >>> effective_size([1, 1, 4])
    2.0
    """
    weights = np.asarray(weights, dtype=float)
    return float(weights.sum() ** 2 / (weights @ weights))
