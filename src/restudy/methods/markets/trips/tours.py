"""Tours on a matrix of whole-number costs: the best order of all stops, and the best choice within a budget.

A tour starts and ends at stop 0. Costs may differ by direction, and need not obey the triangle inequality.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

MAX_EXACT_STOPS = 13
MAX_STOPS = 1000
ROUNDS = 6000
_RESTARTS = 3
_NO_LIMIT = 2**60


class Tour(NamedTuple):
    """The stops in order from stop 0, and the cost of the round trip."""

    stops: list[int]
    cost: int


def shortest_tour(costs: ArrayLike, *, rounds: int = ROUNDS // 10, rng: int | Generator = 0) -> Tour:
    """Order all stops: exactly up to 13 of them, and beyond that by the search of :func:`best_tour`.

    >>> shortest_tour([[0, 9, 1], [1, 0, 9], [9, 1, 0]])
    Tour(stops=[0, 2, 1], cost=3)
    """
    matrix = _checked(costs)
    if len(matrix) <= MAX_EXACT_STOPS:
        return _as_tour(matrix, _exact_order(matrix))
    everyone = np.ones(len(matrix))
    return _as_tour(matrix, _search(matrix, everyone, _NO_LIMIT, rounds, np.random.default_rng(rng)))


def best_tour(
    costs: ArrayLike, prizes: ArrayLike, budget: int, *, rounds: int = ROUNDS, rng: int | Generator = 0
) -> Tour:
    """Choose and order the stops that collect the most prize within a budget: the orienteering problem.

    Each round tears out some neighbouring stops, may force in a new one, untangles the route, and refills
    it by prize for extra cost. A slightly worse tour is accepted early on, to escape dead ends. With no
    rounds, the result is the plain greedy tour.

    >>> best_tour([[0, 2, 5], [2, 0, 5], [5, 5, 0]], prizes=[0, 1, 4], budget=10)
    Tour(stops=[0, 2], cost=10)
    """
    matrix, prizes = _checked(costs), np.array(prizes, dtype=float)
    if prizes.shape != (len(matrix),) or not (np.isfinite(prizes) & (prizes >= 0)).all() or budget < 0:
        raise InputError("A tour needs a prize for each stop and a budget, none of them negative.")
    return _as_tour(matrix, _search(matrix, prizes, int(budget), rounds, np.random.default_rng(rng)))


def _checked(costs: ArrayLike) -> NDArray[np.int64]:
    given = np.asarray(costs, dtype=float)
    if given.ndim != 2 or not 0 < len(given) == given.shape[1] <= MAX_STOPS:
        raise InputError(f"A tour needs a square matrix of costs between 1 to {MAX_STOPS:,} stops.")
    if not ((given >= 0) & (given < 1e14) & (given == np.rint(given))).all():
        raise InputError("Costs must be whole numbers, such as seconds, and not negative.")
    matrix = np.ascontiguousarray(given, dtype=np.int64)
    np.fill_diagonal(matrix, 0)
    return matrix


def _as_tour(costs: NDArray[np.int64], stops: NDArray[np.int64]) -> Tour:
    return Tour(stops.tolist(), int(costs[stops, np.roll(stops, -1)].sum()))


def _exact_order(costs: NDArray[np.int64]) -> NDArray[np.int64]:
    """Held and Karp's recursion: the least cost to cover each set of stops and end at each of them."""
    others = len(costs) - 1
    sets = np.arange(1 << others)
    least = np.full((len(sets), others), _NO_LIMIT)
    least[1 << np.arange(others), np.arange(others)] = costs[0, 1:]
    for size in range(2, others + 1):
        layer = sets[np.bitwise_count(sets) == size]
        for last in range(others):
            ending = layer[layer >> last & 1 == 1]
            least[ending, last] = (least[ending ^ 1 << last] + costs[1:, last + 1]).min(axis=1)
    backwards, left = [0], len(sets) - 1
    while left:
        last = int((least[left] + costs[1:, backwards[-1]]).argmin())
        backwards.append(last + 1)
        left ^= 1 << last
    return np.array([0, *backwards[:0:-1]])


# In the kernels a route holds its stops in route[:size], and route[size] is stop 0 again.


@njit(cache=True)
def _search(costs: NDArray, prizes: NDArray, budget: int, rounds: int, rng: Generator) -> NDArray:
    count = len(costs)
    best, current, trial = np.zeros((3, count + 1), np.int64)
    best_size = _refill(costs, prizes, budget, best, 1, prizes)
    best_prize, best_cost = _totals(costs, prizes, best, best_size)
    # Spare budget is worth something, but less than the prize that it would buy at the going rate.
    reward = 0.0 if budget == _NO_LIMIT or best_prize == 0 else 3 * budget / best_prize
    appeal = np.empty(count)
    spell = max(1, rounds // _RESTARTS)
    size, value = 1, 0.0
    for step in range(rounds):
        if step % spell == 0:
            size, value, current[1] = 1, -np.inf, 0
        _copy(current, trial, size)
        trial_size = _shake(costs, prizes, budget, trial, size, rng)
        for stop in range(count):
            appeal[stop] = prizes[stop] * (0.4 + rng.random())
        trial_size = _refill(costs, prizes, budget, trial, trial_size, appeal)
        prize, cost = _totals(costs, prizes, trial, trial_size)
        slack = 0.04 * rng.random() * (1 - step % spell / spell)
        if reward * prize - cost + slack * abs(reward * prize - cost) >= value:
            size, value = trial_size, reward * prize - cost
            _copy(trial, current, size)
        if prize > best_prize + 1e-9 or (prize > best_prize - 1e-9 and cost < best_cost):
            best_size, best_prize, best_cost = trial_size, prize, cost
            _copy(trial, best, trial_size)
    return best[:best_size]


@njit(cache=True)
def _shake(costs: NDArray, prizes: NDArray, budget: int, route: NDArray, size: int, rng: Generator) -> int:
    """Drop the stops round a random one, or force that one in, and then shed stops until the budget holds."""
    centre = int(rng.random() * len(costs))
    outside = prizes[centre] > 0
    for place in range(size):
        outside = outside and route[place] != centre
    if outside and rng.random() < 0.7:
        size = _insert(route, size, _cheapest_gap(costs, route, size, centre)[0], centre)
    else:
        for _ in range(min(size - 1, 1 + int(rng.random() * min(size, 14)))):
            nearest = 1
            for place in range(2, size):
                if costs[centre, route[place]] < costs[centre, route[nearest]]:
                    nearest = place
            size = _remove(route, size, nearest)
    while _totals(costs, prizes, route, size)[1] > budget:
        worst, worst_rate = 1, -np.inf
        for place in range(1, size):
            before, stop, after = route[place - 1], route[place], route[place + 1]
            rate = (costs[before, stop] + costs[stop, after] - costs[before, after]) / prizes[stop]
            if rate > worst_rate and stop != centre:
                worst, worst_rate = place, rate
        size = _remove(route, size, worst)
    return size


@njit(cache=True)
def _refill(costs: NDArray, prizes: NDArray, budget: int, route: NDArray, size: int, appeal: NDArray) -> int:
    """Add the stop with the most appeal for its extra cost, and untangle, until nothing more fits."""
    gaps, extras = np.zeros((2, len(costs)), np.int64)
    while True:
        spare = budget - _totals(costs, prizes, route, size)[1]
        for stop in range(len(costs)):
            gaps[stop] = 0 if prizes[stop] > 0 else -1
        for place in range(size):
            gaps[route[place]] = -1
        for stop in range(len(costs)):
            if gaps[stop] == 0:
                gaps[stop], extras[stop] = _cheapest_gap(costs, route, size, stop)
        while True:
            chosen, best_rate = -1, -1.0
            for stop in range(len(costs)):
                if gaps[stop] > 0 and extras[stop] <= spare:
                    rate = appeal[stop] / max(extras[stop], 0.5)
                    if rate > best_rate:
                        chosen, best_rate = stop, rate
            if chosen < 0:
                break
            gap, gaps[chosen] = gaps[chosen], -1
            size, spare = _insert(route, size, gap, chosen), spare - extras[chosen]
            for stop in range(len(costs)):  # only two gaps are new, so most stops keep their cheapest
                if gaps[stop] == gap:
                    gaps[stop], extras[stop] = _cheapest_gap(costs, route, size, stop)
                elif gaps[stop] > 0:
                    gaps[stop] += gaps[stop] > gap
                    for place in range(gap, gap + 2):
                        before, after = route[place - 1], route[place]
                        extra = costs[before, stop] + costs[stop, after] - costs[before, after]
                        if extra < extras[stop]:
                            gaps[stop], extras[stop] = place, extra
        if not _untangle(costs, route, size):
            return size


@njit(cache=True)
def _untangle(costs: NDArray, route: NDArray, size: int) -> bool:
    """Make one pass of reversing stretches (2-opt) and of moving single stops (or-opt). Say if it helped."""
    helped = False
    for first in range(1, size):
        turned = 0  # what it costs to walk the stretch the other way
        for last in range(first + 1, size):
            before, head, tail, after = route[first - 1], route[first], route[last], route[last + 1]
            turned += costs[tail, route[last - 1]] - costs[route[last - 1], tail]
            if costs[before, tail] + costs[head, after] + turned < costs[before, head] + costs[tail, after]:
                for step in range((last - first + 1) // 2):
                    route[first + step], route[last - step] = route[last - step], route[first + step]
                helped, turned = True, -turned
    for place in range(1, size):
        before, stop, after = route[place - 1], route[place], route[place + 1]
        _remove(route, size, place)
        gap, extra = _cheapest_gap(costs, route, size - 1, stop)
        better = extra < costs[before, stop] + costs[stop, after] - costs[before, after]
        _insert(route, size - 1, gap if better else place, stop)
        helped = helped or better
    return helped


@njit(cache=True)
def _cheapest_gap(costs: NDArray, route: NDArray, size: int, stop: int) -> tuple[int, int]:
    gap, least = 1, _NO_LIMIT
    for place in range(1, size + 1):
        before, after = route[place - 1], route[place]
        extra = costs[before, stop] + costs[stop, after] - costs[before, after]
        if extra < least:
            gap, least = place, extra
    return gap, least


@njit(cache=True)
def _totals(costs: NDArray, prizes: NDArray, route: NDArray, size: int) -> tuple[float, int]:
    prize, cost = 0.0, 0
    for place in range(size):
        prize += prizes[route[place]]
        cost += costs[route[place], route[place + 1]]
    return prize, cost


@njit(cache=True)
def _insert(route: NDArray, size: int, gap: int, stop: int) -> int:
    for place in range(size, gap - 1, -1):
        route[place + 1] = route[place]
    route[gap] = stop
    return size + 1


@njit(cache=True)
def _remove(route: NDArray, size: int, gap: int) -> int:
    for place in range(gap, size):
        route[place] = route[place + 1]
    return size - 1


@njit(cache=True)
def _copy(source: NDArray, target: NDArray, size: int) -> None:
    for place in range(size + 1):
        target[place] = source[place]
