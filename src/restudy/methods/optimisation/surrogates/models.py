"""The other surrogates, their mix, and the test of which one to trust."""

from typing import Any, Self

import numpy as np
from scipy.optimize import nnls
from sklearn import config_context
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.surrogates.kriging import Kriging

TREES = 30
FOLDS = 5
MEMBERS = ("Kriging", "Forest", "SVR")


class Forest(RegressorMixin, BaseEstimator):
    """A random forest of scikit-learn's trees, without the checks that outweigh the work on so few points."""

    def __init__(self, random_state: int = 0) -> None:
        self.random_state = random_state

    def fit(self, points: Floats, values: Floats) -> Self:
        """Grow each tree on a bootstrap sample, with a third of the features on offer at each split."""
        state, narrow = np.random.RandomState(self.random_state), np.asarray(points, dtype=np.float32)
        with config_context(skip_parameter_validation=True):
            self.trees_ = [
                DecisionTreeRegressor(max_features=1 / 3, random_state=state)
                .fit(narrow[rows], values[rows], check_input=False)
                .tree_
                for rows in state.randint(len(values), size=(TREES, len(values)))
            ]
        return self

    def predict(self, points: Floats) -> Floats:
        """Average the trees."""
        narrow = np.asarray(points, dtype=np.float32)
        return np.mean([tree.predict(narrow).ravel() for tree in self.trees_], axis=0)


class SupportVectors(RegressorMixin, BaseEstimator):
    """Support vector regression with the usual defaults, on standardised values."""

    def fit(self, points: Floats, values: Floats) -> Self:
        """Fit to the values."""
        self.centre_, self.spread_ = values.mean(), values.std() or 1.0
        self.machine_ = SVR().fit(points, (values - self.centre_) / self.spread_)
        return self

    def predict(self, points: Floats) -> Floats:
        """Predict in the values' own units."""
        return self.centre_ + self.spread_ * self.machine_.predict(points)


class Mix(RegressorMixin, BaseEstimator):
    """The convex mix of Kriging, a forest and SVR that cross-validates best.

    With ``warm_start``, later fits renew the members and keep the first fit's weights.
    """

    def __init__(self, *, warm_start: bool = False) -> None:
        self.warm_start = warm_start

    def fit(self, points: Floats, values: Floats) -> Self:
        """Weigh the members on predictions for rows that they did not see, then fit them to all rows."""
        if not (self.warm_start and hasattr(self, "weights_")):
            self.members_: list[Any] = [Kriging(warm_start=self.warm_start), Forest(), SupportVectors()]
            errors = np.empty((len(values), len(MEMBERS)))
            for held in _folds(len(values)):
                for column, member in enumerate(self.members_):
                    errors[held, column] = (
                        member.fit(points[~held], values[~held]).predict(points[held]) - values[held]
                    )
            # Rescaled to a sum of one, these are the least-squares weights on the simplex.
            system = np.vstack([errors / (abs(errors).max() or 1), np.ones(len(MEMBERS))])
            weights = nnls(system, np.append(np.zeros(len(values)), 1))[0]
            self.weights_ = weights / weights.sum()
        for member in self.members_:
            member.fit(points, values)
        return self

    def predict(self, points: Floats) -> Floats:
        """Return the weighted mean of the members."""
        parts = (
            weight * member.predict(points)
            for weight, member in zip(self.weights_, self.members_, strict=True)
            if weight
        )
        return np.sum(list(parts), axis=0)


def _folds(count: int) -> Any:
    return np.arange(count) % FOLDS == np.arange(FOLDS)[:, None]


def cross_validate(points: Floats, values: Floats) -> tuple[dict[str, float], dict[str, float]]:
    """Return each surrogate's RMSE on rows that it did not see, and each member's mean weight in the mix.

    The folds are nested: the mix is weighed without the rows that score it. Rows must be in random order.
    """
    guesses, weights = np.empty((len(values), len(MEMBERS) + 2)), []
    for held in _folds(len(values)):
        mix = Mix(warm_start=True).fit(points[~held], values[~held])
        guesses[held, :-1] = np.column_stack([model.predict(points[held]) for model in (*mix.members_, mix)])
        guesses[held, -1] = values[~held].mean()
        weights.append(mix.weights_)
    errors = np.sqrt(((guesses - values[:, None]) ** 2).mean(axis=0))
    return dict(zip((*MEMBERS, "Mix", "Mean value"), errors, strict=True)), dict(
        zip(MEMBERS, np.mean(weights, axis=0), strict=True)
    )
