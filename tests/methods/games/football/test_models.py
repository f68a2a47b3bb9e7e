import itertools

import choix
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats
from sklearn.linear_model import PoissonRegressor

from restudy.methods.games import football
from restudy.methods.games.football.evaluation import by_match, game_days
from restudy.toolkit.intervals import paired_difference

MATCHES = football.simulate_season(teams=6, rng=1)
TEAMS = sorted(set(MATCHES["home"]))
FIXTURE = pd.DataFrame({"home": [TEAMS[0]], "away": [TEAMS[3]]})
MODELS = [
    football.PageRankShift(window=8),
    football.BradleyTerry(),
    football.PoissonGoals(),
    football.OutcomeShares(),
]


def networkx_rating(past, day, window, trial=None):
    """The paper's graph, built edge by edge."""
    graph = nx.MultiDiGraph()
    results = [(team, team, 2, 1, 1) for team in TEAMS] + ([(*trial, 1)] if trial else [])
    for match, played in zip(past.itertuples(), game_days(past), strict=True):
        if day - window <= played < day:
            results.append(
                (match.home, match.away, match.home_goals, match.away_goals, 0.98 ** (day - played))
            )
    for home, away, x, y, weight in results:
        x, y = (x, y) if x or y else (0.5, 0.5)
        graph.add_edge(("away", away), ("home", home), weight=x * weight)
        graph.add_edge(("home", home), ("away", away), weight=y * weight)
    return pd.Series(nx.pagerank(graph, alpha=0.9, tol=1e-14, max_iter=2000))


def test_ratings_equal_networkx():
    ratings = football.PageRankShift(window=12).fit(MATCHES).ratings().set_index("team")
    expected = networkx_rating(MATCHES, game_days(MATCHES).max() + 1, 12)
    assert ratings["at_home"].to_dict() == pytest.approx(expected["home"].to_dict(), abs=1e-10)
    assert ratings["away"].to_dict() == pytest.approx(expected["away"].to_dict(), abs=1e-10)


def test_the_fast_update_equals_a_full_solve_for_every_score():
    shifts = football.PageRankShift(window=5).fit(MATCHES).explain(TEAMS[0], TEAMS[3]).shifts
    day = game_days(MATCHES).max() + 1
    before = networkx_rating(MATCHES, day, 5)
    for x, y in itertools.product(range(6), repeat=2):
        after = networkx_rating(MATCHES, day, 5, (TEAMS[0], TEAMS[3], x, y))
        assert shifts[x, y] == pytest.approx(np.linalg.norm(after - before), abs=1e-10)


def test_score_probabilities_are_the_papers_product_of_scipys_gamma_densities():
    model = football.PageRankShift(window=12).fit(MATCHES)
    shifts, *samples = model.explain(TEAMS[0], TEAMS[3])
    plus, minus = (stats.gamma.pdf(shifts.ravel(), *stats.gamma.fit(each, floc=0)) for each in samples)
    weights = np.array([plus[k] * np.delete(minus, k).prod() for k in range(36)])
    assert model.predict_scores(FIXTURE).ravel() == pytest.approx(weights / weights.sum(), rel=1e-6)


def test_bradley_terry_maximises_the_likelihood_as_the_paper_writes_it():
    def chances(parameters, home, away):
        ours, theirs = np.exp(parameters[home] + parameters[6]), np.exp(parameters[away])
        alpha = np.exp(parameters[7])
        win, loss = ours / (ours + alpha * theirs), theirs / (theirs + alpha * ours)
        return np.array([win, 1 - win - loss, loss])

    home, away = (MATCHES[side].map(TEAMS.index).to_numpy() for side in ("home", "away"))
    result = 1 - np.sign(MATCHES["home_goals"] - MATCHES["away_goals"])

    def loss(parameters):
        prior = (parameters[:6] ** 2).sum() / 2 + 0.01 * (parameters[6:] ** 2).sum() / 2
        return prior - np.log(chances(parameters, home, away)[result, np.arange(len(home))]).sum()

    best = optimize.minimize(loss, np.full(8, 0.3), bounds=[(None, None)] * 7 + [(1e-3, None)], tol=1e-13).x
    assert football.BradleyTerry().fit(MATCHES).predict_proba(FIXTURE)[0] == pytest.approx(
        chances(best, 0, 3), abs=1e-5
    )


def test_bradley_terry_without_draws_or_home_advantage_equals_choix():
    decided = MATCHES[MATCHES["home_goals"] != MATCHES["away_goals"]]
    mirror = {"home": "away", "away": "home", "home_goals": "away_goals", "away_goals": "home_goals"}
    both = pd.concat([decided, decided.rename(columns=mirror)])
    pairs = [(m.home, m.away)[:: 1 if m.home_goals > m.away_goals else -1] for m in both.itertuples()]
    strengths = choix.opt_pairwise(6, [tuple(map(TEAMS.index, pair)) for pair in pairs], alpha=0.5, tol=1e-10)
    win, loss = choix.probabilities([0, 3], strengths)
    assert football.BradleyTerry().fit(both).predict_proba(FIXTURE)[0] == pytest.approx(
        [win, 0, loss], abs=1e-5
    )


def test_poisson_equals_scikit_learns_regression_and_skellams_law():
    def design(matches):
        home, away = (np.eye(6)[matches[side].map(TEAMS.index)] for side in ("home", "away"))
        # Scaling a column turns scikit-learn's one penalty into each parameter's own prior.
        venue = np.repeat(np.eye(2), len(matches), axis=0) * 10
        return np.hstack([0.25 * np.vstack([np.hstack([home, -away]), np.hstack([away, -home])]), venue])

    weights = np.tile(0.5 ** ((MATCHES["date"].max() - MATCHES["date"]).dt.days / 30), 2)
    oracle = PoissonRegressor(
        alpha=1 / weights.sum(), fit_intercept=False, tol=1e-12, solver="newton-cholesky"
    )
    oracle.fit(design(MATCHES), np.r_[MATCHES["home_goals"], MATCHES["away_goals"]], weights)
    lead = stats.skellam(*oracle.predict(design(FIXTURE)))
    ours = football.PoissonGoals(half_life=30).fit(MATCHES).predict_proba(FIXTURE)[0]
    assert ours == pytest.approx([lead.sf(0), lead.pmf(0), lead.cdf(-1)], abs=1e-6)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
@settings(max_examples=15)
@given(st.integers(0, len(MATCHES) - 1), st.integers(0, 12), st.integers(0, 12))
def test_a_result_never_changes_a_forecast_of_its_own_or_an_earlier_day(model, row, x, y):
    changed = MATCHES.copy()
    changed.loc[row, ["home_goals", "away_goals"]] = x, y
    before, after = (model.walk_forward(each, first_day=2) for each in (MATCHES, changed))
    earlier = MATCHES["date"] <= MATCHES["date"][row]
    np.testing.assert_allclose(before[earlier], after[earlier], atol=1e-12)
    forecast = after[game_days(MATCHES) >= 2]
    assert (forecast >= 0).all() and forecast.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_walking_forward_equals_fitting_to_the_past_whatever_the_row_order(model):
    is_last = MATCHES["date"] == MATCHES["date"].max()
    walked = model.walk_forward(MATCHES[::-1], first_day=3)[::-1][is_last]
    assert walked == pytest.approx(model.fit(MATCHES[~is_last]).predict_proba(MATCHES[is_last]), abs=1e-7)


def test_the_models_find_planted_strengths():
    seasons = {str(seed): football.simulate_season(spread=0.4, rng=seed) for seed in range(3)}
    names = ["pagerank", "bradley-terry", "poisson", "shares"]
    models = dict(zip(names, [football.PageRankShift(), *MODELS[1:]], strict=True))
    brier = by_match(football.backtest(seasons, models, first_day=50))
    for name in names[:3]:
        assert paired_difference(brier["shares"], brier[name], rng=0).low > 0
    # This bookmaker knows the true probabilities.
    assert 0 < (brier["poisson"] - brier["Bookmaker"]).mean() < 0.03


def test_odds_and_brier_score_by_hand():
    match = pd.DataFrame(
        {"home_goals": 1, "away_goals": 1, "odds_home": [1.8], "odds_draw": 3.6, "odds_away": 3.6}
    )
    chances = football.odds_probabilities(match)
    assert chances[0] == pytest.approx([0.5, 0.25, 0.25])
    assert football.brier_score(chances, match) == pytest.approx([0.25 + 0.5625 + 0.0625])
