"""Quality by topic, and the paper's grid of models, features and directions."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import rankdata
from sklearn.ensemble import RandomForestClassifier

from restudy.errors import InputError
from restudy.methods.language.news import topics as learning
from restudy.methods.language.news.features import ArticleFeatures, Kind
from restudy.toolkit import text
from restudy.toolkit.intervals import Estimate, mean_interval
from restudy.toolkit.progress import progress
from restudy.toolkit.splits import Split

FEATURES: dict[str, list[Kind]] = {
    "Letters": ["letters"],
    "Shared space": ["shared"],
    "Letters + space": ["letters", "shared"],
    "Concept counts": ["counts"],
    "Concepts": ["concepts"],
    "Concepts + space": ["concepts", "shared"],
    "Pretrained": ["encoded"],
}
MODELS = ("forest", "logistic", "svm")


def quality(
    scores: NDArray[Any], truth: NDArray[np.bool_], topics: list[str], taxonomy: text.Taxonomy
) -> pd.DataFrame:
    """Tabulate each topic's ``examples``, ``auc`` and ``f1``. Both are NaN without examples of each kind."""
    chosen, size = learning.decide(scores, topics, taxonomy)[1], truth.sum(axis=0)
    pairs = np.where((size > 0) & (size < len(truth)), size * (len(truth) - size), np.nan)
    auc = ((rankdata(scores.round(9), axis=0) * truth).sum(axis=0) - size * (size + 1) / 2) / pairs
    f1 = 2 * (chosen & truth).sum(axis=0) / np.where(np.isnan(pairs), np.nan, chosen.sum(axis=0) + size)
    return pd.DataFrame({"topic": topics, "examples": size, "auc": auc, "f1": f1})


def _forests(rows: Any, targets: NDArray[np.bool_], others: Any, rng: int) -> NDArray[np.float64]:
    forest = RandomForestClassifier(10, class_weight="balanced", random_state=rng)
    if 2 * rows.nnz > np.prod(rows.shape):
        rows, others = rows.toarray(), others.toarray()
    shares = [forest.fit(rows, column).predict_proba(others)[:, -1] * column.any() for column in targets.T]
    return np.transpose(shares) - 0.5


def grid(
    articles: pd.DataFrame,
    cells: Mapping[str, Sequence[str]],
    *,
    taxonomy: text.Taxonomy,
    sources: Sequence[str] | None = None,
    held_out: NDArray[np.bool_] | None = None,
    fewest: int = 5,
    rng: int,
) -> pd.DataFrame:
    """Train in each source language and test in all, on stories that training never saw in any language.

    ``cells`` gives the models to try on each entry of ``FEATURES``. The test is ``held_out``, or else each of
    three folds. Without ``sources``, all languages train together. ``unweighted`` is a plain logistic
    regression.
    """
    groups, topics = learning.story_groups(articles), learning.common_topics(articles, taxonomy, fewest)
    truth, languages = learning.targets_of(articles, taxonomy, topics), articles["language"].to_numpy()
    if held_out is None:
        splits = text.stratified_folds(
            articles["language"] + articles["topics"].str[0], groups, folds=3, rng=rng
        )
    else:
        splits = [Split(np.flatnonzero(~np.isin(groups, groups[held_out])), np.flatnonzero(held_out))]
    tested, tables = np.concatenate([split.test for split in splits]), []
    runs = list(product(sources or [""], cells))
    for source, name in progress(runs, total=len(runs), label="Testing", unit="model"):
        scores = {model: np.zeros(truth.shape) for model in cells[name]}
        for train, test in splits:
            train = train if not source else train[languages[train] == source]
            features, rows = ArticleFeatures.fit(articles.iloc[train], FEATURES[name])
            others = features.transform(articles.iloc[test])
            for model, filled in scores.items():
                if model == "forest":
                    filled[test] = _forests(rows, truth[train], others, rng)
                    continue
                if model == "unweighted":
                    weights, intercepts = learning.fit_linear(rows, truth[train], "logistic", balanced=False)
                else:
                    learner: learning.Learner = "svm" if model == "svm" else "logistic"
                    weights, intercepts = learning.fit_tuned(rows, truth[train], groups[train], learner, rng)
                filled[test] = others @ weights + intercepts
        for model, target in product(scores, np.unique(languages)):
            at = tested[languages[tested] == target]
            labels = {"features": name, "model": model, "source": source, "target": target}
            tables.append(quality(scores[model][at], truth[at], topics, taxonomy).assign(**labels))
    table = pd.concat(tables, ignore_index=True)
    return table.assign(across=table["source"] != table["target"])


def transfer(model: learning.TopicModel, taught: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    """Tabulate the :func:`quality` on labelled new articles, less repeats and translations of taught ones."""
    groups = learning.story_groups(pd.concat([taught, new], ignore_index=True))
    new = new[~np.isin(groups[len(taught) :], groups[: len(taught)]) & new["topics"].map(bool)]
    if new.empty:
        return pd.DataFrame(columns=["topic", "examples", "auc", "f1"])
    return quality(
        model.scores(new),
        learning.targets_of(new, model.taxonomy, model.topics),
        model.topics,
        model.taxonomy,
    )


def mean_of(table: pd.DataFrame, score: str = "auc", *, rng: int) -> Estimate:
    """Estimate the mean score over the rows of a grid, resampling whole topics."""
    table = table.dropna(subset=score)
    if table.empty:
        raise InputError(
            "No topic can be scored: within one language, each needs articles with and without it."
        )
    return mean_interval(table[score], groups=table["topic"], rng=rng)


def lead(table: pd.DataFrame, score: str, factor: str, better: str, worse: str, *, rng: int) -> Estimate:
    """Estimate how far one level of a factor (``model`` or ``features``) leads another, all else alike."""
    rest = [name for name in ("corpus", "topic", "features", "model", "source", "target") if name != factor]
    wide = table.pivot(index=rest, columns=factor, values=score)
    return mean_of((wide[better] - wide[worse]).rename(score).reset_index(), score, rng=rng)


def summary(table: pd.DataFrame) -> pd.DataFrame:
    """Average a grid over its topics and languages."""
    table = table[table["model"] != "unweighted"]
    return (
        table.groupby(["corpus", "features", "model", "across"], sort=False)[["auc", "f1"]]
        .mean()
        .reset_index()
    )
