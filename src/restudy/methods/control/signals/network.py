"""Roads, turns and signal phases, and the vehicles that use them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError

Integers = NDArray[np.int64]
HOUR = 3600
RATE_WINDOW = 300
MAX_VEHICLES = 500_000
MAX_SECONDS = 7 * 24 * HOUR


@dataclass(frozen=True)
class Network:
    """Junctions and roads. A *turn* leads from one road to another, and a *phase* is a set of green turns.

    Attributes
    ----------
    junctions, turns
        Their names. The turns of junction ``j`` are ``first_turn[j]`` up to ``first_turn[j + 1]``.
    source, target, rate
        Each turn's two roads, and the vehicles that it releases in a second of green.
    travel, room
        Each road's seconds at free speed, and the vehicles that fit on it.
    green
        Shape (phases + 1, turns): what each phase opens. The last row is the clearance between phases.
    phases, clearance
        Each junction's number of phases, and its seconds of clearance.
    plan
        Shape (junctions, phases): the present seconds of green.
    """

    junctions: list[str]
    turns: list[str]
    first_turn: Integers
    source: Integers
    target: Integers
    rate: NDArray[np.float64]
    travel: Integers
    room: Integers
    green: NDArray[np.bool_]
    phases: Integers
    clearance: Integers
    plan: Integers

    def turns_of(self, junction: int) -> slice:
        """Return the turns of a junction."""
        return slice(self.first_turn[junction], self.first_turn[junction + 1])


@dataclass(frozen=True)
class Demand:
    """Vehicles in order of departure.

    Attributes
    ----------
    depart, route
        Each vehicle's second of departure, and its row of ``routes``.
    routes
        The turns of each route, padded with -1.
    seconds
        How long the demand lasts.
    """

    depart: Integers
    route: Integers
    routes: Integers
    seconds: int

    @classmethod
    def of(cls, depart: Any, route: Any, routes: Sequence[Sequence[int]], seconds: int) -> Demand:
        """Make a demand from vehicles in any order, and routes as lists of turns."""
        if not len(depart):
            raise InputError("No vehicle crosses a junction, so there is nothing to time.")
        padded = np.full((len(routes), max(map(len, routes)) + 1), -1)
        for row, turns in zip(padded, routes, strict=True):
            row[: len(turns)] = turns
        order = np.argsort(depart, kind="stable")
        return cls(np.asarray(depart, np.int64)[order], np.asarray(route, np.int64)[order], padded, seconds)

    def redraw(self, level: float = 1.0, *, rng: Any) -> Demand:
        """Draw fresh Poisson arrivals at ``level`` times each route's rate in each five minutes."""
        generator = np.random.default_rng(rng)
        like = generator.integers(len(self.depart), size=max(1, generator.poisson(level * len(self.depart))))
        windows = max(1, round(self.seconds / RATE_WINDOW))
        window = self.depart[like] * windows // self.seconds
        depart = ((window + generator.random(len(like))) * self.seconds / windows).astype(np.int64)
        order = np.argsort(depart, kind="stable")
        return replace(self, depart=depart[order], route=self.route[like][order])

    def hour_from(self, second: int) -> Demand:
        """Return the hour that starts then, or the last whole hour if that is earlier."""
        start = min(second, max(0, self.seconds - HOUR))
        kept = slice(*np.searchsorted(self.depart, [start, start + HOUR]))
        return Demand(self.depart[kept] - start, self.route[kept], self.routes, min(HOUR, self.seconds))

    def busiest_hour(self) -> Demand:
        """Return the hour in which most vehicles depart."""
        counts = np.searchsorted(self.depart, self.depart + HOUR) - np.arange(len(self.depart))
        return self.hour_from(int(self.depart[counts.argmax()]))

    def vehicles_by_turn(self, network: Network) -> Integers:
        """Count the vehicles that take each turn."""
        taken = self.routes[self.route]
        return np.bincount(taken[taken >= 0], minlength=len(network.turns))
