"""Articles as rows: runs of letters, concepts, or a place in a shared space."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel
from scipy.sparse import csr_array, hstack

from restudy.errors import InputError
from restudy.toolkit.text import TextFeatures, unit_rows

#: ``counts`` are the paper's Wiki, ``concepts`` its Wiki-W, and ``shared`` its KCCA.
Kind = Literal["letters", "shared", "encoded", "counts", "concepts"]


def concept_rows(articles: pd.DataFrame, rarity: dict[str, float], *, weighted: bool) -> csr_array:
    """Add up each concept's mentions or confidences, divide by the article's total, and scale by rarity."""
    columns, cells = {name: at for at, name in enumerate(rarity)}, []
    for row, found in enumerate(articles["concepts"]):
        mentions = [(name, confidence if weighted else 1.0) for name, confidence in found]
        total = sum(weight for _, weight in mentions) or 1.0
        cells += [(w / total * rarity[name], row, columns[name]) for name, w in mentions if name in columns]
    values, rows, places = np.array(cells).reshape(-1, 3).T
    return csr_array((values, (rows.astype(int), places.astype(int))), shape=(len(articles), len(rarity)))


class ArticleFeatures(BaseModel):
    """The terms and weights of some kinds of feature, learnt from training articles alone."""

    kinds: list[Kind]
    letters: TextFeatures | None
    rarity: dict[str, float]

    @classmethod
    def fit(cls, articles: pd.DataFrame, kinds: Sequence[Kind]) -> tuple[Self, csr_array]:
        """Return the features and these articles' rows. A concept in n of N articles weighs log(1 + N/n)."""
        holders = pd.Series([name for its in articles["concepts"] for name in dict(its)]).value_counts(
            sort=False
        )
        letters, rows = (
            TextFeatures.fit(articles["text"], ["letters"]) if "letters" in kinds else (None, None)
        )
        features = cls(kinds=list(kinds), letters=letters, rarity=np.log1p(len(articles) / holders).to_dict())
        return features, features.transform(articles, rows)

    def transform(self, articles: pd.DataFrame, letters: csr_array | None = None) -> csr_array:
        """Return rows of length one, with an equal share for each kind. ``letters`` may be known already."""
        blocks = []
        for kind in self.kinds:
            if kind == "letters" and self.letters:
                blocks.append(self.letters.transform(articles["text"]) if letters is None else letters)
            elif kind in ("counts", "concepts"):
                blocks.append(unit_rows(concept_rows(articles, self.rarity, weighted=kind == "concepts")))
            elif kind in articles:
                blocks.append(csr_array(np.stack(articles[kind])))
            else:
                raise InputError(f"The articles have no {kind!r} features. Annotate them by a Bridge first.")
        rows = unit_rows(hstack(blocks, format="csr"))
        rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
        return rows


def best_kinds(articles: pd.DataFrame) -> list[Kind]:
    """Choose from what the articles have: an encoder, else concepts, else letters and the space."""
    if "encoded" in articles:
        return ["encoded"]
    if articles["concepts"].map(bool).mean() >= 0.5:
        return ["concepts"]
    return ["letters", "shared"] if "shared" in articles else ["letters"]
