"""Splits that keep what is scored away from what was fitted: by group and by time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

__all__ = ["Split", "split_by_group", "split_by_time"]


class Split(NamedTuple):
    """Row numbers to fit on and to score on. A list of these serves as scikit-learn's ``cv``."""

    train: NDArray[np.intp]
    test: NDArray[np.intp]


def split_by_group(
    groups: ArrayLike, *, folds: int | None = None, rng: int | np.random.Generator = 0
) -> list[Split]:
    """Hold out whole groups: each in turn, or dealt at random into at most ``folds`` folds.

    >>> [split.test.tolist() for split in split_by_group(["ann", "bo", "ann"])]
    [[0, 2], [1]]
    """
    names, labels = np.unique(np.asarray(groups), return_inverse=True)
    if names.size < 2 or (folds is not None and folds < 2):
        raise InputError("Scoring on unseen data needs at least two groups (people, days) and two folds.")
    if folds is not None and folds < names.size:
        labels = (np.random.default_rng(rng).permutation(names.size) % folds)[labels]
    return [Split(np.flatnonzero(labels != k), np.flatnonzero(labels == k)) for k in range(labels.max() + 1)]


def split_by_time(times: ArrayLike, *, train_share: float) -> Split:
    """Fit on the earliest rows and score on the rest. Rows with one time stay on one side.

    >>> split_by_time([4, 1, 3, 2], train_share=0.5)
    Split(train=array([1, 3]), test=array([0, 2]))
    """
    times = np.asarray(times)
    if not 0 < train_share < 1:
        raise InputError(f"train_share must lie between 0 and 1, and was {train_share}.")
    distinct = np.unique(times)
    if distinct.size < 2:
        raise InputError("A split by time needs rows from at least two different times.")
    cut = max(np.sort(times)[min(round(train_share * times.size), times.size - 1)], distinct[1])
    return Split(np.flatnonzero(times < cut), np.flatnonzero(times >= cut))
