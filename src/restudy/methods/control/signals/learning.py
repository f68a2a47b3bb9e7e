"""Adaptive controllers: a rule, a learner and a random search, all over the same features."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from restudy.methods.control.signals.kernel import DECISION_SECONDS, FEATURES, OF_PHASE
from restudy.methods.control.signals.network import Demand, Network
from restudy.methods.control.signals.simulation import Controller, Outcome, simulate

DISCOUNT = 0.9
LEVELS = (0.7, 1.3)
_DRAWS_TO_LEARN, _DRAWS_TO_JUDGE, _SWEEPS, _MEMORY = 3, 3, 10, 4


def max_pressure(network: Network) -> Controller:
    """Give green to the phase with most vehicles queued, less those queued downstream. A tie keeps it."""
    return Controller.of(network, [1, 0, -1, 0, 1e-6, 0, 0])


def learn_controller(network: Network, demand: Demand, *, rounds: int = 10, rng: Any) -> Controller:
    """Learn each junction's weights by fitted Q-learning, on arrivals redrawn from the demand's rates.

    1. Drive three fresh draws, at random in a share of decisions that falls from round to round.
    2. Refit each junction's linear value of a phase to its recent decisions, by least squares.
    3. Try the result on three draws that stay the same. The best round's controller is returned.

    So a round costs six simulations, of at most an hour's demand each.
    """
    generator = np.random.default_rng(rng)
    trials = _draws(demand, _DRAWS_TO_JUDGE, generator)
    values = np.zeros((len(network.junctions), len(FEATURES)))
    controllers, memory = [Controller.of(network, 0.0)], list[Outcome]()
    for done in range(rounds):
        memory = memory[-_DRAWS_TO_LEARN * (_MEMORY - 1) :] + [
            simulate(
                network, draw, controllers[-1], exploration=max(0.1, 0.5**done), record=True, rng=generator
            )
            for draw in _draws(demand, _DRAWS_TO_LEARN, generator)
        ]
        for junction in np.flatnonzero(network.phases > 1):
            values[junction] = _refit(values[junction], memory, int(junction), network.phases[junction])
        # Rounding keeps the last digits of one processor's linear algebra out of the decisions.
        controllers.append(Controller.of(network, values[:, :OF_PHASE].round(3)))
    return _best(network, controllers[1:], trials)


def search_controller(network: Network, demand: Demand, *, rounds: int = 10, rng: Any) -> Controller:
    """Return the best of some random weights, with as many simulations as :func:`learn_controller` uses."""
    generator = np.random.default_rng(rng)
    trials = _draws(demand, _DRAWS_TO_JUDGE, generator)
    count = rounds * (_DRAWS_TO_LEARN + _DRAWS_TO_JUDGE) // _DRAWS_TO_JUDGE
    guesses = generator.uniform(-1, 1, (count, OF_PHASE))
    return _best(network, [Controller.of(network, guess) for guess in guesses], trials)


def _draws(demand: Demand, count: int, generator: np.random.Generator) -> list[Demand]:
    starts, levels = generator.choice(demand.depart, count), generator.uniform(*LEVELS, count)
    return [
        demand.hour_from(int(s)).redraw(level, rng=generator) for s, level in zip(starts, levels, strict=True)
    ]


def _best(network: Network, controllers: list[Controller], trials: list[Demand]) -> Controller:
    return min(controllers, key=lambda c: sum(simulate(network, trial, c).delay.sum() for trial in trials))


def _refit(value: NDArray[Any], memory: list[Outcome], junction: int, phases: int) -> NDArray[Any]:
    steps = []
    for outcome in memory:
        own = np.flatnonzero(outcome.decisions[:, 0] == junction)
        features, (_, second, phase, cost) = outcome.features[own, :phases], outcome.decisions[own].T
        taken = features[np.arange(len(own)), phase]
        steps.append((taken[:-1], features[1:], -np.diff(cost), np.diff(second)))
    taken, after, reward, seconds = map(np.concatenate, zip(*steps, strict=True))
    # A change of phase takes longer than keeping it, so the discount goes by time.
    discount = DISCOUNT ** (seconds / DECISION_SECONDS)
    # Errors grow with the queue, and unweighted jams would decide the whole fit.
    weighted = taken / (5 + taken[:, [FEATURES.index("all queued")]]) ** 2
    solver = np.linalg.solve(weighted.T @ taken + 1e-3 * np.eye(len(value)), weighted.T)
    after = after.transpose(1, 0, 2).reshape(-1, len(value))
    for _ in range(_SWEEPS):
        best_next = (after @ value).reshape(phases, -1).max(axis=0)
        value = solver @ (reward + discount * np.minimum(0, best_next))
    return value
