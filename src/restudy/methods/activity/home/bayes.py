"""Naive Bayes as Weka computes it for numeric features."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

_STEP_OF_A_CONSTANT = 0.01
_LEAST_CHANCE = 1e-75


class NaiveBayes(ClassifierMixin, BaseEstimator):
    """A normal curve for each class and feature, with values rounded to the feature's usual step.

    Unlike scikit-learn's ``GaussianNB``, no curve is narrower than a sixth of a step. That matters for
    counts, most of which are always zero within a class.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Estimate the curves and how common each class is."""
        rows, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        self.classes_, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
        gaps = np.count_nonzero(np.diff(np.sort(rows, axis=0), axis=0), axis=0)
        self.step_ = np.where(gaps, np.ptp(rows, axis=0) / np.maximum(gaps, 1), _STEP_OF_A_CONSTANT)
        groups = [self._rounded(rows[codes == code]) for code in range(counts.size)]
        self.mean_ = np.array([group.mean(axis=0) for group in groups])
        self.spread_ = np.maximum([group.std(axis=0) for group in groups], self.step_ / 6)
        self.log_prior_ = np.log((counts + 1) / (counts + 1).sum())
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """Return each row's likeliest class."""
        check_is_fitted(self)
        offset = self._rounded(validate_data(self, X, dtype=float, reset=False))[:, None] - self.mean_
        upper, lower = (ndtr((offset + half) / self.spread_) for half in (self.step_ / 2, -self.step_ / 2))
        evidence = np.log(np.maximum(upper - lower, _LEAST_CHANCE)).sum(axis=2)
        return self.classes_[(self.log_prior_ + evidence).argmax(axis=1)]

    def _rounded(self, rows: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.rint(rows / self.step_) * self.step_
