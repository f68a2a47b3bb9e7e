"""Scores of a classifier of windows, taken for each held-out person or trip."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray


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


def scores_by_group(truth: ArrayLike, guesses: ArrayLike, groups: ArrayLike) -> pd.DataFrame:
    """Return :func:`class_scores` for each person or trip, as a row each."""
    rows = pd.DataFrame({"truth": np.asarray(truth), "guess": np.asarray(guesses)}).groupby(
        np.asarray(groups)
    )
    return pd.DataFrame({name: class_scores(own["truth"], own["guess"]) for name, own in rows}).T
