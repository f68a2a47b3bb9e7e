"""Running a map: one update, where a run ends, and what changes when a concept is held."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from restudy.errors import InputError
from restudy.methods.models.cognitive_maps.maps import CognitiveMap, Floats

LONGEST_CYCLE = 100
# Far below any tolerance, so that an oscillation that is dying away is not taken for a cycle.
_SAME_STATE = 1e-10


class Runs(NamedTuple):
    """Where each run ended.

    Attributes
    ----------
    states : array of shape (runs, concepts)
    steps : array of shape (runs,)
        Updates made.
    periods : array of shape (runs,)
        1 for a steady state, more for a cycle of that length, and 0 where neither was found.
    """

    states: Floats
    steps: NDArray[np.intp]
    periods: NDArray[np.intp]

    @property
    def endings(self) -> list[str]:
        """The periods in words."""
        return [{0: "did not settle", 1: "steady"}.get(n, f"cycle of {n}") for n in self.periods.tolist()]


@dataclass(frozen=True)
class Dynamics:
    """The update rule ``A' = f(steepness * (gain * A @ W + memory * A))``, and when to stop.

    Parameters
    ----------
    memory, gain
        How much a concept's own last value counts, and how much its causes do. Kosko's rule has no memory.
    squash, steepness
        ``f`` is the logistic ``sigmoid``, into (0, 1), or ``tanh``, into (-1, 1).
    tolerance
        A run is steady once no concept moves by this much in a step.
    max_steps
        Runs that are still moving after this many steps are searched for a cycle.
    """

    memory: float = 1.0
    gain: float = 1.0
    squash: Literal["sigmoid", "tanh"] = "sigmoid"
    steepness: float = 1.0
    tolerance: float = 1e-6
    max_steps: int = 500

    def __post_init__(self) -> None:
        if self.squash not in ("sigmoid", "tanh"):
            raise InputError(f"squash must be 'sigmoid' or 'tanh', and was {self.squash!r}.")

    def step(self, fcm: CognitiveMap, states: Floats) -> Floats:
        """Update every concept once, in one state or in each row of many."""
        total = self.steepness * (self.gain * fcm.influence(states) + self.memory * states)
        return expit(total) if self.squash == "sigmoid" else np.tanh(total)

    def slope(self, states: Floats) -> Floats:
        """Return how fast each concept responds to its input when it has these values."""
        return self.steepness * (states * (1 - states) if self.squash == "sigmoid" else 1 - states**2)

    def linear_part(self, fcm: CognitiveMap) -> Floats:
        """Return the matrix that a state is multiplied by before it is squashed."""
        return self.gain * fcm.weights + self.memory * np.eye(len(fcm.concepts))

    def must_forget(self, fcm: CognitiveMap) -> bool:
        """Tell whether every update provably shrinks differences, so that all starts end alike."""
        steepest = self.steepness * (0.25 if self.squash == "sigmoid" else 1)
        return bool(steepest * np.linalg.norm(self.linear_part(fcm), 2) < 1)

    def trace(self, fcm: CognitiveMap, starts: ArrayLike, steps: int, held: ArrayLike = False) -> Floats:
        """Return the starts and the next ``steps`` states, of shape (steps + 1, runs, concepts)."""
        states, held = _checked(fcm, starts, held)
        path = [states]
        for _ in range(steps):
            path.append(np.where(held, states, self.step(fcm, path[-1])))
        return np.array(path)

    def settle(self, fcm: CognitiveMap, starts: ArrayLike, held: ArrayLike = False) -> Runs:
        """Run the map from each start until it is steady, or report that it is not.

        Parameters
        ----------
        starts : array of shape (runs, concepts) or (concepts,)
        held : array of bool, of either shape
            Concepts that keep their starting value, as a patient's findings must.
        """
        states, held = _checked(fcm, starts, held)
        runs = Runs(states.copy(), np.full(len(states), self.max_steps), np.zeros(len(states), dtype=np.intp))
        moving = np.arange(len(states))
        for step in range(1, self.max_steps + 1):
            previous, states = states, np.where(held, states, self.step(fcm, states))
            going = (np.abs(states - previous) >= self.tolerance).any(axis=1)
            if not going.all():
                done = moving[~going]
                runs.states[done], runs.steps[done], runs.periods[done] = states[~going], step, 1
                moving, states, held = moving[going], states[going], held[going]
            if not moving.size:
                return runs
        runs.states[moving], runs.periods[moving] = states, self._periods(fcm, states, held)
        return runs

    def _periods(self, fcm: CognitiveMap, states: Floats, held: NDArray[np.bool_]) -> NDArray[np.intp]:
        periods, later = np.zeros(len(states), dtype=np.intp), states
        for period in range(1, LONGEST_CYCLE + 1):
            later = np.where(held, states, self.step(fcm, later))
            periods[(periods == 0) & (np.abs(later - states).max(axis=1) < _SAME_STATE)] = period
            if periods.all():
                break
        return periods


USUAL = Dynamics()


def steady_state(
    fcm: CognitiveMap, dynamics: Dynamics = USUAL, *, starts: int = 50, rng: int | np.random.Generator
) -> pd.DataFrame:
    """Tabulate where each concept ends from a start of 0.5, and the range of its ends from random starts.

    Where ``lowest`` and ``highest`` differ, the map has several steady states or does not come to rest.
    """
    floor = 0 if dynamics.squash == "sigmoid" else -1
    states = np.random.default_rng(rng).uniform(floor, 1, (starts + 1, len(fcm.concepts)))
    states[0] = 0.5
    runs = dynamics.settle(fcm, states)
    ends = {"value": runs.states[0], "lowest": runs.states.min(axis=0), "highest": runs.states.max(axis=0)}
    return pd.DataFrame({"concept": fcm.concepts, **ends, "ending": runs.endings[0]})


def what_if(
    fcm: CognitiveMap, scenarios: Mapping[str, Mapping[str, float]] | None = None, dynamics: Dynamics = USUAL
) -> pd.DataFrame:
    """Hold some concepts at chosen values, and see how far the others move from the map's own rest.

    Parameters
    ----------
    scenarios
        For each scenario's name, the concepts to hold and their values. By default each concept
        that acts on another is held at 1 in turn.

    Returns
    -------
    pandas.DataFrame
        A row for each scenario and concept: ``held``, ``value``, ``change``, and the run's ``ending``.
        The change is blank unless both runs came to rest.
    """
    if scenarios is None:
        acting = np.flatnonzero(fcm.weights.any(axis=1)).tolist()
        scenarios = {f"{fcm.concepts[place]} at 1": {fcm.concepts[place]: 1.0} for place in acting}
    size = len(fcm.concepts)
    starts = np.full((len(scenarios) + 1, size), 0.5)
    held = np.zeros(starts.shape, dtype=bool)
    for row, values in enumerate(scenarios.values(), 1):
        places = fcm.places(values)
        starts[row, places], held[row, places] = list(values.values()), True
    runs = dynamics.settle(fcm, starts, held)
    rested = np.where(runs.periods[:, None] == 1, runs.states, np.nan)
    return pd.DataFrame(
        {
            "scenario": np.repeat(np.array(list(scenarios), dtype=object), size),
            "concept": list(fcm.concepts) * len(scenarios),
            "held": held[1:].ravel(),
            "value": runs.states[1:].ravel(),
            "change": (rested[1:] - rested[0]).ravel(),
            "ending": np.repeat(np.array(runs.endings[1:], dtype=object), size),
        }
    )


def _checked(fcm: CognitiveMap, starts: ArrayLike, held: ArrayLike) -> tuple[Floats, NDArray[np.bool_]]:
    states = np.atleast_2d(np.asarray(starts, dtype=float))
    if states.shape[1:] != (len(fcm.concepts),) or not np.isfinite(states).all():
        raise InputError(f"Each start needs a number for each of the map's {len(fcm.concepts)} concepts.")
    return states, np.broadcast_to(np.asarray(held, dtype=bool), states.shape)
