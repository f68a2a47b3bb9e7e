from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.markets.group_orders import (
    Market,
    Orders,
    experiments,
    lies,
    parse_tariff,
    path_serial,
    plots,
    simulate_bundles,
)
from restudy.methods.markets.group_orders.simulator import TARIFFS

quick = settings(max_examples=30, deadline=None, derandomize=True)
NO = np.nan


def market_of(rows, cost):
    orders = Orders.from_table(pd.DataFrame(rows, columns=["buyer", "q", "limit"]))
    return Market(orders, parse_tariff(cost, ["q"]) if isinstance(cost, str) else cost)


def simulated(table, tariff):
    return Market(Orders.from_table(table), parse_tariff(TARIFFS[tariff], ["power", "heat"]))


def test_an_accepted_price_can_rise_and_be_refused():
    deal = market_of([("A", 4, 1.5), ("B", 4, 1)], "sqrt(q)").negotiate()
    assert deal.log()[["buyer", "accepted"]].to_numpy().tolist() == [["A", True], ["B", False], ["A", False]]
    assert deal.log()["price"].tolist() == pytest.approx([2**0.5, 2**0.5, 2])
    assert deal.table()["level"].tolist() == ["nothing"] * 2 and plots.negotiation(deal).axes


def test_a_price_at_the_limit_is_accepted():
    assert market_of([("A", 3, 0.3)], "0.1 * q").negotiate().levels.tolist() == [1]


def test_a_buyer_who_left_pays_nothing_under_a_free_allowance():
    deal = market_of([("A", 2, 9), ("B", 2, 9), ("C", 9, 0)], "max(q - 3, 0)").negotiate()
    assert deal.payments == pytest.approx([0.5, 0.5, 0])


@quick
@given(
    st.integers(1, 7),
    st.sampled_from(list(TARIFFS)),
    st.sampled_from(["serial", "proportional", "shapley"]),
    st.integers(0, 10**6),
)
def test_a_deal_is_sound_whatever_the_order_of_rows(buyers, tariff, rule, seed):
    table = simulate_bundles(buyers, rng=seed).sample(frac=0.8, random_state=seed)
    market = simulated(table, tariff)
    deal = market.negotiate(rule)
    result = deal.table()
    bill = market.cost(result[["power", "heat"]].sum().to_numpy())
    assert len(deal.rounds) <= len(table) + 1
    assert (deal.payments >= 0).all() and (deal.payments <= result["limit"] + 1e-6).all()
    assert (
        abs(result["pays"].sum() - bill) <= 0.005 + 1e-6
        and (abs(result["pays"] - deal.payments) < 0.01).all()
    )
    assert -1e-9 <= deal.surplus <= market.best_surplus() + 1e-9
    other = simulated(table[::-1], tariff).negotiate(rule)
    assert dict(zip(other.orders.buyers, other.payments, strict=True)) == pytest.approx(
        dict(zip(deal.orders.buyers, deal.payments, strict=True))
    )


@pytest.mark.parametrize("tariff", TARIFFS)
def test_looked_up_prices_equal_the_rule_and_the_best_order_equals_a_plain_loop(tariff):
    market = simulated(simulate_bundles(3, 2, rng=1), tariff)
    bundles, best = market.orders.bundles, 0
    for levels in product(range(3), repeat=3):
        demands = bundles[range(3), levels]
        paid = path_serial(np.minimum(bundles, demands[:, None]), market.cost)
        assert market.prices(np.array(levels)) == pytest.approx(paid, abs=1e-9)
        best = max(best, market.orders.limits[range(3), levels].sum() - market.cost(demands.sum(axis=0)))
    assert market.best_surplus() == pytest.approx(best)


def test_alone_each_takes_the_largest_affordable_bundle():
    deal = market_of([("A", 1, 0.5), ("A", 2, 5), ("A", 3, 8), ("B", 1, 2)], "q^2").buy_alone()
    assert (deal.levels.tolist(), deal.surplus) == ([2, 1], 2)


def test_a_large_group_settles_and_skips_what_cannot_be_enumerated():
    found = experiments.surpluses(simulated(simulate_bundles(50, 5), "Tiered"))
    assert (
        list(found) == ["Buying alone", "Serial", "Proportional"] and found["Serial"] > found["Buying alone"]
    )


@pytest.mark.parametrize(
    ("cost", "message"),
    [
        ("5 + q", "nothing costs 5"),
        ("q * (15 - q)", "falls"),
        ("log(q)", "not a finite number"),
        (lambda bundles: bundles[..., 0] + 5 * (bundles[..., 0] > 0), "jumps by 5"),
        (lambda bundles: bundles[..., 0] * np.where(bundles[..., 0] > 8.3, 0.9, 1), "falls"),
        (lambda bundles: bundles[..., 0] * np.where(bundles[..., 0] > 8.3, 1.01, 1), "jumps by 0.083"),
    ],
)
def test_unfit_costs_are_refused(cost, message):
    with pytest.raises(InputError, match=message):
        market_of([("A", 4, 9), ("B", 6, 9)], cost)


@pytest.mark.parametrize("cost", ["q^0.1", "exp(q) - 1", "min(q, 5)", "log(1 + q)", "sqrt(max(q - 3, 0))"])
def test_steep_and_flat_costs_are_not_taken_for_jumps(cost):
    market = market_of([("A", 4, 1e9), ("B", 6, 1e9)], cost)
    assert market.negotiate().payments.sum() == pytest.approx(market.cost(np.array([10.0])))


def test_the_theorem_checks_pass_and_can_fail(monkeypatch):
    market, generator = simulated(simulate_bundles(), "Cross term"), np.random.default_rng(0)
    assert max(experiments.theorem_gaps(market, rng=generator).values()) < 1e-9
    monkeypatch.setattr(experiments, "path_serial", lambda paths, _: paths[:, -1, 0] / paths[:, -1].sum())
    gaps = experiments.theorem_gaps(market, rng=generator)
    assert min(gaps["J3"], gaps["J4"], gaps["J5"]) > 1e-6


@quick
@given(st.sampled_from(["q^2", "9 * sqrt(q)"]), st.integers(0, 10**6))
def test_the_fast_games_equal_the_protocol(formula, seed):
    generator, cost = np.random.default_rng(seed), parse_tariff(formula, ["q"])
    lists = np.where(generator.random((3, 5)) < 0.4, NO, generator.uniform(0, 25, (3, 5)))
    lists[:, 0], lists[0, 2] = 0, 9.9
    amount, paid = lies.play(lies.price_table(cost), lists[:1], lists[None, 1:])
    deal = lies.market_of(list(lists), cost).negotiate()
    assert (amount[0, 0], paid[0, 0]) == pytest.approx((deal.table()["units"][0], deal.payments[0]))


def test_the_safe_lie_that_is_found_wins_in_the_real_protocol():
    cost = parse_tariff("q^2", ["q"])
    lie = lies.search_lies(cost)["comfort"].example
    honest, lying = (
        lies.market_of([own, *lie.neighbours], cost).negotiate().table().iloc[0] for own in lie[:2]
    )
    assert lying["units"] > honest["units"] and lying["pays"] <= lie.truth[int(lying["units"])]
    assert set(lies.retell(lie, cost)["A is"]) == {"Honest", "Lying"}
