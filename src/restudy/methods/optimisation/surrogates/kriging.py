"""Kriging, and the improvement that it expects of an untried point."""

from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dpotrf, dpotri, dtrtri
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from scipy.special import erfcx, ndtr
from sklearn.base import BaseEstimator, RegressorMixin

from restudy.methods.optimisation.evolution.problems import Floats

_LOG_SIGNAL, _LOG_NOISE = (0.0, 1.0), (-4.0, 2.0)  # the mean and spread of each prior
_LEAST_LOG_NOISE = np.log(1e-6)


class Kriging(RegressorMixin, BaseEstimator):
    """A Gaussian process with a Matérn 5/2 kernel, a length for each feature, and fitted noise.

    Features should lie in about the unit cube. Weak priors keep the fit sane on a handful of points.
    With ``warm_start``, a fit begins from the last one's lengths.
    """

    logs_: Floats

    def __init__(self, *, warm_start: bool = False) -> None:
        self.warm_start = warm_start

    def fit(self, points: ArrayLike, values: ArrayLike) -> Self:
        """Find the likeliest lengths, signal and noise."""
        points, values = np.asarray(points, dtype=float), np.asarray(values, dtype=float)
        self.centre_, self.spread_ = values.mean(), values.std() or 1.0
        scaled, features = (values - self.centre_) / self.spread_, points.shape[1]
        # Distances grow with the root of the dimension, so the expected lengths do too.
        prior = np.array([*[(np.log(0.4 * np.sqrt(features)), 1.0)] * features, _LOG_SIGNAL, _LOG_NOISE]).T
        self.logs_ = minimize(
            _surprise,
            self.logs_ if self.warm_start and hasattr(self, "logs_") else prior[0],
            (points, scaled, prior),
            method="L-BFGS-B",
            jac=True,
            bounds=[(-4, 6)] * (features + 1) + [(_LEAST_LOG_NOISE, 1)],
            options={"ftol": 1e-4, "maxiter": 60},
        ).x
        self.lengths_ = np.exp(self.logs_[:-2])
        return self._condition(points, scaled, np.full(len(points), np.exp(self.logs_[-1])))

    def predict(self, points: ArrayLike) -> Floats:
        """Return the expected value at each point."""
        return self.centre_ + self.spread_ * (self._covariance(points) @ self.weights_)

    def forecast(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """Return the expected value at each point and its standard deviation, without measurement noise."""
        across = self._covariance(points)
        variance = np.exp(self.logs_[-2]) - ((across @ self.whitener_) ** 2).sum(axis=1)
        mean = self.centre_ + self.spread_ * (across @ self.weights_)
        return mean, self.spread_ * np.sqrt(np.maximum(variance, 1e-12))

    def believing(self, points: Floats) -> Self:
        """Return a copy that takes its own predictions at these points for exact results.

        Were they noisy, they would leave the doubt nearly as it was, and a batch would pile up in one place.
        """
        guesses = self._covariance(points) @ self.weights_
        noises = np.append(self.noises_, np.full(len(points), np.exp(_LEAST_LOG_NOISE)))
        return copy(self)._condition(
            np.vstack([self.points_, points]), np.append(self.scaled_, guesses), noises
        )

    def _covariance(self, points: ArrayLike) -> Floats:
        return _matern(np.asarray(points) / self.lengths_, self.points_ / self.lengths_, self.logs_[-2])[0]

    def _condition(self, points: Floats, scaled: Floats, noises: Floats) -> Self:
        self.points_, self.scaled_, self.noises_ = points, scaled, noises
        factor = dpotrf(self._covariance(points) + np.diag(noises))[0]
        self.whitener_ = dtrtri(factor)[0]
        self.weights_ = self.whitener_ @ (scaled @ self.whitener_)
        return self


def _matern(first: Floats, second: Floats, log_signal: float) -> tuple[Floats, Floats]:
    """Return the covariances, and the factor that their slopes in the log lengths share."""
    reach = 5**0.5 * cdist(first, second)
    decay = np.exp(log_signal - reach)
    near = (1 + reach) * decay
    return near + reach * reach * decay / 3, near * (5 / 3)


def _surprise(logs: Floats, points: Floats, values: Floats, prior: Floats) -> tuple[float, Floats]:
    """Return the negative log posterior of the lengths, signal and noise, and its gradient."""
    stretched, noise = points / np.exp(logs[:-2]), np.exp(logs[-1])
    covariance, slopes = _matern(stretched, stretched, logs[-2])
    factor = dpotrf(covariance + noise * np.eye(len(points)))[0]
    inverse = dpotri(factor)[0]
    inverse = inverse + inverse.T - np.diag(inverse.diagonal())
    weights = inverse @ values
    pull = (inverse - np.outer(weights, weights)) / 2
    slopes *= pull
    by_length = 2 * (slopes.sum(axis=1) @ stretched**2 - (stretched * (slopes @ stretched)).sum(axis=0))
    gradient = np.append(by_length, [(pull * covariance).sum(), noise * pull.trace()])
    strain = (logs - prior[0]) / prior[1]
    return (values @ weights + strain @ strain) / 2 + np.log(
        factor.diagonal()
    ).sum(), gradient + strain / prior[1]


def log_expected_improvement(mean: Floats, deviation: Floats, best: float) -> Floats:
    """Return the logarithm of the expected amount by which a normal value falls below ``best``.

    The logarithm still tells points apart where the improvement itself would round to zero.
    """
    z = np.maximum((best - mean) / deviation, -1e6)
    above, below = np.maximum(z, 0), np.minimum(z, 0)
    density = (2 * np.pi) ** -0.5
    hopeful = np.log(above * ndtr(above) + density * np.exp(-(above**2) / 2))
    remote = np.log(density + below * erfcx(-below / 2**0.5) / 2) - below**2 / 2
    return np.log(deviation) + np.where(z > 0, hopeful, remote)
