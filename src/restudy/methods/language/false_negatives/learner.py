"""Clean the "no relation" rows, then train on the result."""

from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from restudy.errors import InputError
from restudy.methods.language.false_negatives import policy
from restudy.methods.language.false_negatives.classifier import NONE, RelationModel, describe, fit_linear
from restudy.toolkit.progress import progress
from restudy.toolkit.text import duplicate_groups, stratified_folds

LEARNING_RATE = 0.3


def unmarked(sentences: pd.DataFrame) -> pd.Series:
    """Return the sentences without their entity marks."""
    return sentences["sentence"].str.replace("</?e[12]>", "", regex=True)


def pooled_f1(true: NDArray[Any], said: NDArray[Any], none: Any, weights: Any = 1.0) -> float:
    """Return the F1 of all relations together. Naming ``none`` rightly earns nothing."""
    hits = (weights * ((true == said) & (true != none))).sum()
    return float(2 * hits / max((weights * (true != none)).sum() + (weights * (said != none)).sum(), 1e-9))


class Corpus:
    """Labelled sentences with the work that every way of cleaning them shares."""

    def __init__(self, sentences: pd.DataFrame, rng: int) -> None:
        self.sentences, self._rng = sentences, rng
        self.classes = [NONE, *sorted(set(sentences["label"]) - {NONE})]
        self.codes = pd.Index(self.classes).get_indexer(sentences["label"])
        if not self.codes.any():
            raise InputError("No sentence is labelled with a relation, so there is nothing to learn from.")
        if self.codes.all():
            raise InputError(
                "No sentence is labelled NA, Other or no_relation, so there is nothing to clean."
            )
        self.rows, self.terms = describe(sentences)
        self.groups = duplicate_groups(unmarked(sentences), similarity=0.8)

    def folds(self, count: int) -> list[Any]:
        """Split the rows, keeping repeats of a sentence together."""
        return stratified_folds(self.codes, self.groups, folds=count, rng=self._rng)

    def score(self, codes: NDArray[Any], train: NDArray[Any], test: NDArray[Any]) -> NDArray[np.float64]:
        """Score the test rows by a classifier of the training rows."""
        weights, intercepts = fit_linear(self.rows[train], codes[train], len(self.classes))
        return np.asarray(self.rows[test] @ weights + intercepts)

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        """Each row's class scores, from a classifier that never saw it."""
        scores = np.empty((len(self.codes), len(self.classes)))
        for train, test in self.folds(5):
            scores[test] = self.score(self.codes, train, test)
        return scores

    def train(self, codes: NDArray[Any], weights: Any = 1.0) -> RelationModel:
        """Fit the classifier to edited labels."""
        fitted, intercepts = fit_linear(self.rows, codes, len(self.classes), weights)
        return RelationModel(terms=self.terms, classes=self.classes, weights=fitted, intercepts=intercepts)


class RelationLearner(BaseEstimator):
    """Learn relations from sentences whose ``NA`` labels cannot be trusted.

    Parameters
    ----------
    method
        ``hfnd`` trains its policy by reinforcement, and ``rule`` is that policy untrained. ``weigh``
        suggests the rule's edits, but trains on the given labels with each NA row weighed by the chance
        that it is right. The baselines are
        ``none`` (no cleaning), ``drop`` (every NA row), ``downweight`` and ``confident`` (learning).
    epochs
        How often the policy and the classifier take turns.

    Attributes
    ----------
    model_
        The :class:`RelationModel`.
    edits_
        The NA rows, with their ``action``, ``new_label`` and ``suspicion`` from 0 to 1.
    hidden_
        The estimated share of true relations that are labelled NA.
    """

    def __init__(self, method: str = "weigh", epochs: int = 12, *, rng: int) -> None:
        self.method, self.epochs, self.rng = method, epochs, rng

    def fit(self, sentences: pd.DataFrame | Corpus) -> Self:
        """Clean and learn from labelled rows of :func:`read_sentences`."""
        corpus = sentences if isinstance(sentences, Corpus) else Corpus(sentences, self.rng)
        given, doubted = corpus.codes, corpus.codes == 0
        chances, self.hidden_ = policy.suspicion(corpus.scores, given)
        chooser = policy.Policy(corpus.scores[doubted], chances[doubted])
        if self.method == "hfnd":
            self._reinforce(corpus, chooser)
        if self.method in ("hfnd", "rule", "weigh"):
            codes = policy.edited(given, *chooser.choose())
        elif self.method == "confident":
            flagged = policy.confident_errors(policy.probabilities(corpus.scores, given), given)
            codes = np.where(doubted & flagged, -1, given)
        else:
            codes = given - doubted * {"none": 0, "downweight": 0, "drop": 1}[self.method]
        trust: Any = {"downweight": 0.2, "weigh": np.maximum(1 - chances, 0.02)}.get(self.method, 1)
        self.model_ = corpus.train(given if self.method == "weigh" else codes, np.where(doubted, trust, 1))
        self.labels_ = np.array([*corpus.classes, ""], dtype=object)[codes]
        actions = np.select([codes == 0, codes < 0], policy.ACTIONS[:2], policy.ACTIONS[2])
        edits = corpus.sentences.assign(action=actions, new_label=self.labels_, suspicion=chances.round(3))
        self.edits_ = edits[doubted]
        return self

    def _reinforce(self, corpus: Corpus, chooser: policy.Policy) -> None:
        generator = np.random.default_rng(self.rng)
        train, validation = corpus.folds(min(10, corpus.groups.max() + 1))[0]
        baseline = None
        for _ in progress(range(self.epochs), label="Reinforcing", unit="epoch"):
            choices = chooser.choose(generator)
            codes = policy.edited(corpus.codes, *choices)
            judged = validation[codes[validation] >= 0]
            reward = pooled_f1(codes[judged], corpus.score(codes, train, judged).round(6).argmax(axis=1), 0)
            baseline = reward if baseline is None else baseline
            chooser.reinforce(*choices, LEARNING_RATE * (reward - baseline))
            baseline += 0.3 * (reward - baseline)

    def predict(self, sentences: pd.DataFrame) -> NDArray[Any]:
        """Return the best label for each sentence."""
        return self.model_.predict(sentences)
