"""Which categories are alike, and how sure one can be of it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from restudy.toolkit.intervals import Estimate
from restudy.toolkit.text import TextFeatures, unit_rows

MOST_CATEGORIES = 30
_FEWEST_DRAWN, _MOST_DRAWN = 10, 200


def join(distances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Cluster by average linkage, and return SciPy's table of merges."""
    return np.asarray(linkage(squareform(distances.round(9).clip(0), checks=False), "average"))


def _branches(distances: NDArray[np.float64]) -> list[frozenset[int]]:
    branches = [frozenset([leaf]) for leaf in range(len(distances))]
    for left, right in join(distances)[:, :2].astype(int):
        branches.append(branches[left] | branches[right])
    return branches[len(distances) :]


@dataclass
class CategoryTree:
    """Cosine distances between categories, in each of many redrawn samples of their texts."""

    names: list[str]
    samples: NDArray[np.float64]

    def __post_init__(self) -> None:
        self._seen = Counter(branch for sample in self.samples for branch in _branches(sample))

    def table(self) -> pd.DataFrame:
        """Return each ``category``'s mean distances, and the ``support`` of each merge in turn."""
        mean = self.samples.mean(axis=0)
        support = [self._seen[branch] / len(self.samples) for branch in _branches(mean)]
        table = pd.DataFrame({"category": self.names, "support": [*support, np.nan]})
        return table.join(pd.DataFrame(mean.round(6), columns=[f"to {name}" for name in self.names]))

    def support_of(self, *names: str) -> float:
        """Return the share of samples in which these categories make a branch of their own."""
        return self._seen[frozenset(map(self.names.index, names))] / len(self.samples)

    def closeness(self, first: str, second: str) -> Estimate:
        """Estimate how much nearer two categories are than the median pair."""
        pairs = self.samples[:, *np.triu_indices(len(self.names), 1)]
        margins = (
            np.median(pairs, axis=1) - self.samples[:, self.names.index(first), self.names.index(second)]
        )
        return Estimate(float(margins.mean()), *map(float, np.quantile(margins, [0.025, 0.975])))


def category_tree(texts: pd.DataFrame, *, resamples: int = 200, rng: int) -> CategoryTree:
    """Compare the mean tf-idf rows of the 30 largest categories of a :class:`Collection`'s texts.

    A large category resembles everything, so each sample draws equally many texts from each. Repeats count
    once.
    """
    texts = texts.drop_duplicates(["group", "category"])
    members = texts.groupby("category").indices
    names = sorted(sorted(members, key=lambda name: -len(members[name]))[:MOST_CATEGORIES])
    _, rows = TextFeatures.fit(texts["text"], ["keywords"])
    size = int(np.clip(min(len(members[name]) for name in names), _FEWEST_DRAWN, _MOST_DRAWN))
    generator, samples = np.random.default_rng(rng), []
    for _ in range(resamples):
        drawn = np.concatenate([generator.choice(members[name], size) for name in names])
        picks = csr_array(
            (np.ones(drawn.size), drawn, np.arange(len(names) + 1) * size), (len(names), len(texts))
        )
        centres = unit_rows(picks @ rows)
        samples.append((1 - (centres @ centres.T).toarray()) * (1 - np.eye(len(names))))
    return CategoryTree(names, np.array(samples))
