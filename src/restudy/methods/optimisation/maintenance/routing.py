"""One period's tours: the best of all for a few visits, and by ruin and repair for more."""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
MAX_EXACT = 7
_BARRED = 1e15


class Round(NamedTuple):
    """One period. Place 0 is the depot. ``work`` is by technician and place, and negative where it is barred.

    ``limits`` holds each technician's load, hours away, and the price of a unit beyond either.
    """

    distances: Floats
    pace: float
    earliest: Floats
    latest: Floats
    penalties: Floats
    work: Floats
    wages: Floats
    loads: Floats
    limits: Floats


def route(period: Round, *, iterations: int, rng: int) -> tuple[float, list[list[int]]]:
    """Return the least cost found, and each technician's places in order."""
    is_small = len(period.earliest) <= MAX_EXACT + 1
    cost, tours, sizes = _exact(period) if is_small else _ruin_and_repair(period, iterations, rng)
    return cost, [tour[:size].tolist() for tour, size in zip(tours, sizes, strict=True)]


@numba.njit(cache=True)
def _cost(period: Round, who: int, tour: NDArray[Any], size: int, added: Any, at: Any) -> float:
    """Cost a tour with the place ``added`` put in at position ``at``, or as it is if that is -1."""
    here, clock, cost, load, waited, slack = 0, period.earliest[0], 0.0, 0.0, 0.0, np.inf
    stops = size + (at >= 0)
    for stop in range(stops + 1):
        place = 0 if stop == stops else added if stop == at else tour[stop - (0 <= at < stop)]
        arrival = clock + period.distances[here, place] * period.pace
        start, work = max(arrival, period.earliest[place]), period.work[who, place]
        late = max(start - period.latest[place], 0.0)
        cost += period.distances[here, place] + late * period.penalties[place] + work * period.wages[who]
        if work < 0:
            return _BARRED
        waited += start - arrival
        slack = min(slack, waited + period.latest[place] + late - start)
        here, clock, load = place, start + work, load + period.loads[place]
    # Leaving later shortens the time away by what would be spent waiting, as far as the windows allow.
    away = clock - period.earliest[0] - min(slack, waited)
    return (
        cost
        + (max(load - period.limits[who, 0], 0.0) + max(away - period.limits[who, 1], 0.0))
        * period.limits[who, 2]
    )


@numba.njit(cache=True)
def _exact(period: Round) -> tuple[float, NDArray[Any], NDArray[Any]]:
    crew, visits = len(period.wages), len(period.earliest) - 1
    sets = 1 << visits
    alone, orders = np.full((crew, sets), np.inf), np.zeros((crew, sets, visits + 1), np.int64)
    tour, size, used = np.zeros(visits + 1, np.int64), 0, 0
    alone[:, 0] = 0
    while size >= 0:  # every order of every set, depth first
        tour[size] += 1
        if tour[size] > visits:
            tour[size], size = 0, size - 1
            used ^= (1 << tour[size] - 1) if size >= 0 else 0
        elif not used >> tour[size] - 1 & 1:
            used, size = used | 1 << tour[size] - 1, size + 1
            for who in range(crew):
                cost = _cost(period, who, tour, size, np.int64(0), np.int64(-1))
                if cost < alone[who, used] - 1e-9:
                    alone[who, used] = cost
                    for stop in range(size):
                        orders[who, used, stop] = tour[stop]
    best, shares = np.full((crew + 1, sets), np.inf), np.zeros((crew, sets), np.int64)
    best[0, 0] = 0
    for who in range(crew):
        for whole in range(sets):
            for own in range(whole + 1):
                if (
                    own & whole == own
                    and best[who, whole ^ own] + alone[who, own] < best[who + 1, whole] - 1e-9
                ):
                    best[who + 1, whole], shares[who, whole] = best[who, whole ^ own] + alone[who, own], own
    tours, sizes, left = np.zeros((crew, visits + 1), np.int64), np.zeros(crew, np.int64), sets - 1
    for who in range(crew - 1, -1, -1):
        own = shares[who, left]
        while orders[who, own, sizes[who]]:
            tours[who, sizes[who]] = orders[who, own, sizes[who]]
            sizes[who] += 1
        left ^= own
    return best[crew, sets - 1], tours, sizes


@numba.njit(cache=True)
def _ruin_and_repair(period: Round, iterations: int, seed: int) -> tuple[float, NDArray[Any], NDArray[Any]]:
    """Take out some visits that lie close together, put each back where it costs least, and anneal."""
    np.random.seed(seed)  # noqa: NPY002 (numba's own generator, which NumPy's callers never see)
    draw, crew, places = np.random.random, len(period.wages), len(period.earliest)
    tours, sizes = np.zeros((crew, places), np.int64), np.zeros(crew, np.int64)
    best, best_tours, best_sizes, now = np.inf, tours, sizes, np.inf
    none, nowhere, costs, typical = (
        np.int64(0),
        np.int64(-1),
        np.zeros(crew),
        period.distances[0].sum() / places,
    )
    for iteration in range(iterations + 1):
        new_tours, new_sizes, out, count = tours.copy(), sizes.copy(), np.zeros(places, np.int64), 0
        centre = 1 + int(draw() * (places - 1))
        nearness = period.distances[centre].copy()
        for place in range(places):
            nearness[place] = nearness[place] * (0.2 + draw()) if place else np.inf
        for _ in range(min(places - 1, 2 + int(draw() * 14)) if iteration else places - 1):
            place, spot = int(nearness.argmin()), int(draw() * (count + 1))
            out[count], nearness[place] = out[spot], np.inf
            out[spot], count = place, count + 1
        for who in range(crew):
            new_sizes[who] = 0
            for place in tours[who, : sizes[who]]:
                if nearness[place] < np.inf:
                    new_tours[who, new_sizes[who]] = place
                    new_sizes[who] += 1
            costs[who] = _cost(period, who, new_tours[who], new_sizes[who], none, nowhere)
        for place in out[:count]:
            least, chosen, spot = np.inf, 0, 0
            for who in range(crew):
                tour, size = new_tours[who], new_sizes[who]
                for at in range((size + 1) * (period.work[who, place] >= 0)):
                    before, after = tour[at - 1] if at else 0, tour[at] if at < size else 0
                    detour = (
                        period.distances[before, place]
                        + period.distances[place, after]
                        - period.distances[before, after]
                    )
                    if detour < least and (least == np.inf or draw() > 0.02):
                        extra = _cost(period, who, tour, size, place, at) - costs[who]
                        if extra < least - 1e-9:
                            least, chosen, spot = extra, who, at
            for at in range(new_sizes[chosen], spot, -1):
                new_tours[chosen, at] = new_tours[chosen, at - 1]
            new_tours[chosen, spot] = place
            new_sizes[chosen] += 1
            costs[chosen] += least
        if costs.sum() < now + 1.5 * typical * (1 - iteration / (iterations + 1)) ** 2 * draw():
            now, tours, sizes = costs.sum(), new_tours, new_sizes
            if now < best - 1e-9:
                best, best_tours, best_sizes = now, tours, sizes
    return best, best_tours, best_sizes
