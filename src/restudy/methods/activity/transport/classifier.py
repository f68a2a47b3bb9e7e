"""A forest on a named set of features, or on the few that a search finds."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

from restudy.errors import InputError
from restudy.methods.activity.transport.features import FEATURE_SETS, columns_of
from restudy.toolkit.signals import selection
from restudy.toolkit.signals.scoring import deal_folds, likeliest

EXTRA_TREES = "Lengths, extra trees"
SEARCHES = ("Forward", "Backward")
MOST_ADDED = 10
_MOST_WINDOWS_SEARCHED, _MOST_ROWS_A_TREE = 3000, 20_000


class ModeClassifier(ClassifierMixin, BaseEstimator):
    """Tell the mode of transport from a table of :func:`transport_features`.

    Parameters
    ----------
    method
        One of the ``FEATURE_SETS``, for a random forest on it; ``Forward`` or ``Backward``, for one on
        selected features; or ``Lengths, extra trees``.
    shortlist
        A search runs among this many features, those that a first forest leans on most, and adds at most
        ten. With 0 it is the paper's exact search, which takes hours.

    Attributes
    ----------
    columns_
        The features in use. A forward search lists them in the order found.
    """

    def __init__(
        self, method: str = EXTRA_TREES, *, trees: int = 100, shortlist: int = 12, random_state: int = 0
    ) -> None:
        self.method, self.trees, self.shortlist, self.random_state = method, trees, shortlist, random_state

    def fit(self, X: pd.DataFrame, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Learn. A search fits on half of the ``groups`` (people or trips), and judges on the rest."""
        labels = np.asarray(y)
        if self.method in SEARCHES:
            self.columns_ = self._search(X, labels, groups)
        elif self.method in (*FEATURE_SETS, EXTRA_TREES):
            self.columns_ = columns_of(self.method.split(",")[0], X.columns)
        else:
            raise InputError(f"method must be one of {[*FEATURE_SETS, *SEARCHES, EXTRA_TREES]}.")
        settings = {"random_state": self.random_state}
        if len(X) > _MOST_ROWS_A_TREE:
            settings |= {"bootstrap": True, "max_samples": _MOST_ROWS_A_TREE}
        forest = RandomForestClassifier(self.trees, **settings)
        if self.method == EXTRA_TREES:
            forest = ExtraTreesClassifier(
                3 * self.trees, min_samples_leaf=2, class_weight="balanced", **settings
            )
        self.forest_ = forest.fit(X[self.columns_].to_numpy(), labels)
        self.classes_ = self.forest_.classes_
        return self

    def predict_proba(self, X: pd.DataFrame) -> NDArray[np.float64]:
        """Return each window's probability of each of ``classes_``."""
        return self.forest_.predict_proba(X[self.columns_].to_numpy())

    def predict(self, X: pd.DataFrame) -> NDArray[np.object_]:
        """Return each window's likeliest mode."""
        return likeliest(pd.DataFrame(self.predict_proba(X), columns=self.classes_))

    def _search(self, features: pd.DataFrame, labels: NDArray, groups: ArrayLike | None) -> list[str]:
        about = pd.DataFrame({"label": labels, "unit": 0 if groups is None else np.asarray(groups)})
        if (about.groupby("label")["unit"].nunique() < 2).mean() > 0.5:  # then the later half is held out
            about["unit"] = (
                about.groupby("label").cumcount() * 2 // about.groupby("label")["unit"].transform("size")
            )
        every = len(about) // _MOST_WINDOWS_SEARCHED + 1
        table, about = features.to_numpy()[::every], about[::every]
        labels, split = labels[::every], deal_folds(about, "unit", folds=2, rng=self.random_state)[0]
        judge = RandomForestClassifier(self.trees, random_state=self.random_state)
        candidates = np.arange(table.shape[1])
        if self.shortlist:
            weights = judge.fit(table[split.train], labels[split.train]).feature_importances_
            candidates = np.argsort(-weights.round(12), kind="stable")[: self.shortlist]
            judge.set_params(n_estimators=min(self.trees, 8))
        score = selection.held_out_score(judge, table, labels, [split])
        if self.method == "Forward":
            path = selection.forward_selection(score, candidates, most=MOST_ADDED if self.shortlist else None)
        else:
            path = selection.backward_elimination(score, candidates)
        return features.columns[selection.best_step(path).columns].tolist()
