"""Four ways to classify when the classes come in groups. They take any table of features."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict, NonNegativeInt, model_validator
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.ensemble import RandomForestClassifier

from restudy.errors import InputError
from restudy.methods.activity.hierarchy.groups import match_groups
from restudy.toolkit.frozen import Frozen, freeze
from restudy.toolkit.signals import selection
from restudy.toolkit.signals.scoring import likeliest
from restudy.toolkit.splits import Split, split_by_group

Design = Literal["flat", "parent", "level", "joint"]
JOINT_DEPTH = 20


class Verdicts(NamedTuple):
    """For each row, the chosen group and activity, and the probability of every one of them."""

    group: NDArray[np.object_]
    activity: NDArray[np.object_]
    groups: pd.DataFrame
    activities: pd.DataFrame


class Part(BaseModel):
    """One classifier, and the columns that it reads."""

    model_config = ConfigDict(extra="forbid")

    columns: list[NonNegativeInt]
    classifier: Frozen

    def chances(self, features: NDArray[np.float64]) -> pd.DataFrame:
        if max(self.columns, default=0) >= features.shape[1]:
            raise InputError(f"The model was fitted to more than these {features.shape[1]} features.")
        chances = self.classifier.predict_proba(features[:, self.columns])
        return pd.DataFrame(chances, columns=self.classifier.classes)


class FittedHierarchy(BaseModel):
    """What was learnt: a classifier of groups at the ``top`` if the design has one, and those ``below``."""

    model_config = ConfigDict(extra="forbid")

    design: Design
    groups: dict[str, str]
    top: Part | None
    below: list[Part]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        known = sorted(str(name) for part in self.below for name in part.classifier.classes)
        tops = sorted(set(self.groups.values())) if self.design in ("parent", "level") else None
        if not known or known != sorted(self.groups) or (self.top and self.top.classifier.classes) != tops:
            raise ValueError("the classifiers do not match the groups")
        return self

    def judge(self, features: ArrayLike) -> Verdicts:
        """Classify rows of features."""
        table = np.asarray(features, dtype=float)
        if self.top is None:
            activities = self.below[0].chances(table)
            groups = activities.T.groupby(self.groups).sum().T
            activity = likeliest(activities)
            implied = pd.Series(activity).map(self.groups).to_numpy()
            return Verdicts(
                implied if self.design == "flat" else likeliest(groups), activity, groups, activities
            )
        groups = self.top.chances(table)
        group = likeliest(groups)
        if self.design == "level":
            activities = self.below[0].chances(_with_group(table, group, groups.columns))
            return Verdicts(group, likeliest(activities), groups, activities)
        within = pd.concat([part.chances(table) for part in self.below], axis=1).sort_index(axis=1)
        parents = within.columns.map(self.groups)
        activity = likeliest(within.where(group[:, None] == parents.to_numpy(), -1))
        return Verdicts(group, activity, groups, within * groups[parents].to_numpy())


class HierarchyClassifier(ClassifierMixin, BaseEstimator):
    """Predict an activity and its group.

    Parameters
    ----------
    groups
        Each activity's group. Without it, each is a group by itself.
    design
        ``flat`` ignores the groups. ``parent`` picks the group, and then that group's own classifier picks
        the activity. ``level`` gives the predicted group to a second classifier as a feature. ``joint``
        grows trees that predict both at once, as CLUS-HMC does.
    estimator
        The base classifier, by default a random forest. ``joint`` needs a tree or a forest.
    shortlist
        If above zero, each classifier tries this many features in order of gain ratio, and keeps those
        that raise the accuracy on held-out people.
    """

    def __init__(
        self,
        groups: Mapping[str, str] | None = None,
        design: Design = "flat",
        *,
        estimator: Any = None,
        shortlist: int = 0,
        random_state: int = 0,
    ) -> None:
        self.groups, self.design, self.estimator = groups, design, estimator
        self.shortlist, self.random_state = shortlist, random_state

    def fit(self, X: ArrayLike, y: ArrayLike, people: ArrayLike | None = None) -> Self:
        """Learn ``fitted_``. The folds inside it keep each of ``people`` together."""
        if self.design not in get_args(Design):
            raise InputError(f"design must be one of {', '.join(get_args(Design))}, not {self.design!r}.")
        table, activity = np.asarray(X, dtype=float), np.asarray(y).astype(str)
        people = np.arange(len(table)) if people is None else pd.factorize(np.asarray(people))[0]
        self.classes_, codes = np.unique(activity, return_inverse=True)
        groups = match_groups(self.groups, self.classes_.tolist())
        group = np.array(list(groups.values()))[codes]
        top = self._part(table, group, people) if self.design in ("parent", "level") else None
        if self.design == "parent":
            members = [group == name for name in np.unique(group)]
            below = [self._part(table[own], activity[own], people[own]) for own in members]
        elif self.design == "level" and top:
            # The second stage must learn how far to trust the first on people that the first has not seen.
            guessed, chosen = group.copy(), table[:, top.columns]
            for train, test in self._inner_splits(people):
                guessed[test] = self._new().fit(chosen[train], group[train]).predict(chosen[test])
            below = [self._part(_with_group(table, guessed, np.unique(group)), activity, people)]
        else:
            below = [self._part(table, activity, people, group if self.design == "joint" else None)]
        self.fitted_ = FittedHierarchy(design=self.design, groups=groups, top=top, below=below)
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.object_]:
        """Return each row's activity. ``fitted_.judge`` gives the groups too."""
        return self.fitted_.judge(X).activity

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """Return each row's probability of each of ``classes_``."""
        return self.fitted_.judge(X).activities.to_numpy()

    def _new(self) -> Any:
        if self.estimator is not None:
            return clone(self.estimator)
        depth = JOINT_DEPTH if self.design == "joint" else None
        return RandomForestClassifier(max_depth=depth, random_state=self.random_state)

    def _inner_splits(self, people: NDArray[np.intp]) -> list[Split]:
        units = people if np.ptp(people) else np.arange(len(people)) * 10 // len(people)
        return split_by_group(units, folds=2, rng=self.random_state)

    def _part(
        self,
        table: NDArray[np.float64],
        labels: NDArray,
        people: NDArray[np.intp],
        group: NDArray | None = None,
    ) -> Part:
        columns = list(range(table.shape[1]))
        classes, codes = np.unique(labels, return_inverse=True)
        if self.shortlist and len(classes) > 1:
            ranked = np.argsort(-selection.gain_ratios(table, codes), kind="stable")[: self.shortlist]
            judge = RandomForestClassifier(8, max_samples=0.5, random_state=self.random_state)
            score = selection.held_out_score(judge, table, codes, self._inner_splits(people), "accuracy")
            columns = selection.keep_if_better(score, ranked)[-1].columns
        if group is not None:
            # Gini impurity is the variance of the 0/1 vector. Three copies of the activity to four of the
            # group weigh the levels as CLUS does, by 0.75 to the power of the depth.
            codes = np.column_stack([codes] * 3 + [np.unique(group, return_inverse=True)[1]] * 4)
        fitted = self._new().fit(table[:, columns], codes)
        fitted.classes_ = classes  # those of the first output, which is the one that is frozen
        return Part(columns=columns, classifier=freeze(fitted))


def _with_group(table: NDArray[np.float64], group: NDArray, names: ArrayLike) -> NDArray[np.float64]:
    return np.column_stack([table, group[:, None] == np.asarray(names)])
