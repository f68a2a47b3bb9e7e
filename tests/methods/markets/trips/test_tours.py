from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.markets.trips import best_tour, read_oplib, shortest_tour, tours

quick = settings(max_examples=30, deadline=None, derandomize=True)


def length(costs, stops):
    return sum(costs[a][b] for a, b in pairwise([*stops, 0]) if a != b)


def plane(count, seed):
    points = np.random.default_rng(seed).random((count, 2)) * 1000
    return np.ceil(np.linalg.norm(points[:, None] - points, axis=2))


@pytest.mark.parametrize("count", range(1, 10))
def test_order_equals_brute_force_on_one_way_costs(count):
    costs = np.random.default_rng(count).integers(1, 100, (count, count)).tolist()
    tour = shortest_tour(costs)
    assert sorted(tour.stops) == list(range(count)) and tour.stops[0] == 0
    best = min(length(costs, (0, *order)) for order in permutations(range(1, count)))
    assert tour.cost == length(costs, tour.stops) == best


@pytest.mark.parametrize("seed", range(4))
def test_searched_order_equals_the_exact_one(seed, monkeypatch):
    costs = plane(15, seed) + np.random.default_rng(seed).integers(0, 60, (15, 15))
    searched = shortest_tour(costs)
    monkeypatch.setattr(tours, "MAX_EXACT_STOPS", 15)
    assert sorted(searched.stops) == list(range(15))
    assert searched.cost == shortest_tour(costs).cost


@pytest.mark.parametrize("seed", range(6))
def test_budgeted_tour_equals_brute_force(seed):
    costs, prizes = plane(8, seed).tolist(), np.random.default_rng(seed).integers(1, 20, 8).tolist()
    every = [(0, *order) for size in range(8) for order in permutations(range(1, 8), size)]
    best = max(sum(prizes[s] for s in stops) for stops in every if length(costs, stops) <= 1700)
    assert sum(prizes[stop] for stop in best_tour(costs, prizes, 1700).stops) == best


@quick
@given(st.integers(1, 30), st.integers(0, 400), st.integers(0, 10**6))
def test_any_tour_is_feasible_and_no_worse_than_greedy(count, budget, seed):
    generator = np.random.default_rng(seed)
    costs, prizes = generator.integers(0, 100, (count, count)), generator.integers(0, 5, count)
    tour = best_tour(costs, prizes, budget, rounds=60, rng=seed)
    assert tour.stops[0] == 0 and len(set(tour.stops)) == len(tour.stops)
    assert length(costs, tour.stops) == tour.cost <= budget
    assert prizes[tour.stops].sum() >= prizes[best_tour(costs, prizes, budget, rounds=0).stops].sum()


@pytest.mark.parametrize(
    "costs", [[], [[0, 1]], [[0, -1], [1, 0]], [[0, 0.5], [1, 0]], [[0, np.nan], [1, 0]]]
)
def test_bad_costs_are_refused(costs):
    with pytest.raises(InputError):
        shortest_tour(costs)


def test_oplib_rounds_as_tsplib_and_puts_the_depot_first(tmp_path):
    path = tmp_path / "three.oplib"
    path.write_text(
        "COST_LIMIT : 9\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 2.5e0 0\n3 0 6\n"
        "NODE_SCORE_SECTION\n1 7\n2 8\n3 9\nDEPOT_SECTION\n2\n-1\nEOF\n"
    )
    problem = read_oplib(path)
    assert (problem.costs[0].tolist(), problem.prizes.tolist(), problem.budget) == ([0, 7, 3], [8, 9, 7], 9)
    path.write_text("NAME : nothing")
    with pytest.raises(InputError, match="not an OPLib file"):
        read_oplib(path)
