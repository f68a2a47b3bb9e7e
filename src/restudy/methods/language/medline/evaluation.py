"""Suggested headings against the indexers' own, and what the pointer does."""

from collections import defaultdict

import numpy as np
import pandas as pd

from restudy.methods.language.medline.headings import HeadingModel, Method, labelled, top_headings, votes
from restudy.methods.language.medline.searchpoint import SearchPoint
from restudy.toolkit import text
from restudy.toolkit.intervals import Estimate, mean_interval, paired_difference

#: Headings that say who was studied. Indexers add them to nearly every record.
CHECK_TAGS = (
    *(
        "Humans",
        "Animals",
        "Female",
        "Male",
        "Pregnancy",
        "Infant, Newborn",
        "Infant",
        "Child, Preschool",
        "Child",
    ),
    *("Adolescent", "Young Adult", "Adult", "Middle Aged", "Aged", "Aged, 80 and over"),
)
BASELINE, K = "Commonest", 10
VIEWS = {"All headings": (), "Without check tags": CHECK_TAGS}
FEWEST_RECORDS, _MOST_TESTED = 20, 2000


class HeadingTrial:
    """Ten headings for each held-out record from each method, in five folds. At most 2,000 are tested."""

    def __init__(
        self,
        records: pd.DataFrame,
        tree: text.Taxonomy,
        methods: list[Method],
        *,
        pretrained: str = "",
        rng: int,
    ) -> None:
        records = labelled(records)
        groups = text.duplicate_groups(records["text"])
        tested: list[int] = []
        vectors = text.embed(records["text"], pretrained, max_tokens=256) if pretrained else None
        said: dict[str, list[dict[str, float]]] = defaultdict(list)
        for train, test in text.stratified_folds(np.zeros(len(records)), groups, rng=rng):
            test = np.random.default_rng(rng).permutation(test)[: _MOST_TESTED - len(tested)]
            if not len(test):
                break
            tested += list(test)
            model = HeadingModel.fit(records.iloc[train], tree)
            labels, names = text.count_terms(model.headings)
            deep = K + len(CHECK_TAGS)
            said[BASELINE] += list(top_headings(labels.sum(axis=0)[None], names, deep)) * len(test)
            for method in methods:
                said[method.title()] += model.rank(records["text"].iloc[test], k=deep, method=method)
            if vectors is not None:
                said["Pretrained"] += top_headings(
                    votes(vectors[test] @ vectors[train].T, labels), names, deep
                )
        self._said, self._tree, self._rng = said, tree, rng
        self._true, self._groups = list(records["headings"].iloc[tested]), groups[tested]

    def _ten(self, method: str, view: str) -> list[list[str]]:
        return [[name for name in found if name not in VIEWS[view]][:K] for found in self._said[method]]

    def _precisions(self, method: str, view: str) -> list[float]:
        return [len(set(a) & set(b)) / K for a, b in zip(self._true, self._ten(method, view), strict=True)]

    def precision(self) -> dict[str, dict[str, Estimate]]:
        """Estimate the share of each method's ten headings that the indexers chose too."""
        return {
            view: {
                m: mean_interval(self._precisions(m, view), groups=self._groups, rng=self._rng)
                for m in self._said
            }
            for view in VIEWS
        }

    def lead(self, method: str, view: str) -> Estimate:
        """Estimate how much more precise a method is than the baseline."""
        pair = self._precisions(method, view), self._precisions(BASELINE, view)
        return paired_difference(*pair, groups=self._groups, rng=self._rng)

    def hierarchical_f1(self) -> pd.DataFrame:
        """Tabulate F1 with every heading's ancestors added on both sides, which rewards a near miss."""
        table = pd.DataFrame({"method": list(self._said)})
        for view, hidden in VIEWS.items():
            true = [self._tree.roll_up(set(its) - set(hidden)) for its in self._true]
            sets = (map(self._tree.roll_up, self._ten(method, view)) for method in self._said)
            table[view] = [text.set_scores(true, said, rng=self._rng)["f1"].value for said in sets]
        return table


def pointer_gain(point: SearchPoint) -> float:
    """Return how much of the first page a subtopic gains when pointed at, on average over the subtopics."""
    pages = [point.rerank(position)["subtopic"][:K] == n + 1 for n, position in enumerate(point.positions)]
    return float(np.mean(pages) - 1 / len(pages))
