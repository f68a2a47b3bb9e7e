"""Choose a few features out of many. Each search asks ``score`` how good a list of columns is."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import entr
from sklearn.base import clone

from restudy.toolkit.progress import progress
from restudy.toolkit.signals.scoring import class_scores
from restudy.toolkit.splits import Split

Score = Callable[[list[int]], float]


class Step(NamedTuple):
    """A set of columns that a search passed through, and its score."""

    columns: list[int]
    score: float


def gain_ratios(features: ArrayLike, labels: ArrayLike, *, bins: int = 10) -> NDArray[np.float64]:
    """Return what each column tells of the label, as a share of the column's own entropy.

    Columns are cut into ``bins`` of about equal counts, and equal values stay together.

    >>> gain_ratios([[0, 5], [0, 6], [1, 5], [1, 6]], ["sit", "sit", "run", "run"]).tolist()
    [1.0, 0.0]
    """
    classes = np.unique(np.asarray(labels), return_inverse=True)[1]
    ratios = []
    for column in np.asarray(features, dtype=float).T:
        places = np.searchsorted(np.sort(column), column) * bins // len(column)
        joint = np.bincount(classes * bins + places, minlength=(classes.max() + 1) * bins) / len(column)
        joint = joint.reshape(-1, bins)
        own = entr(joint.sum(axis=0)).sum()
        ratios.append((entr(joint.sum(axis=1)).sum() + own - entr(joint).sum()) / own if own > 1e-12 else 0.0)
    return np.abs(ratios).round(12)


def held_out_score(
    model: Any, features: ArrayLike, labels: ArrayLike, splits: Sequence[Split], measure: str = "f1"
) -> Score:
    """Make a ``score``: the model's mean ``f1`` or ``accuracy`` on the test rows of the splits."""
    table, truth = np.asarray(features, dtype=np.float32), np.unique(labels, return_inverse=True)[1]

    def score(columns: list[int]) -> float:
        chosen, scores = table[:, sorted(columns)], []
        for train, test in splits:
            guesses = clone(model).fit(chosen[train], truth[train]).predict(chosen[test])
            scores.append(class_scores(truth[test], guesses)[measure])
        return round(float(np.mean(scores)), 12)

    return score


def keep_if_better(score: Score, ranked: Iterable[int]) -> list[Step]:
    """Try the columns once each, in order, and keep one only if the score rises."""
    path = [Step([], -np.inf)]
    for column in ranked:
        columns = [*path[-1].columns, int(column)]
        if (tried := score(columns)) > path[-1].score:
            path.append(Step(columns, tried))
    return path[1:]


def forward_selection(score: Score, columns: Iterable[int], *, most: int | None = None) -> list[Step]:
    """Add whichever column scores best, until there are ``most``. Of equals, the earliest listed wins.

    >>> best_step(forward_selection(lambda chosen: sum(chosen) - len(chosen) ** 2, range(6))).columns
    [5, 4]
    """
    left, path = [int(column) for column in columns], [Step([], -np.inf)]
    for _ in progress(range(min(len(left), most or len(left))), label="Adding features", unit="step"):
        path.append(_best(score, [[*path[-1].columns, column] for column in left]))
        left.remove(path[-1].columns[-1])
    return path[1:]


def backward_elimination(score: Score, columns: Iterable[int]) -> list[Step]:
    """Drop whichever column leaves the best score, down to one. Of equals, the last listed goes."""
    path = [_best(score, [[int(column) for column in columns]])]
    for _ in progress(range(len(path[0].columns) - 1), label="Dropping features", unit="step"):
        kept = path[-1].columns
        path.append(_best(score, [[other for other in kept if other != column] for column in kept[::-1]]))
    return path


def best_step(path: Sequence[Step]) -> Step:
    """Return the best set on a search's path. Of equals, the smallest wins."""
    return max(path, key=lambda step: (step.score, -len(step.columns)))


def _best(score: Score, candidates: list[list[int]]) -> Step:
    return max((Step(columns, score(columns)) for columns in candidates), key=lambda step: step.score)
