"""The paper's table, and our rerun."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from restudy.methods.optimisation.evolution.plots import plain_log
from restudy.toolkit.plots import BLUE, GREEN, GREY, RED, new_figure


def printed_table(table: pd.DataFrame) -> Figure:
    """Draw Table 1: each method's mean over the nine problems, by size."""
    figure, axis = new_figure(height=2.7)
    means = table.drop(columns="problem").groupby("variables").mean()
    for name, colour in zip(means, (BLUE, GREEN, RED), strict=True):
        axis.plot(means[name], "o-", color=colour, label=name)
    axis.set(xlabel="Variables", ylabel="Printed hypervolume", ylim=(0, 1))
    axis.legend()
    return figure


def distances(runs: pd.DataFrame) -> Figure:
    """Draw each run's distance from the true front, a panel for each problem and size."""
    across = min(runs["variables"].nunique(), 3)
    panels = list(runs.groupby(["problem", "variables"]))
    down = -(-len(panels) // across)
    figure, axes = new_figure(down, across, height=0.5 + 1.7 * down, sharey=True, squeeze=False)
    for axis, ((problem, size), part) in zip(axes.flat, panels, strict=False):
        for method, own in part.groupby("method"):
            colour = RED if method.startswith("Hybrid") else BLUE if method == "No local step" else GREY
            axis.plot(own["distance"], own["method"], "o", color=colour, alpha=0.5)
        plain_log(axis)
        if part["distance"].max() < 50 * part["distance"].min():
            axis.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.set(title=f"{problem}, {size:,} variables", ylim=(4.6, -0.6))
        axis.grid(axis="y")
    figure.supxlabel("Distance from the true front (lower is better)", size="medium")
    return figure
