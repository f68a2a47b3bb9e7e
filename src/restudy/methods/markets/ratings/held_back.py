"""What held-back logged ratings say of a model's error, and how far that is from the truth."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter

import numpy as np
import pandas as pd

from restudy.methods.markets.ratings.base import Integers
from restudy.methods.markets.ratings.scores import estimate_error
from restudy.toolkit.intervals import Estimate, bootstrap

PLAIN, BY_CELLS, BY_WEIGHTS = ESTIMATES = ("Plain mean", "Weighted, over cells", "Weighted, over weights")
TRUTH = "On random items"
RESAMPLES = 400


@dataclass(frozen=True)
class HeldBack:
    """Squared errors on held-back ``logged`` ratings, and those of the same models on the ``random`` ones.

    Both tables have a column for each model and the ``user``, and the first has each rating's ``weight``.
    Intervals come from resampling users, and take the weights as given.
    """

    logged: pd.DataFrame
    random: pd.DataFrame
    cells_per_rating: float
    seed: int

    def estimates(self, model: str) -> dict[str, Estimate]:
        """Estimate a model's error over all cells in three ways, and measure it on any random ratings."""
        names = [*ESTIMATES, TRUTH] if len(self.random) else ESTIMATES
        return {name: self.estimate(model, itemgetter(name)) for name in names}

    def optimism(self, model: str) -> Estimate:
        """Return how much the error on random ratings exceeds the plain mean on logged ones."""
        return self.estimate(model, lambda error: error[TRUTH] - error[PLAIN])

    def correction(self, model: str) -> Estimate:
        """Return how much closer to the error on random ratings the weighted mean is than the plain one."""
        return self.estimate(model, lambda e: abs(e[PLAIN] - e[TRUTH]) - abs(e[BY_WEIGHTS] - e[TRUTH]))

    def estimate(self, model: str, statistic: Callable[[dict[str, float]], float]) -> Estimate:
        """Return any function of the three estimates and the truth, with its interval."""
        both = pd.concat([self.logged, self.random] if len(self.random) else [self.logged])
        errors, weights, count = both[model].to_numpy(), both["weight"].to_numpy(), len(self.logged)

        def of_rows(rows: Integers) -> float:
            logged, random = rows[rows < count], rows[rows >= count]
            if not logged.size:
                return np.nan
            found = estimate_error(errors[logged], weights[logged], self.cells_per_rating * logged.size)
            truth = errors[random].mean() if random.size else np.nan
            return statistic(dict(zip(ESTIMATES, found, strict=True)) | {TRUTH: truth})

        return bootstrap(of_rows, pd.factorize(both["user"])[0], rng=self.seed, resamples=RESAMPLES)
