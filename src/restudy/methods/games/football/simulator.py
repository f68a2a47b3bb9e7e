"""An invented league whose true probabilities are known."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.games.football.forecaster import sum_scores
from restudy.methods.games.football.history import GOALS, ODDS
from restudy.methods.games.football.poisson import score_probabilities
from restudy.toolkit.tables import write_table

_GOALS_AT_HOME_AND_AWAY = (1.5, 1.15)
_MARGIN = 1.05


def simulate_season(
    *,
    teams: int = 20,
    spread: float = 0.25,
    start: str = "2023-08-12",
    rng: int | list[int] | np.random.Generator,
) -> pd.DataFrame:
    """Play a double round robin of an even number of teams, with Poisson goals.

    Each round takes three days of a week. The odds are those of a bookmaker who knows the true
    probabilities, and ``spread`` is the standard deviation of log attack and of log defence.
    """
    generator = np.random.default_rng(rng)
    attack, defence = generator.normal(0, spread, (2, teams))
    circles = [np.append(0, np.roll(np.arange(1, teams), turn)) for turn in range(teams - 1)]
    half = np.concatenate(
        [np.column_stack([c, c[::-1]])[: teams // 2, :: (-1) ** i] for i, c in enumerate(circles)]
    )
    sides = np.concatenate([half, half[:, ::-1]])
    days = 7 * (np.arange(len(sides)) // (teams // 2)) + generator.choice(3, len(sides), p=[0.55, 0.35, 0.1])
    log_rates = np.log(_GOALS_AT_HOME_AND_AWAY) + attack[sides] - defence[sides[:, ::-1]]
    names = np.array([f"Team {number:02}" for number in range(1, teams + 1)], dtype=object)
    dates = pd.Timestamp(start) + pd.to_timedelta(days, "D")
    matches = pd.DataFrame({"date": dates, "home": names[sides[:, 0]], "away": names[sides[:, 1]]})
    matches[GOALS] = generator.poisson(np.exp(log_rates))
    matches[ODDS] = np.maximum(1 / (_MARGIN * sum_scores(score_probabilities(log_rates))), 1.01).round(2)
    return matches.sort_values("date", kind="stable", ignore_index=True)


def write_example(folder: Path) -> None:
    """Write a simulated season as ``results.csv``, and its last round as ``fixtures.csv``."""
    matches = simulate_season(rng=0)
    write_table(matches.iloc[:-10], folder / "results.csv")
    write_table(matches.iloc[-10:][["date", "home", "away"]], folder / "fixtures.csv")
