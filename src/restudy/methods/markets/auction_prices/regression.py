"""Censored regression: one named shape, which the features move up and down."""

import numpy as np
from scipy import sparse

from restudy.errors import InputError
from restudy.methods.markets.auction_prices.base import PriceModel, minimise
from restudy.methods.markets.auction_prices.log import Floats
from restudy.methods.markets.auction_prices.shapes import SHAPES, Shape, censored_likelihood

LINEAR_STEPS, DEEP_STEPS = 1000, 200
# A hidden layer overfits far sooner than the linear part, so its weights are penalised this much harder.
DEEP_PENALTY = 4
# A fit that is this many times wider than the bids has found no effect of the bid at all.
MAX_WIDTH = 30


class CensoredRegression(PriceModel):
    """A price distribution with one scale, whose location is a function of the features.

    A seen price counts by its density, a loss by the chance of a price above the bid, and a first-price
    win by the chance of one below it. Weights are measured in scales, which makes the linear fit convex and
    the penalty free of any currency.

    Parameters
    ----------
    shape
        ``lognormal``, ``normal`` or ``gumbel``.
    penalty
        Half of it times the sum of squared weights is taken off the log-likelihood.
    hidden
        Units in a layer of ``tanh`` over summed embeddings of the features, beside the linear part.
    rng
        The start of the hidden layer.
    """

    def __init__(
        self,
        shape: str = "lognormal",
        *,
        penalty: float = 10,
        hidden: int = 0,
        rng: int | np.random.Generator = 0,
    ) -> None:
        self.shape = shape
        self.penalty = penalty
        self.hidden = hidden
        self.rng = rng

    @property
    def scale_(self) -> float:
        """The scale of the price, or of its logarithm."""
        return float(self._ruler()[1] / np.exp(self.weights_[0]))

    @property
    def intercept_(self) -> float:
        """The linear part's location where all features are 0."""
        return float(self._ruler()[0] + self.scale_ * self.weights_[1])

    @property
    def coef_(self) -> Floats:
        """How far each feature moves the linear part's location."""
        return self.scale_ * self._layers(self.weights_)[0]

    def _shape(self) -> Shape:
        if self.shape not in SHAPES:
            raise InputError(f"shape must be one of {', '.join(SHAPES)}, not {self.shape!r}.")
        return SHAPES[self.shape]

    def _warp(self, amounts: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(np.maximum(amounts, 0)) if self._shape().logarithmic else amounts

    def _ruler(self) -> tuple[float, float]:
        """The centre and spread of the log's amounts, in which the optimiser works."""
        levels = self._warp(self.levels_[1:])
        return levels.mean(), levels.std()

    def _layers(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """Split off the linear weights, the embeddings and the hidden units' output weights."""
        count = (weights.size - 2 - self.hidden) // (1 + self.hidden)
        linear, embeddings, output = np.split(weights[2:], [count, count * (1 + self.hidden)])
        return linear, embeddings.reshape(count, self.hidden), output

    def _forward(self, X: sparse.csr_array, weights: Floats) -> tuple[Floats, Floats]:
        linear, embeddings, output = self._layers(weights)
        units = np.tanh(X @ embeddings) if self.hidden else np.empty((X.shape[0], 0))
        return weights[1] + X @ linear + units @ output, units

    def _learn(self, X: sparse.csr_array, bounds: Floats) -> Floats:
        if self.penalty < 0 or self.hidden < 0:
            raise InputError("penalty and hidden must be 0 or more.")
        amounts, likelihood = censored_likelihood(self._shape(), bounds)
        centre, spread = self._ruler()
        amounts = (self._warp(amounts) - centre) / spread
        seen, transposed = np.count_nonzero(bounds[:, 0] == bounds[:, 1]), X.T
        rows, count = X.shape
        ridge = self.penalty * np.repeat([0, 1, DEEP_PENALTY], [2, count, (count + 1) * self.hidden])

        def objective(weights: Floats) -> tuple[float, Floats]:
            location, units = self._forward(X, weights)
            stretched = np.exp(min(weights[0], 30)) * amounts
            values, slopes = likelihood(stretched - location)
            parts = [[-seen - slopes @ stretched, slopes.sum()], transposed @ slopes]
            if self.hidden:
                inner = transposed @ (slopes[:, None] * (1 - units * units))
                parts += [(inner * self._layers(weights)[2]).ravel(), slopes @ units]
            loss = ridge @ weights**2 / 2 - values.sum() - seen * weights[0]
            return loss, np.concatenate(parts) + ridge * weights

        mass = X.multiply(X).sum(axis=0)
        data = np.concatenate(
            [[rows, rows], mass, np.repeat(mass, self.hidden) / 10, [rows / 10] * self.hidden]
        )
        start = np.zeros(ridge.size)
        start[2 + count :] = np.random.default_rng(self.rng).normal(0, 0.1, (count + 1) * self.hidden)
        steps = DEEP_STEPS if self.hidden else LINEAR_STEPS
        weights = minimise(objective, start, data / 2 + ridge, tolerance=1e-3, steps=steps)
        if np.exp(-weights[0]) > MAX_WIDTH:
            raise InputError(
                "Higher bids win no more often in this log, so it shows no price. Either the bids vary too "
                "little, or they follow something that is not among the features."
            )
        return weights

    def _location(self, X: sparse.csr_array) -> Floats:
        return self._ruler()[0] + self.scale_ * self._forward(X, self.weights_)[0][:, None]

    def _below(self, X: sparse.csr_array, bids: Floats) -> Floats:
        # What a shape puts below 0 is a price of 0, and a bid of 0 ties with it.
        return self._shape().cdf((self._warp(bids) - self._location(X)) / self.scale_) * (bids > 0)

    def _quantiles(self, X: sparse.csr_array, shares: Floats) -> Floats:
        warped = self._location(X) + self.scale_ * self._shape().quantile(shares)
        return np.exp(warped) if self._shape().logarithmic else np.maximum(warped, 0)
