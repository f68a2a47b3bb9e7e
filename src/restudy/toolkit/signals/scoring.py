"""Scores of a classifier of windows, taken for each held-out person or trip."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.toolkit.intervals import Estimate, bootstrap
from restudy.toolkit.splits import Split, split_by_group


def class_scores(truth: ArrayLike, guesses: ArrayLike) -> dict[str, float]:
    """Return the ``accuracy``, and the mean ``precision``, ``recall`` and ``f1`` of the classes in ``truth``.

    >>> class_scores(["bus", "car", "car", "car"], ["car"] * 4)["recall"]
    0.5
    """
    truth, guesses = np.asarray(truth), np.asarray(guesses)
    codes = pd.factorize(np.concatenate([truth, guesses]))[0]
    true, guessed = codes[: len(truth)], codes[len(truth) :]
    actual = np.bincount(true)
    hits = np.bincount(true[true == guessed], minlength=len(actual))
    called = np.bincount(guessed, minlength=len(actual))[: len(actual)]
    return {
        "accuracy": float(hits.sum() / len(truth)),
        "precision": float(np.mean(hits / np.maximum(called, 1))),
        "recall": float(np.mean(hits / actual)),
        "f1": float(np.mean(2 * hits / (actual + called))),
    }


def likeliest(chances: pd.DataFrame) -> NDArray[np.object_]:
    """Name each row's likeliest column. Rounding error breaks no tie: the first of equals wins."""
    return chances.columns.to_numpy()[chances.to_numpy().round(9).argmax(axis=1)]


def pooled_f1(
    truth: ArrayLike, guesses: ArrayLike, groups: ArrayLike, *, less: ArrayLike | None = None, rng: int
) -> Estimate:
    """Estimate the classes' mean F1 over all windows, resampling whole people or trips.

    With ``less``, another method's guesses, it is the lead over that method.
    """
    codes, classes = pd.factorize(np.asarray(truth))
    places, names = pd.factorize(np.asarray(groups))

    def scorer(said: ArrayLike) -> Callable[[NDArray[np.intp]], float]:
        called = pd.Index(classes).get_indexer(np.asarray(said))
        counts = np.zeros((len(names), len(classes), len(classes) + 1))  # the last column is any other class
        np.add.at(counts, (places, codes, called), 1)

        def score(drawn: NDArray[np.intp]) -> float:
            table = counts[drawn].sum(axis=0)
            actual = table.sum(axis=1)
            return np.mean(2 * table.diagonal()[actual > 0] / (actual + table.sum(axis=0)[:-1])[actual > 0])

        return score

    first, second = scorer(guesses), (lambda _: 0.0) if less is None else scorer(less)
    return bootstrap(lambda drawn: first(drawn) - second(drawn), range(len(names)), rng=rng)


def held_out_units(about: pd.DataFrame) -> str | None:
    """Choose the column of windows to hold out by: ``person`` if that can be done, or else ``recording``.

    It can be done when at least two labels, and most of them, occur in more than one unit.
    """
    for column in ("person", "recording"):
        shared = about.groupby("label")[column].nunique() > 1
        if shared.sum() >= 2 and shared.mean() > 0.5:
            return column
    return None


def deal_folds(about: pd.DataFrame, units: str, *, folds: int, rng: int) -> list[Split]:
    """Deal whole people or recordings into folds, spreading those with the same main label over them."""
    main = about.groupby(units)["label"].agg(lambda labels: labels.mode()[0])
    order = main.sample(frac=1, random_state=rng).sort_values(kind="stable").index
    return split_by_group(order.get_indexer(about[units]) % folds)


def scores_by_group(truth: ArrayLike, guesses: ArrayLike, groups: ArrayLike) -> pd.DataFrame:
    """Return :func:`class_scores` for each person or trip, as a row each."""
    rows = pd.DataFrame({"truth": np.asarray(truth), "guess": np.asarray(guesses)}).groupby(
        np.asarray(groups)
    )
    return pd.DataFrame({name: class_scores(own["truth"], own["guess"]) for name, own in rows}).T
