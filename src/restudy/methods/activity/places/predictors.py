"""Predict the next place from the visits so far. A table of visits has a ``place`` and a ``clock``."""

import warnings
from collections import Counter, defaultdict
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

DAY = 86_400


class Predictor(BaseEstimator):
    """What the predictors share. The next place is never the present one, nor one that was never visited."""

    def fit(self, history: pd.DataFrame, y: None = None) -> Self:
        """Learn from one person's visits."""
        self.history_ = history
        return self

    def predict_proba(self, later: pd.DataFrame) -> NDArray[np.float64]:
        """Forecast each visit that follows the history from those before it, and then one more.

        Returns an array of shape (visits + 1, places).
        """
        places = np.concatenate([self.history_["place"], later["place"]]).astype(int)
        clock = np.concatenate([self.history_["clock"], later["clock"]]).astype(float)
        first = len(self.history_) - 1
        weights = self._weights(places, clock, first)
        weights[np.arange(len(weights)), places[first:]] = 0
        return (weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)).round(12)

    def _weights(
        self, places: NDArray[np.intp], clock: NDArray[np.float64], first: int
    ) -> NDArray[np.float64]:
        """Weigh where each visit from ``first`` on leads."""
        raise NotImplementedError


class Markov(Predictor):
    """Count what followed the last ``order`` places, and fall back on shorter contexts.

    Order 0 is the most visited other place. With ``updating``, counting goes on after the history.
    """

    def __init__(self, order: int = 1, *, updating: bool = False) -> None:
        self.order, self.updating = order, updating

    def _weights(
        self, places: NDArray[np.intp], clock: NDArray[np.float64], first: int
    ) -> NDArray[np.float64]:
        weights = np.zeros((len(places) - first, places.max() + 1))
        counts: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        route = places.tolist()
        for now, place in enumerate(route):
            if self.updating or now <= first:
                for order in range(min(self.order, now) + 1):
                    counts[tuple(route[now - order : now])][place] += 1
            for order in range(min(self.order, now + 1) + 1 if now >= first else 0):
                row, seen = weights[now - first], counts[tuple(route[now + 1 - order : now + 1])]
                row[place] = 0
                row *= 0.5 / (row.sum() or 1)  # the shorter contexts count as half a visit
                row[list(seen)] += list(seen.values())
        return weights


class Network(Predictor):
    """The thesis's kind of predictor: a neural network (32 hidden units) on the last ``order`` places."""

    def __init__(self, order: int = 1, *, time_of_day: bool = False, random_state: int = 0) -> None:
        self.order, self.time_of_day, self.random_state = order, time_of_day, random_state

    def fit(self, history: pd.DataFrame, y: None = None) -> Self:
        """Learn from one person's visits."""
        places = history["place"].to_numpy()
        self.width_ = places.max() + 1
        self.network_ = MLPClassifier(
            [32], solver="lbfgs", alpha=1, max_iter=60, random_state=self.random_state
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is meant
            self.network_.fit(self._inputs(places, history["clock"].to_numpy())[:-1], places[1:])
        return super().fit(history)

    def _inputs(self, places: NDArray[np.intp], clock: NDArray[np.float64]) -> NDArray[np.float64]:
        padded = np.concatenate([np.full(self.order, -1), places])
        columns = [
            padded[1 + back :][: len(places), None] == np.arange(self.width_) for back in range(self.order)
        ]
        angles = 2 * np.pi * np.outer(clock % DAY / DAY, [1, 2] if self.time_of_day else [])
        return np.hstack([*columns, np.sin(angles), np.cos(angles)])

    def _weights(
        self, places: NDArray[np.intp], clock: NDArray[np.float64], first: int
    ) -> NDArray[np.float64]:
        weights = np.zeros((len(places) - first, places.max() + 1))
        weights[:, self.network_.classes_] = self.network_.predict_proba(self._inputs(places, clock)[first:])
        return weights


class Habits(Predictor):
    """Let earlier moves vote, in six ways, and learn as it goes which ways suit this person.

    The voters are all moves; those from this place; those after the same two places; those at about this
    hour; those from this place at about this hour; and those at about this hour on this day of the week.

    Parameters
    ----------
    half_life
        Days after which a move's vote has faded to a half.
    hours
        How far apart two times of day may be and still count as about the same.
    """

    MEMORY = 2000

    def __init__(self, *, half_life: float = 21.0, hours: float = 1.5) -> None:
        self.half_life, self.hours = half_life, hours

    def _weights(
        self, places: NDArray[np.intp], clock: NDArray[np.float64], first: int
    ) -> NDArray[np.float64]:
        width, before = places.max() + 1, np.append(-1, places[:-1])
        weights, trust = np.zeros((len(places) - first, width)), np.ones(6)
        for now in range(1, len(places)):
            past = slice(max(0, now - self.MEMORY), now)
            went, days = places[1:][past], (clock[now] - clock[past]) / DAY
            fade = 0.5 ** np.minimum((days - days[-1]) / self.half_life, 50) * (went != places[now])
            hour = np.exp(-0.5 * (24 * (days - days.round()) / self.hours) ** 2)
            here = places[past] == places[now]
            likeness = (
                1,
                here,
                here & (before[past] == before[now]),
                hour,
                here * hour,
                hour * (days.round() % 7 == 0),
            )
            votes = np.array([np.bincount(went, fade * alike, width) for alike in likeness])
            # Where a way has few voters it leans on a broader one.
            for way, broader in enumerate((0, 0, 1, 0, 1, 3)):
                votes[way] += votes[broader]
                votes[way] /= votes[way].sum() or 1
            if now >= first:
                weights[now - first] = trust @ votes
            if now + 1 < len(places) and (credit := trust * votes[:, places[now + 1]]).any():
                trust = 0.98 * trust + 0.002 + credit / credit.sum()
        return weights
