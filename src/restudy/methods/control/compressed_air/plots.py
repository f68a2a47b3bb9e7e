"""Pictures of agents, their links and the pressures that they keep."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Arc

from restudy.methods.control.compressed_air.experiment import CHANCE, RULE
from restudy.methods.control.compressed_air.plant import Links
from restudy.toolkit.plots import BLACK, BLUE, GREY, PALETTE, RED, new_figure


def link_schemes(agents: Sequence[str], schemes: Mapping[str, Links]) -> Figure:
    """Draw each scheme as arcs over a row of agents, with compressors at the two ends."""
    figure, axes = new_figure(1, len(schemes), height=1.35)
    for axis, (name, links) in zip(axes, schemes.items(), strict=True):
        places = np.arange(len(agents))
        axis.plot(places, 0 * places, "o-", color=GREY, markersize=6)
        axis.plot(places[[0, -1]], [0, 0], "s", color=BLUE, markersize=9)
        for a, b in (map(agents.index, link) for link in links):
            axis.add_patch(Arc(((a + b) / 2, 0), abs(a - b), abs(a - b), theta2=180, color=RED, lw=1.3))
        axis.set(xlim=(-0.5, len(agents) - 0.5), ylim=(-0.4, len(agents) / 2), aspect="equal")
        axis.set_title(name, size=8, loc="center")
        axis.axis("off")
    return figure


def pressures(
    time: Any, panels: Mapping[str, Mapping[str, Any]], faults: Sequence[tuple[float, float]]
) -> Figure:
    """Draw each panel's pressure traces, with the faults shaded."""
    figure, axes = new_figure(
        len(panels), height=0.9 + 1.7 * len(panels), sharex=True, sharey=True, squeeze=False
    )
    for axis, (title, traces) in zip(axes[:, 0], panels.items(), strict=True):
        for start, end in faults:
            axis.axvspan(start, end, color=GREY, alpha=0.15, lw=0)
        for name, trace in traces.items():
            axis.plot(time, trace, linewidth=0.9, label=name)
        axis.set(title=title, ylabel="Pressure (bar)")
    axes[-1, 0].set_xlabel("Time (s)")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper right", ncols=5)
    return figure


def fault_by_fault(faults: pd.DataFrame) -> Figure:
    """Draw each scheme's mean robustness and recovery time at each fault."""
    figure, axes = new_figure(1, 2, height=3.4)
    schemes = [name for name in faults["scheme"].unique() if name not in (RULE, CHANCE)]
    styles = [(name, "o-", colour) for name, colour in zip(schemes, cycle(PALETTE))] + [(RULE, "s--", BLACK)]
    labels = {"robustness": "Robustness (higher is better)", "recovery_s": "Recovery, s (lower is better)"}
    for axis, (column, label) in zip(axes, labels.items(), strict=True):
        means = faults.pivot_table(column, "fault", "scheme")
        for name, style, colour in styles:
            axis.plot(means[name], style, color=colour, label=name, markersize=4)
        axis.set(xlabel="Fault", ylabel=label, ylim=(0, None))
        axis.locator_params("x", integer=True)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure
