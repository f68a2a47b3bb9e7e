"""The paper's twelve seasons, and its Table 1 set beside a rerun."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.games.football.evaluation import BOOKMAKER, brier_score, game_days, odds_probabilities
from restudy.methods.games.football.reader import read_matches

LEAGUES = {"england": "Premier League", "germany": "Bundesliga", "spain": "La Liga"}
LEAGUES |= {"bundesliga": "Bundesliga", "la-liga": "La Liga"}
METHODS = (BOOKMAKER, "Bradley-Terry", "PageRank")


def read_seasons(*folders: Path) -> dict[str, pd.DataFrame]:
    """Read each file as one season, named like ``La Liga 2012/13`` by its folder and its first date."""
    seasons = {}
    for folder in folders:
        for file in folder.rglob("*.csv"):
            league = next(LEAGUES[part] for part in file.relative_to(folder).parts if part in LEAGUES)
            matches = read_matches(file)
            year = matches["date"].min().year
            seasons[f"{league} {year}/{(year + 1) % 100}"] = matches
    return dict(sorted(seasons.items()))


def printed_table(columns: Mapping[str, Mapping[str, float]]) -> pd.DataFrame:
    """Lay Table 1 out with a row for each cell, from its nine columns: league by league, method by method."""
    headings = [(league, method) for league in dict.fromkeys(LEAGUES.values()) for method in METHODS]
    rows = [
        {"cell": f"{name}.{years}", "season": f"{league} {years}", "method": method, "paper": value}
        for (league, method), (name, column) in zip(headings, columns.items(), strict=True)
        for years, value in column.items()
    ]
    return pd.DataFrame(rows)


def beside_rerun(printed: pd.DataFrame, tested: pd.DataFrame) -> pd.DataFrame:
    """Add a backtest's mean Brier score, as ``rerun``, to each printed cell that it covers."""
    means = tested.groupby(["season", "method"], as_index=False).agg(rerun=("brier", "mean"))
    return printed.merge(means, on=["season", "method"])


def gaps_by_first_day(
    seasons: Mapping[str, pd.DataFrame], printed: pd.DataFrame, days: range
) -> pd.DataFrame:
    """Measure how far the bookmaker's score lies from the printed one, for each possible first day.

    The odds need no model, so the first day is the only thing that this score can depend on.
    """
    gaps = {}
    for row in printed[printed["method"] == BOOKMAKER].itertuples():
        matches = seasons[row.season]
        scores, game_day = brier_score(odds_probabilities(matches), matches), game_days(matches)
        if not np.isnan(scores).any():
            gaps[row.season] = [abs(scores[game_day >= day].mean() - row.paper) for day in days]
    return pd.DataFrame({"first_day": days, **gaps})
