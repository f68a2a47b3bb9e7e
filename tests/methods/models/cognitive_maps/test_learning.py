import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logit

from restudy.methods.models.cognitive_maps import (
    CognitiveMap,
    Dynamics,
    differential_hebbian,
    hebbian_step,
    memory_trials,
    random_map,
    tune,
    tuning_trials,
)

ARROW = CognitiveMap.from_edges([("a", "b", 0.3)])


def test_a_hebbian_step_by_hand_can_flip_a_sign():
    weights = hebbian_step(np.array([[0, 0.5], [-0.01, 0]]), np.array([0.4, 0.8]), rate=0.1, decay=0.9)
    expected = [[0, 0.45 + 0.08 * (0.4 - 0.4)], [-0.009 + 0.04 * (0.8 - 0.004), 0]]
    np.testing.assert_allclose(weights, expected)
    assert weights[1, 0] > 0


def test_concepts_that_move_together_get_an_arrow_of_that_sign():
    driver, other = np.random.default_rng(0).random((2, 300))
    weights = differential_hebbian(np.column_stack([driver, driver, 1 - driver, other]))
    assert weights[0, 1] > 0.1 and weights[0, 2] < -0.1 and abs(weights[0, 3]) < 0.05
    assert differential_hebbian([[0, 0], [1, 0.5]])[0, 1] == pytest.approx(0.1 * (1 - 1 / 1.1) * 0.5)


def test_the_nearest_weight_is_the_one_that_algebra_gives():
    assert not tune(ARROW, {"b": (0.7, 0.71)}, dynamics=Dynamics(memory=0, gain=0.1)).reached
    tuned = tune(ARROW, {"b": (0.6, 0.602)}, dynamics=Dynamics(memory=0))
    assert tuned.reached and tuned.map.weights[0, 1] == pytest.approx(logit(0.6) / 0.5, abs=0.002)


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from(["nearest", "hebbian"]), st.sampled_from([0.1, 0.6, 0.95]))
def test_tuning_keeps_signs_and_tells_the_truth_about_its_target(seed, method, low):
    fcm = random_map(6, density=0.5, rng=seed)
    before = fcm.weights.copy()
    tuned = tune(fcm, {"C1": (low, low + 0.04)}, method)
    np.testing.assert_array_equal(np.sign(tuned.map.weights), np.sign(before))
    np.testing.assert_array_equal(fcm.weights, before)
    assert tuned.reached == (low <= Dynamics().settle(tuned.map, [0.5] * 6).states[0, 0] <= low + 0.04)


def test_hebbian_learning_stops_in_a_target_that_lies_on_its_way():
    tuned = tune(ARROW, {"b": (0.75, 0.77)}, "hebbian")
    assert tuned.reached and tuned.change > 0.1


def test_planted_targets_are_reached_with_no_more_than_the_planted_change():
    trials = tuning_trials([random_map(rng=seed) for seed in range(4)], rng=0)
    assert len(trials) == 4 and trials["reached", "nearest"].all() and trials["change", "nearest"].max() < 0.1


def test_without_arrows_or_memory_a_map_jumps_to_a_half_at_once():
    trials = memory_trials([CognitiveMap(["a"], np.zeros((1, 1)))], starts=2000, rng=0)
    assert trials["jump", 0][0] == pytest.approx(0.25, abs=0.01)
    assert trials["steps", 0][0] <= 2 < trials["steps", 1][0]
