import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.models.cognitive_maps import (
    CognitiveMap,
    CurvedMap,
    Dynamics,
    describe_rest,
    edge_curve,
    random_map,
    steady_state,
    what_if,
)

# The example of the R package fcm, and the result that fcmpy's documentation gives for it.
PUBLISHED_WEIGHTS = [
    [0, 0, 6, 9, 0, 0, 0, 8],
    [1, 0, 0, 0, 0, 0, 2, 5],
    [0, 7, 0, 0, 9, 0, 4, 1],
    [4, 0, 0, 0, 0, 9, 0, 0],
    [0, 0, 0, 0, 0, -9, 0, 3],
    [-3, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 8, 4, 9],
    [1, 0, 0, 0, 0, 1, 6, 0],
]
PUBLISHED_STATE = [0.725885, 0.790706, 0.769451, 0.812473, 0.819294, 0.839901, 0.909940, 0.955774]
STEEP = Dynamics(memory=0, squash="tanh", steepness=5)


def test_a_published_run_is_reproduced():
    fcm = CognitiveMap(list("abcdefgh"), np.array(PUBLISHED_WEIGHTS) / 10)
    runs = Dynamics(tolerance=1e-3).settle(fcm, [1, 1, 0, 0, 0, 0, 0, 0])
    np.testing.assert_allclose(runs.states[0], PUBLISHED_STATE, atol=1e-6)
    assert (runs.steps[0], runs.endings) == (6, ["steady"])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([0, 0.5, 1]))
def test_a_batch_ends_as_each_run_would_alone_in_plain_python(seed, memory):
    generator = np.random.default_rng(seed)
    fcm, starts, held = random_map(5, rng=generator), generator.random((4, 5)), generator.random((4, 5)) < 0.3
    runs = Dynamics(memory=memory, gain=0.9).settle(fcm, starts, held)
    for state, fixed, end, steps in zip(starts, held, runs.states, runs.steps, strict=True):
        for _ in range(steps):
            inputs = [0.9 * sum(state * fcm.weights[:, j]) + memory * state[j] for j in range(5)]
            previous, state = state, np.where(fixed, state, [1 / (1 + math.exp(-x)) for x in inputs])
        np.testing.assert_allclose(state, end, atol=1e-12)
        assert np.abs(state - previous).max() < 1e-6


def test_cycles_and_runs_that_never_settle_are_told_apart():
    ring = CognitiveMap.from_edges([("a", "b", 1), ("b", "c", 1), ("c", "a", 1)])
    assert STEEP.settle(ring, [[1, -1, -1], [1, 1, 1]]).endings == ["cycle of 3", "steady"]
    dying = CognitiveMap.from_edges([("a", "a", -1)])
    assert Dynamics(memory=0, squash="tanh").settle(dying, [0.5]).endings == ["did not settle"]


def test_a_gentle_map_forgets_its_start_and_a_steep_one_need_not():
    pair = CognitiveMap.from_edges([("a", "b", 1), ("b", "a", 1)], ["alone"])
    gentle = steady_state(pair, rng=0)
    assert Dynamics().must_forget(pair) and (gentle["highest"] - gentle["lowest"]).max() < 1e-5
    assert gentle["value"][0] == pytest.approx(0.659046, abs=1e-5)
    steep = steady_state(pair, STEEP, rng=0)
    assert not STEEP.must_forget(pair) and (steep["highest"] - steep["lowest"]).max() > 1.9
    assert "same rest" in describe_rest(gentle) and "depends on its start" in describe_rest(steep)


def test_a_scenario_moves_only_what_lies_downstream():
    chain = CognitiveMap.from_edges([("a", "b", 0.8), ("b", "c", -0.8), ("c", "d", 0.8)])
    change = what_if(chain, {"more b": {"B": 1}})["change"]
    assert np.sign(change.round(5)).tolist() == [0, 1, -1, -1]
    assert what_if(chain)["scenario"].unique().tolist() == ["a at 1", "b at 1", "c at 1"]
    with pytest.raises(InputError, match=r"no concept 'bb'\. Did you mean 'b'"):
        what_if(chain, {"slip": {"bb": 1}})


def test_no_change_is_reported_from_a_cycle():
    seesaw = CognitiveMap.from_edges([("a", "a", -1), ("b", "a", 0.1)])
    changes = what_if(seesaw, {"x": {"b": 1}}, STEEP)
    assert changes["change"].isna().all() and set(changes["ending"]) == {"cycle of 2"}
    assert "not come to rest (cycle of 2)" in describe_rest(steady_state(seesaw, STEEP, rng=0))


def test_rules_become_a_curve_that_a_map_can_run():
    curve = edge_curve([("extremely low", "extremely low"), ("very low", "low"), ("low", "very high")])
    # Halfway between two rules, each fires at a half and answers half a level below its peak.
    assert curve(np.array([0, 0.125, 0.1875, 0.25])) == pytest.approx([0, 0.25, 0.5, 0.875])
    fcm = CurvedMap(["i", "j"], np.zeros((2, 2)), {("i", "j"): curve})
    end = Dynamics(memory=0).settle(fcm, [0.25, 0], held=[True, False]).states[0]
    assert end[1] == pytest.approx(1 / (1 + math.exp(-0.875)))
