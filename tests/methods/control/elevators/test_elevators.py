from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.control import elevators
from restudy.methods.control.elevators import Building, ring

TOWER = Building("Tower", 21, 4, 0.2, 1.5, 1.5)
quick = settings(max_examples=15, deadline=None, derandomize=True)
buildings = st.builds(Building, st.just("B"), st.integers(4, 12), st.integers(1, 5), st.floats(0.01, 1))


def visit(cars, calls, here, weights):
    """The rules at one site, on sets of sites. Returns the new cars and calls, and whether a car stopped."""
    sites = len(weights) // 2
    if here not in cars:
        return cars, calls, False
    seen = [(here + step) % sites in group for group in (cars, calls) for step in range(sites)]
    if here in calls and (seen[1] or weights @ seen > 0):
        return cars, calls - {here}, True
    return cars if seen[1] else cars - {here} | {(here + 1) % sites}, calls, False


def some_weights(building, seed):
    return np.random.default_rng(seed).integers(-64, 65, 2 * building.sites) / 64


@quick
@given(buildings, st.integers(0, 99))
def test_the_kernel_equals_a_twin_that_visits_every_site(building, seed):
    weights, gaps = some_weights(building, seed), ring.draw_gaps(building, 200, seed)
    countdown, later = list(gaps[: building.sites]), iter(gaps[building.sites :])
    cars, calls, waiting, stops = set(range(building.cars)), set(), 0, 0
    for here in list(reversed(range(building.sites))) * 200:
        countdown[here] -= 1
        calls |= {here} if countdown[here] == 0 else set()
        cars, calls, stopped = visit(cars, calls, here, weights)
        if stopped:
            countdown[here], stops = next(later), stops + 1
        waiting += len(calls)
    expected = waiting / (200 * building.sites**2), stops / (200 * building.cars)
    assert ring.run(building, weights, gaps, 200)[0] == pytest.approx(expected)


@pytest.mark.parametrize(("cars", "seed"), [(1, 1), (2, 0), (2, 4), (3, 2)])
def test_a_small_ring_matches_its_exact_markov_chain(cars, seed):
    building = Building("B", 3, cars, 0.3)
    weights, chances = some_weights(building, seed), {(frozenset(range(cars)), frozenset()): 1.0}
    waiting = stops = 0
    for step in range(4 * 160):
        here, after, counts = 3 - step % 4, defaultdict(float), step >= 4 * 100
        for (places, calls), chance in chances.items():
            for arrived, odds in (({here}, 0.3), (set(), 0.7)):
                *state, stopped = visit(places, calls | arrived, here, weights)
                after[tuple(state)] += chance * odds
                waiting += counts * chance * odds * len(state[1]) / (60 * 16)
                stops += counts * chance * odds * stopped / (60 * cars)
        chances = after
    assert elevators.simulate(building, weights, cycles=400_000, rng=0)[0] == pytest.approx(
        (waiting, stops), abs=0.003
    )


@quick
@given(buildings, st.integers(0, 99))
def test_stops_follow_from_waiting_for_any_controller(building, seed):
    ((waiting, stops),) = elevators.simulate(building, some_weights(building, seed), cycles=100_000, rng=seed)
    assert stops == pytest.approx(building.stops_at(waiting), abs=0.01)


def test_a_search_beats_always_stopping_and_its_controllers_can_be_saved(tmp_path):
    table, fronts = elevators.compare_searches([TOWER], runs=1, size=24, cycles=3000, rng=0)
    waiting = table.set_index("method")["least_waiting"]
    assert waiting[["NSGA-II", "DEMO", "Keep apart"]].max() < waiting["Always stop"] - 0.02
    elevators.Controllers(weights={"Tower": fronts["Tower", "DEMO"].weights}).save(tmp_path / "model.json")
    saved = elevators.Controllers.load(tmp_path)
    again, _ = elevators.compare_searches([TOWER], saved=saved, runs=1, size=24, cycles=3000, rng=0)
    assert again["least_waiting"].iloc[-1] == waiting["DEMO"]


def test_without_calls_nobody_waits():
    empty = Building("B", 5, 2, 0)
    assert not elevators.simulate(empty, elevators.always_stop(empty), cycles=100, rng=0).any()


def test_weights_of_the_wrong_length_are_refused():
    with pytest.raises(InputError, match="has 80 weights"):
        elevators.simulate(TOWER, np.zeros(79), cycles=10, rng=0)


@pytest.mark.parametrize(
    ("row", "message"), [("3,4,0.1", "1 to 3 cars"), ("5,2,1.2", "0 to 1"), ("1,1,0", "floors")]
)
def test_an_impossible_building_is_refused_by_its_row(tmp_path, row, message):
    (tmp_path / "b.csv").write_text(f"n,m,p\n7,2,0.6\n{row}\n")
    with pytest.raises(InputError, match=f"row 3: .*{message}"):
        elevators.read_buildings(tmp_path / "b.csv")
