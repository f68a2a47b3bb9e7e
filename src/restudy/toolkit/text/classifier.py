"""The one text classifier: tf-idf weights under a linear model."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import model_validator
from sklearn.base import BaseEstimator, ClassifierMixin

from restudy.errors import InputError
from restudy.toolkit.saved import Array, SavedModel
from restudy.toolkit.text.features import Kind, TextFeatures
from restudy.toolkit.text.svm import fit_svms


class TextModel(SavedModel):
    """What a :class:`TextClassifier` has learnt."""

    kind: Literal["text-classifier"] = "text-classifier"
    features: TextFeatures
    classes: list[str]
    weights: Array
    intercepts: Array

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        terms, classes = len(self.features.idf), len(self.classes)
        if classes < 2 or self.weights.shape != (terms, classes) or self.intercepts.shape != (classes,):
            raise ValueError("the weights do not fit the terms and classes")
        return self

    def scores(self, texts: Iterable[str]) -> NDArray[np.float64]:
        """Score each text for each class. A text with no known term gets the intercepts."""
        return np.asarray(self.features.transform(texts) @ self.weights + self.intercepts)

    def suggest(self, texts: Iterable[str]) -> dict[str, NDArray[Any]]:
        """Give each text its ``best`` class, the ``second`` and the ``lead`` of one over the other.

        A text with no known term gets no class.
        """
        rows = self.features.transform(texts)
        scores = rows @ self.weights + self.intercepts
        order = np.argsort(-scores, axis=1, kind="stable")[:, :2]
        known = np.diff(rows.indptr) > 0
        best, second = np.where(known, np.array(self.classes)[order.T], "")
        lead = np.where(known, -np.diff(np.take_along_axis(scores, order, 1))[:, 0], np.nan)
        return {"best": best, "second": second, "lead": lead.round(4)}


class TextClassifier(ClassifierMixin, BaseEstimator):
    """Sort texts into classes. After ``fit``, ``model_`` is a :class:`TextModel` that can be saved.

    Parameters
    ----------
    kinds
        The kinds of term. Runs of letters beside words suit inflected languages and misspellings.
    method
        A linear SVM for each class against the rest, or multinomial naive Bayes.
    cost
        The SVM's C: how dearly it pays for an error.
    """

    def __init__(
        self,
        kinds: Sequence[Kind] = ("words", "letters"),
        method: Literal["svm", "bayes"] = "svm",
        cost: float = 1.0,
    ) -> None:
        self.kinds = kinds
        self.method = method
        self.cost = cost

    def fit(self, texts: Iterable[str], labels: ArrayLike) -> Self:
        """Learn terms, weights and classes from these texts alone."""
        self.classes_, codes = np.unique(np.asarray(labels), return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("Learning to sort texts needs examples of at least two categories.")
        features, rows = TextFeatures.fit(texts, self.kinds)
        targets = codes[:, None] == np.arange(len(self.classes_))
        if self.method == "bayes":
            totals = rows.T @ targets.astype(float) + 1
            weights, intercepts = np.log(totals / totals.sum(axis=0)), np.log(targets.mean(axis=0))
        else:
            weights, intercepts = fit_svms(rows, targets, self.cost)
        classes = list(map(str, self.classes_))
        self.model_ = TextModel(features=features, classes=classes, weights=weights, intercepts=intercepts)
        return self

    def decision_function(self, texts: Iterable[str]) -> NDArray[np.float64]:
        """Return a score for each text and class, also when there are only two."""
        return self.model_.scores(texts)

    def predict(self, texts: Iterable[str]) -> NDArray[Any]:
        """Return each text's best class."""
        return np.asarray(self.classes_[self.decision_function(texts).round(9).argmax(axis=1)])
