"""The S-Ring: cars go round a ring of sites, and a perceptron decides whether they stop for a call."""

from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.methods.control.elevators.building import Building

Floats = NDArray[np.float64]
MAX_CYCLES = 1_000_000
# Whole-number weights add up exactly, in any order and on any processor.
_WEIGHT_STEPS = 2**20
_NO_TRACE = np.zeros((0, 0), np.int64)


def always_stop(building: Building) -> Floats:
    """Return the weights of the usual rule: stop for every call."""
    return np.eye(1, 2 * building.sites)[0]


def keep_apart(building: Building) -> Floats:
    """Return the weights of a rule against bunching: leave a call to a car that is close behind.

    Close is within half the gap between evenly spaced cars.
    """
    weights = always_stop(building) / 2
    weights[building.sites - building.sites // (2 * building.cars) : building.sites] = -1
    return weights


def simulate(building: Building, weights: ArrayLike, *, cycles: int, rng: Any) -> Floats:
    """Return each controller's share of sites with a waiting call, and its stops for each car and cycle.

    In a cycle each site is visited once, against the direction of travel, and gets a call by chance. A car
    there serves a call, and stays, if the next site is taken or its controller says so. Otherwise it moves
    on, if the next site is free. The cars start side by side, with no calls.

    Parameters
    ----------
    weights
        Shape (controllers, 2 x sites), from -1 to 1. The first half weighs cars and the second half calls,
        at each distance ahead of the deciding car, from 0. It stops if the sum is above 0.
    """
    return run(building, weights, draw_gaps(building, cycles, rng), cycles)


def draw_gaps(building: Building, cycles: int, rng: Any) -> NDArray[np.int32]:
    """Draw the cycles from each stop until that site's next call, for as many stops as there can be."""
    if not 1 <= cycles <= MAX_CYCLES:
        raise InputError(f"cycles must be from 1 to {MAX_CYCLES:,}, not {cycles}.")
    count = building.sites + building.cars * (2 * cycles + 1)
    gaps = np.random.default_rng(rng).geometric(max(1e-15, building.call_chance), count)
    return np.minimum(gaps, cycles + 1).astype(np.int32)


def run(building: Building, weights: ArrayLike, gaps: Any, cycles: int, places: Any = _NO_TRACE) -> Floats:
    """Simulate on gaps from :func:`draw_gaps`, so that a whole search can share them.

    ``places``, of shape (cycles, cars), receives the sites of the last controller's cars.
    """
    weights, sites = np.atleast_2d(np.asarray(weights, float)), building.sites
    if weights.shape[1:] != (2 * sites,) or not (np.abs(weights) <= 1).all():
        raise InputError(
            f"A controller for {building.floors} floors has {2 * sites} weights, each from -1 to 1."
        )
    # Each half twice over, so that turning it to a car's place is a slice.
    whole = np.tile(np.round(weights * _WEIGHT_STEPS).astype(np.int32).reshape(-1, 2, sites), 2)
    counts = np.array(
        [_run(of_cars, of_calls, gaps, building.cars, cycles, places) for of_cars, of_calls in whole]
    )
    return counts / [sites * sites * cycles, building.cars * cycles]


@numba.njit(cache=True, nogil=True)
def _run(of_cars: Any, of_calls: Any, gaps: Any, cars: int, cycles: int, places: Any) -> tuple[int, int]:
    """Jump from car to car. A site holds the step of its next call, so idle ones cost nothing."""
    sites = len(of_cars) // 2
    end = sites * cycles
    due, place, visit = np.empty(sites, np.int32), np.empty(cars, np.int64), np.empty(cars, np.int64)
    for site in range(sites):
        due[site] = gaps[site] * sites - 1 - site
    for car in range(cars):
        place[car], visit[car] = cars - 1 - car, sites - cars + car
    waited = stops = car = 0
    ahead = cars - 1
    while visit[car] < end:
        here, now = place[car], np.int32(visit[car])
        onward = here + 1 if here + 1 < sites else 0
        stays = place[ahead] == onward
        if due[here] <= now:
            if not stays:
                turn, total = np.uint64(sites - here), np.int32(0)
                for other in range(cars):
                    total += of_cars[turn + np.uint64(place[other])]
                for at in range(np.uint64(sites)):
                    total = np.int32(total + of_calls[turn + at] * (due[at] <= now))
                stays = total > 0
            if stays:
                waited += now - due[here]
                due[here] = now + gaps[sites + stops] * sites
                stops += 1
        place[car] = here if stays else onward
        if len(places):
            places[now // sites, car] = place[car]
        visit[car] += sites - 1 + stays
        ahead, car = car, car + 1 if car + 1 < cars else 0
    for site in range(sites):
        waited += max(0, end - due[site])
    return waited, stops
