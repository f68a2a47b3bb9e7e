import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from restudy.errors import InputError
from restudy.methods.optimisation import evolution as evo

POINTS = arrays(float, st.tuples(st.integers(1, 12), st.integers(1, 3)), elements=st.integers(0, 4))


def unconstrained(points):
    return evo.Population(points, points, np.empty((len(points), 0)))


def zdt1(x):
    g = 1 + 9 * x[:, 1:].mean(axis=1)
    return np.column_stack([x[:, 0], g - np.sqrt(g * x[:, 0])])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(POINTS)
def test_ranks_and_front_follow_the_definition(points):
    ranks = evo.pareto_ranks(points)
    for point, rank in zip(points, ranks, strict=True):
        better = (points <= point).all(axis=1) & (points < point).any(axis=1)
        assert rank == ranks[better].max(initial=-1) + 1
    front = unconstrained(points).front().objectives
    assert sorted(map(tuple, front)) == sorted(set(map(tuple, points[ranks == 0])))


def test_crowding_is_measured_within_each_front():
    points = np.array([[0, 4], [1, 2], [3, 1], [4, 0], [9, 9.0]])
    assert evo.crowding(points, np.array([0, 0, 0, 0, 1])).tolist() == [np.inf, 1.5, 1.25, np.inf, np.inf]


def test_thinning_drops_the_middle_of_a_cluster():
    x = np.array([0, 0.48, 0.5, 0.53, 1])
    assert evo.thin_out(unconstrained(np.column_stack([x, 1 - x])), 4).tolist() == [0, 1, 3, 4]


@pytest.mark.parametrize("algorithm", [evo.nsga2, evo.demo])
def test_a_search_nears_the_known_front_where_chance_does_not(algorithm):
    problem = evo.Problem(zdt1, evo.Box(np.zeros(10), 1))
    found = evo.search(algorithm(problem, 40, rng=0), 4000, reference=[1, 1])
    drawn = evo.search(evo.random_search(problem, rng=0), 4000, reference=[1, 1])
    assert drawn.hypervolumes[-1] < 0.2 < 0.65 < found.hypervolumes[-1] < 2 / 3
    assert (np.diff(found.hypervolumes) >= -1e-12).all()
    assert (found.evaluations[-1], len(found.population)) == (4000, 40)


@pytest.mark.parametrize("algorithm", [evo.nsga2, evo.demo])
def test_integers_under_a_constraint(algorithm):
    box = evo.Box([0, 0, 0], [9, 9, 9], integer=True)
    problem = evo.Problem(lambda x: (-x @ [3, 2, 1], x.sum(axis=1) - 12), box)
    assert evo.search(algorithm(problem, 20, rng=1), 1500).front.designs.tolist() == [[9, 3, 0]]


def test_an_infeasible_problem_has_an_empty_front():
    found = evo.search(evo.nsga2(evo.Problem(lambda x: (x, x + 1), evo.Box([0, 0], 1)), 10, rng=0), 50)
    assert len(found.front) == 0


def test_permutations_stay_permutations_and_get_sorted():
    problem = evo.Problem(lambda x: abs(x - np.arange(9)).sum(axis=1), evo.Permutations(9))
    found = evo.search(evo.nsga2(problem, 30, rng=0), 3000)
    assert (np.sort(found.population.designs) == np.arange(9)).all()
    assert found.front.designs.tolist() == [list(range(9))]


def test_bad_bounds_and_scores_are_refused():
    with pytest.raises(InputError, match="Variable 2 runs from 3 to 1"):
        evo.Box([0, 3], [1, 1])
    with pytest.raises(InputError, match="NaN"):
        next(evo.nsga2(evo.Problem(lambda x: x * np.nan, evo.Box(0, 1)), rng=0))
