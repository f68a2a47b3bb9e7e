"""One run of a plant under agents that learn as they go, or under a simple rule."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.control.compressed_air import kernel
from restudy.methods.control.compressed_air.forest import NODES, fit_forest
from restudy.methods.control.compressed_air.plant import Links, Plant
from restudy.toolkit.saved import Array, SavedModel

Floats = NDArray[np.float64]
REFIT_SECONDS = 500
EXPLORATION = 0.05
_RULES = {"thresholds": kernel.THRESHOLDS, "random": kernel.RANDOM}


class Team(SavedModel):
    """Trained agents: their sensors, their links, and a forest for each sensor of each."""

    kind: Literal["compressed-air-agents"] = "compressed-air-agents"
    sensors: dict[str, list[str]]
    links: Links
    feature: Array
    number: Array


class Run(NamedTuple):
    """What happened in one run.

    Attributes
    ----------
    pressure, actions
        Each vessel's bar at the start of each second, and whether each compressor ran or valve was open.
    supplied, released
        Litres of free air that entered and left the network.
    team
        The agents as they last were, or None under a rule.
    """

    pressure: Floats
    actions: NDArray[np.int64]
    supplied: float
    released: float
    team: Team | None


def simulate(
    plant: Plant,
    control: Links | Team | Literal["thresholds", "random"],
    *,
    demand: Floats | None = None,
    trees: int = 100,
    rng: Any,
) -> Run:
    """Run a plant. The same ``rng`` gives every controller the same demand and sensor noise.

    Parameters
    ----------
    control
        Links between agents that start from nothing: they act at random for 500 s, and refit their forests
        to all that they have seen every 500 s. Or a trained team, which neither learns nor explores. Or
        ``thresholds``: on at 0.2 bar under the goal and off at 0.2 bar over it. Or ``random``.
    demand
        How far each consumer is on in each second, from 0 to 1. By default it is drawn.
    """
    generator = np.random.default_rng(rng)
    seconds, shape = plant.seconds, (plant.seconds, len(plant.touches))
    air = _air(plant, plant.draw_demand(generator) if demand is None else demand)
    links = control.links if isinstance(control, Team) else [] if isinstance(control, str) else control
    agents = first_channel, vessel_of, _, hears = _agents(plant, links)
    counts = np.diff(first_channel)
    widths = 1 + counts * (counts + 1) // 2 + 3 * hears.sum(axis=1)
    learns = isinstance(control, list)
    noise = generator.normal(0, plant.sensor_noise, (seconds + 1, len(plant.vessels)))
    horizons, coins = generator.integers(1, kernel.HORIZON + 1, shape), generator.integers(2, size=shape)
    chance = noise, horizons, coins, generator.random(shape) < EXPLORATION * learns

    pressure, actions = np.zeros(noise.shape), np.zeros(shape, np.int64)
    pressure[0] = [min(vessel.goal, vessel.safety) for vessel in plant.vessels.values()]
    rows, balance = np.zeros((shape[1], seconds, widths.max())), np.zeros(2)
    said = np.zeros((seconds + kernel.HORIZON, len(vessel_of))), np.zeros_like(vessel_of)
    log = (pressure, actions, rows, *said, np.zeros_like(counts), balance)
    feature = np.full((len(vessel_of), trees, NODES), -1, np.int16)
    number = np.zeros(feature.shape)
    mode = _RULES[control] if isinstance(control, str) else kernel.RANDOM
    if isinstance(control, Team):
        (feature, number), mode = _forests_of(control, plant, widths.max()), kernel.FORESTS

    for start in range(0, seconds, REFIT_SECONDS):
        if learns and start:
            mode, changes = kernel.FORESTS, np.diff((pressure + noise)[: start + 1], axis=0)
            drawn = generator.integers(start, size=(trees, start)) + start * np.arange(trees)[:, None]
            weights = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)
            for channel, agent in enumerate(np.repeat(np.arange(len(counts)), counts)):
                seen, change = rows[agent, :start, : widths[agent]], changes[:, vessel_of[channel]]
                feature[channel], number[channel] = fit_forest(seen, change, weights)
        kernel.advance(
            air, agents, (feature, number), chance, log, mode, start, min(seconds, start + REFIT_SECONDS)
        )
    actions[air[5][:, None] == np.arange(shape[1])] = 0
    team = (
        None
        if isinstance(control, str)
        else Team(sensors=plant.sensors, links=links, feature=feature, number=number)
    )
    return Run(pressure, actions, balance[0], balance[1], team)


def _air(plant: Plant, demand: Floats) -> tuple[Any, ...]:
    if demand.shape != (plant.seconds, len(plant.consumers)):
        raise InputError(f"The demand needs {plant.seconds} rows and {len(plant.consumers)} columns.")
    place = list(plant.vessels).index
    litres, safety, leaks = np.array(
        [(v.litres, v.safety, v.leak) for v in plant.vessels.values()], float
    ).T.copy()
    ends = np.array([[-1, *map(place, names)][-2:] for names in plant.touches.values()])
    strength = [c.flow for c in plant.compressors.values()] + [v.conductance for v in plant.valves.values()]
    outlets, broken = np.tile(leaks, (plant.seconds, 1)), np.full(plant.seconds, -1)
    for consumer, on in zip(plant.consumers.values(), demand.T, strict=True):
        outlets[:, place(consumer.at)] += consumer.conductance * on
    if plant.fault:
        for start, end in plant.faults:
            outlets[start:end, place(plant.faulty_vessel)] += plant.fault.vent
            broken[start:end] = list(plant.compressors).index(plant.fault.compressor)
    substeps = max(4, math.ceil(50 * plant.fastest_change))
    return litres, safety, ends, np.array(strength, float), outlets, broken, substeps


def _agents(plant: Plant, links: Links) -> tuple[Any, Any, Any, Any]:
    sensors = plant.sensors
    if unknown := {name for link in links for name in link} - set(sensors):
        raise InputError(f"A link names {min(unknown)!r}, which is no compressor or valve of this network.")
    channels = [(agent, vessel) for agent, vessels in sensors.items() for vessel in vessels]
    return (
        np.cumsum([0, *map(len, sensors.values())]),
        np.array([list(plant.vessels).index(vessel) for _, vessel in channels]),
        np.array([plant.vessels[vessel].goal for _, vessel in channels], float),
        np.array([[(agent, by) in links or (by, agent) in links for by, _ in channels] for agent in sensors]),
    )


def _forests_of(team: Team, plant: Plant, width: int) -> tuple[Any, Any]:
    if list(team.sensors.items()) != list(plant.sensors.items()):
        raise InputError("The model was learnt with other agents or sensors than this network has.")
    feature, number = team.feature.astype(np.int16), team.number.astype(float)
    # The compiled walk checks no bounds.
    fits = feature.size and feature.ndim == 3 and feature.shape == number.shape
    fits = fits and feature.shape[::2] == (sum(map(len, team.sensors.values())), NODES)
    if not (
        fits and feature.max() < width and feature[..., NODES // 2 :].max() < 0 and np.isfinite(number).all()
    ):
        raise InputError("The model's forests are damaged. Give the file as it was saved.")
    return feature, number
