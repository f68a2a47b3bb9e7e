from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.markets.group_orders import parse_tariff, path_serial, proportional, shapley
from restudy.methods.markets.group_orders.simulator import TARIFFS

quick = settings(max_examples=40, deadline=None, derandomize=True)
costs = st.sampled_from([parse_tariff(formula, ["power", "heat"]) for formula in TARIFFS.values()])
ONE_RESOURCE = {
    "q^2": lambda q: q**2,
    "q^3 + q/7": lambda q: q**3 + q / 7,
    "tiers(q, 3, 10, 1)": lambda q: 3 * q if q < 10 else 20 + q,
}


def serial_in_fractions(demands, cost):
    """Moulin and Shenker's rule: each step of demand is paid equally by all who reach it."""
    steps = [0, *sorted(set(demands))]
    bills = [cost(sum(min(q, step) for q in demands)) for step in steps]
    shares = {s: (bills[k] - bills[k - 1]) / sum(q >= s for q in demands) for k, s in enumerate(steps) if k}
    return [float(sum(share for step, share in shares.items() if step <= q)) for q in demands]


def test_the_textbook_case_is_exact():
    assert path_serial([3, 1, 2], parse_tariff("q^2", ["q"])).tolist() == [22, 3, 11]


@quick
@given(st.lists(st.integers(1, 60), min_size=1, max_size=8), st.sampled_from(list(ONE_RESOURCE)))
def test_one_resource_equals_the_rule_in_fractions(sevenths, formula):
    expected = serial_in_fractions([Fraction(n, 7) for n in sevenths], ONE_RESOURCE[formula])
    paid = path_serial(np.array(sevenths) / 7, parse_tariff(formula, ["q"]))
    np.testing.assert_allclose(paid, expected, rtol=0, atol=1e-9)


def test_a_bent_path_worked_by_hand():
    # B's path reaches A's cost of 25 at (3, 4). The two together then make (8, 4), which costs 80.
    paid = path_serial([[[2, 0], [5, 0]], [[3, 0], [3, 10]]], parse_tariff("x^2 + y^2", ["x", "y"]))
    assert paid == pytest.approx([40, 164 - 40])


@quick
@given(st.integers(1, 7), costs, st.integers(0, 10**6))
def test_shares_cover_the_bill_in_any_order_and_any_units(buyers, cost, seed):
    generator = np.random.default_rng(seed)
    paths = generator.integers(0, 3, (buyers, 3, 2)).cumsum(axis=1).astype(float)
    order, units, demands = generator.permutation(buyers), 10 ** generator.uniform(-3, 3, 2), paths[:, -1]
    paid = path_serial(paths, cost)
    for shares in (paid, proportional(demands, cost), shapley(demands, cost)):
        assert shares.min() >= 0 and shares.sum() == pytest.approx(cost(demands.sum(axis=0)))
    assert path_serial(paths[order], cost) == pytest.approx(paid[order])
    assert path_serial(paths * units, lambda bundles: cost(bundles / units)) == pytest.approx(paid)


@quick
@given(costs, st.floats(1, 50))
def test_equal_costs_pay_alike_whatever_a_dearer_buyer_does(cost, stretch):
    def paid(far):
        return path_serial([[[1, 0], [1, 2]], [[0, 1], [2, 1]], [[1, 1], [1 + 3 * far, 1 + far]]], cost)

    assert paid(stretch)[:2] == pytest.approx([paid(1)[0]] * 2)


def test_shapley_averages_over_every_order_of_joining():
    demands, cost = np.random.default_rng(0).random((4, 2)), parse_tariff("x*y + sqrt(x)", ["x", "y"])
    added = np.zeros(4)
    for order in permutations(range(4)):
        added[[*order]] += np.diff(cost(demands[[*order]].cumsum(axis=0)), prepend=0) / 24
    assert shapley(demands, cost) == pytest.approx(added)


def test_bad_demands_are_refused():
    cost = parse_tariff("q", ["q"])
    with pytest.raises(InputError, match="negative"):
        path_serial([1, -1], cost)
    with pytest.raises(InputError, match="up to 14"):
        shapley(np.ones((15, 1)), cost)
    with pytest.raises(InputError, match="falls"):
        path_serial([1, 2], parse_tariff("q * (4 - q) + q * max(1 - q, 0)", ["q"]))
