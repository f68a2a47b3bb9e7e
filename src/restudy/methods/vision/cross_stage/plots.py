"""Figures of the two kinds of stage, what they cost and how they do."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from restudy.methods.vision.cross_stage.images import Pictures
from restudy.toolkit.intervals import Estimate
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, RED, new_figure

COSTS = {
    "weights": "Weights",
    "operations": "Operations",
    "traffic": "Traffic, in all",
    "worst_traffic": "Traffic, worst layer",
    "peak": "Peak activations",
}


def two_stages() -> Figure:
    """Sketch a plain stage above a cross-stage one. A path is as thick as its channels."""
    figure, axis = new_figure(height=3.1)

    def path(points: list[tuple[float, float]], channels: float, colour: str) -> None:
        for start, end in pairwise(points):
            axis.plot(*zip(start, end, strict=True), color=colour, linewidth=channels, solid_capstyle="round")

    def box(x: float, y: float, text: str, pad: float = 0.45) -> None:
        style = {"boxstyle": f"round,pad={pad}", "facecolor": "white", "edgecolor": BLACK}
        axis.text(x, y, text, ha="center", va="center", size=8.5, bbox=style)

    path([(0.2, 3.3), (9.8, 3.3)], 16, "#A9CCE3")
    path([(1, 1), (2.5, 0.2), (7.2, 0.2), (8.1, 1)], 8, "#F2B999")
    path([(1, 1), (2.5, 1.7), (7.2, 1.7), (8.1, 1)], 8, "#A9CCE3")
    for ends in [(0.2, 1), (8.1, 9.8)]:
        path([(x, 1) for x in ends], 16, "#A9CCE3")
    for y, title in [(3.3, "A plain stage"), (1, "A cross-stage stage")]:
        box(0.9, y, "Halve the\npicture")
        axis.text(0, y + (0.75 if y > 2 else 1.2), title, weight="bold")
    for x in (3.6, 4.6, 5.6):
        box(x, 3.3, "\nBlock\n")
        box(x, 1.7, "Block", 0.3)
    for x, y, text in [(2.6, 1.7, "1 x 1"), (2.6, 0.2, "1 x 1"), (6.7, 1.7, "1 x 1"), (9.1, 1, "1 x 1")]:
        box(x, y, text, 0.3)
    box(8.1, 1, "Merge")
    axis.text(5.1, 0.5, "half the channels go round", ha="center", color=RED, size=9)
    axis.set(xlim=(-0.1, 10.1), ylim=(-0.2, 4.4))
    axis.set_axis_off()
    return figure


def cost_changes(changes: pd.DataFrame, claimed: Mapping[str, list[float]]) -> Figure:
    """Draw how each cost changes from plain to cross-stage, over the savings that are claimed."""
    names = COSTS | {"memory": "Weights and peak"}
    figure, axes = new_figure(1, len(changes), height=2.7, sharex=True, sharey=True)
    for axis, (block, change) in zip(axes, changes[list(names)].iterrows(), strict=True):
        axis.barh(list(names.values()), change, 0.45, color=np.where(change > 0, RED, BLUE), zorder=2)
        for name, (least, most) in claimed.items():
            axis.barh(names[name], most - least, 0.85, left=-most, color=GREEN, alpha=0.25)
        axis.axvline(0, color=BLACK, linewidth=0.8)
        axis.set_title("ResNeXt" if block == "resnext" else str(block).capitalize())
        axis.xaxis.set_major_formatter(PercentFormatter(1))
    axes[0].invert_yaxis()
    figure.supxlabel("Change from plain to cross-stage", size="medium")
    return figure


def labelled(pictures: Pictures, labels: pd.DataFrame) -> Figure:
    """Show up to twelve pictures with the class given to each, in red where it is known to be wrong."""
    rows = np.unique(np.linspace(0, len(labels) - 1, 12).astype(int))
    figure, axes = new_figure(1, 12, height=1.0)
    for axis, row in zip(axes, rows, strict=False):
        axis.imshow(np.moveaxis(pictures.pixels[row], 0, -1), cmap="gray", vmin=0, vmax=255)
        given, true = labels["class"].iloc[row], pictures.classes[row]
        axis.set_title(given[:9], loc="center", size=8, color=RED if true and true != given else BLACK)
    for axis in axes:
        axis.set_axis_off()
    return figure


def answer_times(seconds: Mapping[str, float]) -> Figure:
    """Draw each network's time for one picture."""
    figure, axis = new_figure(height=0.8 + 0.3 * len(seconds))
    bars = axis.barh(list(seconds), [1000 * value for value in seconds.values()], 0.6, color=BLUE)
    axis.bar_label(bars, fmt="%.2f", padding=3)
    axis.set_xlabel("Milliseconds for one picture, on the processor that ran this page")
    axis.invert_yaxis()
    return figure


def accuracy_gaps(gaps: Mapping[str, Mapping[str, Estimate]]) -> Figure:
    """Draw each network's accuracy less that of the plain one, a panel for each kind of block."""
    figure, axes = new_figure(1, len(gaps), height=2.4, sharex=True, sharey=True)
    for axis, (block, own) in zip(axes, gaps.items(), strict=True):
        value, low, high = 100 * np.array(list(own.values())).T
        axis.axvline(0, color=GREY, linewidth=1)
        axis.errorbar(value, list(own), xerr=[value - low, high - value], fmt="o", color=BLUE)
        axis.set_title("ResNeXt" if block == "resnext" else block.capitalize())
    axes[0].set_ylim(len(own) - 0.5, -0.5)
    figure.supxlabel("Points of accuracy above the plain network", size="medium")
    return figure
