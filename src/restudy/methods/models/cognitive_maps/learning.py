"""Changing a map's weights: Hebbian rules, and the least change that meets a target."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import Bounds, minimize

from restudy.methods.models.cognitive_maps.dynamics import USUAL, Dynamics
from restudy.methods.models.cognitive_maps.maps import CognitiveMap, Floats

Targets = Mapping[str, tuple[float, float]]

# The thesis finds its constants by trial and error, so every pair of these is tried.
RATES = (0.001, 0.01, 0.04, 0.1)
DECAYS = (1.0, 0.99, 0.98, 0.95)
HEBBIAN_STEPS = 100
_WEAKEST = 1e-3  # an arrow may fade to this, and keeps its sign


class Tuned(NamedTuple):
    """A tuned map, whether it rests inside every target, and the mean change in its arrows' weights."""

    map: CognitiveMap
    reached: bool
    change: float


def differential_hebbian(states: ArrayLike) -> Floats:
    """Learn weights from a sequence of states: concepts that change together get a positive arrow.

    Whenever concept ``i`` changes, ``w[i, j]`` moves towards the product of the two changes, at a rate
    that falls from 0.1. The product is the same both ways, so the rule cannot tell cause from effect.

    Parameters
    ----------
    states : array of shape (steps, concepts)
    """
    changes = np.diff(np.asarray(states, dtype=float), axis=0)
    weights = np.zeros((changes.shape[1], changes.shape[1]))
    for step, change in enumerate(changes, 1):
        rate = 0.1 * (1 - step / (1.1 * len(changes)))
        weights += rate * (change != 0)[:, None] * (np.outer(change, change) - weights)
    np.fill_diagonal(weights, 0)
    return weights


def hebbian_step(weights: Floats, state: Floats, *, rate: float, decay: float) -> Floats:
    """Apply the nonlinear Hebbian rule once, to the arrows that exist.

    ``w[i, j]`` becomes ``decay * w[i, j] + rate * A[j] * (A[i] - abs(w[i, j]) * A[j])``. On its own this can
    turn a negative weight positive, which :func:`tune` prevents.
    """
    return decay * weights + (weights != 0) * rate * state * (state[:, None] - np.abs(weights) * state)


def tune(
    fcm: CognitiveMap,
    targets: Targets,
    method: Literal["nearest", "hebbian"] = "nearest",
    dynamics: Dynamics = USUAL,
) -> Tuned:
    """Adjust the weights until chosen concepts rest inside their ranges, from a start of 0.5.

    No arrow is added, lost or changed in sign. Check ``reached``: a target may be out of reach.

    Parameters
    ----------
    targets
        For each chosen concept, the lowest and highest value wanted.
    method
        ``nearest`` follows the gradient to the smallest change that meets the targets. ``hebbian`` is
        nonlinear Hebbian learning, with the best of 16 pairs of constants. Its steps ignore the targets,
        which only tell it when to stop.
    """
    goal = _Goal(fcm, targets, dynamics)
    if goal.miss(fcm.weights) == 0 or not fcm.weights.any():
        candidates = [fcm.weights]
    elif method == "hebbian":
        candidates = [_hebbian(goal, rate, decay) for rate, decay in product(RATES, DECAYS)]
    else:
        candidates = [_nearest(goal)]
    best = min(candidates, key=lambda weights: (goal.miss(weights), np.abs(weights - fcm.weights).sum()))
    change = np.abs(best - fcm.weights).sum() / max(np.count_nonzero(fcm.weights), 1)
    return Tuned(replace(fcm, weights=best), goal.miss(best) == 0, float(change))


class _Goal:
    """The ranges that the concepts should rest in, and those that the weights must stay in."""

    def __init__(self, fcm: CognitiveMap, targets: Targets, dynamics: Dynamics) -> None:
        self.fcm, self.dynamics, self.places = fcm, dynamics, fcm.places(targets)
        self.low, self.high = np.array(list(targets.values()), dtype=float).T
        self.start = np.full(len(fcm.concepts), 0.5)
        ends = np.sign(fcm.weights), np.clip(fcm.weights, -_WEAKEST, _WEAKEST)
        self.least, self.most = np.minimum(*ends), np.maximum(*ends)

    def excess(self, state: Floats, margin: float = 0) -> Floats:
        values, inset = state[self.places], margin * (self.high - self.low)
        return values - np.minimum(np.maximum(values, self.low + inset), self.high - inset)

    def miss(self, weights: Floats) -> float:
        runs = self.dynamics.settle(replace(self.fcm, weights=weights), self.start)
        return float(np.abs(self.excess(runs.states[0])).sum()) if runs.periods[0] == 1 else np.inf


def _hebbian(goal: _Goal, rate: float, decay: float) -> Floats:
    fcm, state = replace(goal.fcm, weights=goal.fcm.weights.copy()), goal.start
    for _ in range(HEBBIAN_STEPS):
        fcm.weights[:] = hebbian_step(fcm.weights, state, rate=rate, decay=decay).clip(goal.least, goal.most)
        state = goal.dynamics.step(fcm, state)
        if not goal.excess(state).any() and goal.miss(fcm.weights) == 0:
            break
    return fcm.weights


def _nearest(goal: _Goal) -> Floats:
    fcm, arrows = replace(goal.fcm, weights=goal.fcm.weights.copy()), np.nonzero(goal.fcm.weights)
    dynamics, original = replace(goal.dynamics, tolerance=1e-9), goal.fcm.weights[arrows]

    def loss(weights: Floats, stiffness: float) -> tuple[Any, Floats]:
        fcm.weights[arrows] = weights
        state = dynamics.settle(fcm, goal.start).states[0]
        excess, pull, slope = goal.excess(state, margin=0.05), np.zeros_like(state), dynamics.slope(state)
        pull[goal.places] = stiffness * excess
        # A steady state satisfies A = f(A M). Differentiating that gives every weight's effect in one solve.
        blame = slope * np.linalg.solve(np.eye(state.size) - dynamics.linear_part(fcm) * slope, pull)
        gradient = weights - original + dynamics.gain * state[arrows[0]] * blame[arrows[1]]
        return (np.sum((weights - original) ** 2) + stiffness * excess @ excess) / 2, gradient

    bounds = Bounds(goal.least[arrows], goal.most[arrows])
    weights = original
    for stiffness in (1e2, 1e4, 1e6):
        options = {"maxfun": 100}
        weights = minimize(loss, weights, (stiffness,), "L-BFGS-B", True, bounds=bounds, options=options).x
        fcm.weights[arrows] = weights
        if goal.miss(fcm.weights) == 0:
            break
    return fcm.weights
