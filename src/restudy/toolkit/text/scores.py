"""Scores of labels and of sets of labels, with 95% intervals over groups of repeated texts."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.toolkit.intervals import Estimate, Seed, bootstrap, mean_interval
from restudy.toolkit.progress import progress
from restudy.toolkit.splits import Split

RESAMPLES = 300


def held_out_labels(model: Any, rows: Any, labels: ArrayLike, splits: Sequence[Split]) -> NDArray[Any]:
    """Fit on each split's training rows and label its test rows. The answers follow the splits' order."""
    rows, labels = np.asarray(rows, dtype=object if isinstance(rows, list) else None), np.asarray(labels)
    fits = progress(splits, total=len(splits), label="Testing", unit="split")
    return np.concatenate([model.fit(rows[train], labels[train]).predict(rows[test]) for train, test in fits])


def accuracy(true: ArrayLike, said: ArrayLike, *, groups: ArrayLike | None = None, rng: Seed) -> Estimate:
    """Estimate the share of labels that are right."""
    return mean_interval(np.asarray(true) == np.asarray(said), groups=groups, rng=rng)


def macro_f1(true: ArrayLike, said: ArrayLike, *, groups: ArrayLike | None = None, rng: Seed) -> Estimate:
    """Estimate the mean F1 of the classes that occur in ``true``, in which a rare class counts in full."""
    codes, names = pd.factorize(np.concatenate([np.asarray(true), np.asarray(said)]))
    actual, given = np.split(codes, 2)
    members = pd.factorize(np.arange(len(actual)) if groups is None else np.asarray(groups))[0]

    def score(drawn: NDArray[np.intp]) -> float:
        weights = np.bincount(drawn, minlength=members.max() + 1)[members]
        hits = np.bincount(actual, weights * (actual == given), len(names))
        size, calls = np.bincount(actual, weights, len(names)), np.bincount(given, weights, len(names))
        return float(np.mean(2 * hits[size > 0] / (size + calls)[size > 0]))

    units, draw = members.max() + 1, np.random.default_rng(rng)
    ends = np.quantile([score(draw.integers(units, size=units)) for _ in range(RESAMPLES)], [0.025, 0.975])
    return Estimate(score(np.arange(units)), *map(float, ends))


def set_scores(
    true: Iterable[Collection[Hashable]],
    said: Iterable[Collection[Hashable]],
    *,
    groups: ArrayLike | None = None,
    rng: Seed,
) -> dict[str, Estimate]:
    """Estimate ``precision``, ``recall`` and ``f1`` of each text's set of labels, pooled over the texts.

    With ``k`` labels said for each text, this is precision at ``k``. With both sides rolled up a
    taxonomy, these are the hierarchical scores.

    >>> set_scores([{"a", "b"}, {"c"}], [{"a"}, {"c"}], rng=0)["f1"].value
    0.8
    """
    pairs = [(set(wanted), set(given)) for wanted, given in zip(true, said, strict=True)]
    hits, size, calls = np.array([(len(a & b), len(a), len(b)) for a, b in pairs]).T
    units = np.arange(len(pairs)) if groups is None else groups

    def ratio(total: NDArray[Any]) -> Estimate:
        return bootstrap(
            lambda rows: hits[rows].sum() / max(total[rows].sum(), 0.5), units, rng=rng, resamples=RESAMPLES
        )

    return {"precision": ratio(calls), "recall": ratio(size), "f1": ratio((size + calls) / 2)}


def coverage_curve(right: ArrayLike, confidence: ArrayLike, *, points: int = 20) -> pd.DataFrame:
    """Tabulate the ``accuracy`` of the surest answers against the share ``answered``."""
    order = np.argsort(-np.round(confidence, 9), kind="stable")  # type: ignore[arg-type]
    sizes = np.unique(np.ceil(np.arange(1, points + 1) * len(order) / points).astype(int))
    hits = np.cumsum(np.asarray(right)[order])[sizes - 1]
    return pd.DataFrame({"answered": sizes / len(order), "accuracy": hits / sizes})
