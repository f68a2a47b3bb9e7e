"""What an analyst would use today: goals as Poisson counts, from each team's attack and defence."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import gammaln, softmax

from restudy.methods.games.football.forecaster import Round, ScoreForecaster
from restudy.methods.games.football.history import Floats, History
from restudy.methods.games.football.newton import maximise

# After five half-lives a match has 3% of its weight, and is dropped so that old seasons cost no time.
HALF_LIVES_KEPT = 5
_LOOSE = 0.01


class PoissonGoals(ScoreForecaster):
    """Maher's model of goals, with old matches fading and strengths shrunk towards the league's mean.

    A side's log scoring rate is the league's rate at home or away, plus its attack, less the other's defence.

    Parameters
    ----------
    half_life
        Calendar days after which a match counts half.
    spread
        The standard deviation of a normal prior on attack and defence. At 0.25, two teams in three are
        expected to score within a factor of 1.3 of the league's rate.
    """

    def __init__(self, *, half_life: float = 365, spread: float = 0.25) -> None:
        self.half_life = half_life
        self.spread = spread

    def ratings(self) -> pd.DataFrame:
        """Give each team's goals for and against an average side, and their difference as ``rating``."""
        history, count = self.history_, len(self.history_.teams)
        fitted = self._fit(history, history.day_count, _blank(history))
        attack, defence = fitted[:-2].reshape(2, -1)[:, :count]
        league = np.exp(fitted[-2:]).mean()
        scores, concedes = league * np.exp(attack), league * np.exp(-defence)
        table = pd.DataFrame(
            {"team": history.teams, "rating": scores - concedes, "scores": scores, "concedes": concedes}
        )
        return table.sort_values("rating", ascending=False, kind="stable", ignore_index=True)

    def _scores(self, history: History, rounds: Sequence[Round]) -> Floats:
        fitted, log_rates = _blank(history), []
        for day, sides in rounds:
            fitted = self._fit(history, day, fitted)
            attack, defence = fitted[:-2].reshape(2, -1)
            log_rates.append(fitted[-2:] + attack[sides] - defence[sides[:, ::-1]])
        return score_probabilities(np.concatenate(log_rates))

    def _fit(self, history: History, day: int, start: Floats) -> Floats:
        """Return all attacks, all defences and the two league rates, starting from yesterday's."""
        age = (history.dates[day - 1] - history.dates[:day]) / self.half_life
        recent = history.between(int(np.argmax(age <= HALF_LIVES_KEPT)), day)
        weights = np.repeat(0.5 ** age[history.days[recent]], 2)
        sides, goals, slots = history.sides[recent], history.goals[recent].ravel(), start.size // 2 - 1
        involved = np.stack(
            [sides, sides[:, ::-1] + slots, np.broadcast_to([0, 1], sides.shape) + 2 * slots], 2
        )
        used = np.flatnonzero(np.bincount(involved.ravel()))
        columns = np.searchsorted(used, involved.reshape(-1, 3))

        def likelihood(log_rates: Floats) -> tuple[float, Floats, Floats]:
            expected = weights * np.exp(log_rates)
            return float(weights * goals @ log_rates - expected.sum()), weights * goals - expected, expected

        precision = np.append(np.full(used.size - 2, self.spread**-2), [_LOOSE, _LOOSE])
        signs = np.broadcast_to([1.0, -1.0, 1.0], columns.shape)
        fitted = np.zeros_like(start)
        fitted[used] = maximise(start[used], columns, signs, precision, likelihood)
        return fitted


def score_probabilities(log_rates: Floats) -> Floats:
    """Turn log rates of shape (matches, 2) into probabilities by home and away goals."""
    highest = np.exp(log_rates.max(initial=0))
    goals = np.arange(int(highest + 6 * highest**0.5) + 8)
    each = softmax(log_rates[..., None] * goals - gammaln(goals + 1), axis=2)
    return each[:, 0, :, None] * each[:, 1, None, :]


def _blank(history: History) -> Floats:
    return np.zeros(2 * (len(history.teams) + 2) + 2)  # with room for a fixture between two new teams
