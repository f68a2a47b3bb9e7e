"""Classifiers side by side on the same held-out texts, and the words that tell classes apart."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression

from restudy.toolkit.intervals import Estimate, Seed, paired_difference
from restudy.toolkit.splits import Split
from restudy.toolkit.text.features import TextFeatures, best_columns
from restudy.toolkit.text.pretrained import embed
from restudy.toolkit.text.scores import accuracy, held_out_labels, macro_f1


class Trial:
    """Held-out answers of several classifiers. The repeats in one of ``groups`` are resampled together."""

    def __init__(self, labels: ArrayLike, groups: ArrayLike, splits: Sequence[Split], *, rng: Seed) -> None:
        self.labels, self.splits, self.rng = np.asarray(labels), splits, rng
        self.rows = np.concatenate([split.test for split in splits])
        self.true, self.groups = self.labels[self.rows], np.asarray(groups)[self.rows]
        self.said: dict[str, NDArray[Any]] = {}

    def add(self, name: str, model: Any, rows: Any) -> None:
        """Fit the model anew on each split, and keep its answers."""
        self.said[name] = held_out_labels(model, rows, self.labels, self.splits)

    def add_baseline(self, name: str) -> None:
        """Add the method that always names the commonest class."""
        self.add(name, DummyClassifier(), np.zeros(len(self.labels)))

    def add_encoder(self, name: str, model_name: str, texts: Sequence[str]) -> None:
        """Add logistic regression on the vectors of a pretrained sentence encoder."""
        self.add(name, LogisticRegression(C=10, max_iter=500), embed(texts, model_name))

    def scores(self) -> dict[str, dict[str, Estimate]]:
        """Return each method's ``Accuracy`` and ``Macro F1``."""
        return {
            title: {
                n: score(self.true, said, groups=self.groups, rng=self.rng) for n, said in self.said.items()
            }
            for title, score in (("Accuracy", accuracy), ("Macro F1", macro_f1))
        }

    def lead(self, better: str, worse: str) -> Estimate:
        """Estimate how much more accurate one method is than another."""
        first, second = (self.said[name] == self.true for name in (better, worse))
        return paired_difference(first, second, groups=self.groups, rng=self.rng)

    def by_class(self, name: str) -> pd.DataFrame:
        """Tabulate each class's size, and one method's precision and recall on it."""
        right, table = pd.Series(self.said[name] == self.true), pd.Series(self.labels).value_counts()
        shares: Mapping[str, pd.Series] = {
            "precision": right.groupby(self.said[name]).mean(),
            "recall": right.groupby(self.true).mean(),
        }
        return table.rename_axis("category").to_frame("texts").assign(**shares).reset_index()


def telling_words(texts: Sequence[str], labels: ArrayLike, *, top: int = 10) -> pd.DataFrame:
    """List each ``category``'s words by ``weight``: their mean tf-idf in it, less that in other texts."""
    features, rows = TextFeatures.fit(texts, ["keywords"])
    names, total, found = features.names, rows.sum(axis=0), []
    for category, members in pd.Series(np.asarray(labels)).groupby(np.asarray(labels)).indices.items():
        inside = rows[members].sum(axis=0)
        weights = inside / len(members) - (total - inside) / max(len(texts) - len(members), 1)
        found += [(category, names[at], weights[at]) for at in best_columns(weights, top) if weights[at] > 0]
    return pd.DataFrame(found, columns=["category", "word", "weight"])


def flat_map(distances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Place points in a plane so as to keep their distances, by classical multidimensional scaling.

    >>> abs(np.diff(flat_map(np.array([[0, 3.0], [3.0, 0]]))[:, 0])).round(6).tolist()
    [3.0]
    """
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    points = (vectors * np.sqrt(values.clip(0)))[:, ::-1][:, :2]
    points = points * np.where(points[0] < 0, -1, 1)  # an eigenvector's sign is arbitrary
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))
