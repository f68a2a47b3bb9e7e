"""Figures of schedules and of the trade-offs between them."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from restudy.methods.optimisation.scheduling.factories import OBJECTIVES
from restudy.toolkit.plots import BLUE, RED, SKY, new_figure


def gantt(timetables: Mapping[str, pd.DataFrame], day: int) -> Figure:
    """Draw each line's orders along the working days. The gaps are changeovers."""
    names = sorted({line for table in timetables.values() for line in table["line"]})
    height = min(9, 0.7 + len(timetables) * (0.45 + 0.2 * len(names)))
    figure, axes = new_figure(len(timetables), height=height, sharex=True, squeeze=False)
    for axis, (title, table) in zip(axes[:, 0], timetables.items(), strict=True):
        for line, rows in table.groupby("line"):
            spans = np.column_stack([rows["start"], rows["end"] - rows["start"]]) / day
            colours = np.where(rows["finished"] > rows["due"], RED, SKY).tolist()
            axis.broken_barh(
                spans, (names.index(line) - 0.4, 0.8), color=colours, edgecolor="white", linewidth=0.3
            )
        axis.set(
            title=title,
            yticks=range(len(names)),
            yticklabels=[n[:20] for n in names],
            ylim=(len(names) - 0.5, -0.5),
        )
    axis.set_xlabel("Working days")
    keys = [Patch(color=SKY, label="On time"), Patch(color=RED, label="Late")]
    figure.legend(handles=keys, loc="outside upper right", ncols=2)
    return figure


def trade_offs(front: NDArray[np.float64], kept: NDArray[np.float64], rule: NDArray[np.float64]) -> Figure:
    """Draw the schedules' late orders against each other objective. The first of ``kept`` is the choice."""
    figure, axes = new_figure(1, 3, height=2.8, sharex=True)
    for column, axis in enumerate(axes, 1):
        axis.plot(front[:, 0], front[:, column], ".", color="#C9CDD3")
        axis.plot(kept[:, 0], kept[:, column], ".", color=BLUE, label="Within the limits")
        axis.plot(kept[0, 0], kept[0, column], "o", color=RED, label="Chosen")
        axis.plot(rule[0], rule[column], "x", color="black", label="By due date")
        axis.set(xlabel="Late orders", ylabel=OBJECTIVES[column].capitalize())
    figure.legend(*axis.get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure
