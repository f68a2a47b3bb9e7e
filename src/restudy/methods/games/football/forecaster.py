"""What all forecasters share: each forecast is made from earlier game days alone."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from restudy.errors import InputError
from restudy.methods.games.football.history import Floats, History, Integers, outcomes

# A game day, and the sides of the matches to forecast on it.
Round = tuple[int, Integers]


class Forecaster(BaseEstimator, ABC):
    """A model of match outcomes."""

    def fit(self, matches: pd.DataFrame) -> Self:
        """Take a table of matches as the past. Rows without goals are passed over."""
        self.history_ = History.of(matches)
        return self

    def predict_proba(self, fixtures: pd.DataFrame) -> Floats:
        """Forecast coming matches, given by ``home`` and ``away``. A new team counts as an average one."""
        return self._outcomes(self.history_, [self._next_round(fixtures)])

    def walk_forward(self, matches: pd.DataFrame, *, first_day: int) -> Floats:
        """Forecast each match from the game days before its own. The first game day is day 1.

        Returns
        -------
        numpy.ndarray
            Shape (matches, 3), with NaN for matches before ``first_day`` and for unplayed ones.
        """
        if first_day < 2:
            raise InputError("first_day must be at least 2, since a forecast needs a day of history.")
        history = History.of(matches)
        probabilities = np.full((len(matches), 3), np.nan)
        if rounds := played_rounds(history, first_day - 1, history.day_count):
            probabilities[history.rows[history.starts[first_day - 1] :]] = self._outcomes(history, rounds)
        return probabilities

    def _next_round(self, fixtures: pd.DataFrame) -> Round:
        return self.history_.day_count, self.history_.number(fixtures)

    @abstractmethod
    def _outcomes(self, history: History, rounds: Sequence[Round]) -> Floats:
        """Forecast consecutive rounds, each from the days before it."""


class ScoreForecaster(Forecaster):
    """A model of exact scores, which also rates the teams."""

    def predict_scores(self, fixtures: pd.DataFrame) -> Floats:
        """Give the probability of every score, in the shape (fixtures, home goals, away goals)."""
        return self._scores(self.history_, [self._next_round(fixtures)])

    @abstractmethod
    def ratings(self) -> pd.DataFrame:
        """Rate each team after the last game day, the best first."""

    @abstractmethod
    def _scores(self, history: History, rounds: Sequence[Round]) -> Floats: ...

    def _outcomes(self, history: History, rounds: Sequence[Round]) -> Floats:
        return sum_scores(self._scores(history, rounds))


class OutcomeShares(Forecaster):
    """The baseline that knows no team: how often home sides have won, drawn and lost so far."""

    def _outcomes(self, history: History, rounds: Sequence[Round]) -> Floats:
        counts = np.eye(3)[outcomes(history.goals)].cumsum(axis=0)
        before = np.concatenate([np.full(len(sides), history.starts[day]) for day, sides in rounds])
        return counts[before - 1] / before[:, None]


def played_rounds(history: History, first_day: int, end_day: int) -> list[Round]:
    return [(day, history.sides[history.between(day, day + 1)]) for day in range(max(first_day, 0), end_day)]


def sum_scores(scores: Floats) -> Floats:
    """Add probabilities of scores up into those of a home win, a draw and an away win."""
    home, away = np.indices(scores.shape[1:])
    return np.column_stack(
        [scores[:, cells].sum(axis=1) for cells in (home > away, home == away, home < away)]
    )
