"""The simulator at work, and its fit to a beat."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.optimisation.ecg_tuning.simulator import DEPTHS, EcgSimulator, action_potential
from restudy.methods.optimisation.evolution.problems import Floats
from restudy.toolkit.plots import BLACK, GREY, RED, SEQUENTIAL, new_figure


def simulator_at_work(simulator: EcgSimulator, parameters: Floats) -> Figure:
    """Draw a slice of the heart by firing time, the three action potentials, and the leads."""
    figure, (wall, cells, leads) = new_figure(1, 3, height=2.6)
    start = np.argwhere(simulator.heart.voxels < 0)[0]
    image = wall.imshow(np.ma.masked_invalid(simulator.activation[start[0]]).T, cmap=SEQUENTIAL)
    figure.colorbar(image, location="bottom", label="Fires at (ms)")
    wall.set_axis_off()
    wall.set_title("The wall")
    for depth, shape in zip(DEPTHS, parameters.reshape(3, -1), strict=True):
        cells.plot(simulator.times, action_potential(simulator.times, shape, 10), label=depth)
    cells.set(title="Three cells", xlabel="Time (ms)", ylabel="Potential (mV)")
    cells.legend(loc="lower left", handlelength=1, borderaxespad=1)
    for lead, colour in zip(simulator(parameters), (BLACK, GREY), strict=False):
        leads.plot(simulator.times, lead, color=colour)
    leads.set(title="Two leads", xlabel="Time (ms)", ylabel="Arbitrary units")
    return figure


def fits(curves: pd.DataFrame) -> Figure:
    """Draw a table of ``time_ms``, ``measured`` and fitted curves, with a panel for each fit."""
    names = curves.columns.drop(["time_ms", "measured"])
    figure, axes = new_figure(1, len(names), height=2.8, sharey=True, squeeze=False)
    for axis, name in zip(axes[0], names, strict=True):
        axis.plot(curves["time_ms"], curves["measured"], color=BLACK, label="Target")
        axis.plot(curves["time_ms"], curves[name], color=RED, label="Simulated")
        axis.set(title=name, xlabel="Time (ms)")
    axes[0, 0].set_ylabel("Voltage (the target's units)")
    axes[0, 0].legend()
    return figure


def spread_over_runs(table: pd.DataFrame, label: str) -> Figure:
    """Draw a dot for each run of each column, and a stroke at its mean."""
    table = table[table.mean().sort_values().index]
    figure, axis = new_figure(height=0.9 + 0.28 * table.shape[1])
    for place, name in enumerate(table):
        axis.plot(table[name], np.full(len(table), place), "o", color=GREY, alpha=0.5)
    axis.plot(table.mean(), range(table.shape[1]), "|", color=RED, markersize=14, markeredgewidth=2)
    axis.set_yticks(range(table.shape[1]), table.columns)
    axis.set(xlabel=label, ylim=(-0.6, table.shape[1] - 0.4))
    return figure
