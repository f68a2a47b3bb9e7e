"""Figures of what a change reaches and what an update costs."""

import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.software.code_index.graph import reach, reversed_graph
from restudy.toolkit.plots import BLUE, GREY, RED, new_figure

_TOY = {
    "types.h": (0, 1.5, []),
    "log.h": (0, 0, []),
    "shape.h": (1, 2, ["types.h"]),
    "colour.h": (1, 1, ["types.h"]),
    "canvas.h": (2, 1.5, ["shape.h", "colour.h"]),
    "shape.cpp": (3, 2.4, ["shape.h"]),
    "main.cpp": (3, 1, ["canvas.h", "log.h"]),
    "log.cpp": (3, 0, ["log.h"]),
}


def ripple(changed: str) -> Figure:
    """Draw a toy project, and colour what a change to one file reaches."""
    reached = reach(reversed_graph({name: row[2] for name, row in _TOY.items()}), [changed])
    figure, axis = new_figure(height=2.5)
    for name, (x, y, includes) in _TOY.items():
        for header in includes:
            style = {
                "arrowstyle": "->",
                "color": RED if header in reached else GREY,
                "shrinkA": 32,
                "shrinkB": 36,
            }
            axis.annotate("", (x, y), _TOY[header][:2], arrowprops=style)
        fill = RED if name == changed else "#F8D5BF" if name in reached else "white"
        box = {"boxstyle": "round,pad=0.4", "facecolor": fill, "edgecolor": GREY}
        axis.text(
            x, y, name, ha="center", va="center", bbox=box, color="white" if name == changed else "black"
        )
    axis.set(xlim=(-0.4, 3.4), ylim=(-0.3, 2.7))
    axis.set_axis_off()
    return figure


def costly_headers(headers: pd.DataFrame) -> Figure:
    """Draw the ten headers whose change reaches most files."""
    top = headers.head(10)
    figure, axis = new_figure(height=0.8 + 0.24 * len(top))
    axis.barh(range(len(top)), top["reaches"], color=BLUE, tick_label=[name[-48:] for name in top["header"]])
    axis.set_xlabel("Other files that a change reaches")
    axis.invert_yaxis()
    return figure


def speed_ups(timings: pd.DataFrame, full_seconds: float, printed: pd.DataFrame) -> Figure:
    """Draw how many times faster than a full parse each update was, in the paper and here."""
    ours = timings.assign(gain=full_seconds / timings["seconds"])
    panels = {
        "The paper": printed,
        **{f"Ours: {str(kind).lower()}": rows for kind, rows in ours.groupby("changed", sort=False)},
    }
    figure, axes = new_figure(1, 3, height=3.4, sharey=True)
    for axis, (title, rows) in zip(axes, panels.items(), strict=True):
        for way, line in rows.groupby("way", sort=False):
            axis.plot(100 * line["share"], line["gain"], "o-", label=way)
        axis.set(xlabel="Files changed (%)", xticks=[1, 5, 10], yscale="log")
        axis.set_title(title, size=8.5)
        axis.legend(fontsize=7, loc="upper center", bbox_to_anchor=(0.5, -0.25))
    axes[0].set_yticks([1, 3, 10, 30], ["1", "3", "10", "30"])
    axes[0].minorticks_off()
    axes[0].set_ylabel("Times faster than a full parse")
    return figure
