"""CityFlow's two JSON documents, as a network and a demand."""

import math
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from restudy.errors import InputError
from restudy.methods.control.signals.network import HOUR, MAX_SECONDS, MAX_VEHICLES, Demand, Network
from restudy.toolkit.documents import checked

METRES_A_VEHICLE = 7.5
VEHICLES_A_SECOND = 0.5
USUAL_CLEARANCE = 5
LONGEST_CLEARANCE = 9
Metres = Annotated[float, Field(ge=-1e8, le=1e8)]


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


class _Point(_Part):
    x: Metres
    y: Metres


class _Lane(_Part):
    maxSpeed: float = Field(ge=0.1)


class _Road(_Part):
    id: str
    points: list[_Point] = Field(min_length=2)
    lanes: list[_Lane] = Field(min_length=1)


class _LaneLink(_Part):
    startLaneIndex: int


class _Link(_Part):
    startRoad: str
    endRoad: str
    laneLinks: list[_LaneLink] = []


class _Phase(_Part):
    time: float = Field(ge=0, le=HOUR)
    availableRoadLinks: list[int]


class _Light(_Part):
    lightphases: list[_Phase] = Field(default=[], max_length=17)


class _Junction(_Part):
    id: str
    virtual: bool = False
    roadLinks: list[_Link] = Field(default=[], max_length=64)
    trafficLight: _Light = _Light()


class _Roadnet(_Part):
    intersections: list[_Junction] = Field(max_length=500)
    roads: list[_Road]


class _Flow(_Part):
    route: list[str] = Field(min_length=1, max_length=200)
    startTime: float = Field(default=0, ge=0, le=MAX_SECONDS)
    endTime: float = Field(default=-1, ge=-1, le=MAX_SECONDS)
    interval: float = Field(default=1, gt=0)


def parse_roadnet(content: Any, source: str) -> tuple[Network, list[str]]:
    """Return the network and the names of its roads."""
    roadnet = checked(content, _Roadnet, source, "a CityFlow road network")
    roads = {road.id: number for number, road in enumerate(roadnet.roads)}
    junctions = [
        junction for junction in roadnet.intersections if junction.roadLinks and not junction.virtual
    ]
    links = [link for junction in junctions for link in junction.roadLinks]
    if not links:
        raise InputError(f"{source} has no junction with turns (roadLinks).")
    if len(roads) < len(roadnet.roads) or len({junction.id for junction in junctions}) < len(junctions):
        raise InputError(f"{source} gives one id to two roads or two junctions.")
    if unknown := {name for link in links for name in (link.startRoad, link.endRoad)} - set(roads):
        raise InputError(f"{source} has a turn on the road {min(unknown)!r}, which it does not list.")
    first_turn = np.cumsum([0, *(len(junction.roadLinks) for junction in junctions)])
    lights = [_phases(junction, source) for junction in junctions]
    most = max(len(phases) for _, phases in lights)
    green, plan = np.zeros((most + 1, len(links)), bool), np.zeros((len(junctions), most), np.int64)
    for number, (clearance, phases) in enumerate(lights):
        plan[number, : len(phases)] = [max(1, round(phase.time)) for phase in phases]
        for row, phase in [(-1, clearance), *enumerate(phases)]:
            green[row, first_turn[number] + np.array(phase.availableRoadLinks, int)] = True
    metres = np.array(
        [sum(math.hypot(a.x - b.x, a.y - b.y) for a, b in pairwise(r.points)) for r in roadnet.roads]
    )
    speeds = [max(lane.maxSpeed for lane in road.lanes) for road in roadnet.roads]
    lanes = np.array([len({lane.startLaneIndex for lane in link.laneLinks}) or 1 for link in links])
    network = Network(
        junctions=[junction.id for junction in junctions],
        turns=[f"{link.startRoad} to {link.endRoad}" for link in links],
        first_turn=first_turn,
        source=np.array([roads[link.startRoad] for link in links]),
        target=np.array([roads[link.endRoad] for link in links]),
        rate=VEHICLES_A_SECOND * lanes,
        travel=np.maximum(1, np.round(metres / speeds)).astype(np.int64),
        room=np.maximum(1, metres // METRES_A_VEHICLE).astype(np.int64)
        * [len(r.lanes) for r in roadnet.roads],
        green=green,
        phases=np.array([len(phases) for _, phases in lights]),
        clearance=np.array([round(clearance.time) for clearance, _ in lights]),
        plan=plan,
    )
    return network, list(roads)


def parse_flows(content: Any, source: str, network: Network, roads: list[str]) -> Demand:
    """Return the vehicles of a flow document. A flow without an end lasts an hour."""
    flows = checked(content, list[_Flow], source, "a CityFlow list of flows")
    ends = zip(network.source, network.target, strict=True)
    turn_of = {(roads[start], roads[end]): turn for turn, (start, end) in enumerate(ends)}
    never_green = set(np.flatnonzero(~network.green[:-1].any(axis=0)))
    routes: dict[tuple[int, ...], int] = {}
    depart: list[int] = []
    route: list[int] = []
    for number, flow in enumerate(flows, 1):
        for start, end in pairwise(flow.route):
            if (start, end) not in turn_of:
                raise InputError(
                    f"{source}, flow {number}: no turn leads from {start!r} to {end!r}. "
                    "List every road of a route."
                )
            if turn_of[start, end] in never_green:
                raise InputError(
                    f"{source}, flow {number}: the turn from {start!r} to {end!r} is never green."
                )
        lasts = HOUR - 1 if flow.endTime < 0 else flow.endTime - flow.startTime
        if lasts < 0:
            raise InputError(f"{source}, flow {number} ends before it starts.")
        if len(depart) + lasts / flow.interval >= MAX_VEHICLES:
            raise InputError(f"{source} is over the limit of {MAX_VEHICLES:,} vehicles.")
        if turns := tuple(turn_of[pair] for pair in pairwise(flow.route)):
            times = [int(flow.startTime + n * flow.interval) for n in range(int(lasts / flow.interval) + 1)]
            depart += times
            route += [routes.setdefault(turns, len(routes))] * len(times)
    seconds = np.array(depart) - min(depart, default=0)
    return Demand.of(seconds, route, list(routes), max(60, int(seconds.max(initial=0)) + 1))


def _phases(junction: _Junction, source: str) -> tuple[_Phase, list[_Phase]]:
    """Part a junction's clearance from its green phases. It is the first phase, if that is short."""
    every = list(range(len(junction.roadLinks)))
    phases = junction.trafficLight.lightphases or [_Phase(time=30, availableRoadLinks=every)]
    if any(link not in every for phase in phases for link in phase.availableRoadLinks):
        raise InputError(f"{source}, junction {junction.id!r}: a phase opens a turn that is not listed.")
    clearance = _Phase(time=USUAL_CLEARANCE, availableRoadLinks=[])
    if len(phases) > 1 and phases[0].time <= LONGEST_CLEARANCE:
        clearance, *phases = phases
    return clearance, [phase for phase in phases if phase.availableRoadLinks] or phases[:1]
