"""The paper's rival: one strength for each team, a home advantage, and a margin within which they draw."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, log_expit

from restudy.methods.games.football.forecaster import Forecaster, Round
from restudy.methods.games.football.history import Floats, History, Integers, outcomes, renumber
from restudy.methods.games.football.newton import maximise

# Next to no prior on the home advantage and the margin: just enough to keep them finite.
_LOOSE = 0.01


class BradleyTerry(Forecaster):
    """The Bradley-Terry model with a home advantage, and draws after Rao and Kupper.

    Parameters
    ----------
    window
        Game days of history.
    spread
        The standard deviation of a normal prior on log strengths. Without one, a team that has never won
        would have no strength at all.
    """

    def __init__(self, *, window: int = 40, spread: float = 1.0) -> None:
        self.window = window
        self.spread = spread

    def _outcomes(self, history: History, rounds: Sequence[Round]) -> Floats:
        forecasts = []
        for day, sides in rounds:
            recent = history.between(day - self.window, day)
            count, (past, now) = renumber(history.sides[recent], sides)
            fitted = self._fit(past, outcomes(history.goals[recent]), count)
            lead, margin = fitted[now[:, 0]] - fitted[now[:, 1]] + fitted[-2], fitted[-1]
            home, away = expit(lead - margin), expit(-lead - margin)
            forecasts.append(np.column_stack([home, np.expm1(2 * margin) * home * away, away]))
        return np.concatenate(forecasts)

    def _fit(self, sides: Integers, results: Integers, count: int) -> Floats:
        """Return the log strengths, the log home advantage and the margin.

        A draw's probability is that of a home win, times that of an away win, times a term in the margin
        alone. So a draw enters as a win for each side, and one last observation carries that term.
        """
        draws = int((results == 1).sum())
        columns = np.column_stack([sides, np.full((len(sides), 2), [count, count + 1])])
        wins = [columns[results <= 1], columns[results >= 1], columns[:1]]
        has_margin = float(draws > 0)
        patterns = [[1, -1, 1, -has_margin], [-1, 1, -1, -has_margin], [0, 0, 0, has_margin]]
        signs = np.repeat(patterns, [len(each) for each in wins], axis=0)

        def likelihood(sums: Floats) -> tuple[float, Floats, Floats]:
            value, slope = log_expit(sums), expit(-sums)
            curvature = slope * (1 - slope)
            if draws:
                excess = np.expm1(2 * sums[-1])
                value[-1], slope[-1] = draws * np.log(excess), 2 * draws * (1 + 1 / excess)
                curvature[-1] = 2 * slope[-1] / excess
            return value.sum(), slope, curvature

        start = np.append(np.zeros(count + 1), 0.5 * has_margin)
        precision = np.append(np.full(count, self.spread**-2), [_LOOSE, _LOOSE])
        return maximise(start, np.concatenate(wins), signs, precision, likelihood)
