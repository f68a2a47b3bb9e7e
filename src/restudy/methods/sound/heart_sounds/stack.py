"""The paper's stack: five classifiers judge each segment, and a sixth judges what they said."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from restudy.errors import InputError
from restudy.toolkit.frozen import Frozen, freeze
from restudy.toolkit.intervals import Seed
from restudy.toolkit.splits import Split

Recordings = Sequence[NDArray[np.float64]]
MEMBERS = ("Decision tree", "Naive Bayes", "Random forest", "Nearest neighbours", "Support vectors")
# Support vectors cost the square of the segments. Past this many, the members learn from a sample.
MOST_SEGMENTS = 6000


def stratified_folds(ill: ArrayLike, groups: ArrayLike, folds: int, rng: Seed) -> list[Split]:
    """Deal whole groups into folds like cards, the healthy first, so that each fold has its share of both."""
    members = np.unique(np.asarray(groups), return_inverse=True)[1]
    mostly_ill = np.bincount(members, np.asarray(ill)) > np.bincount(members) / 2
    if min(mostly_ill.sum(), (~mostly_ill).sum()) < 2:
        raise InputError("A stack needs at least two healthy and two ill people to learn from.")
    order = np.lexsort((np.random.default_rng(rng).random(mostly_ill.size), mostly_ill))
    fold = (np.argsort(order) % folds)[members]
    return [Split(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(fold.max() + 1)]


def summarise(members: Sequence[Frozen], recordings: Recordings) -> NDArray[np.float64]:
    """Give each recording's least, greatest and mean probability of illness, from each member in turn."""
    segments, sizes = np.concatenate(recordings), np.array([len(rows) for rows in recordings])
    chances = np.column_stack([member.predict_proba(segments)[:, 1] for member in members])
    least, most, total = (
        how.reduceat(chances, np.cumsum(sizes) - sizes) for how in (np.minimum, np.maximum, np.add)
    )
    return np.hstack([least, most, total / sizes[:, None]])


class SegmentStack(ClassifierMixin, BaseEstimator):
    """Classify recordings, each given as an array with a row of features for each segment.

    The judge learns from what the members said of people that they had not heard. It weighs the healthy and
    the ill alike, so its probabilities are those of a world where illness has even odds.

    Parameters
    ----------
    judge
        ``logistic`` for logistic regression, ``forest``, or ``support-vectors`` for a logistic regression
        that heeds only that member's mean.
    folds
        The folds that supply the judge's examples.

    Attributes
    ----------
    members_, judge_
        The fitted classifiers. The support vector machine says only 0 or 1 of a segment.
    """

    def __init__(self, *, judge: str = "logistic", folds: int = 3, rng: Seed = 0) -> None:
        self.judge = judge
        self.folds = folds
        self.rng = rng

    def fit(self, recordings: Recordings, ill: ArrayLike, people: ArrayLike | None = None) -> Self:
        """Learn from labelled recordings. Without ``people``, each is of a different person."""
        ill, generator = np.asarray(ill, dtype=bool), np.random.default_rng(self.rng)
        people = np.arange(len(ill)) if people is None else people
        summaries = np.zeros((len(ill), 3 * len(MEMBERS)))
        for train, test in stratified_folds(ill, people, self.folds, generator):
            members = _fit_members([recordings[n] for n in train], ill[train], generator)
            summaries[test] = summarise(members, [recordings[n] for n in test])
        if self.judge == "support-vectors":
            summaries[:, :-1] = 0
        judges = dict.fromkeys(("logistic", "support-vectors"), LogisticRegression())
        judges["forest"] = _forest(generator)
        self.judge_ = freeze(judges[self.judge].set_params(class_weight="balanced").fit(summaries, ill))
        self.members_ = _fit_members(recordings, ill, generator)
        self.classes_ = self.judge_.classes_
        return self

    def transform(self, recordings: Recordings) -> NDArray[np.float64]:
        """Give the 15 numbers that the judge sees: the members' five minima, five maxima and five means."""
        return summarise(self.members_, recordings)

    def predict_proba(self, recordings: Recordings) -> NDArray[np.float64]:
        """Give each recording's probabilities of being healthy and ill."""
        return self.judge_.predict_proba(self.transform(recordings))

    def predict(self, recordings: Recordings) -> NDArray[np.bool_]:
        """Tell which recordings are more likely ill."""
        return self.judge_.predict(self.transform(recordings))


def _forest(generator: np.random.Generator) -> Any:
    return RandomForestClassifier(30, min_samples_leaf=3, random_state=generator.integers(2**31))


def _fit_members(
    recordings: Recordings, ill: NDArray[np.bool_], generator: np.random.Generator
) -> list[Frozen]:
    sizes = np.array([len(rows) for rows in recordings])
    segments, labels = np.concatenate(recordings), np.repeat(ill, sizes)
    if len(labels) > MOST_SEGMENTS:
        # Each class and each recording weighs alike, so a rare class or a long recording skews nothing.
        weights = np.repeat(1 / (sizes * np.bincount(ill)[ill.astype(int)]), sizes)
        rows = generator.choice(len(labels), MOST_SEGMENTS, replace=False, p=weights / weights.sum())
        segments, labels = segments[rows], labels[rows]
    members = (
        DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, random_state=generator.integers(2**31)
        ),
        GaussianNB(),
        _forest(generator),
        make_pipeline(StandardScaler(), KNeighborsClassifier(min(5, len(labels)), algorithm="brute")),
        make_pipeline(StandardScaler(), SVC(class_weight="balanced")),
    )
    return [freeze(member.fit(segments, labels)) for member in members]
