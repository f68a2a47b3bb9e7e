"""The network of leaders, their ranks over time, a pair's themes, and the test on planted leaders."""

import numpy as np
import pandas as pd
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from restudy.toolkit.plots import BLUE, GREY, RED, SEQUENTIAL, new_figure

_COLOURS = {"person": RED, "organisation": BLUE, "name": GREY}


def network(leaders: pd.DataFrame, links: pd.DataFrame) -> Figure:
    """Draw the leaders on a ring, sized by importance, with a line for each pair that shares events."""
    figure, axis = new_figure(height=4.4)
    angles = np.pi / 2 - 2 * np.pi * np.arange(len(leaders)) / len(leaders)
    places = dict(zip(leaders["entity"], np.c_[np.cos(angles), np.sin(angles)], strict=True))
    for number, link in enumerate(links.itertuples()):
        ends = np.array([places[link.first], places[link.second]])
        axis.plot(*ends.T, color="#C5CAD1", linewidth=0.5 + 6 * link.events / links["events"].max(), zorder=1)
        if number < 3 and link.about:
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            axis.text(*ends.mean(axis=0), link.about.split(", ")[0][:20], ha="center", size=8, bbox=box)
    sizes = 40 + 700 * leaders["importance"].clip(lower=0) / max(leaders["importance"].max(), 1e-9)
    for kind, rows in leaders.groupby("kind"):
        points = np.array([places[name] for name in rows["entity"]])
        axis.scatter(*points.T, s=sizes[rows.index], color=_COLOURS[kind], zorder=2)
        axis.plot([], [], "o", color=_COLOURS[kind], label=kind.title())
    for name, (x, y) in places.items():
        side = "center" if abs(x) < 0.1 else "left" if x > 0 else "right"
        axis.text(1.2 * x, 1.2 * y, name[:28], ha=side, va="center")
    axis.set(xlim=(-2.2, 2.2), ylim=(-1.3, 1.3), aspect="equal")
    axis.set_axis_off()
    axis.legend(loc="lower right")
    return figure


def ranks(timeline: pd.DataFrame) -> Figure:
    """Draw the ranks of the twelve most regular leaders in the last 24 windows."""
    grid = timeline.pivot(index="entity", columns="window", values="rank").iloc[:, -24:]
    grid = grid.loc[(1 / grid).sum(axis=1).nlargest(12).index]
    figure, axis = new_figure(height=1.3 + 0.24 * len(grid))
    last = timeline["rank"].max()
    axis.imshow(-grid, cmap=SEQUENTIAL, vmin=-last - 1, vmax=0, aspect="auto")
    for (row, column), rank in np.ndenumerate(grid.to_numpy(float)):
        if rank > 0:
            axis.text(
                column,
                row,
                f"{rank:.0f}",
                ha="center",
                va="center",
                size=8,
                color="white" if rank < 0.7 * last else "black",
            )
    axis.set_yticks(range(len(grid)), [name[:28] for name in grid.index])
    axis.set_xticks(range(grid.shape[1]), grid.columns.strftime("%Y-%m-%d"), rotation=40, ha="right")
    axis.set_xlabel("Start of the window")
    return figure


def stream(totals: pd.DataFrame) -> Figure:
    """Stack the weights of a pair's concepts over time."""
    figure, axis = new_figure()
    axis.stackplot(totals.index, totals.to_numpy().T, labels=[name[:24] for name in totals])
    axis.xaxis.set_major_locator(locator := AutoDateLocator(minticks=2, maxticks=8))
    axis.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    axis.set(xlabel="Start of the window", ylabel="Summed relevance")
    axis.margins(x=0)
    figure.legend(loc="outside right upper", reverse=True)
    return figure


def recovery(table: pd.DataFrame) -> Figure:
    """Draw the share of planted leaders found against the size of the huge event."""
    figure, axis = new_figure()
    means = table.groupby("articles").mean()
    for name, marker in zip(means, "os^vD", strict=True):
        axis.plot(means[name], marker=marker, markersize=4, label=name)
    axis.set(xscale="log", xlabel="Articles about the gala", ylabel="Planted leaders in the top five")
    axis.set_xticks(means.index, [f"{size:,}" for size in means.index])
    axis.minorticks_off()
    axis.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside right upper")
    return figure
