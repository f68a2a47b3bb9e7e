"""Recommenders that learn from visits alone, with no ratings, and the test that compares them.

A *history* lists the numbers of the sights that one visitor has seen, in the order of first visits.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, clone

from restudy.methods.markets.trips.geography import great_circle

Histories = Sequence[Sequence[int]]
Matrix = NDArray[np.float64]
_CELLS_AT_ONCE = 1_000_000


class Recommender(BaseEstimator):
    """Base of the recommenders. Equal scores are settled by popularity, which is all a newcomer gets."""

    def fit(self, histories: Histories, points: Matrix) -> Self:
        """Learn from the visitors' histories. ``points`` has each sight's longitude and latitude."""
        self.points_ = np.asarray(points, dtype=float)
        self.visitors_ = self._seen(histories).sum(axis=0)
        self._learn(histories)
        return self

    def recommend(self, histories: Histories, count: int = 5) -> list[list[int]]:
        """Return the best sights for each history, among those that it does not hold."""
        popular = np.argsort(-self.visitors_, kind="stable")
        step = max(1, _CELLS_AT_ONCE // len(popular))
        best = []
        for start in range(0, len(histories), step):
            batch = histories[start : start + step]
            # Rounding keeps the last digits, which differ between processors, from breaking a tie.
            scores = np.where(self._seen(batch).toarray(), -np.inf, self._scores(batch).round(8))
            ranked = popular[np.argsort(-scores[:, popular], axis=1, kind="stable")[:, :count]]
            best += [row[np.isfinite(own[row])].tolist() for row, own in zip(ranked, scores, strict=True)]
        return best

    def _learn(self, histories: Histories) -> None:
        pass

    def _scores(self, histories: Histories) -> Matrix:
        return np.zeros((len(histories), len(self.points_)))

    def _seen(self, histories: Histories) -> sparse.csr_array:
        sights = np.array([sight for history in histories for sight in history], dtype=int)
        starts = np.cumsum([0, *map(len, histories)])
        return sparse.csr_array((np.ones(len(sights)), sights, starts), (len(histories), len(self.points_)))


class Popularity(Recommender):
    """The sights that most visitors have seen."""


class NearestSight(Recommender):
    """The sights closest to the visitor's last one."""

    def _scores(self, histories: Histories) -> Matrix:
        last = self._seen([history[-1:] for history in histories])
        metres = great_circle((last @ self.points_)[:, None], self.points_).round()
        return -np.log(100 + metres) * last.sum(axis=1)[:, None]


class SeenTogether(Recommender):
    """Item-to-item cosine: two sights are alike if the same people go to both."""

    def _learn(self, histories: Histories) -> None:
        scaled = self._seen(histories) @ sparse.diags_array(1 / np.sqrt(np.maximum(self.visitors_, 1)))
        self.similarity_ = (scaled.T @ scaled).tocsr()

    def _scores(self, histories: Histories) -> Matrix:
        seen = self._seen(histories)
        return (seen @ self.similarity_).toarray() / np.maximum(seen.sum(axis=1), 1)[:, None]


class HiddenTastes(Recommender):
    """Alternating least squares for implicit feedback (Hu, Koren and Volinsky, 2008).

    Each visitor and each sight gets a few hidden ``factors``, whose product is fitted to 1 for a visit and 0
    for none. A visit weighs ``confidence`` times as much as its absence.
    """

    def __init__(self, factors: int = 8, confidence: float = 3, penalty: float = 30, rng: int = 0) -> None:
        self.factors, self.confidence, self.penalty, self.rng = factors, confidence, penalty, rng

    def _learn(self, histories: Histories) -> None:
        seen = self._seen(histories)
        self.sights_ = np.random.default_rng(self.rng).random((seen.shape[1], self.factors))
        for _ in range(15):
            self.sights_ = self._solve(seen.T, self._solve(seen, self.sights_))

    def _scores(self, histories: Histories) -> Matrix:
        return self._solve(self._seen(histories), self.sights_) @ self.sights_.T

    def _solve(self, seen: sparse.csr_array, fixed: Matrix) -> Matrix:
        outer = (fixed[:, :, None] * fixed[:, None]).reshape(len(fixed), -1)
        own = (self.confidence - 1) * (seen @ outer).reshape(-1, self.factors, self.factors)
        shared = fixed.T @ fixed + self.penalty * np.eye(self.factors)
        return np.linalg.solve(shared + own, self.confidence * (seen @ fixed)[:, :, None])[:, :, 0]


class NextSight(Recommender):
    """A weighted sum of four clues: popularity, nearness, being seen together, and what others saw next.

    The weights are those of a logit model of choice. They are fitted to the last sight of each history, from
    clues that were worked out without it, and they stay near 1 where the log is too short to say more.
    """

    def _learn(self, histories: Histories) -> None:
        earlier, tested = _hide_last(histories)
        tested = tested[: max(50, _CELLS_AT_ONCE // len(self.points_))]
        self._learn_clues(earlier)
        known = [earlier[visitor] for visitor in tested]
        clues, seen = self._clues(known), self._seen(known).toarray() > 0
        chosen = np.arange(len(tested)), np.array([histories[visitor][-1] for visitor in tested], dtype=int)

        def loss(weights: Matrix) -> tuple[float, Matrix]:
            chances = log_softmax(np.where(seen, -np.inf, clues @ weights), axis=1)
            slope = np.einsum("vs,vsc->c", np.exp(chances), clues) - clues[chosen].sum(axis=0)
            return ((weights - 1) ** 2).sum() / 2 - chances[chosen].sum(), slope + weights - 1

        self.weights_ = minimize(loss, np.ones(4), jac=True, method="BFGS").x.round(2)
        self._learn_clues(histories)

    def _learn_clues(self, histories: Histories) -> None:
        self.nearest_ = NearestSight().fit(histories, self.points_)
        self.together_ = SeenTogether().fit(histories, self.points_)
        steps = [step for history in histories for step in pairwise(history)]
        self.steps_ = self._seen([step[:1] for step in steps]).T @ self._seen([step[1:] for step in steps])

    def _clues(self, histories: Histories) -> Matrix:
        followed = (self._seen([history[-1:] for history in histories]) @ self.steps_).toarray()
        popular = np.broadcast_to(np.log1p(self.together_.visitors_), followed.shape)
        near, together = self.nearest_._scores(histories), self.together_._scores(histories)
        return np.stack([popular, near, 5 * together, np.log1p(followed)], axis=-1)

    def _scores(self, histories: Histories) -> Matrix:
        scores = self._clues(histories) @ self.weights_
        return scores * np.array([len(history) > 0 for history in histories])[:, None]


def last_visit_hits(
    models: Mapping[str, Recommender], histories: Histories, points: Matrix, count: int = 5
) -> pd.DataFrame:
    """Hide each visitor's last sight, fit on the rest, and mark whether each model's list holds it.

    There is a row for each visitor who saw two sights or more. A column's mean is that model's recall.
    """
    earlier, tested = _hide_last(histories)
    hits = {}
    for name, model in models.items():
        lists = clone(model).fit(earlier, points).recommend([earlier[visitor] for visitor in tested], count)
        hits[name] = [histories[visitor][-1] in best for visitor, best in zip(tested, lists, strict=True)]
    return pd.DataFrame(hits, index=tested, dtype=float)


def _hide_last(histories: Histories) -> tuple[Histories, list[int]]:
    tested = [visitor for visitor, history in enumerate(histories) if len(history) > 1]
    return [history[:-1] if len(history) > 1 else history for history in histories], tested
