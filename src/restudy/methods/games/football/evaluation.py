"""How good forecasts were: a walk through past seasons, scored beside the bookmaker."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from restudy.methods.games.football.forecaster import Forecaster
from restudy.methods.games.football.history import GOALS, ODDS, Floats, outcomes
from restudy.toolkit.intervals import Estimate, mean_interval

BOOKMAKER = "Bookmaker"
CHANCES = ["home_win", "draw", "away_win"]


def odds_probabilities(matches: pd.DataFrame) -> Floats:
    """Turn decimal odds into probabilities that sum to one, or NaN where a match lacks any of the three."""
    inverse = 1 / matches.reindex(columns=ODDS).to_numpy(float)
    return inverse / inverse.sum(axis=1, keepdims=True)


def brier_score(probabilities: Floats, matches: pd.DataFrame) -> Floats:
    """Score each forecast: its squared error, summed over the three outcomes. Thirds all round give 2/3."""
    return ((probabilities - np.eye(3)[outcomes(matches[GOALS].to_numpy(float))]) ** 2).sum(axis=1)


def game_days(matches: pd.DataFrame) -> pd.Series:
    """Number the dates with a match from 1."""
    return matches["date"].dt.normalize().rank(method="dense").astype(int)


def feasible_first_day(seasons: Mapping[str, pd.DataFrame], first_day: int) -> int:
    """Keep ``first_day`` if any season is that long, or else start halfway through the longest."""
    longest = max(
        matches.dropna(subset=GOALS)["date"].dt.normalize().nunique() for matches in seasons.values()
    )
    return first_day if first_day <= longest else max(2, longest // 2 + 1)


def backtest(
    seasons: Mapping[str, pd.DataFrame], models: Mapping[str, Forecaster], *, first_day: int
) -> pd.DataFrame:
    """Forecast every match from game day ``first_day`` on, in each season apart, with each model.

    Returns
    -------
    pandas.DataFrame
        A row for each match and method, the bookmaker included, with the probabilities and ``brier``.
        ``match`` numbers the matches across the seasons.
    """
    tables, seen = [], 0
    for season, matches in seasons.items():
        played = matches.dropna(subset=GOALS)
        if played.empty:
            continue
        forecasts = {name: model.walk_forward(played, first_day=first_day) for name, model in models.items()}
        is_tested = (game_days(played) >= first_day).to_numpy()
        facts = played[["date", "home", "away", *GOALS]].astype(dict.fromkeys(GOALS, int))
        facts = facts.assign(season=season, match=seen + np.arange(len(played)))
        seen += len(played)
        for method, chances in (forecasts | {BOOKMAKER: odds_probabilities(played)}).items():
            scored = dict(zip(CHANCES, chances.T, strict=True), brier=brier_score(chances, played))
            tables.append(facts.assign(method=method, **scored)[is_tested & ~np.isnan(chances[:, 0])])
    return pd.concat(tables, ignore_index=True)


def by_match(tested: pd.DataFrame) -> pd.DataFrame:
    """Set a backtest's Brier scores side by side: a row for each match, a column for each method."""
    return tested.pivot(index="match", columns="method", values="brier")[tested["method"].unique()]


def compare_methods(tested: pd.DataFrame, *, rng: int) -> dict[str, dict[str, Estimate]]:
    """Give each method's mean Brier score. The bookmaker is compared only on matches with odds."""
    scores = by_match(tested)
    panels = {"All matches": scores.dropna(axis=1), "Matches with odds": scores.dropna()}
    if len(panels["Matches with odds"]) == len(scores):
        panels = {"": scores}
    return {
        title: {method: mean_interval(panel[method], rng=rng) for method in panel}
        for title, panel in panels.items()
    }


def duels(leads: Mapping[tuple[str, str], Estimate]) -> pd.DataFrame:
    """Tabulate by how much the first of each pair of methods leads, and who wins if the interval can tell."""
    rows = [
        (first, second, lead, first if lead.low > 0 else second if lead.high < 0 else "too close to call")
        for (first, second), lead in leads.items()
    ]
    return pd.DataFrame(rows, columns=["Method", "Against", "Brier score lower by", "The better one"])
