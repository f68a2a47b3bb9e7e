"""Learning which incidents matter from an operator's tags, and choosing which to ask about."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from restudy.toolkit.progress import progress

#: How much each tag says that an incident matters.
TAGS = {"high-relevant": 1.0, "semi-relevant": 0.5, "not-relevant": 0.0, "noise": 0.0, "new-normal": 0.0}


def describe(incidents: pd.DataFrame) -> NDArray[np.float64]:
    """Standardise each incident's size, length and strength, and the kind of its first signal."""
    minutes = (incidents["end"] - incidents["start"]).dt.total_seconds() / 60
    kinds = pd.get_dummies([members[0].detector for members in incidents["members"]]).to_numpy(float)
    rows = np.column_stack(
        [np.log1p(incidents[["streams", "peak", "importance", "score"]]), np.log1p(minutes), kinds]
    )
    return np.column_stack([np.ones(len(rows)), (rows - rows.mean(axis=0)) / (rows.std(axis=0) + 1e-9)])


def fit_relevance(rows: NDArray[np.float64], relevance: NDArray[np.float64]) -> NDArray[np.float64]:
    """Fit logistic regression with a standard normal prior, which takes half-true labels too."""
    weights = np.zeros(rows.shape[1])
    for _ in range(12):
        chances = expit(rows @ weights)
        curvature = (rows.T * chances * (1 - chances)) @ rows + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, rows.T @ (chances - relevance) + weights)
    return weights


def tags_of(incidents: pd.DataFrame, tags: pd.DataFrame) -> list[str]:
    """Give each incident the last tag whose time it overlaps and whose stream, if one is named, it holds."""
    given = [""] * len(incidents)
    for tag in tags.itertuples():
        for at in np.flatnonzero(
            (incidents["start"].dt.floor("min") <= tag.end) & (tag.start <= incidents["end"].dt.ceil("s"))
        ):
            if not tag.first or any(signal.stream == tag.first for signal in incidents["members"].iloc[at]):
                given[at] = tag.tag
    return given


def rank_incidents(incidents: pd.DataFrame, tags: pd.DataFrame | None = None) -> pd.DataFrame:
    """Sort incidents by score or, given tags of both kinds, by the learnt ``chance`` that they matter.

    The column ``ask`` then marks the untagged incident about which the model is least sure.
    """
    ranked = incidents.assign(tag="" if tags is None or incidents.empty else tags_of(incidents, tags))
    relevance = ranked["tag"].map(TAGS).to_numpy(float)
    known = np.isfinite(relevance)
    if len(set(relevance[known])) < 2:
        return ranked.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    rows = describe(ranked)
    margins = rows @ fit_relevance(rows[known], relevance[known])
    ranked = ranked.assign(
        chance=expit(margins), ask=~known & (np.arange(len(rows)) == _least_sure(margins, known))
    )
    return ranked.sort_values("chance", ascending=False, kind="stable", ignore_index=True)


def learning_curves(
    incidents: pd.DataFrame, matters: NDArray[np.bool_], *, steps: int, rng: int
) -> pd.DataFrame:
    """Tag the earlier half at random or at the boundary, 30 times over, and score on the later half."""
    rows, half, generator = describe(incidents), len(incidents) // 2, np.random.default_rng(rng)
    results = []
    for trial in progress(range(30), label="Tagging", unit="trial"):
        order = generator.permutation(half)
        for way in ("At random", "Least sure first"):
            known = np.isin(np.arange(half), order[:2])
            for count in range(2, min(steps, half - 1) + 1):
                margins = rows @ fit_relevance(rows[:half][known], matters[:half][known].astype(float))
                results.append((way, trial, count, np.mean((margins[half:] > 0) == matters[half:])))
                known[order[count] if way == "At random" else _least_sure(margins[:half], known)] = True
    return pd.DataFrame(results, columns=["way", "trial", "tags", "accuracy"])


def _least_sure(margins: NDArray[np.float64], known: NDArray[np.bool_]) -> int:
    return int(np.where(known, np.inf, abs(margins).round(9)).argmin())
