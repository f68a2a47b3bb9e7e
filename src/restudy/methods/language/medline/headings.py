"""MeSH headings for any text: by the nearest centroids, as in the paper, or by the nearest records."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import model_validator
from scipy.sparse import csr_array

from restudy.errors import InputError
from restudy.toolkit.progress import progress
from restudy.toolkit.saved import Array, SavedModel
from restudy.toolkit.text import Taxonomy, TextFeatures, best_columns, count_terms, unit_rows

Method = Literal["neighbours", "centroids"]
NEIGHBOURS = 20
_AT_ONCE = 200


def votes(similarities: NDArray[Any], labels: csr_array) -> NDArray[np.float64]:
    """Score each heading by the similarity-weighted share of the 20 nearest records that have it."""
    similarities = similarities.round(9).clip(0)
    bar = np.partition(similarities, -min(NEIGHBOURS, labels.shape[0]))[
        :, [-min(NEIGHBOURS, labels.shape[0])]
    ]
    weights = csr_array(similarities * (similarities >= bar))
    return np.asarray((weights @ labels).toarray() / np.maximum(weights.sum(axis=1), 1e-12)[:, None])


class HeadingModel(SavedModel):
    """The tf-idf rows of the records that have headings, with those headings."""

    kind: Literal["mesh-headings"] = "mesh-headings"
    features: TextFeatures
    tree: Taxonomy
    headings: list[list[str]]
    weights: Array
    terms: Array
    starts: Array

    @model_validator(mode="after")
    def _check_rows(self) -> Self:
        self._rows().check_format()
        return self

    @classmethod
    def fit(cls, records: pd.DataFrame, tree: Taxonomy) -> Self:
        """Learn from the records that have both text and headings."""
        records = labelled(records)
        if records.empty:
            raise InputError(
                "No record has MeSH headings to learn from. Export as XML or .nbib, which hold them."
            )
        features, rows = TextFeatures.fit(records["text"], ["stems"])
        return cls(
            features=features,
            tree=tree.above(records["headings"].explode()),
            headings=list(records["headings"]),
            weights=rows.data.astype(np.float32),
            terms=rows.indices,
            starts=rows.indptr,
        )

    def _rows(self) -> csr_array:
        return csr_array(
            (self.weights, self.terms, self.starts), (len(self.headings), len(self.features.idf))
        )

    def centroids(self) -> tuple[csr_array, list[str]]:
        """Return each heading's mean row, over its records and its descendants', each counted once."""
        labels, names = count_terms(map(self.tree.roll_up, self.headings))
        return csr_array((labels / labels.sum(axis=0)).T @ self._rows()), names

    def rank(
        self, texts: Sequence[str], *, k: int = 10, method: Method = "neighbours", without: Sequence[str] = ()
    ) -> list[dict[str, float]]:
        """Return each text's best ``k`` headings with their scores. A text with no known word gets none."""
        labels, names = count_terms(self.headings)
        if method == "centroids":
            centroids, names = self.centroids()
        targets = (unit_rows(centroids) if method == "centroids" else self._rows()).T.tocsr()
        rows, ranked = self.features.transform(texts), []
        starts = range(0, len(texts), _AT_ONCE)
        for start in progress(starts, total=len(starts), label="Labelling", unit="batch"):
            cosines = (rows[start : start + _AT_ONCE] @ targets).toarray()
            scores = cosines if method == "centroids" else votes(cosines, labels)
            ranked += list(top_headings(scores, names, k, without))
        return ranked

    def suggest(self, records: pd.DataFrame, *, method: Method = "neighbours") -> pd.DataFrame:
        """Tabulate ten headings for each record, with ``rank``, ``score`` and ``path`` in the tree."""
        rows = [
            (id, rank, heading, round(score, 4), self.tree.path(heading))
            for id, found in zip(records["id"], self.rank(records["text"], method=method), strict=True)
            for rank, (heading, score) in enumerate(found.items(), 1)
        ]
        return pd.DataFrame(rows, columns=["id", "rank", "heading", "score", "path"])


def labelled(records: pd.DataFrame) -> pd.DataFrame:
    """Keep the records that have both text and headings."""
    return records[records["headings"].map(bool) & (records["text"] != "")]


def top_headings(
    scores: NDArray[np.float64], names: list[str], k: int, without: Sequence[str] = ()
) -> Iterator[dict[str, float]]:
    """Yield each row's best ``k`` headings that score above zero."""
    for row in scores * ~np.isin(names, without):
        near = np.flatnonzero(row > max(np.partition(row, -min(k, len(row)))[-min(k, len(row))] - 1e-6, 0))
        yield {names[at]: float(row[at]) for at in near[best_columns(row[near].round(6), k)]}
