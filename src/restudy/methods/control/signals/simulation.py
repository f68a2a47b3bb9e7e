"""Send vehicles through a network under a fixed plan or an adaptive controller."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.control.signals import kernel
from restudy.methods.control.signals.network import HOUR, Demand, Integers, Network
from restudy.toolkit.saved import SavedModel

_DRAWS = 4099


class Controller(SavedModel):
    """An adaptive controller. Every 10 s a junction takes the phase with the largest weighted features.

    ``weights`` maps each junction to the weight of each feature.
    """

    kind: Literal["traffic-signals"] = "traffic-signals"
    weights: dict[str, dict[str, float]]

    @classmethod
    def of(cls, network: Network, weights: Any) -> "Controller":
        """Name an array of weights, with a row for each junction or one for all."""
        rows = np.broadcast_to(weights, (len(network.junctions), kernel.OF_PHASE)).tolist()
        named = (dict(zip(kernel.FEATURES, row, strict=False)) for row in rows)
        return cls(weights=dict(zip(network.junctions, named, strict=True)))

    def array(self, network: Network) -> NDArray[np.float64]:
        """Return the weights in the network's order."""
        try:
            names = kernel.FEATURES[: kernel.OF_PHASE]
            return np.array([[self.weights[junction][n] for n in names] for junction in network.junctions])
        except KeyError as missing:
            raise InputError(f"The model has no weights for {missing}. Learn one on this network.") from None


class Outcome(NamedTuple):
    """What happened in one simulation.

    Attributes
    ----------
    delay, finish
        Each vehicle's seconds of waiting, and when it crossed its last junction: -1 if it never did.
    turn_delay, longest_queue
        For each turn, the sum of the waits and the most vehicles queued.
    features, decisions
        If recorded, each decision's features of each phase; and its junction, second, phase and cost so far.
    queues, crossed, phases
        If traced, each second's queues and crossings by turn, and phase by junction: -1 for clearance.
    """

    delay: Integers
    finish: Integers
    turn_delay: Integers
    longest_queue: Integers
    features: NDArray[np.float64]
    decisions: Integers
    queues: Integers
    crossed: Integers
    phases: Integers


def simulate(
    network: Network,
    demand: Demand,
    control: Controller | Integers,
    *,
    noise: float = 0.0,
    exploration: float = 0.0,
    record: bool = False,
    trace: int = 0,
    rng: Any = 0,
) -> Outcome:
    """Run until the roads are empty, or until an hour after the demand ends.

    Parameters
    ----------
    control
        A controller, or a fixed plan: the seconds of green of each junction's phases, 0 to skip one.
    noise
        The standard deviation of each count that a controller reads, as a share of the true count.
    exploration
        The share of decisions that are taken at random.
    record, trace
        Whether to keep the decisions, and for how many seconds to keep the queues and lights.
    """
    junctions, turns, phases = len(network.junctions), len(network.turns), len(network.green) - 1
    if isinstance(control, Controller):
        plan, weights = np.zeros((0, 0), np.int64), control.array(network)
    else:
        plan, weights = np.array(control, np.int64, order="C"), np.zeros((0, 0))
        if plan.shape != network.plan.shape or not ((plan > 0) & (network.plan > 0)).any(axis=1).all():
            raise InputError(f"A plan has shape {network.plan.shape}, and some green for every junction.")
    generator = np.random.default_rng(rng)
    errors = np.maximum(0, generator.normal(1, noise, _DRAWS)) if noise else np.ones(1)
    dice = generator.random(_DRAWS) if exploration else np.ones(1)
    seconds = demand.seconds + HOUR
    rows = record * junctions * (seconds // kernel.DECISION_SECONDS + 1)

    def counts(*shape: int) -> Integers:
        return np.zeros(shape, np.int64)

    out = Outcome(
        *(counts(len(demand.depart)), counts(len(demand.depart)) - 1, counts(turns), counts(turns)),
        *(np.zeros((rows, phases, len(kernel.FEATURES))), counts(rows, 4)),
        *(counts(trace, turns), counts(trace, turns), counts(trace, junctions)),
    )
    n = network
    layout = (n.first_turn, n.source, n.target, n.rate, n.travel, n.room, n.green, n.phases, n.clearance)
    vehicles, rule = (demand.depart, demand.route, demand.routes), (plan, weights, float(exploration))
    ran, logged = kernel.run(layout, vehicles, rule, (errors, dice), tuple(out), seconds)
    return Outcome(
        *out[:4], out.features[:logged].copy(), out.decisions[:logged], *(part[:ran] for part in out[6:])
    )
