"""The analyst's job: ratings and forecasts of coming matches, from results of one league or of several."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.base import clone

from restudy.errors import InputError
from restudy.methods.games.football.evaluation import CHANCES
from restudy.methods.games.football.forecaster import ScoreForecaster, sum_scores
from restudy.methods.games.football.history import GOALS
from restudy.toolkit.names import likely_meant

LEAST_LISTED_PROBABILITY = 1e-6


class Outlook(NamedTuple):
    """Tables of the teams and of what lies ahead of them."""

    #: A row for each team.
    ratings: pd.DataFrame
    #: A row for each fixture. It has no probabilities if its league has no result at all.
    forecasts: pd.DataFrame
    #: A row for each fixture and each score with a chance of a millionth or more.
    scores: pd.DataFrame
    #: Teams in the fixtures that have no result, and so count as average.
    unknown_teams: list[str]


def split_leagues(matches: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Part matches into leagues: groups of teams that are linked by playing each other."""
    sides, teams = pd.factorize(matches[["home", "away"]].to_numpy().ravel())
    links = coo_array((np.ones(len(matches)), (sides[0::2], sides[1::2])), shape=(len(teams), len(teams)))
    league_of = connected_components(links, directed=False)[1]
    return {f"League {number + 1}": league for number, league in matches.groupby(league_of[sides[0::2]])}


def forecast_fixtures(matches: pd.DataFrame, model: ScoreForecaster) -> Outlook:
    """Rate the teams on all played matches, and forecast each row that has no goals, league by league."""
    matches = matches.reset_index(drop=True)
    is_played = matches[GOALS].notna().all(axis=1)
    fixtures = matches.loc[~is_played, ["date", "home", "away"]]
    forecasts = fixtures.assign(**dict.fromkeys(CHANCES, np.nan), likeliest_score="")
    ratings, scores = [], []
    for name, league in split_leagues(matches).items():
        coming = fixtures.loc[league.index.intersection(fixtures.index)]
        if len(coming) == len(league) and is_played.any():
            continue
        fitted = clone(model).fit(league)
        ratings.append(fitted.ratings().assign(league=name))
        if coming.empty:
            continue
        chances = fitted.predict_scores(coming)
        likeliest = np.divmod(chances.reshape(len(coming), -1).argmax(axis=1), chances.shape[2])
        forecasts.loc[coming.index, CHANCES] = sum_scores(chances)
        # With a dash, since a spreadsheet would take 2:1 for a time and 2-1 for a date.
        forecasts.loc[coming.index, "likeliest_score"] = [f"{x}–{y}" for x, y in zip(*likeliest, strict=True)]
        row, home, away = listed = np.nonzero(chances >= LEAST_LISTED_PROBABILITY)
        scores.append(coming.iloc[row].assign(home_goals=home, away_goals=away, probability=chances[listed]))
    rated = pd.concat(ratings, ignore_index=True)
    unknown = sorted({*fixtures["home"], *fixtures["away"]} - {*rated["team"]})
    for team in unknown:
        if meant := likely_meant(team, rated["team"]):
            raise InputError(f"There is no result of {team!r}, but there are of {meant!r}. Spell them alike.")
    return Outlook(rated, forecasts, pd.concat(scores) if scores else pd.DataFrame(), unknown)


def hide_last_results(matches: pd.DataFrame, count: int) -> pd.DataFrame:
    """Turn the last matches back into fixtures."""
    return pd.concat([matches.iloc[:-count], matches.iloc[-count:].drop(columns=GOALS)])


def summarise(outlook: Outlook, brier: pd.DataFrame, method: str) -> str:
    """Say who is rated best, what was forecast, and how ``method`` did in a backtest laid out by match."""
    best = outlook.ratings.loc[outlook.ratings["rating"].idxmax(), "team"]
    forecast = int(outlook.forecasts["draw"].notna().sum())
    sentences = [
        f"The {method} model rates **{best}** highest of {len(outlook.ratings):,} teams.",
        f"Fixtures forecast: {forecast:,} of {len(outlook.forecasts):,}." if len(outlook.forecasts) else "",
    ]
    if outlook.unknown_teams:
        names = ", ".join(outlook.unknown_teams[:8]) + (" and more" if len(outlook.unknown_teams) > 8 else "")
        sentences.append(f"Teams without a result count as average: **{names}**.")
    if brier.empty:
        sentences.append("There are too few game days to test the model on.")
    else:
        sentences.append(
            f"On {len(brier):,} past matches the model's Brier score was **{brier[method].mean():.3f}**, "
            f"against {brier.iloc[:, 0].mean():.3f} for the baseline (lower is better)."
        )
    return " ".join(filter(None, sentences))
