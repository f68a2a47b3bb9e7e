"""The paper's method: the likely score is the one that would move the teams' PageRank least."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from restudy.methods.games.football.forecaster import Round, ScoreForecaster, played_rounds
from restudy.methods.games.football.history import Floats, History, Integers, renumber

MAX_GOALS = 5
_TRIAL_SCORES = np.indices((MAX_GOALS + 1, MAX_GOALS + 1), dtype=float).reshape(2, -1).T
# Each team's home node is given a 2:1 win over its away node, which never fades.
_LINK = (2.0, 1.0)


class Evidence(NamedTuple):
    """What lies behind one fixture's forecast."""

    #: How far each trial score would move the rating, by home and away goals.
    shifts: Floats
    #: The shifts, in the window, of the scores that happened and of all others.
    happened: Floats
    others: Floats


class PageRankShift(ScoreForecaster):
    """Forecast scores from 0:0 to 5:5 by how little each would change a PageRank of the teams.

    1. Each team is two nodes, at home and away. A goal is an edge from who conceded it to who scored.
    2. For a fixture, add each score in turn, and measure the Euclidean shift in the PageRank.
    3. Fit one gamma density to recent shifts of scores that happened, and one to all the others.
    4. A score's probability is proportional to the ratio of the two densities at its shift.

    Parameters
    ----------
    window
        Game days of history, both for the graph and for the densities.
    decay
        What a goal's weight is multiplied by with each game day.
    teleport
        The chance that PageRank's walker jumps to a random node.
    """

    def __init__(self, *, window: int = 40, decay: float = 0.98, teleport: float = 0.1) -> None:
        self.window = window
        self.decay = decay
        self.teleport = teleport

    def ratings(self) -> pd.DataFrame:
        """Give each team's PageRank at home and away, and their sum as ``rating``. All sum to 1."""
        history, count = self.history_, len(self.history_.teams)
        recent = history.between(history.day_count - self.window, history.day_count)
        weights = self._graph(history, history.day_count, history.sides[recent], count)
        home, away = self._inverse(weights).sum(axis=1).reshape(2, count) * self.teleport / (2 * count)
        table = pd.DataFrame({"team": history.teams, "rating": home + away, "at_home": home, "away": away})
        return table.sort_values("rating", ascending=False, kind="stable", ignore_index=True)

    def explain(self, home: str, away: str) -> Evidence:
        """Show the shifts from which a fixture's forecast is made."""
        history = self.history_
        day, sides = self._next_round(pd.DataFrame({"home": [home], "away": [away]}))
        shifts = self._shifts(history, [*played_rounds(history, day - self.window, day), (day, sides)])
        shifts /= 2 * len(history.teams)
        happened = _happened(history.goals[history.between(day - self.window, day)])
        return Evidence(shifts[-1].reshape(MAX_GOALS + 1, -1), shifts[:-1][happened], shifts[:-1][~happened])

    def _scores(self, history: History, rounds: Sequence[Round]) -> Floats:
        first, last = rounds[0][0], rounds[-1][0]
        shifts = self._shifts(history, [*played_rounds(history, first - self.window, first), *rounds])
        known = history.between(first - self.window, last)
        happened = _happened(history.goals[known])
        days = np.concatenate([np.full(len(sides), day) for day, sides in rounds])
        window = history.starts[[np.maximum(days - self.window, 0), days]] - known.start
        past, coming = shifts[: len(happened)], shifts[len(shifts) - days.size :]
        ratio = _log_density(past, happened, window, coming) - _log_density(past, ~happened, window, coming)
        # With too few results to fit a density, no score is preferred.
        ratio[np.isnan(ratio).any(axis=1)] = 0
        return special.softmax(ratio, axis=1).reshape(-1, MAX_GOALS + 1, MAX_GOALS + 1)

    def _graph(self, history: History, day: int, sides: Integers, count: int) -> Floats:
        """Weigh the edges, from row to column. Home nodes come first, then away nodes."""
        recent = history.between(day - self.window, day)
        goals = _as_weights(history.goals[recent]) * self.decay ** (day - history.days[recent, None])
        at_home, away = sides[:, 0], sides[:, 1] + count
        weights = np.eye(2 * count, k=-count) * _LINK[0] + np.eye(2 * count, k=count) * _LINK[1]
        np.add.at(weights, (away, at_home), goals[:, 0])
        np.add.at(weights, (at_home, away), goals[:, 1])
        return weights

    def _inverse(self, weights: Floats) -> Floats:
        steps = weights / weights.sum(axis=1, keepdims=True)
        return np.linalg.inv(np.eye(len(steps)) - (1 - self.teleport) * steps.T)

    def _shifts(self, history: History, rounds: Sequence[Round]) -> Floats:
        """Measure every trial score's shift, in units of the mean rating, so that idle teams do not matter.

        A score changes two rows of the transition matrix. The rating therefore moves within a plane, and
        Woodbury's identity leaves a system of two equations for each score in place of a full solve.
        """
        follow = 1 - self.teleport
        terms = []
        for day, sides in rounds:
            count, (past, now) = renumber(history.sides[history.between(day - self.window, day)], sides)
            weights = self._graph(history, day, past, count)
            inverse = self._inverse(weights)
            # The nodes whose rows change: the away side concedes the home goals, and the other way round.
            nodes = np.column_stack([now[:, 1] + count, now[:, 0]])
            fixtures = np.arange(len(nodes))[:, None]
            directions = follow * inverse.T[nodes[:, ::-1]] - inverse.T[nodes]
            directions[fixtures, [0, 1], nodes] += 1
            terms.append(
                (
                    weights.sum(axis=1)[nodes],
                    self.teleport * inverse.sum(axis=1)[nodes],
                    np.take_along_axis(directions, nodes[:, None, :], axis=2),
                    directions @ directions.transpose(0, 2, 1),
                )
            )
        conceded, rating, feedback, gram = (
            np.concatenate(each)[..., None] for each in zip(*terms, strict=True)
        )
        trial = _as_weights(_TRIAL_SCORES).T
        share = trial / (conceded + trial)
        (a, b), (c, d) = (np.eye(2)[..., None] - share[:, :, None] * feedback.swapaxes(1, 2)).transpose(
            1, 2, 0, 3
        )
        u, v = (share * rating).swapaxes(0, 1)
        steps = np.stack([d * u - b * v, a * v - c * u], axis=1) / (a * d - b * c)[:, None]
        squared = (steps[:, :, None] * gram * steps[:, None]).sum(axis=(1, 2))
        return np.sqrt(np.maximum(squared, 1e-24))


def _as_weights(goals: Floats) -> Floats:
    """A goalless draw counts as half a goal each, or it would leave no trace."""
    return np.where(goals.any(axis=1, keepdims=True), goals, 0.5)


def _happened(goals: Floats) -> np.ndarray:
    return (goals[:, None] == _TRIAL_SCORES).all(axis=2)


def _log_density(past: Floats, chosen: np.ndarray, window: Integers, at: Floats) -> Floats:
    """Fit a gamma density to the chosen shifts in each fixture's window of matches, and evaluate it."""
    sums = np.zeros((3, len(past) + 1))
    sums[:, 1:] = (np.stack([np.ones_like(past), past, np.log(past)]) * chosen).sum(axis=2).cumsum(axis=1)
    count, total, total_log = (sums[:, window[1]] - sums[:, window[0]])[..., None]
    with np.errstate(all="ignore"):
        mean = total / count
        spread = np.log(mean) - total_log / count
        spread[spread < 1e-9] = np.nan
        # Maximum likelihood: a close first guess, then Newton's method.
        shape = (3 - spread + np.sqrt((spread - 3) ** 2 + 24 * spread)) / (12 * spread)
        for _ in range(4):
            shape -= (np.log(shape) - special.digamma(shape) - spread) / (
                1 / shape - special.polygamma(1, shape)
            )
        rate = shape / mean
        return shape * np.log(rate) - special.gammaln(shape) + (shape - 1) * np.log(at) - rate * at
