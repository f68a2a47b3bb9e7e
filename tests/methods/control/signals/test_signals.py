import json
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import poisson

from benchmarks.traffic_signals import plain_delays
from restudy.errors import InputError
from restudy.methods.control import signals
from restudy.methods.control.signals import evaluation

STREET, TRAFFIC = signals.simulate_street(2, rng=0)
quick = settings(max_examples=8, deadline=None, derandomize=True)


def two_queues(rate=0.5):
    return signals.Network(
        *(["J"], ["a", "b"], np.array([0, 2]), np.array([0, 1]), np.array([2, 3]), np.full(2, rate)),
        *(np.ones(4, int), np.full(4, 999), np.eye(3, 2, dtype=bool), np.array([2]), np.array([5])),
        plan=np.array([[30, 30]]),
    )


def even(first, second):
    times = [np.arange(count) * 3600 // count for count in (first, second)]
    return signals.Demand.of(np.concatenate(times), [0] * first + [1] * second, [[0], [1]], 3600)


@pytest.mark.parametrize(("flow", "green", "other"), [(500, 30, 20), (700, 50, 40), (310, 24, 60)])
def test_even_arrivals_wait_as_the_closed_form_says(flow, green, other):
    cycle = green + other + 10
    expected = cycle * (1 - green / cycle) ** 2 / (2 * (1 - flow / 1800))
    outcome = signals.simulate(two_queues(), even(flow, 1), np.array([[green, other]]))
    assert outcome.turn_delay[0] / flow == pytest.approx(expected, rel=0.05, abs=1)


@quick
@given(st.integers(0, 99), st.integers(6, 60))
def test_the_kernel_equals_its_twin_even_on_full_roads(seed, room):
    network = replace(STREET, room=np.full_like(STREET.room, room))
    plan = np.random.default_rng(seed).integers(3, 30, STREET.plan.shape)
    demand = TRAFFIC.redraw(0.15, rng=seed)
    np.testing.assert_array_equal(
        signals.simulate(network, demand, plan).delay, plain_delays(network, demand, plan)
    )


@quick
@given(st.integers(0, 99))
def test_no_controller_loses_a_vehicle_or_breaks_a_signal_rule(seed):
    controller = signals.Controller.of(STREET, np.random.default_rng(seed).normal(size=7))
    run = signals.simulate(STREET, TRAFFIC, controller, noise=0.5, exploration=0.2, trace=7200, rng=seed)
    onward = STREET.target == STREET.source[15]  # the road from the first junction to the second
    entered, left = (
        run.crossed[:, on].sum(axis=1).cumsum() for on in (onward, STREET.source == STREET.source[15])
    )
    last = np.isin(STREET.target, STREET.source, invert=True)
    finished = np.bincount(run.finish[run.finish >= 0], minlength=len(run.crossed))
    np.testing.assert_array_equal(run.crossed[:, last].sum(axis=1), finished)
    assert (run.crossed.sum(axis=0) <= TRAFFIC.vehicles_by_turn(STREET)).all()
    assert 0 <= (entered - left).min() <= (entered - left).max() <= STREET.room[STREET.source[15]]
    assert run.turn_delay.sum() == run.delay.sum()
    for junction, lit in enumerate(run.phases.T):
        turns = STREET.turns_of(junction)
        assert not run.crossed[:, turns][~STREET.green[lit][:, turns]].any()
        spells = [(phase, len(list(seconds))) for phase, seconds in groupby(lit)][:-1]
        assert set(spells[1::2]) == {(-1, 5)}
        assert all(phase >= 0 and seconds >= 10 for phase, seconds in spells[::2])


def test_a_quiet_turn_is_not_starved():
    stubborn = signals.Controller.of(two_queues(), [0, 0, 0, 0, 1, 0, 0])
    assert 120 < signals.simulate(two_queues(), even(900, 1), stubborn).turn_delay[1] <= 140


def least_mean_queue(rates, size=30):
    """Value iteration for two queues that each release a vehicle in a second of green."""
    queue = np.arange(size)

    def spell(rate, lights):
        red = poisson.pmf(queue - queue[:, None], rate)
        red[:, -1] += 1 - red.sum(axis=1)
        moves, cost = np.eye(size), 0
        for light in lights:
            moves = moves @ red @ np.eye(size)[np.maximum(0, queue - light)]
            cost += moves @ queue
        return moves, cost

    choices = {}
    for phase, chosen in np.ndindex(2, 2):
        gap = [0] * (5 * (phase != chosen))
        choices[phase, chosen] = [spell(rates[n], gap + [int(n == chosen)] * 10) for n in (0, 1)]
    value = np.zeros((2, size, size))
    for _ in range(400):
        gain = np.full_like(value, np.inf)
        for (phase, chosen), ((a, cost_a), (b, cost_b)) in choices.items():
            change = cost_a[:, None] + cost_b + a @ value[chosen] @ b.T - value[phase]
            gain[phase] = np.minimum(gain[phase], change / (10 if phase == chosen else 15))
        value += 5 * gain
    assert np.ptp(gain) < 1e-3
    return gain.mean()


def test_the_learner_is_within_a_tenth_of_value_iteration():
    network, demand = two_queues(rate=1.0), even(1260, 540)
    controller = signals.learn_controller(network, demand, rng=0)
    delay = np.mean(
        [signals.simulate(network, demand.redraw(rng=n), controller).delay.mean() for n in range(1, 30)]
    )
    assert delay * 0.5 == pytest.approx(least_mean_queue([0.35, 0.15]), rel=0.1)


def test_websters_plan_by_hand():
    # Y is 0.4 + 0.2, so the cycle is 20 / 0.4 = 50 s, of which 40 s are green.
    plan = signals.webster_plan(two_queues(), even(720, 360))
    assert plan.tolist() == [[27, 13]]
    assert signals.saturation(two_queues(), even(720, 360), plan) == pytest.approx([20 / 27, 10 / 13])


def test_demand_over_capacity_is_reported():
    network, demand = two_queues(), even(3000, 1500)
    comparison = signals.compare_controllers(network, demand, repeats=1, rounds=1, rng=0)
    note = evaluation.capacity_note(network, demand, comparison)
    assert "over this plan's capacity" in note and "still waiting" in note


def test_a_controller_is_saved_and_fits_only_its_junctions(tmp_path):
    signals.max_pressure(STREET).save(tmp_path / "model.json")
    loaded = signals.Controller.load(tmp_path)
    assert loaded == signals.max_pressure(STREET)
    with pytest.raises(InputError, match="no weights for 'J'"):
        signals.simulate(two_queues(), even(1, 1), loaded)


def test_both_layouts_of_counts_agree_across_midnight(tmp_path):
    (tmp_path / "a.csv").write_text("Time;NB Left;EB Thru\n23:45;3;10\n00:00;4;20\n")
    rows = "23:45,East,straight,10\n00:00,north,L,4\n23:45,NB,left,3\n00:00,Eastbound,through,20\n"
    (tmp_path / "b.csv").write_text("start,approach,movement,vehicles\n" + rows)
    (network, wide), (_, long) = (signals.read_traffic(tmp_path / name) for name in ("a.csv", "b.csv"))
    np.testing.assert_array_equal(wide.depart, long.depart)
    assert wide.vehicles_by_turn(network).tolist() == [7, 0, 0, 0, 30] + [0] * 7
    assert (wide.seconds, (wide.depart < 900).sum()) == (1800, 13)


@pytest.mark.parametrize(
    ("flows", "message"),
    [
        ([{"route": ["J0-J1", "J2-J3"]}], "flow 1: no turn leads"),
        ([{"route": ["J0-J1", "J1-N1"]}], "never green"),
        ([], "No vehicle"),
        ([{"route": ["J0-J1", "J1-J2"], "interval": 1e-9}], "over the limit"),
        ([{"rout": []}], "item 1, route"),
    ],
)
def test_broken_flows_are_refused(tmp_path, flows, message):
    signals.write_example(tmp_path)
    roadnet = json.loads((tmp_path / "street/roadnet.json").read_text())
    roadnet["intersections"][0]["trafficLight"]["lightphases"].pop()
    (tmp_path / "street/roadnet.json").write_text(json.dumps(roadnet))
    (tmp_path / "street/flow.json").write_text(json.dumps(flows))
    with pytest.raises(InputError, match=message):
        signals.read_traffic(tmp_path / "street")
