"""What both recommenders are: a mean, an offset for each user and item, and a product of their factors."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from restudy.errors import InputError

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
_CELLS_AT_ONCE = 2_000_000


def split_pairs(X: Any) -> tuple[NDArray, NDArray]:
    """Take the users and items from a table with those columns, or from an array of pairs."""
    if isinstance(X, pd.DataFrame) and {"user", "item"} <= set(X):
        return X["user"].to_numpy(), X["item"].to_numpy()
    pairs = np.asarray(X)
    if pairs.shape[1:] != (2,):
        raise InputError("Give a table with the columns user and item, or an array of such pairs.")
    return pairs[:, 0], pairs[:, 1]


class FactorModel(BaseEstimator):
    """Scores pairs of a user and an item. An unknown user or item is taken as an average one.

    Attributes
    ----------
    users_, items_
        The known users and items, sorted.
    user_vectors_, item_vectors_
        A row for each: its offset, then its factors.
    intercept_
        What every score starts from.
    """

    users_: pd.Index
    items_: pd.Index
    user_vectors_: Floats
    item_vectors_: Floats
    intercept_: float

    def decision_function(self, X: Any) -> Floats:
        """Return each pair's score, by which items are ranked."""
        users, items = split_pairs(X)
        left, right = (
            _rows(self.user_vectors_, self.users_, users),
            _rows(self.item_vectors_, self.items_, items),
        )
        return self.intercept_ + left[:, 0] + right[:, 0] + np.einsum("ij,ij->i", left[:, 1:], right[:, 1:])

    def score_matrix(self, users: Any = None) -> Floats:
        """Return the score of every known item for these users, or for all: shape (users, items)."""
        left = self.user_vectors_ if users is None else _rows(self.user_vectors_, self.users_, users)
        right = self.item_vectors_
        return self.intercept_ + left[:, :1] + right[:, 0] + left[:, 1:] @ right[:, 1:].T

    def recommend(self, users: Any = None, *, count: int = 10, exclude: Any = None) -> pd.DataFrame:
        """Return top lists as ``user``, ``place``, ``item`` and ``score``, without the excluded pairs."""
        users = self.users_ if users is None else pd.Index(users).unique()
        count, step = min(count, len(self.items_)), max(1, _CELLS_AT_ONCE // len(self.items_))
        banned_users, banned_items = split_pairs(np.empty((0, 2)) if exclude is None else exclude)
        rows, columns = users.get_indexer(banned_users), self.items_.get_indexer(banned_items)
        # Equal scores go by the items' order, whatever rounding and the sorting routine would make of them.
        handicap = np.linspace(0, 1e-8, len(self.items_))
        lists = []
        for start in range(0, len(users), step):
            scores = self.score_matrix(users[start : start + step]).round(7) - handicap
            banned = (rows >= start) & (rows < start + step) & (columns >= 0)
            scores[rows[banned] - start, columns[banned]] = -np.inf
            top = np.argpartition(-scores, count - 1, axis=1)[:, :count]
            top = np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, axis=1)), axis=1)
            lists.append((top.ravel(), np.take_along_axis(scores, top, axis=1).ravel()))
        best, score = map(np.concatenate, zip(*lists, strict=True))
        places = np.tile(np.arange(1, count + 1), len(users))
        table = pd.DataFrame({"user": users.repeat(count), "place": places, "item": self.items_[best]})
        return table.assign(score=score.round(6))[np.isfinite(score)].reset_index(drop=True)

    def _number(self, X: Any, y: Any) -> tuple[Integers, Integers, Floats]:
        """Learn the users and items, and return each rating's numbers for them."""
        (users, known_users), (items, known_items) = (
            pd.factorize(each, sort=True) for each in split_pairs(X)
        )
        ratings = np.asarray(y, dtype=float)
        if not users.size or ratings.shape != users.shape or not np.isfinite(ratings).all():
            raise InputError("Give one or more pairs, and a finite rating for each.")
        if min(users.min(), items.min()) < 0:
            raise InputError("A user or an item is missing.")
        self.users_, self.items_ = pd.Index(known_users), pd.Index(known_items)
        return users, items, ratings


def _rows(vectors: Floats, known: pd.Index, names: Any) -> Floats:
    places = known.get_indexer(names)
    return vectors[places] * (places >= 0)[:, None]
