"""The compiled queue model beside the same model in plain Python, which the tests also use as its twin."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import cycle

import numpy as np

from benchmarks.timing import Comparison, compare
from restudy.methods.control import signals


def plain_delays(network: signals.Network, demand: signals.Demand, plan: np.ndarray) -> np.ndarray:
    """Each vehicle's delay under a fixed plan, where every vehicle gets through."""
    source, target, rate, travel, room, green = (
        getattr(network, name).tolist() for name in ("source", "target", "rate", "travel", "room", "green")
    )
    lights = []
    for greens, clearance in zip(plan, network.clearance, strict=True):
        gap = [-1] * (clearance if np.count_nonzero(greens) > 1 else 0)
        lights.append(
            cycle([lit for p, seconds in enumerate(greens) if seconds for lit in [p] * max(5, seconds) + gap])
        )
    ways = [deque(turn for turn in route if turn >= 0) for route in demand.routes[demand.route].tolist()]
    coming = deque(enumerate(demand.depart.tolist()))
    outside, lines = [deque() for _ in room], [deque() for _ in source]
    delay, credit, left, now = [0] * len(ways), [0.0] * len(source), len(ways), 0

    def enter(car: int, road: int) -> None:
        room[road] -= 1
        lines[ways[car].popleft()].append((car, now + travel[road]))

    while left:
        while coming and coming[0][1] <= now:
            outside[source[ways[coming[0][0]][0]]].append(coming.popleft())
        for road, waiting in enumerate(outside):
            while waiting and room[road]:
                car, since = waiting.popleft()
                delay[car] += now - since
                enter(car, road)
        for junction, light in enumerate(lights):
            is_green = green[next(light)]
            for turn in range(*network.first_turn[junction : junction + 2]):
                credit[turn], line = (min(credit[turn], 0.5) + rate[turn]) * is_green[turn], lines[turn]
                while (
                    credit[turn] >= 1
                    and line
                    and line[0][1] <= now
                    and (room[target[turn]] or not ways[line[0][0]])
                ):
                    car, since = line.popleft()
                    delay[car] += now - since
                    credit[turn] -= 1
                    room[source[turn]] += 1
                    if ways[car]:
                        enter(car, target[turn])
                    else:
                        left -= 1
        now += 1
    return np.array(delay)


def comparisons() -> Iterator[Comparison]:
    for junctions in (1, 20):
        network, demand = signals.simulate_street(junctions, rng=0)
        case = network, demand, signals.webster_plan(network, demand)
        np.testing.assert_array_equal(signals.simulate(*case).delay, plain_delays(*case))
        yield compare(
            "An hour of traffic",
            f"{len(demand.depart):,} vehicles, {len(network.turns)} turns",
            "the same model in plain Python",
            ours=partial(signals.simulate, *case),
            theirs=partial(plain_delays, *case),
        )
