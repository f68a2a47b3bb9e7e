import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

from restudy.methods.markets.auction_prices import (
    Bidder,
    CensoredRegression,
    best_flat_bid,
    replay,
    simulate_auctions,
)
from restudy.methods.markets.auction_prices.experiment import BINS, FIRST, SECOND, WON, HiddenPrices

generator = np.random.default_rng(0)
X = generator.normal(size=(4000, 1))
PRICES = np.exp(4 + 0.7 * X[:, 0] + 0.4 * generator.normal(size=4000))
MODEL = CensoredRegression(penalty=0).fit(X, PRICES)
auctions = st.sampled_from(["first", "second"])
quick = settings(max_examples=40, deadline=None, derandomize=True)


def test_a_first_price_bid_maximises_the_surplus():
    law = stats.lognorm(MODEL.scale_, scale=np.exp(MODEL.intercept_))
    best = optimize.minimize_scalar(lambda bid: (bid - 120) * law.cdf(bid), bounds=(1, 120)).x
    assert Bidder(MODEL, [[0]], "first", 120).plan()["bid"].item() == pytest.approx(best, abs=1.5)


def test_a_second_price_bid_is_the_value_and_costs_the_prices_below_it():
    law = stats.lognorm(MODEL.scale_, scale=np.exp(MODEL.intercept_))
    plan = Bidder(MODEL, [[0]], "second", 70).plan().iloc[0]
    assert plan.tolist() == pytest.approx([70, law.cdf(70), law.expect(ub=70)], rel=1e-3)


def test_a_first_price_plan_is_as_good_as_the_exact_optimum():
    levels, count, budget = MODEL.levels_, 40, 1200
    chances = MODEL.win_chance(X[:count], levels[None])
    one_bid_each = np.kron(np.eye(count), np.ones(levels.size))
    plan = Bidder(MODEL, X[:count], "first").plan(budget)
    # Mixing bids is allowed here, so this bounds every plan that spends as much.
    best = optimize.linprog(
        -chances.ravel(), [(chances * levels).ravel()], [budget], one_bid_each, np.ones(count)
    )
    assert 0.99 * -best.fun <= plan["win_chance"].sum() <= -best.fun + 1e-9


@quick
@given(auctions, st.floats(0, 30_000), st.sampled_from([None, 0, 80]))
def test_a_plan_keeps_to_its_budget_and_its_values(auction, budget, value):
    plan = Bidder(MODEL, X[:200], auction, value).plan(budget)
    assert plan["expected_cost"].sum() <= budget
    assert plan["bid"].between(0, PRICES.max() if value is None else value).all()


@quick
@given(auctions, st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1), st.integers(0, 30))
def test_replay_never_overspends_and_ties_lose(auction, rows, budget):
    bids, prices = np.array(rows).T
    played = replay(bids, prices, auction, budget)
    left = budget - played["paid"].cumsum().shift(fill_value=0)
    assert played["paid"].sum() <= budget
    assert (played["won"] == (bids > prices) & (bids <= left)).all()
    assert (played["paid"] == played["won"] * (bids if auction == "first" else prices)).all()


@quick
@given(auctions, st.lists(st.integers(1, 15), min_size=1, max_size=12), st.floats(0, 12))
def test_no_affordable_flat_bid_wins_more(auction, prices, spend):
    plays = [replay(bid + 1e-9, prices, auction) for bid in range(16)]
    most = max(play["won"].sum() for play in plays if play["paid"].mean() <= spend + 1e-8)
    assert replay(best_flat_bid(prices, auction, spend + 1e-8), prices, auction)["won"].sum() == most


def test_the_expected_curve_rises_to_the_unlimited_plan():
    bidder = Bidder(MODEL, X[:200], "first", 100)
    curve = bidder.curve()
    assert (curve.diff().dropna() > 0).all(axis=None)
    assert curve["wins"].iloc[-1] == pytest.approx(bidder.plan()["win_chance"].mean())


def test_the_experiment_learns_nothing_from_the_auctions_that_it_scores():
    requests, prices = simulate_auctions(2000)
    trial = HiddenPrices(requests, prices, top_bid=200, seed=0)
    other = HiddenPrices(requests, np.append(prices[:1400], np.ones(600)), top_bid=200, seed=0)
    for fit, model in trial.models.items():
        np.testing.assert_array_equal(model.weights_, other.models[fit].weights_)
    assert all(trial.lead((BINS, view), (BINS, WON)).value > 0 for view in (FIRST, SECOND))
