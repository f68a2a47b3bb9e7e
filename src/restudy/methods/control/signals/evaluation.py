"""Every controller on the same arrivals, none of which was used to tune it."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from restudy.methods.control.signals.learning import learn_controller, max_pressure, search_controller
from restudy.methods.control.signals.network import Demand, Network
from restudy.methods.control.signals.plans import saturation, webster_plan
from restudy.methods.control.signals.simulation import Controller, Outcome, simulate
from restudy.toolkit.intervals import Estimate, mean_interval
from restudy.toolkit.progress import progress

LEARNER, NOISY, WEBSTER, PRESENT, PRESSURE = (
    "Q-learning",
    "Q-learning, noisy counts",
    "Webster's plan",
    "Present plan",
    "Max pressure",
)
FRESH_DRAWS = 4


class Comparison(NamedTuple):
    """``runs`` has a row for each controller and test. ``controllers`` are those of the first repeat."""

    runs: pd.DataFrame
    controllers: dict[str, Any]

    def delays(self) -> dict[str, Estimate]:
        """Return each controller's mean delay, with an interval over the repeats."""
        return {name: mean_interval(delay, rng=0) for name, delay in self._by_repeat().items()}

    def saving(self, controller: str, against: str) -> Estimate:
        """Return the seconds that a controller saves each vehicle, paired by repeat."""
        delays = self._by_repeat()
        return mean_interval(delays[against] - delays[controller], rng=0)

    def on_given_arrivals(self) -> pd.DataFrame:
        """Return each controller's mean scores on the arrivals as they were given."""
        given = self.runs[self.runs["arrivals"] == "given"].drop(columns=["arrivals", "repeat"])
        return given.groupby("controller", sort=False, as_index=False).mean()

    def _by_repeat(self) -> pd.DataFrame:
        return self.runs.pivot_table("mean delay", "repeat", "controller", sort=False)


def compare_controllers(
    network: Network,
    demand: Demand,
    *,
    learnt: Controller | None = None,
    repeats: int = 5,
    rounds: int = 10,
    noise: float = 0.3,
    rng: Any,
) -> Comparison:
    """Tune ``repeats`` times, and score each time on the given arrivals and on four fresh draws.

    A ``learnt`` controller is scored as it is, in place of learning one.
    """
    rules: dict[str, Any] = {
        PRESENT: network.plan,
        WEBSTER: webster_plan(network, demand),
        PRESSURE: max_pressure(network),
    }
    rows, kept = [], []
    for repeat, generator in progress(
        enumerate(np.random.default_rng(rng).spawn(repeats)), total=repeats, label="Learning", unit="repeat"
    ):
        learning, searching, testing = generator.spawn(3)
        controllers = rules | {
            "Random search": search_controller(network, demand, rounds=rounds, rng=searching),
            LEARNER: learnt or learn_controller(network, demand, rounds=rounds, rng=learning),
        }
        kept.append(controllers)
        cases = [(name, control, 0.0) for name, control in controllers.items()]
        cases += [(f"{name}, noisy counts", controllers[name], noise) for name in (PRESSURE, LEARNER)]
        for draw in [demand, *(demand.redraw(rng=testing) for _ in range(FRESH_DRAWS))]:
            case = {"repeat": repeat, "arrivals": "given" if draw is demand else "fresh"}
            vehicles = draw.vehicles_by_turn(network)
            for name, control, error in cases:
                outcome = simulate(network, draw, control, noise=error, rng=testing)
                rows.append({"controller": name} | case | _scores(outcome, vehicles))
    return Comparison(pd.DataFrame(rows), kept[0])


def capacity_note(network: Network, demand: Demand, comparison: Comparison) -> str:
    """Say whether the calculated plan can carry the busiest hour, and whether vehicles were left over."""
    load = saturation(network, demand, comparison.controllers[WEBSTER])
    busiest = network.turns[load.argmax()]
    note = f"Under Webster's plan the busiest turn, {busiest}, needs {load.max():.0%} of its green."
    if load.max() > 1:
        note += " **The demand is over this plan's capacity**, so queues grow for as long as it lasts."
    stuck = comparison.runs.loc[comparison.runs["left over"] > 0, "controller"].unique()
    if len(stuck):
        note += f" Vehicles were still waiting an hour after the end under: {'; '.join(stuck)}."
        note += " Their delay is counted only that far."
    return note


def _scores(outcome: Outcome, vehicles: Any) -> dict[str, Any]:
    return {
        "mean delay": outcome.delay.mean(),
        "95th percentile": np.quantile(outcome.delay, 0.95),
        "worst turn": (outcome.turn_delay / np.maximum(1, vehicles)).max(),
        "longest queue": outcome.longest_queue.max(),
        "left over": (outcome.finish < 0).sum(),
    }
