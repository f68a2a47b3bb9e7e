"""Walking forward with the Poisson model beside penaltyblog, and PageRank shifts beside full solves."""

import itertools
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from penaltyblog.models import PoissonGoalsModel

from benchmarks.timing import Comparison, compare
from restudy.methods.games import football
from restudy.methods.games.football.evaluation import game_days

FIRST_DAY = 50


def penaltyblog_walk(matches: pd.DataFrame) -> np.ndarray:
    days, forecasts = game_days(matches), []
    for day in range(FIRST_DAY, days.max() + 1):
        past = matches[days < day]
        weights = 0.5 ** ((past["date"].max() - past["date"]).dt.days / 365)
        columns = (past[name].to_numpy(copy=True) for name in ("home_goals", "away_goals", "home", "away"))
        model = PoissonGoalsModel(*columns, weights.to_numpy(copy=True))
        model.fit()
        forecasts += [model.predict(m.home, m.away).home_draw_away for m in matches[days == day].itertuples()]
    return np.array(forecasts)


def solved_shifts(matches: pd.DataFrame) -> np.ndarray:
    """The paper's recipe in NumPy: 36 solves a match, as one batch. Returns the last match's shifts."""
    sides = pd.factorize(matches[["home", "away"]].to_numpy().ravel())[0].reshape(-1, 2)
    count, days = sides.max() + 1, game_days(matches).to_numpy()
    home, away = sides[:, 0], sides[:, 1] + count
    goals = matches[["home_goals", "away_goals"]].to_numpy(float)
    goals[~goals.any(axis=1)] = 0.5
    trials = np.array([(0, 0), (0.5, 0.5), *list(itertools.product(range(6), repeat=2))[1:]])
    for row, day in enumerate(days):
        fade = np.where((days < day) & (days >= day - 40), 0.98 ** (day - days), 0)
        graph = 2 * np.eye(2 * count, k=-count) + np.eye(2 * count, k=count)
        np.add.at(graph, (away, home), goals[:, 0] * fade)
        np.add.at(graph, (home, away), goals[:, 1] * fade)
        graphs = np.repeat(graph[None], len(trials), axis=0)
        graphs[:, away[row], home[row]] += trials[:, 0]
        graphs[:, home[row], away[row]] += trials[:, 1]
        systems = np.eye(2 * count) - 0.9 * (graphs / graphs.sum(axis=2, keepdims=True)).transpose(0, 2, 1)
        ratings = np.linalg.solve(systems, np.full(2 * count, 0.1 / (2 * count)))
        shifts = np.linalg.norm(ratings[1:] - ratings[0], axis=1)
    return shifts


def comparisons() -> Iterator[Comparison]:
    for years in (1, 4):
        seasons = [football.simulate_season(start=f"{2000 + year}-08-12", rng=year) for year in range(years)]
        matches, size = pd.concat(seasons, ignore_index=True), f"{380 * years:,} matches"

        # penaltyblog has no prior, so ours is made flat.
        ours = partial(football.PoissonGoals(spread=100).walk_forward, matches, first_day=FIRST_DAY)
        theirs = partial(penaltyblog_walk, matches)
        np.testing.assert_allclose(ours()[game_days(matches) >= FIRST_DAY], theirs(), atol=5e-3)
        yield compare(
            "Poisson forecasts, refitted daily", size, "penaltyblog", ours=ours, theirs=theirs, repeats=1
        )

        model, last = football.PageRankShift(), matches.iloc[-1]
        shifts = model.fit(matches[matches["date"] < last["date"]]).explain(last.home, last.away).shifts
        np.testing.assert_allclose(shifts.ravel(), solved_shifts(matches), atol=1e-10)
        yield compare(
            "PageRank forecasts",
            size,
            "a batched NumPy solve for each score",
            ours=partial(model.walk_forward, matches, first_day=2),
            theirs=partial(solved_shifts, matches),
        )
