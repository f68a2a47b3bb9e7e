"""Not in the essay: the cases' vote, averaged with a logistic regression on the same features."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression

from restudy.methods.body.stress_cases.reasoner import CaseReasoner

MOST_CATEGORIES = 50
# A wild value counts as this many standard deviations at most, so that it cannot decide alone.
FURTHEST = 5


class BlendedReasoner(CaseReasoner):
    """A :class:`CaseReasoner` whose scores are half its own and half a logistic regression's.

    Neighbours follow local detail. The regression adds up many weak, correlated hints, which is what
    neighbours do badly. It uses only the features that have weight, and takes missing values as average.
    """

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Store the cases, and fit the regression to them."""
        super().fit(X, y)
        stored = np.ma.masked_invalid(self._stored.T)
        self._centres = stored.mean(axis=0).filled(0)
        self._common_codes = {
            place: np.argsort(-np.bincount(stored[:, place].compressed().astype(int)), kind="stable")
            for place in np.flatnonzero(self.weights_.index.isin(self._categories))
        }
        self._regression = LogisticRegression(class_weight="balanced", max_iter=1000)
        self._regression.fit(self._design(self._stored.T), self._labels)
        return self

    def regression_scores(self, X: Any) -> NDArray[np.float64]:
        """Return the regression's class probabilities by themselves."""
        return self._regression.predict_proba(self._design(self._queries(X)))

    def class_scores(self, X: Any) -> NDArray[np.float64]:
        """Return the mean of both scores. A row is still all zero where no stored case is at all alike."""
        votes = super().class_scores(X)
        return (votes + self.regression_scores(X)) / 2 * votes.any(axis=1, keepdims=True)

    def _design(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        # The reasoner keeps numbers in units of a triangle's base, which is twice its width.
        standard = np.nan_to_num((values - self._centres) * 2 * self.width).clip(-FURTHEST, FURTHEST)
        return np.hstack(
            [
                values[:, [place]] == self._common_codes[place][:MOST_CATEGORIES]
                if place in self._common_codes
                else standard[:, [place]]
                for place in np.flatnonzero(self.weights_)
            ],
            dtype=float,
        )
