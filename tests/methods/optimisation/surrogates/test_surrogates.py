import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, optimize, stats
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

from restudy.errors import InputError
from restudy.methods.optimisation import surrogates
from restudy.methods.optimisation.evolution import Box, Problem
from restudy.methods.optimisation.surrogates import kriging

POINTS = np.random.default_rng(0).random((40, 3))
VALUES = np.sin(4 * POINTS[:, 0]) + POINTS[:, 1] ** 2


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.floats(-3, 3), st.floats(0.3, 3))
def test_expected_improvement_equals_its_integral(mean, deviation):
    exact = integrate.quad(
        lambda y: -y * stats.norm.pdf(y, mean, deviation), -40, 0, epsabs=1e-11, points=[-3]
    )[0]
    assert np.exp(surrogates.log_expected_improvement(mean, deviation, 0)) == pytest.approx(exact, abs=1e-8)


def test_hopeless_points_keep_their_order():
    assert (np.diff(surrogates.log_expected_improvement(np.geomspace(1, 1e5, 30), 1.0, 0)) < 0).all()


def test_kriging_agrees_with_scikit_learn_and_finds_the_idle_feature():
    model = surrogates.Kriging().fit(POINTS, VALUES)
    signal, noise = np.exp(model.logs_[-2:])
    kernel = signal * kernels.Matern(model.lengths_, nu=2.5)
    oracle = GaussianProcessRegressor(kernel, alpha=noise, optimizer=None, normalize_y=True).fit(
        POINTS, VALUES
    )
    assert np.allclose(model.forecast(1 - POINTS), oracle.predict(1 - POINTS, return_std=True), atol=1e-6)
    assert model.lengths_.argmax() == 2


def test_the_gradient_matches_differences():
    logs, given = np.array([-0.5, 0.2, 1, 0.3, -3]), (POINTS, VALUES, np.ones((2, 5)))
    slopes = optimize.approx_fprime(logs, lambda at: kriging._surprise(at, *given)[0], 1e-7)
    assert np.allclose(kriging._surprise(logs, *given)[1], slopes, atol=1e-4)


def test_cross_validation_trusts_kriging_on_a_smooth_function_and_nothing_on_noise():
    errors, weights = surrogates.cross_validate(POINTS, VALUES)
    assert weights["Kriging"] > 0.9 and sum(weights.values()) == pytest.approx(1)
    assert errors["Kriging"] < errors["Forest"] < errors["Mean value"]
    errors, _ = surrogates.cross_validate(POINTS, np.random.default_rng(1).normal(size=40))
    assert errors["Mix"] > 0.9 * errors["Mean value"]


@pytest.mark.parametrize("searcher", [surrogates.anneal, surrogates.evolve])
def test_the_loop_finds_a_whole_optimum_and_repeats_nothing(searcher):
    problem = Problem(lambda x: ((x - [7, 2]) ** 2).sum(axis=1), Box([0, 0], 20, integer=True))
    tried = surrogates.minimise(problem, 20, start=6, searcher=searcher, rng=0)
    assert tried.front().designs.tolist() == [[7, 2]] and len(np.unique(tried.designs, axis=0)) == 20


def test_a_failed_simulation_is_named():
    with pytest.raises(InputError, match="NaN or infinite for the design"):
        surrogates.minimise(Problem(lambda x: x * np.nan, Box(0, 1)), 5, start=3, rng=0)
