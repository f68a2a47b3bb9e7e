"""Price distributions of no named shape: a softmax over price bins, and the Kaplan-Meier curve."""

import numpy as np
from scipy import sparse, special

from restudy.errors import InputError
from restudy.methods.markets.auction_prices.base import PriceModel, minimise
from restudy.methods.markets.auction_prices.log import Floats

MAX_STEPS = 300


class PriceBins(PriceModel):
    """A softmax over price bins, in which every feature has a weight for every bin.

    Bins are narrow where the log has many bids and prices, and the price is spread evenly within each.
    The last bin holds all that is dearer than the log has seen. Its shape is an assumption: an exponential
    tail whose mean is a quarter of its start.

    Parameters
    ----------
    bins
        The most bins below the last.
    penalty
        Half of it times the sum of squared weights is taken off the log-likelihood.
    smoothing
        How many times more heavily the weights' second differences, from bin to bin, are penalised.
    """

    def __init__(self, *, bins: int = 24, penalty: float = 0.5, smoothing: float = 100) -> None:
        self.bins = bins
        self.penalty = penalty
        self.smoothing = smoothing

    @property
    def edges_(self) -> Floats:
        """Where each bin starts."""
        return self.levels_[np.unique(np.arange(self.bins + 1) * (self.levels_.size - 1) // self.bins)]

    def _share_below(self, amounts: Floats) -> Floats:
        """How much of each bin lies below each amount, along a new last axis."""
        edges, amounts = self.edges_, amounts[..., None]
        tail = -np.expm1(-4 * np.maximum(amounts / edges[-1] - 1, 0))
        return np.concatenate([np.clip((amounts - edges[:-1]) / np.diff(edges), 0, 1), tail], axis=-1)

    def _learn(self, X: sparse.csr_array, bounds: Floats) -> Floats:
        if self.bins < 2 or self.penalty <= 0 or self.smoothing < 0:
            raise InputError("bins must be 2 or more, penalty above 0, and smoothing 0 or more.")
        edges, (low, high) = self.edges_, bounds.T
        allowed = self._share_below(high) - self._share_below(low)
        seen = np.flatnonzero(low == high)
        # The last edge is the highest amount in the log, so a price seen there closes the bin before it.
        allowed[seen, np.searchsorted(edges[:-1], low[seen], side="right") - 1] = 1
        X = _with_ones(X)
        transposed = X.T
        # In the eigenvectors of the roughness, both penalties are a plain sum of squares.
        bends = np.diff(np.eye(edges.size), 2, axis=0)
        roughness, basis = np.linalg.eigh(bends.T @ bends)
        ridge = np.tile(self.penalty * (1 + self.smoothing * np.maximum(roughness, 0)), (X.shape[1], 1))
        ridge[0] /= 100

        def objective(flat: Floats) -> tuple[float, Floats]:
            weights = flat.reshape(ridge.shape)
            odds = np.exp(np.clip(X @ (weights @ basis.T), -300, 300))
            fitting = odds * allowed
            total, part = odds.sum(axis=1), fitting.sum(axis=1)
            odds /= total[:, None]
            odds -= fitting / part[:, None]
            loss = np.log(total / part).sum() + (ridge * weights**2).sum() / 2
            return loss, (transposed @ odds @ basis + ridge * weights).ravel()

        curvature = X.multiply(X).sum(axis=0)[:, None] / (2 * edges.size) + ridge
        flat = minimise(objective, np.zeros(ridge.size), curvature.ravel(), tolerance=0.05, steps=MAX_STEPS)
        return (flat.reshape(ridge.shape) @ basis.T).ravel()

    def _chances(self, X: sparse.csr_array) -> Floats:
        return special.softmax(_with_ones(X) @ self.weights_.reshape(-1, self.edges_.size), axis=1)

    def _below(self, X: sparse.csr_array, bids: Floats) -> Floats:
        below = (self._share_below(bids) @ self._chances(X)[:, :, None])[:, :, 0]
        return np.minimum(below, 1)

    def _quantiles(self, X: sparse.csr_array, shares: Floats) -> Floats:
        edges, chances = self.edges_, np.maximum(self._chances(X), 1e-300)
        before = chances.cumsum(axis=1) - chances
        columns = []
        for share in shares:
            filled = np.clip((share - before) / chances, 0, 1)
            columns.append(filled[:, :-1] @ np.diff(edges) - edges[-1] / 4 * np.log1p(-filled[:, -1]))
        return np.column_stack(columns)


class KaplanMeier(PriceModel):
    """The product-limit estimate of one distribution for all requests, from a second-price log.

    It ignores the features. A quantile that the log does not reach is given as the log's highest amount.
    """

    def _learn(self, X: sparse.csr_array, bounds: Floats) -> Floats:
        low, high = bounds.T
        seen, lost = low == high, np.isinf(high)
        if not (seen | lost).all():
            raise InputError("Kaplan-Meier needs the price of every win.")
        prices, counts = np.unique(low[seen], return_counts=True)
        # A tie is a loss, so a bid that equals a price cannot show whether that price came up.
        at_risk = (
            counts[::-1].cumsum()[::-1] + lost.sum() - np.searchsorted(np.sort(low[lost]), prices, "right")
        )
        return np.concatenate([prices, 1 - np.cumprod(1 - counts / at_risk)])

    def _below(self, X: sparse.csr_array, bids: Floats) -> Floats:
        prices, reached = self.weights_.reshape(2, -1)
        return np.append(0, reached)[np.searchsorted(prices, bids)]

    def _quantiles(self, X: sparse.csr_array, shares: Floats) -> Floats:
        prices, reached = self.weights_.reshape(2, -1)
        return np.append(prices, self.levels_[-1])[np.searchsorted(reached, shares - 1e-12)]


def _with_ones(X: sparse.csr_array) -> sparse.csr_array:
    return sparse.hstack([sparse.csr_array(np.ones((X.shape[0], 1))), X], format="csr")
