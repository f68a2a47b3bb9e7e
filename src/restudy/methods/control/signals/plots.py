"""Pictures of signals and their queues."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from restudy.methods.control.signals.network import Demand, Network
from restudy.methods.control.signals.simulation import simulate
from restudy.toolkit.plots import BLACK, new_figure


def lights_and_queues(network: Network, demand: Demand, controllers: Mapping[str, Any]) -> Figure:
    """Draw ten minutes of the busiest hour at the busiest junction, for its six busiest turns."""
    peak = demand.busiest_hour()
    vehicles = peak.vehicles_by_turn(network)
    junction = int(np.argmax(np.add.reduceat(vehicles, network.first_turn[:-1]) * (network.phases > 1)))
    own = np.arange(len(vehicles))[network.turns_of(junction)]
    turns = own[np.argsort(-vehicles[own], kind="stable")[:6]]
    start = max(0, min(300, peak.seconds - 600))
    runs = {
        name: simulate(network, peak, control, trace=start + 600) for name, control in controllers.items()
    }
    tallest = max(1, *(run.queues[start:, turns].max(initial=0) for run in runs.values()))
    figure, axes = new_figure(len(runs), height=2.0 * len(runs) + 0.4, sharex=True)
    for axis, (name, run) in zip(axes, runs.items(), strict=True):
        lights = network.green[run.phases[start:, junction]][:, turns].T
        minutes = np.arange(lights.shape[1]) / 60
        box = (0, lights.shape[1] / 60, len(turns), 0)
        shades = ListedColormap(["#FBEAE3", "#7FCFB4"])
        axis.imshow(lights, aspect="auto", cmap=shades, vmin=0, vmax=1, extent=box, interpolation="nearest")
        for row, turn in enumerate(turns, 1):
            axis.axhline(row, color="white")
            axis.fill_between(
                minutes, row, row - 0.95 * run.queues[start:, turn] / tallest, color=BLACK, alpha=0.7, lw=0
            )
        axis.set_yticks(np.arange(len(turns)) + 0.5, [network.turns[turn][:32] for turn in turns], size=7)
        axis.set_title(name)
    axes[-1].set_xlabel(f"Minutes. A queue that fills its row is {tallest} vehicles long.")
    return figure


def delay_by_level(table: pd.DataFrame) -> Figure:
    """Draw each controller's mean delay against the amount of traffic, from a column ``level``."""
    figure, axis = new_figure()
    for name in table.columns.drop("level"):
        axis.plot(100 * table["level"], table[name], "o-", label=name)
    axis.set(xlabel="Traffic, % of the measured amount", ylabel="Mean delay (s)", yscale="log")
    axis.yaxis.set_major_formatter("{x:g}")
    axis.yaxis.set_minor_formatter(lambda value, _: f"{value:g}" if f"{value:e}"[0] in "25" else "")
    axis.legend()
    return figure
