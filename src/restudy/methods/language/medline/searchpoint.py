"""SearchPoint: the hits' subtopics round a circle, and a pointer that pulls one of them to the top."""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from restudy.toolkit.text import TextFeatures, best_columns, flat_map

MOST_HITS = 200
_REACH = 0.6


class SearchPoint:
    """Cluster the first 200 hits by k-means. With few distinct hits there are fewer than ``k`` clusters.

    Attributes
    ----------
    positions
        Each subtopic's place on the unit circle, with similar ones side by side.
    labels
        The words in which each subtopic most exceeds the mean of all hits.
    """

    def __init__(self, hits: pd.DataFrame, *, k: int = 5, rng: int) -> None:
        self.hits = hits[:MOST_HITS]
        # The shared last word gives even an empty record a direction.
        features, rows = TextFeatures.fit(self.hits["text"] + " record", ["keywords"])
        rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
        with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
            clusters = KMeans(min(k, len(self.hits)), n_init=5, random_state=rng).fit_predict(rows)
        members = pd.factorize(clusters)[0]
        centres = np.array([rows[members == number].mean(axis=0) for number in range(members.max() + 1)])
        directions = centres / np.linalg.norm(centres, axis=1, keepdims=True)
        x, y = flat_map(1 - directions @ directions.T).round(9).T
        order = np.argsort(np.arctan2(y + 0.0, x), kind="stable")
        angles = np.pi / 2 - 2 * np.pi * np.arange(len(order)) / len(order)
        self.positions = np.column_stack([np.cos(angles), np.sin(angles)])
        self.members = np.argsort(order)[members]
        self._names, self._mean, self._centres = np.array(features.names), rows.mean(axis=0), centres[order]
        self._cosines = rows @ directions[order].T
        self.labels = [self.words(position, 4) for position in self.positions]

    def _pulls(self, pointer: ArrayLike) -> NDArray[np.float64]:
        """Return a Gaussian of the distance to each subtopic: 1 on top of it, and 0 from the middle."""
        near = np.exp(-((self.positions - pointer) ** 2).sum(axis=1) / _REACH**2)
        floor = np.exp(-1 / _REACH**2)
        return np.asarray(((near - floor) / (1 - floor)).clip(0).round(9))

    def words(self, pointer: ArrayLike, count: int = 10) -> list[str]:
        """Blend the subtopics' words for this position. The middle has the commonest words of all hits."""
        pulls = self._pulls(pointer)
        blend = pulls @ (self._centres - self._mean) + (1.000001 - pulls.max()) * self._mean
        return list(map(str, self._names[best_columns(blend, count)]))

    def rerank(self, pointer: ArrayLike) -> pd.DataFrame:
        """Order the hits for this position. Each keeps its first ``rank``, and has its ``subtopic``."""
        pulls, by_rank = self._pulls(pointer), np.linspace(self._cosines.max(), 0, len(self.hits))
        order = best_columns(self._cosines @ pulls + (1 - pulls.max()) * by_rank, len(self.hits))
        return self.hits.assign(subtopic=self.members + 1).iloc[order]

    def subtopics(self) -> pd.DataFrame:
        """Tabulate each subtopic's number, size and words."""
        numbers, words = np.arange(len(self.labels)) + 1, list(map(", ".join, self.labels))
        return pd.DataFrame({"subtopic": numbers, "hits": np.bincount(self.members), "words": words})
