"""Score price models on what a log shows, and choose among them by that score alone."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import clone

from restudy.methods.markets.auction_prices.base import PriceModel
from restudy.methods.markets.auction_prices.log import Floats, as_bounds, landmarks

SCORE_BINS = 20
LEAST_CHANCE = 1e-6
MAX_TUNING_ROWS = 40_000
PENALTY_STEP = 3
MAX_PENALTY_STEPS = 4
# A smaller gain than this in the mean log loss is not worth another fit.
LEAST_GAIN = 1e-3


class Tuned(NamedTuple):
    """An unfitted model with its penalty chosen, and its mean log loss on the rows that chose it."""

    model: PriceModel
    loss: float


def common_edges(y: ArrayLike) -> Floats:
    """Cut the range of prices into at most 20 bins, of about equally many of the log's bids and prices."""
    cuts = np.quantile(landmarks(as_bounds(y)), np.arange(1, SCORE_BINS) / SCORE_BINS, method="lower")
    return np.unique([0, *cuts, np.inf])


def log_loss(model: PriceModel, X: Any, y: ArrayLike, edges: Floats) -> Floats:
    """Return minus the logarithm of the chance that the model gave to what each row shows.

    A seen price counts as its bin between ``edges``, so that densities and steps can be compared.
    No chance is taken as less than one in a million.
    """
    bounds = as_bounds(y).copy()
    seen = bounds[:, 0] == bounds[:, 1]
    bounds[seen] = edges[np.searchsorted(edges, bounds[seen, :1], side="right") + np.array([-1, 0])]
    below = np.where(np.isinf(bounds), 1, model.win_chance(X, bounds))
    return -np.log(np.maximum(below[:, 1] - below[:, 0], LEAST_CHANCE))


def tune(model: PriceModel, X: Any, y: ArrayLike, *, rng: int | np.random.Generator = 0) -> Tuned:
    """Triple or third the model's penalty for as long as a random quarter of the rows scores better."""
    X, bounds = sparse.csr_array(X), as_bounds(y)
    rows = np.random.default_rng(rng).permutation(len(bounds))[:MAX_TUNING_ROWS]
    check, train = np.split(rows, [rows.size // 4])
    edges = common_edges(bounds)

    def attempt(penalty: float) -> Tuned:
        candidate = clone(model).set_params(penalty=penalty)
        fitted = clone(candidate).fit(X[train], bounds[train])
        return Tuned(candidate, float(log_loss(fitted, X[check], bounds[check], edges).mean()))

    best = first = attempt(model.penalty)
    for factor in (1 / PENALTY_STEP, PENALTY_STEP):
        for _ in range(MAX_PENALTY_STEPS):
            trial = attempt(best.model.penalty * factor)
            if trial.loss > best.loss - LEAST_GAIN:
                break
            best = trial
        if best is not first:
            break
    return best
