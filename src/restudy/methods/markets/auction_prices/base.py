"""What every price model offers, and the optimiser that they share."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, sparse
from sklearn.base import BaseEstimator
from threadpoolctl import ThreadpoolController

from restudy.errors import InputError
from restudy.methods.markets.auction_prices.log import Floats, as_bounds, check_learnable, landmarks

LEVELS = 120
_THREADS = ThreadpoolController()


class PriceModel(BaseEstimator):
    """A distribution of the price for each row of a dense or sparse matrix of features.

    Attributes
    ----------
    levels_
        Rising amounts from 0, closest together where the log has most bids and prices. The log says
        nothing of prices above the last.
    weights_
        All else that was learnt, as one vector.
    """

    levels_: Floats
    weights_: Floats

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Learn from known prices, or from bounds on them such as :attr:`Log.bounds`."""
        X, bounds = sparse.csr_array(X, dtype=float), as_bounds(y)
        if X.shape[0] != len(bounds) or not np.isfinite(X.data).all():
            raise InputError(f"Give one row of finite features for each of the {len(bounds)} auctions.")
        check_learnable(bounds)
        shares = np.arange(1, LEVELS + 1) / LEVELS
        points = landmarks(bounds)
        self.levels_ = np.unique([0, points.min(), *np.quantile(points, shares, method="lower")])
        self.weights_ = self._learn(X, bounds)
        return self

    def win_chance(self, X: Any, bids: ArrayLike) -> Floats:
        """Return the chance that the price is below the bid.

        ``bids`` is one bid for all, one for each row, or a matrix with several for each row. A matrix of one
        row serves for all rows.
        """
        X, bids = sparse.csr_array(X, dtype=float), np.asarray(bids, dtype=float)
        grid = bids if bids.ndim == 2 else bids.reshape(-1, 1)
        chances = np.broadcast_to(self._below(X, grid), (X.shape[0], grid.shape[1]))
        return chances if bids.ndim == 2 else chances[:, 0]

    def predict_quantiles(self, X: Any, shares: ArrayLike) -> Floats:
        """Return the bids that win with these chances, shape (rows, shares)."""
        X, shares = sparse.csr_array(X, dtype=float), np.atleast_1d(np.asarray(shares, dtype=float))
        if not ((shares > 0) & (shares < 1)).all():
            raise InputError(f"Shares must lie between 0 and 1, and were {shares.tolist()}.")
        return np.broadcast_to(self._quantiles(X, shares), (X.shape[0], shares.size)).copy()

    def predict(self, X: Any) -> Floats:
        """Return the median price, which is the guess with the least absolute error."""
        return self.predict_quantiles(X, 0.5)[:, 0]

    def _learn(self, X: sparse.csr_array, bounds: Floats) -> Floats:
        raise NotImplementedError

    def _below(self, X: sparse.csr_array, bids: Floats) -> Floats:
        raise NotImplementedError

    def _quantiles(self, X: sparse.csr_array, shares: Floats) -> Floats:
        raise NotImplementedError


def minimise(
    objective: Callable[[Floats], tuple[float, Floats]],
    start: Floats,
    curvature: Floats,
    *,
    tolerance: float,
    steps: int,
) -> Floats:
    """Run L-BFGS in units that suit each weight's rough curvature, so that rare features keep up."""
    unit = 1 / np.sqrt(np.maximum(curvature, 1e-12))

    def scaled(point: Floats) -> tuple[float, Floats]:
        value, gradient = objective(point * unit)
        return value, gradient * unit

    options = {"maxiter": steps, "gtol": tolerance, "ftol": 0}
    # NumPy and SciPy each have a pool of BLAS threads, and on steps this small the two only fight each other.
    with _THREADS.limit(limits=1, user_api="blas"):
        return unit * optimize.minimize(scaled, start / unit, jac=True, method="L-BFGS-B", options=options).x
