"""Ways across the language barrier: a space learnt from translations, a lexicon, or a pretrained encoder."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, model_validator
from sklearn.preprocessing import normalize

from restudy.toolkit.saved import Array
from restudy.toolkit.text import TextFeatures, embed, plain_words

MOST_PASSAGES = 2000
_LONGEST_PHRASE = 4


def kernel_cca(kernels: Sequence[NDArray[Any]], dimensions: int, ridge: float) -> list[NDArray[np.float64]]:
    """Find the coordinates that every view predicts best, by regularised canonical correlation analysis.

    Each kernel holds the products of one view's centred rows. For each, return the coefficients that turn
    a row of it into those coordinates.
    """
    inverses = [np.linalg.inv(kernel + ridge * np.eye(len(kernel))) for kernel in kernels]
    # A view's smoother is 1 - ridge * inverse, so the least eigenvalues here mark the best directions.
    _, shared = np.linalg.eigh(sum(inverses))
    return [inverse @ shared[:, :dimensions] for inverse in inverses]


class SharedSpace(BaseModel):
    """Coordinates in which a text and its translation lie close together."""

    passages: dict[str, list[str]]
    coefficients: dict[str, Array]

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if {k: len(v) for k, v in self.passages.items()} != {k: len(v) for k, v in self.coefficients.items()}:
            raise ValueError("each passage needs its coefficients")
        return self

    @classmethod
    def fit(cls, parallel: Mapping[str, Sequence[str]], *, dimensions: int = 500, ridge: float = 1.0) -> Self:
        """Learn it from the same passages in each language: at most 2,000, evenly spread."""
        passages = {name: list(its[:: -(-len(its) // MOST_PASSAGES)]) for name, its in parallel.items()}
        kernels = []
        for its in passages.values():
            _, rows = TextFeatures.fit(its, ["letters"])
            products = (rows @ rows.T).toarray()
            products -= products.mean(axis=0)
            kernels.append(products - products.mean(axis=1, keepdims=True))
        fitted = kernel_cca(kernels, min(dimensions, 3 * len(kernels[0]) // 4), ridge)
        return cls(passages=passages, coefficients=dict(zip(passages, fitted, strict=True)))

    def project(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Place each text by way of the language that knows most of its words. It gets length one."""
        found, views = list(map(plain_words, texts)), []
        for passages in self.passages.values():
            known = set(plain_words(" ".join(passages)))
            views.append([sum(map(known.__contains__, its)) for its in found])
        closest = np.argmax(views, axis=0)
        points = np.zeros((len(texts), next(iter(self.coefficients.values())).shape[1]))
        for view, (language, passages) in enumerate(self.passages.items()):
            if len(mine := np.flatnonzero(closest == view)):
                features, rows = TextFeatures.fit(passages, ["letters"])
                products = (features.transform(np.array(texts, dtype=object)[mine]) @ rows.T).toarray()
                products -= rows @ rows.mean(axis=0)
                points[mine] = (products - products.mean(axis=1, keepdims=True)) @ self.coefficients[language]
        return np.asarray(normalize(points))


class Bridge(BaseModel):
    """What articles in different languages can be compared by. Each part is optional."""

    space: SharedSpace | None = None
    lexicon: dict[str, str] = {}
    encoder: str = ""

    def annotate(self, articles: pd.DataFrame) -> pd.DataFrame:
        """Add the columns ``shared`` and ``encoded``, and the lexicon's concepts, at confidence one."""
        texts, added = list(articles["text"]), {}
        if self.space:
            added["shared"] = list(self.space.project(texts))
        if self.encoder:
            added["encoded"] = list(embed(texts, self.encoder))
        if self.lexicon:
            added["concepts"] = [
                its + self._look_up(one) for its, one in zip(articles["concepts"], texts, strict=True)
            ]
        return articles.assign(**added)

    def _look_up(self, article: str) -> list[tuple[str, float]]:
        found = plain_words(article)
        spans = ((at, n) for n in range(1, _LONGEST_PHRASE + 1) for at in range(len(found) - n + 1))
        phrases = (" ".join(found[at : at + n]) for at, n in spans)
        return [(self.lexicon[phrase], 1.0) for phrase in phrases if phrase in self.lexicon]
