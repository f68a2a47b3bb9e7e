"""Search, filters and counts: what the paper's dashboard does."""

from functools import cached_property

import numpy as np
import pandas as pd

from restudy.errors import InputError, nearest
from restudy.toolkit.names import fold
from restudy.toolkit.text import STOP_WORDS, SearchIndex, Taxonomy, plain_words


class Library:
    """Records from :func:`read_records`, indexed by the words of their titles, abstracts and headings."""

    def __init__(self, records: pd.DataFrame, tree: Taxonomy) -> None:
        self.records, self.tree = records, tree

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex(
            map(" ".join, zip(self.records["text"], self.records["headings"].map(" ".join), strict=True))
        )

    def search(
        self, query: str, *, heading: str = "", journal: str = "", years: tuple[int, int] = (0, 9999)
    ) -> pd.DataFrame:
        """Return the records with any word of the query, by ``rank``. An empty query finds them all.

        A ``heading`` admits its descendants too, and ``journal`` is any part of a journal's name.
        """
        hits = self.records.assign(score=0.0)
        if query.strip():
            asked = plain_words(query)
            found = self._index.search(" ".join([word for word in asked if word not in STOP_WORDS] or asked))
            hits = hits.iloc[found.rows].assign(score=found.scores.round(4))
        keep = hits["year"].fillna(0).between(*years).to_numpy(dtype=bool)
        keep &= np.array([fold(journal) in fold(name) for name in hits["journal"]], dtype=bool)
        if heading:
            wanted = self._known_heading(heading)
            keep &= np.array([wanted in self.tree.roll_up(its) for its in hits["headings"]], dtype=bool)
        return hits[keep].assign(rank=np.arange(keep.sum()) + 1)

    def _known_heading(self, heading: str) -> str:
        known = {fold(name): name for name in self.tree.roll_up(self.records["headings"].explode().dropna())}
        if fold(heading) not in known:
            advice = f" Did you mean {nearest(heading, known.values())!r}?" if known else ""
            raise InputError(f"No record has the heading {heading!r}.{advice}")
        return known[fold(heading)]

    def describe(self) -> str:
        """Say how many records there are, and what they lack."""
        headings = self.records["headings"]
        notes = (
            f"There are {len(headings):,} records, {(self.records['abstract'] != '').sum():,} with an "
            f"abstract and {headings.map(bool).sum():,} with headings."
        )
        unknown = set(headings.explode().dropna()) - set(self.tree.paths)
        if unknown and self.tree.paths:
            notes += f" Headings that are not in the tree, and so stand alone: {len(unknown):,}."
        return notes


def count_by(hits: pd.DataFrame) -> pd.DataFrame:
    """Count the ``records`` that have each ``value`` of each ``field``: headings, journal and year."""
    rows = [
        (field, str(value), count)
        for field in ("headings", "journal", "year")
        for value, count in hits[field].explode().dropna().value_counts().items()
        if value != ""
    ]
    table = pd.DataFrame(rows, columns=["field", "value", "records"])
    return table.sort_values(["field", "records", "value"], ascending=[True, False, True])
