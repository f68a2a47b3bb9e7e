"""A compressed air network, as its YAML file describes it."""

from itertools import combinations, pairwise
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

Links = list[tuple[str, str]]
Positive = Annotated[float, Field(gt=0, le=1e7)]
Bar = Annotated[float, Field(ge=0, le=500)]
Seconds = Annotated[int, Field(ge=1, le=100_000)]
SCORED_FROM = 1500
FASTEST_VESSEL = 10


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Vessel(_Part):
    """A tank or a stretch of pipe, with a pressure sensor and a safety valve."""

    litres: Positive
    goal: Bar
    safety: Bar = 10
    leak: float = Field(default=0, ge=0)


class Compressor(_Part):
    """Delivers ``flow`` litres of free air a second while it runs."""

    into: str
    flow: Positive
    sensors: list[str] = Field(default=[], max_length=4)


class Valve(_Part):
    """Is open or shut, and passes air either way."""

    between: tuple[str, str]
    conductance: Positive
    sensors: list[str] = Field(min_length=1, max_length=4)


class Consumer(_Part):
    """Is on and off in turn, for random seconds within these ranges."""

    at: str
    conductance: Positive
    on: tuple[Seconds, Seconds] = (1, 4)
    off: tuple[Seconds, Seconds] = (30, 40)


class Fault(_Part):
    """A compressor stops, and its vessel is vented through a conductance ``vent``."""

    compressor: str
    starts: list[Seconds] = Field(min_length=1)
    lasts: Seconds
    vent: float = Field(default=0, ge=0)


class Plant(_Part):
    """Vessels, what fills and empties them, and a repeated fault. Each compressor and valve has an agent.

    Pressures are in bar above the atmosphere. Conductances and leaks are ISO 6358's sonic conductance, in
    litres of free air a second for each bar of absolute pressure.
    """

    vessels: dict[str, Vessel] = Field(min_length=1, max_length=30)
    compressors: dict[str, Compressor] = Field(min_length=1, max_length=8)
    valves: dict[str, Valve] = Field(default={}, max_length=12)
    consumers: dict[str, Consumer] = Field(min_length=1, max_length=100)
    fault: Fault | None = None
    links: Links = []
    seconds: int = Field(default=4000, ge=2000, le=20_000)
    sensor_noise: float = Field(default=0.005, ge=0, le=10)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if twice := self.compressors.keys() & self.valves.keys():
            raise ValueError(f"{min(twice)!r} names both a compressor and a valve")
        named = [name for group in (*self.touches.values(), *self.sensors.values()) for name in group]
        _require_known([*named, *(user.at for user in self.consumers.values())], self.vessels, "vessel")
        _require_known([name for link in self.links for name in link], self.touches, "compressor or valve")
        if any(a == b for a, b in [*self.links, *(valve.between for valve in self.valves.values())]):
            raise ValueError("a link or a valve joins something to itself")
        if any(low > high for user in self.consumers.values() for low, high in (user.on, user.off)):
            raise ValueError("a consumer's on and off are each [shortest, longest]")
        fed = {compressor.into for compressor in self.compressors.values()}
        for _ in self.valves:
            fed |= {end for ends in self.touches.values() if fed & set(ends) for end in ends}
        if apart := self.vessels.keys() - fed:
            raise ValueError(f"the vessel {min(apart)!r} is not connected to any compressor")
        if self.fault:
            _require_known([self.fault.compressor], self.compressors, "compressor")
            if any(end >= start for (_, end), (start, _) in pairwise([*self.faults, (self.seconds, 0)])):
                raise ValueError("each fault must end before the next one starts, and before the run ends")
        if self.fastest_change > FASTEST_VESSEL:
            raise ValueError("a vessel empties in under 0.1 s. Check that volumes are in litres")
        return self

    @property
    def touches(self) -> dict[str, tuple[str, ...]]:
        """The vessels that each agent acts on, compressors first."""
        fills: dict[str, tuple[str, ...]] = {name: (part.into,) for name, part in self.compressors.items()}
        return fills | {name: valve.between for name, valve in self.valves.items()}

    @property
    def sensors(self) -> dict[str, list[str]]:
        """The vessels whose pressure each agent reads."""
        own = {name: part.sensors or [part.into] for name, part in self.compressors.items()}
        return own | {name: valve.sensors for name, valve in self.valves.items()}

    @property
    def faults(self) -> list[tuple[int, int]]:
        """The start and end of each fault."""
        return (
            [(start, start + self.fault.lasts) for start in sorted(self.fault.starts)] if self.fault else []
        )

    @property
    def faulty_vessel(self) -> str:
        """The vessel on which faults are measured."""
        return self.compressors[self.fault.compressor if self.fault else next(iter(self.compressors))].into

    @property
    def fastest_change(self) -> float:
        """The largest share of its air that a vessel could lose in a second, with everything open."""
        outlets = {name: vessel.leak for name, vessel in self.vessels.items()}
        openings = [(end, valve.conductance) for valve in self.valves.values() for end in valve.between]
        openings += [(user.at, user.conductance) for user in self.consumers.values()]
        for name, conductance in [*openings, (self.faulty_vessel, self.fault.vent if self.fault else 0)]:
            outlets[name] += conductance
        return max(outlets[name] / vessel.litres for name, vessel in self.vessels.items())

    def schemes(self) -> dict[str, Links]:
        """Return the paper's five patterns of links for this network, and its own links if it has any."""
        pairs = list(combinations(self.touches, 2))
        along = [(a, b) for a, b in pairs if set(self.touches[a]) & set(self.touches[b])]
        valves = [(a, b) for a, b in along if a in self.valves]
        onward = {
            (a, c) for a, b in along for pair in valves if b in pair for c in pair if a in self.compressors
        }
        return {
            "A: no links": [],
            "B: like with like": [(a, b) for a, b in pairs if b in self.compressors] + valves,
            "C: along the air": along,
            "D: one valve further": [pair for pair in pairs if pair in along or pair in onward],
            "E: all pairs": pairs,
        } | ({"Your links": self.links} if self.links else {})

    def draw_demand(self, rng: Any) -> NDArray[np.float64]:
        """Draw whether each consumer is on, in shape (seconds, consumers)."""
        generator, columns = np.random.default_rng(rng), []
        for user in self.consumers.values():
            spells = self.seconds // (user.on[0] + user.off[0]) + 2
            shortest, longest = np.transpose([user.off, user.on])
            lengths = generator.integers(shortest, longest + 1, (spells, 2)).ravel()
            on = np.repeat(np.tile([0.0, 1.0], spells), lengths)
            columns.append(on[generator.integers(user.off[0]) :][: self.seconds])
        return np.column_stack(columns)


def _require_known(names: list[str], known: Any, what: str) -> None:
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"there is no {what} {unknown[0]!r}, only {', '.join(known)}")
