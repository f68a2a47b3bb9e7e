"""Every scheme of links on the same demand, and the paper's six claims as paired margins."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from restudy.methods.control.compressed_air.measures import score_faults
from restudy.methods.control.compressed_air.plant import SCORED_FROM, Plant
from restudy.methods.control.compressed_air.simulation import Floats, Run, Team, simulate
from restudy.toolkit.intervals import Estimate, mean_interval
from restudy.toolkit.progress import progress

RULE, CHANCE, SAVED = "Two thresholds", "Random switching", "Saved agents"
#: Differences within these count as none: in bar, in robustness, and in seconds of recovery.
SAME_PRESSURE, SAME_ROBUSTNESS, SAME_RECOVERY = 0.3, 0.05, 10.0


class Comparison(NamedTuple):
    """A row of ``runs`` for each scheme and run, a row of ``faults`` for each fault, and each first run."""

    runs: pd.DataFrame
    faults: pd.DataFrame
    first: dict[str, Run]

    def estimates(self, measure: str) -> dict[str, Estimate]:
        """Return each scheme's mean of a column of ``runs``, with an interval over the runs."""
        return {
            str(name): mean_interval(own, rng=0)
            for name, own in self.runs.groupby("scheme", sort=False)[measure]
        }

    def summary(self) -> pd.DataFrame:
        """Return each scheme's running time and, if there are faults, how it met them."""
        running = self.runs.groupby("scheme", sort=False)["running_share"].mean()
        table = pd.DataFrame({"compressors running, %": 100 * running})
        if len(self.faults):
            faults = self.faults.groupby("scheme")
            table["robustness"], table["recovery, s"] = (
                faults["robustness"].mean(),
                faults["recovery_s"].mean(),
            )
            table["not recovered, %"] = 100 * faults["censored"].mean()
        return table.reset_index()


def compare_schemes(
    plant: Plant,
    *,
    demand: Floats | None = None,
    team: Team | None = None,
    runs: int = 5,
    trees: int = 8,
    rng: int,
) -> Comparison:
    """Run each scheme of links, or else a trained ``team``, beside two thresholds and random switching.

    ``error_bar`` is the root mean square distance from the goal, over the consumers' vessels. It and
    ``running_share`` are taken from 1,500 s on, and a forest only ever acts on seconds after its training.
    ``valves_open`` is the mean number of open valves at the faulty vessel during a fault.
    """
    controls: Mapping[str, Any] = {SAVED: team} if team else plant.schemes()
    controls = {CHANCE: "random", RULE: "thresholds", **controls}
    names, goals = list(plant.vessels), np.array([vessel.goal for vessel in plant.vessels.values()])
    served = [names.index(user.at) for user in plant.consumers.values()]
    outlets = [name in plant.valves and plant.faulty_vessel in ends for name, ends in plant.touches.items()]
    rows, faults, first = [], [], dict[str, Run]()
    for number in progress(range(runs), label="Simulating", unit="run"):
        for name, control in controls.items():
            run = simulate(plant, control, demand=demand, trees=trees, rng=[rng, number, bool(team)])
            first.setdefault(name, run)
            error = np.sqrt(np.mean((run.pressure - goals)[SCORED_FROM:, served] ** 2))
            running = run.actions[SCORED_FROM:, : len(plant.compressors)].mean()
            rows.append({"scheme": name, "run": number, "error_bar": error, "running_share": running})
            trace = run.pressure[:, names.index(plant.faulty_vessel)]
            scores = score_faults(np.arange(len(trace)), trace, plant.faults)
            opened = [run.actions[start:end, outlets].sum() / (end - start) for start, end in plant.faults]
            faults.append(scores.assign(valves_open=opened, scheme=name, run=number))
    return Comparison(pd.DataFrame(rows), pd.concat(faults, ignore_index=True), first)


def capacity_note(plant: Plant, demand: Floats | None) -> str:
    """Warn if the compressors could not hold the goals even by running all the time."""
    demand = plant.draw_demand(0) if demand is None else demand
    need = sum(vessel.leak * (vessel.goal + 1) for vessel in plant.vessels.values())
    for user, share in zip(plant.consumers.values(), demand.mean(axis=0), strict=True):
        need += share * user.conductance * (plant.vessels[user.at].goal + 1)
    supply = sum(compressor.flow for compressor in plant.compressors.values())
    verdict = ", so **no controller can hold the goals**" if need > supply else ""
    return (
        f"The network needs about {need:.1f} litres of air a second, and can be given {supply:.1f}{verdict}."
    )


def claim_margins(faults: pd.DataFrame) -> dict[str, Estimate]:
    """Measure each claim as a margin in its favour, with a bootstrap over runs that keeps them paired.

    A claim of several parts takes its weakest. A censored recovery counts at its lower bound.
    """
    learners = faults[~faults["scheme"].isin([RULE, CHANCE])].sort_values(["run", "scheme", "fault"])
    measures = learners[["drop_bar", "robustness", "bar_after_50_s", "recovery_s"]]
    cube = measures.assign(resilience=1 / measures["recovery_s"]).to_numpy().reshape(-1, 5, 5, 5)
    picks = np.random.default_rng(0).integers(len(cube), size=(1000, len(cube)))
    means = np.array([cube[pick].mean(axis=0) for pick in [np.arange(len(cube)), *picks]])
    drop, robustness, after, recovery, resilience = np.moveaxis(means, -1, 0)  # each (sample, scheme, fault)
    trend = resilience[..., 3] - resilience[..., 0]
    margins = {
        "C1": -np.diff(drop.mean(axis=1)[:, :4]).max(axis=1),
        "C2": SAME_PRESSURE - np.ptp(after[..., 0], axis=1),
        "C3": recovery[:, :2, 3].mean(axis=1) - recovery[:, 2:, 3].mean(axis=1),
        "C4.improves": (robustness[..., 3] - robustness[..., 0]).mean(axis=1),
        "C4.alike": SAME_ROBUSTNESS - np.ptp(robustness.mean(axis=2), axis=1),
        "C5.rises": trend[:, 2:].mean(axis=1),
        "C5.falls": -trend[:, :2].mean(axis=1),
        "C6": SAME_RECOVERY - (recovery[:, 2, :4] - recovery[:, 4, :4]).mean(axis=1),
    }
    ends = {
        name: np.quantile(m[1:], [0.025, 0.975]) if len(cube) > 1 else [np.nan] * 2
        for name, m in margins.items()
    }
    return {name: Estimate(float(margin[0]), *map(float, ends[name])) for name, margin in margins.items()}
