"""A table of requests as a sparse matrix of ones and zeros."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import chain
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from restudy.errors import InputError
from restudy.toolkit.names import fold

TAGS = "tags"
MAX_FEATURES = 20_000
_DECILES = np.arange(1, 10) / 10
_TAG = re.compile(r"[^\s,;|]+")


class OneHotFeatures(TransformerMixin, BaseEstimator):
    """Give a column to each value that occurs ``min_count`` times or more, up to 20,000 of them.

    A number may be a code or an amount, so it also counts as its tenth of the range of values. A column
    named ``tags`` holds several words in a cell. A value that fitting never saw is passed over.

    >>> table = pd.DataFrame({"site": ["news", "news", "shop"], "tags": ["a b", "b", "c"]})
    >>> OneHotFeatures(min_count=2).fit(table).names_
    ['site=news', 'tags=b']
    """

    def __init__(self, min_count: int = 10) -> None:
        self.min_count = min_count

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        """Find the frequent values."""
        self.columns_ = list(X.columns)
        self.cuts_: dict[str, list[float]] = {
            name: np.unique(np.quantile(values, _DECILES, method="lower")).tolist() if len(values) else []
            for name, values in ((name, X[name].dropna()) for name in X.select_dtypes("number"))
        }
        counts = Counter(chain.from_iterable(self._tokens(X))).most_common(MAX_FEATURES)
        self.names_ = sorted(name for name, count in counts if count >= self.min_count)
        return self

    def transform(self, X: pd.DataFrame) -> sparse.csr_array:
        """Return a row for each request and a column for each of ``names_``."""
        if missing := [name for name in self.columns_ if name not in X]:
            raise InputError(f"The requests lack features that the model learnt from: {missing}.")
        places = {name: place for place, name in enumerate(self.names_)}
        rows = [sorted({places[token] for token in row if token in places}) for row in self._tokens(X)]
        columns = np.fromiter(chain.from_iterable(rows), dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return sparse.csr_array((np.ones(columns.size), columns, starts), shape=(len(X), len(places)))

    def _tokens(self, X: pd.DataFrame) -> list[list[str]]:
        rows: list[list[str]] = [[] for _ in range(len(X))]
        for name in self.columns_:
            codes, values = pd.factorize(X[name], use_na_sentinel=False)
            tokens = [self._cell_tokens(name, value) for value in values]
            for row, code in zip(rows, codes.tolist(), strict=True):
                row += tokens[code]
        return rows

    def _cell_tokens(self, name: str, value: str | float) -> list[str]:
        if pd.isna(value):
            return [f"{name}="]
        if name in self.cuts_:
            return [f"{name}={value:.15g}", f"{name}~{bisect_left(self.cuts_[name], value)}"]
        text = fold(str(value))
        return [f"{name}={word}" for word in (_TAG.findall(text) if name == TAGS else [text])]
