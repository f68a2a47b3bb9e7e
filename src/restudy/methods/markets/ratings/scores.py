"""Estimates of a recommender's error over all cells, and measures of its rankings."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.methods.markets.ratings.base import FactorModel


class ErrorEstimates(NamedTuple):
    """The plain mean, the weighted sum over the number of cells, and that sum over the sum of weights."""

    plain: float
    weighted: float
    normalised: float


def estimate_error(errors: ArrayLike, weights: ArrayLike, cells: float) -> ErrorEstimates:
    """Estimate the mean error over all ``cells`` from the errors on observed ones and their inverse weights.

    If only a share of the observed ratings is scored, give that share of the cells.

    >>> estimate_error([1, 4], weights=[2, 6], cells=10)
    ErrorEstimates(plain=2.5, weighted=2.6, normalised=3.25)
    """
    errors, weights = np.asarray(errors, dtype=float), np.asarray(weights, dtype=float)
    total = float(errors @ weights)
    return ErrorEstimates(float(errors.mean()), total / cells, total / float(weights.sum()))


def ndcg(ratings: pd.DataFrame, scores: ArrayLike, places: int = 5) -> pd.Series:
    """Score the order of each user's rated items, as a share of the best order's discounted gain.

    An item's gain is its rating above the table's lowest, and place ``k`` counts ``1 / log2(k + 1)``.
    Items with equal scores share their places. Users whose ratings are all equal are left out.
    """
    users, names = pd.factorize(ratings["user"], sort=True)
    gains, scores = ratings["rating"].to_numpy() - ratings["rating"].min(), np.round(np.asarray(scores), 9)
    best, chosen = np.lexsort((-gains, users)), np.lexsort((-scores, users))
    users, ends = users[best], np.bincount(users).cumsum()
    starts = np.append(0, ends[:-1])
    place = np.arange(users.size) - starts[users]
    discount = (place < places) / np.log2(place + 2)
    ties = np.cumsum((place == 0) | (np.diff(scores[chosen], prepend=0) != 0)) - 1
    shared = (np.bincount(ties, discount) / np.bincount(ties))[ties]
    found, ideal = np.bincount(users, shared * gains[chosen]), np.bincount(users, discount * gains[best])
    varied = gains[best[starts]] > gains[best[ends - 1]]
    return pd.Series(found[varied] / ideal[varied], names[varied])


def most_rated_fifth(ratings: pd.DataFrame) -> pd.Index:
    """Return the fifth of the items that have the most ratings."""
    counts = ratings.groupby("item").size().sort_values(ascending=False, kind="stable")
    return counts.index[: max(1, len(counts) // 5)]


def popular_share(model: FactorModel, popular: pd.Index) -> float:
    """Return the share of all users' top-10 places, rated items included, that go to the popular items."""
    return float(model.recommend()["item"].isin(popular).mean())
