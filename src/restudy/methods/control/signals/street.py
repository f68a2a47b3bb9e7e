"""A made-up street of crossroads, with made-up traffic."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from restudy.methods.control.signals.cityflow import parse_flows, parse_roadnet
from restudy.methods.control.signals.network import HOUR, Demand, Network
from restudy.toolkit.tables import write_table

HEADINGS = {"NB": (0, 1), "EB": (1, 0), "SB": (0, -1), "WB": (-1, 0)}
TURNS = {"L": -1, "T": 0, "R": 1}
MOVEMENTS = [heading + turn for heading in HEADINGS for turn in TURNS]
_PHASES = ("NBT NBR SBT SBR", "NBL SBL", "EBT EBR WBT WBR", "EBL WBL")
_BLOCK = 250
_AN_HOUR = {"NB": 330, "EB": 720, "SB": 260, "WB": 520}
_TURN_SHARES = (0.15, 0.7, 0.15)


def street_roadnet(junctions: int, lanes: int = 1, greens: Sequence[float] = (30, 30, 30, 30)) -> Any:
    """Lay crossroads out from west to east, in CityFlow's form, with ``lanes`` lanes straight on."""
    roads, crossings = {}, []
    for x in range(junctions):
        links = []
        for heading, (east, north) in HEADINGS.items():
            for turn in TURNS:
                dx, dy = HEADINGS[_turned(heading, turn)]
                ways = [((x - east, -north), (x, 0)), ((x, 0), (x + dx, dy))]
                for way in ways:
                    points = [{"x": _BLOCK * a, "y": _BLOCK * b} for a, b in way]
                    roads[way] = {
                        "id": _road(*way),
                        "points": points,
                        "lanes": [{"maxSpeed": 12.5}] * (lanes + 2),
                    }
                used = {"L": [0], "T": range(1, lanes + 1), "R": [lanes + 1]}[turn]
                start, end = (_road(*way) for way in ways)
                links.append(
                    {"startRoad": start, "endRoad": end, "laneLinks": [{"startLaneIndex": n} for n in used]}
                )
        phases = [
            {"time": seconds, "availableRoadLinks": [MOVEMENTS.index(name) for name in names.split()]}
            for names, seconds in zip(("", *_PHASES), (5, *greens), strict=True)
        ]
        crossings.append({"id": _place(x, 0), "roadLinks": links, "trafficLight": {"lightphases": phases}})
    return {"intersections": crossings, "roads": list(roads.values())}


def simulate_street(junctions: int = 1, *, rng: Any) -> tuple[Network, Demand]:
    """Make a street of crossroads and an hour of random traffic, heaviest along the street."""
    network, roads = parse_roadnet(street_roadnet(junctions), "The street")
    return network, parse_flows(_flows(junctions, np.random.default_rng(rng)), "The street", network, roads)


def write_example(folder: Path) -> None:
    """Write turning counts for one crossroads, and a street of two in CityFlow's form."""
    generator = np.random.default_rng(0)
    rates = np.outer(list(_AN_HOUR.values()), _TURN_SHARES).ravel() / 4
    counts = pd.DataFrame(generator.poisson(rates, (4, len(rates))), columns=MOVEMENTS)
    counts.insert(0, "time", ["07:30", "07:45", "08:00", "08:15"])
    write_table(counts, folder / "counts.csv")
    (folder / "street").mkdir(exist_ok=True)
    for name, content in {"roadnet": street_roadnet(2), "flow": _flows(2, generator)}.items():
        (folder / "street" / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")


def _flows(junctions: int, generator: np.random.Generator) -> list[dict[str, Any]]:
    entries = [
        ("EB", 0),
        ("WB", junctions - 1),
        *((way, x) for way in ("NB", "SB") for x in range(junctions)),
    ]
    flows = []
    for first, x in entries:
        departures = generator.integers(HOUR, size=generator.poisson(_AN_HOUR[first])).tolist()
        choices = generator.choice(list(TURNS), (len(departures), junctions), p=_TURN_SHARES)
        for second, turns in zip(departures, choices.tolist(), strict=True):
            heading, here = first, (x, 0)
            route = [_road((x - HEADINGS[first][0], -HEADINGS[first][1]), here)]
            while here[1] == 0 and 0 <= here[0] < junctions:
                heading = _turned(heading, turns.pop())
                last, here = here, (here[0] + HEADINGS[heading][0], HEADINGS[heading][1])
                route.append(_road(last, here))
            flows.append({"route": route, "startTime": second, "endTime": second, "interval": 1})
    return flows


def _turned(heading: str, turn: str) -> str:
    names = list(HEADINGS)
    return names[(names.index(heading) + TURNS[turn]) % 4]


def _place(x: int, y: int) -> str:
    return f"{'JNS'[y]}{x + 1}"


def _road(start: tuple[int, int], end: tuple[int, int]) -> str:
    return f"{_place(*start)}-{_place(*end)}"
