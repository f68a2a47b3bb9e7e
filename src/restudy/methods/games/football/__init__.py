"""Football forecasts: the PageRank method of London, Németh and Krész, and the models that it is up against.

A table of matches has the columns ``date``, ``home``, ``away``, ``home_goals`` and ``away_goals``, and may
have ``odds_home``, ``odds_draw`` and ``odds_away``. Probabilities come in the order home win, draw, away win.

>>> matches = simulate_season(teams=8, rng=0)
>>> model = PoissonGoals().fit(matches.iloc[:-4])
>>> probabilities = model.predict_proba(matches.iloc[-4:])
>>> probabilities.shape, probabilities.sum(axis=1).round(6).tolist()
((4, 3), [1.0, 1.0, 1.0, 1.0])
"""

from restudy.methods.games.football.bradley_terry import BradleyTerry
from restudy.methods.games.football.evaluation import (
    backtest,
    brier_score,
    compare_methods,
    odds_probabilities,
)
from restudy.methods.games.football.fixtures import Outlook, forecast_fixtures, split_leagues
from restudy.methods.games.football.forecaster import Forecaster, OutcomeShares, ScoreForecaster
from restudy.methods.games.football.pagerank import PageRankShift
from restudy.methods.games.football.poisson import PoissonGoals
from restudy.methods.games.football.reader import join_matches, read_fixtures, read_matches
from restudy.methods.games.football.simulator import simulate_season, write_example

__all__ = [
    "BradleyTerry",
    "Forecaster",
    "OutcomeShares",
    "Outlook",
    "PageRankShift",
    "PoissonGoals",
    "ScoreForecaster",
    "backtest",
    "brier_score",
    "compare_methods",
    "forecast_fixtures",
    "join_matches",
    "odds_probabilities",
    "read_fixtures",
    "read_matches",
    "simulate_season",
    "split_leagues",
    "write_example",
]
