"""One model for each topic against the rest, each with a threshold of its own."""

from collections.abc import Sequence
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import model_validator
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from restudy.errors import InputError
from restudy.methods.language.news.bridge import Bridge
from restudy.methods.language.news.features import ArticleFeatures, Kind
from restudy.toolkit import text
from restudy.toolkit.saved import Array, SavedModel

Learner = Literal["svm", "logistic"]
Linear = tuple[NDArray[Any], NDArray[Any]]


def story_groups(articles: pd.DataFrame) -> NDArray[np.intp]:
    """Number the articles so that repeats, and translations of one ``story``, share a number."""
    stories = np.where(
        articles["story"] == "", -1 - np.arange(len(articles)), articles["story"].factorize()[0]
    )
    return text.duplicate_groups(articles["text"], same=stories)


def common_topics(articles: pd.DataFrame, taxonomy: text.Taxonomy, fewest: int) -> list[str]:
    """List the topics, ancestors included, that at least ``fewest`` articles have and some do not."""
    sizes = articles["topics"].map(taxonomy.roll_up).explode().value_counts()
    topics = sorted(sizes.index[(sizes >= fewest) & (sizes < len(articles))])
    if not topics:
        raise InputError(
            f"No topic can be learnt: each needs {fewest} articles that have it in the column 'topics', and "
            "some that do not."
        )
    return topics


def targets_of(articles: pd.DataFrame, taxonomy: text.Taxonomy, topics: Sequence[str]) -> NDArray[np.bool_]:
    """Mark which articles (rows) have which topics (columns), by themselves or by a descendant."""
    return np.asarray(text.count_terms(map(taxonomy.roll_up, articles["topics"]), topics)[0].toarray() > 0)


def fit_linear(
    rows: csr_array, targets: NDArray[np.bool_], learner: Learner, *, balanced: bool = True
) -> Linear:
    """Fit each topic's weights and intercept. ``balanced`` gives its examples the weight of all the rest."""
    shares = targets.mean(axis=0).clip(1 / len(targets), 1 - 1 / len(targets))
    costs = 0.5 / np.where(targets, shares, 1 - shares) if balanced else np.ones(targets.shape)
    if learner == "svm":
        return text.fit_svms(rows, targets, costs)
    weights, intercepts = (
        np.zeros((rows.shape[1], targets.shape[1])),
        np.where(targets.all(axis=0), 1.0, -1.0),
    )
    for topic in np.flatnonzero(targets.any(axis=0) & ~targets.all(axis=0)):
        model = LogisticRegression(solver="liblinear", dual=True, tol=0.05, max_iter=1000, random_state=0)
        model.fit(rows, targets[:, topic], sample_weight=costs[:, topic])
        weights[:, topic], intercepts[topic] = model.coef_[0], model.intercept_[0]
    return weights, intercepts


def best_thresholds(scores: NDArray[Any], targets: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return for each column the cut that gives the best F1, halfway between two scores."""
    order = np.argsort(-scores, axis=0, kind="stable")
    ranked, hits = np.take_along_axis(scores, order, 0), np.take_along_axis(targets, order, 0).cumsum(axis=0)
    f1 = hits / (np.arange(1, len(scores) + 1)[:, None] + hits[-1])
    cuts = np.where(ranked[:-1] > ranked[1:], f1[:-1], 0).argmax(axis=0)[None]
    return np.asarray((np.take_along_axis(ranked, cuts, 0) + np.take_along_axis(ranked, cuts + 1, 0))[0] / 2)


def fit_tuned(
    rows: csr_array, targets: NDArray[np.bool_], groups: NDArray[Any], learner: Learner, rng: int
) -> Linear:
    """Fit the topics, and move each one's zero to the threshold that is best on three inner folds."""
    scores = np.zeros(targets.shape)
    rarest = (targets / targets.sum(axis=0).clip(1)).argmax(axis=1)
    for train, test in text.stratified_folds(rarest, groups, folds=3, rng=rng):
        weights, intercepts = fit_linear(rows[train], targets[train], learner)
        scores[test] = rows[test] @ weights + intercepts
    weights, intercepts = fit_linear(rows, targets, learner)
    return weights, intercepts - best_thresholds(scores, targets)


def decide(
    scores: NDArray[Any], topics: list[str], taxonomy: text.Taxonomy
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Raise each topic to its best descendant's score. Choose those above zero, or else the best."""
    raised, columns = scores.copy(), {topic: at for at, topic in enumerate(topics)}
    for at, topic in enumerate(topics):
        above = [columns[name] for name in taxonomy.ancestors.get(topic, ()) if name in columns]
        raised[:, above] = np.maximum(raised[:, above], scores[:, [at]])
    is_best = (raised == raised.max(axis=1, keepdims=True)) & (len(topics) > 1)
    return raised, (raised > 0) | is_best


class TopicModel(SavedModel):
    """Linear models of topics, with all that is needed to apply them in another language."""

    kind: Literal["news-topics"] = "news-topics"
    bridge: Bridge
    features: ArticleFeatures
    taxonomy: text.Taxonomy
    topics: list[str]
    weights: Array
    intercepts: Array

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if not self.weights.shape[1:] == self.intercepts.shape == (len(self.topics),):
            raise ValueError("the weights do not fit the topics")
        return self

    @classmethod
    def fit(
        cls,
        articles: pd.DataFrame,
        kinds: Sequence[Kind],
        *,
        taxonomy: text.Taxonomy,
        bridge: Bridge | None = None,
        learner: Learner = "svm",
        fewest: int = 5,
        rng: int = 0,
    ) -> Self:
        """Learn from labelled articles that ``bridge`` has annotated."""
        topics = common_topics(articles, taxonomy, fewest)
        features, rows = ArticleFeatures.fit(articles, kinds)
        weights, intercepts = fit_tuned(
            rows, targets_of(articles, taxonomy, topics), story_groups(articles), learner, rng
        )
        parts = {"features": features, "taxonomy": taxonomy.above(topics), "topics": topics}
        return cls.model_validate(
            {"bridge": bridge or Bridge(), "weights": weights, "intercepts": intercepts, **parts}
        )

    def scores(self, articles: pd.DataFrame) -> NDArray[np.float64]:
        """Score annotated articles for each topic. Zero is the threshold."""
        return np.asarray(self.features.transform(articles) @ self.weights + self.intercepts)

    def assign(self, articles: pd.DataFrame) -> pd.DataFrame:
        """List each annotated article's topics, with their ancestors. One with nothing known gets none."""
        rows = self.features.transform(articles)
        scores, chosen = decide(rows @ self.weights + self.intercepts, self.topics, self.taxonomy)
        is_known = (np.diff(rows.indptr) > 0) & (
            (articles["text"] != "") | articles["concepts"].map(bool)
        ).to_numpy()
        found = []
        for row in np.flatnonzero(is_known):
            picked = {self.topics[at]: scores[row, at] for at in np.flatnonzero(chosen[row])}
            # An ancestor of every training article has no model, and is implied all the same.
            picked = {name: picked.get(name, max(picked.values())) for name in self.taxonomy.roll_up(picked)}
            ranked = sorted(picked, key=lambda name: (-picked[name], self.taxonomy.path(name)))
            found += [
                (articles["id"].iloc[row], t, round(picked[t], 4), self.taxonomy.path(t)) for t in ranked
            ]
        return pd.DataFrame(found, columns=["id", "topic", "score", "path"])
