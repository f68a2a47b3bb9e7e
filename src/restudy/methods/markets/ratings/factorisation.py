"""Matrix factorisation of ratings by alternating least squares, with a weight for each rating."""

from typing import Any, Self

import numba
import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from restudy.errors import InputError
from restudy.methods.markets.ratings.base import FactorModel, Floats, Integers

MAX_RANK = 200
SETTLED = 1e-9


class MatrixFactorisation(RegressorMixin, FactorModel):
    """Predicts a rating as mean + user offset + item offset + user factors · item factors.

    It minimises the weighted sum of squared errors plus the penalties. Weights are scaled to a mean of 1
    and ratings to a variance of 1, so that the penalties suit any scale of either.

    Parameters
    ----------
    rank
        Factors for each user and item. With 0, this is a ridge regression on the offsets.
    penalty, offset_penalty
        What a squared factor and a squared offset cost.
    sweeps
        The most times that all users and then all items are solved for.
    rng
        The items' first factors.
    """

    def __init__(
        self,
        rank: int = 5,
        *,
        penalty: float = 10,
        offset_penalty: float = 4,
        sweeps: int = 20,
        rng: int | np.random.Generator = 0,
    ) -> None:
        self.rank = rank
        self.penalty = penalty
        self.offset_penalty = offset_penalty
        self.sweeps = sweeps
        self.rng = rng

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from pairs and their ratings. To undo a bias, weight each by 1 over its propensity."""
        if not 0 <= self.rank <= MAX_RANK or min(self.penalty, self.offset_penalty, self.sweeps) <= 0:
            raise InputError(f"rank must be from 0 to {MAX_RANK}, and penalties and sweeps above 0.")
        users, items, ratings = self._number(X, y)
        weights = np.ones(users.size) if sample_weight is None else np.asarray(sample_weight, dtype=float)
        if weights.shape != users.shape or not (np.isfinite(weights) & (weights > 0)).all():
            raise InputError("Give each rating a finite weight above 0.")
        weights, spread = weights / weights.mean(), ratings.std() or 1
        self.range_ = float(ratings.min()), float(ratings.max())
        by_user, by_item = (
            _grouped(own, other, ratings / spread, weights) for own, other in [(users, items), (items, users)]
        )
        left = np.zeros((len(self.users_), 1 + self.rank))
        right = np.random.default_rng(self.rng).normal(0, 0.3, (len(self.items_), 1 + self.rank))
        right[:, 0] = 0
        ridge = np.array([self.offset_penalty, *[self.penalty] * self.rank], dtype=float)
        mean = np.average(ratings, weights=weights) / spread
        for _ in range(self.sweeps):
            before = right.copy()
            for side, solved, fixed in [(by_user, left, right), (by_item, right, left)]:
                _solve_side(*side, fixed, mean, ridge, solved)
                # The mean is free and the offsets are not, so it takes over what they have in common.
                shared = solved[:, 0].mean()
                solved[:, 0] -= shared
                mean += shared
            if abs(right - before).max() < SETTLED:
                break
        units = np.array([spread, *[np.sqrt(spread)] * self.rank])
        self.user_vectors_, self.item_vectors_, self.intercept_ = left * units, right * units, mean * spread
        return self

    def predict(self, X: Any) -> Floats:
        """Return each pair's rating, within the range of those that were given."""
        return np.clip(self.decision_function(X), *self.range_)


def _grouped(
    own: Integers, other: Integers, ratings: Floats, weights: Floats
) -> tuple[Integers, Integers, Floats, Floats]:
    order = np.argsort(own, kind="stable")
    return np.append(0, np.bincount(own).cumsum()), other[order], ratings[order], weights[order]


@numba.njit(cache=True, fastmath={"reassoc", "contract"})
def _solve_side(
    starts: Integers,
    others: Integers,
    ratings: Floats,
    weights: Floats,
    fixed: Floats,
    mean: float,
    ridge: Floats,
    solved: Floats,
) -> None:
    """Solve one small ridge regression for each row of ``solved``, against the ``fixed`` side."""
    size, most = ridge.size, np.diff(starts).max()
    # A row's terms lie side by side, with its targets last, so that each sum below runs over plain memory.
    terms, system = np.empty((size + 1, most)), np.empty((size, size + 1))
    for row in range(starts.size - 1):
        count = starts[row + 1] - starts[row]
        for n in range(count):
            at = starts[row] + n
            other, root = others[at], np.sqrt(weights[at])
            terms[0, n] = root
            for a in range(1, size):
                terms[a, n] = root * fixed[other, a]
            terms[size, n] = root * (ratings[at] - mean - fixed[other, 0])
        for a in range(size):
            for b in range(a, size + 1):
                total = 0.0
                for n in range(count):
                    total += terms[a, n] * terms[b, n]
                system[a, b] = total
            system[a, a] += ridge[a]
        # The system is symmetric and positive definite: elimination needs its upper half only, and no pivots.
        for a in range(size):
            for b in range(a + 1, size):
                factor = system[a, b] / system[a, a]
                for c in range(b, size + 1):
                    system[b, c] -= factor * system[a, c]
        for a in range(size - 1, -1, -1):
            total = system[a, size]
            for b in range(a + 1, size):
                total -= system[a, b] * solved[row, b]
            solved[row, a] = total / system[a, a]
