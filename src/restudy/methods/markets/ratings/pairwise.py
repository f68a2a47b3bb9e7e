"""A ranker that learns from likes alone, each set against an unrated item that is drawn as its negative."""

from typing import Any, Self

import numba
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.methods.markets.ratings.base import FactorModel, Floats, Integers

STEP = 0.05


class PairwiseRanker(FactorModel):
    """Bayesian personalised ranking: raises each liked item above a drawn one, by the logistic loss.

    Parameters
    ----------
    liked
        The least rating that counts as a like.
    exposure
        How often each item was shown, as a series by item. Negatives are drawn in proportion, or evenly
        without it. A drawn item that the user has rated is passed over.
    """

    def __init__(
        self,
        rank: int = 8,
        *,
        liked: float = 4,
        exposure: pd.Series | None = None,
        penalty: float = 0.05,
        epochs: int = 100,
        rng: int | np.random.Generator = 0,
    ) -> None:
        self.rank = rank
        self.liked = liked
        self.exposure = exposure
        self.penalty = penalty
        self.epochs = epochs
        self.rng = rng

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Learn from pairs and their ratings by stochastic gradient descent, in ever smaller steps."""
        users, items, ratings = self._number(X, y)
        count, likes = len(self.items_), np.flatnonzero(ratings >= self.liked)
        shown = (
            np.ones(count) if self.exposure is None else self.exposure.reindex(self.items_).to_numpy(float)
        )
        if not likes.size:
            raise InputError(f"No rating is {self.liked:g} or more, so there are no likes to learn from.")
        if not ((shown >= 0).all() and 0 < shown.sum() < np.inf):
            raise InputError("Give every item an exposure of 0 or more, and some item more than 0.")
        generator, rated = np.random.default_rng(self.rng), pd.Index(users * count + items).unique()
        left, right = (generator.normal(0, 0.1, (size, 1 + self.rank)) for size in (len(self.users_), count))
        left[:, 0] = right[:, 0] = 0
        for step in STEP * np.linspace(1, 0, self.epochs, endpoint=False):
            rows = generator.permutation(likes)
            negatives = generator.choice(count, rows.size, p=shown / shown.sum())
            new = rated.get_indexer(users[rows] * count + negatives) < 0
            _descend(users[rows[new]], items[rows[new]], negatives[new], left, right, step, self.penalty)
        self.user_vectors_, self.item_vectors_, self.intercept_ = left, right, 0.0
        return self


@numba.njit(cache=True)
def _descend(
    users: Integers,
    liked: Integers,
    passed: Integers,
    left: Floats,
    right: Floats,
    step: float,
    penalty: float,
) -> None:
    for n in range(users.size):
        user, good, bad = left[users[n]], right[liked[n]], right[passed[n]]
        margin = good[0] - bad[0]
        for a in range(1, user.size):
            margin += user[a] * (good[a] - bad[a])
        doubt = 1 / (1 + np.exp(margin))
        for a in range(user.size):
            taste = user[a] if a else 1.0
            if a:
                user[a] += step * (doubt * (good[a] - bad[a]) - penalty * taste)
            good[a] += step * (doubt * taste - penalty * good[a])
            bad[a] -= step * (doubt * taste + penalty * bad[a])
