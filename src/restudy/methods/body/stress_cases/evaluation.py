"""Score the reasoner on people whom it has never met."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.methods.body.stress_cases.blend import BlendedReasoner
from restudy.methods.body.stress_cases.cases import STAGE, START, Cases
from restudy.methods.body.stress_cases.methods import TITLES, Method, features_for, reasoner_for
from restudy.methods.body.stress_cases.reasoner import CaseReasoner, signal_of
from restudy.toolkit.intervals import Estimate, bootstrap
from restudy.toolkit.splits import split_by_group

Seed = int | np.random.Generator
Reasoner = TypeVar("Reasoner", bound=CaseReasoner)
GUESSING, REGRESSION = "Guessing", "Logistic regression"
MOST_FOLDS = 40
_ROW_GROUPS = 100


def balanced_accuracy(truth: ArrayLike, answers: ArrayLike) -> float:
    """Return the share of each class's cases that were answered rightly, averaged over the classes.

    >>> balanced_accuracy(["rest", "rest", "rest", "stress"], ["rest"] * 4)
    0.5
    """
    classes = np.unique(np.asarray(truth), return_inverse=True)[1]
    return _mean_by_class(np.asarray(truth) == np.asarray(answers), classes, classes.max() + 1)


class Trial:
    """Answer every case from a library that holds nothing of its person, and score the answers.

    With one person only, whole stages are held out; in a table that names nobody, rows are.
    Widths and weights are learnt anew from each library. Past 40 groups, ten folds are used.
    ``settings`` go to every :class:`CaseReasoner`.

    Attributes
    ----------
    unit : str
        What is held out: ``person``, ``stage`` or ``row``.
    is_possible : bool
        False where holding a group out would leave a library with one class.
    """

    def __init__(self, cases: Cases, *, rng: Seed, **settings: Any) -> None:
        self.cases, self._settings = cases, settings
        self._seed = int(np.random.default_rng(rng).integers(2**32))
        self._labels = cases.labels
        self.unit, self._groups = _groups(cases.about)
        count = len(set(self._groups))
        folds = None if count <= MOST_FOLDS else 10
        self._splits = split_by_group(self._groups, folds=folds, rng=self._seed) if count > 1 else []
        self.is_possible = count > 1 and all(len(set(self._labels[s.train])) > 1 for s in self._splits)

    def answers(self, method: Method, *, dead: str = "", shuffled: bool = False) -> NDArray[np.str_]:
        """Answer by a method, perhaps with a signal dead in the new cases, or with shuffled labels."""
        answers = np.empty_like(self._labels)
        for model, queries, rows in self._folds(reasoner_for(method, **self._settings), method, shuffled):
            lost = {name: np.nan for name in queries if signal_of(name) == dead}
            answers[rows] = model.predict(queries.assign(**lost))
        return answers

    def signal_answers(self) -> dict[str, NDArray[np.str_]]:
        """Answer by each signal alone. Where it is missing it can only guess, and takes the first class."""
        answers: dict[str, NDArray[np.str_]] = defaultdict(lambda: np.empty_like(self._labels))
        for model, queries, rows in self._folds(CaseReasoner(**self._settings)):
            for signal, scores in model.signal_scores(queries).items():
                answers[signal][rows] = model.classes_[scores.argmax(axis=1)]
        return dict(answers)

    def regression_answers(self) -> NDArray[np.str_]:
        """Answer by logistic regression alone on all the features, the usual strong baseline."""
        answers = np.empty_like(self._labels)
        for model, queries, rows in self._folds(BlendedReasoner(weights="equal")):
            answers[rows] = model.classes_[model.regression_scores(queries).argmax(axis=1)]
        return answers

    def clock_answers(self) -> NDArray[np.str_]:
        """Answer from the time since the recording began, with no sensor at all."""
        clock = replace(self.cases, features=self.cases.about[[START]])
        return Trial(clock, rng=self._seed).answers("features")

    def compare(self, methods: Iterable[Method], *, signals: bool = True) -> dict[str, NDArray[np.str_]]:
        """Answer by guessing, by logistic regression, by each method and by each signal alone."""
        alone = self.signal_answers() if signals else {}
        return {
            GUESSING: np.full_like(self._labels, self.cases.about["label"].mode()[0]),
            REGRESSION: self.regression_answers(),
            **{TITLES[method]: self.answers(method) for method in methods},
            **{f"Only {signal}": answers for signal, answers in alone.items()},
        }

    def score(self, answers: NDArray[np.str_], *rivals: NDArray[np.str_]) -> Estimate:
        """Estimate balanced accuracy or, given rivals, the lead over their mean, resampling groups."""
        credit = (answers == self._labels).astype(float)
        if rivals:
            credit -= np.mean([rival == self._labels for rival in rivals], axis=0)
        names, classes = np.unique(self._labels, return_inverse=True)
        return bootstrap(
            lambda rows: _mean_by_class(credit[rows], classes[rows], len(names)), self._groups, rng=self._seed
        )

    def _folds(
        self, model: Reasoner, method: Method = "features", shuffled: bool = False
    ) -> Iterator[tuple[Reasoner, pd.DataFrame, NDArray[np.intp]]]:
        if not self.is_possible:
            raise InputError(f"Holding out each {self.unit} in turn leaves a library with under two classes.")
        features = self.cases.features[features_for(method, self.cases.features)]
        if not isinstance(model.weights, str) and {*features, *map(signal_of, features)}.isdisjoint(
            model.weights
        ):
            model.set_params(weights="learnt")  # the given weights are for another method's features
        generator = np.random.default_rng(self._seed)
        for train, test in self._splits:
            labels = generator.permutation(self._labels[train]) if shuffled else self._labels[train]
            yield model.fit(features.iloc[train], labels), features.iloc[test], test


def _groups(about: pd.DataFrame) -> tuple[str, NDArray[np.intp]]:
    for unit, column in (("person", "person"), ("stage", STAGE)):
        if column in about and about[column].nunique() > 1:
            return unit, pd.factorize(about[column])[0]
    return "row", np.arange(len(about)) % _ROW_GROUPS


def _mean_by_class(credit: NDArray[Any], classes: NDArray[np.intp], count: int) -> float:
    sizes = np.bincount(classes, minlength=count)
    return float(np.mean(np.bincount(classes, credit) / sizes)) if sizes.all() else np.nan
