"""Figures of forecasts and of how they fared."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from restudy.methods.games.football.evaluation import BOOKMAKER, CHANCES
from restudy.methods.games.football.history import GOALS, Floats, outcomes
from restudy.methods.games.football.pagerank import Evidence
from restudy.toolkit import plots

COLOURS = {
    BOOKMAKER: plots.BLACK,
    "Bradley-Terry": plots.BLUE,
    "PageRank": plots.ORANGE,
    "Poisson": plots.RED,
}
MAX_FIXTURES_DRAWN = 12
# Table 1 has five decimals, so a smaller gap than this is an exact match.
ROUNDING = 5e-6


def method_at_work(evidence: Evidence, probabilities: Floats) -> Figure:
    """Follow one fixture from the shift of each score, through the two densities, to its forecast."""
    figure, (left, middle, right) = plots.new_figure(1, 3, height=2.9, width=8.2)
    for axis, grid, title, colours in [
        (left, 1000 * evidence.shifts, "1. Shift in rating (×1000)", "Oranges"),
        (right, 100 * probabilities, "3. Probability (%)", "Blues"),
    ]:
        axis.imshow(grid, cmap=colours, origin="lower", vmin=0, vmax=1.5 * grid.max(), aspect="auto")
        for (home, away), value in np.ndenumerate(grid):
            axis.text(away, home, f"{value:.0f}", ha="center", va="center", size=8, color="black")
        axis.set(title=title, xlabel="Away goals", ylabel="Home goals", xticks=range(6), yticks=range(6))
    bins = np.linspace(0, 1000 * np.quantile(evidence.others, 0.99), 16)
    middle.hist(
        1000 * evidence.others, bins, density=True, color="#D0D3D8", histtype="stepfilled", label="Did not"
    )
    middle.hist(1000 * evidence.happened, bins, density=True, histtype="step", linewidth=2, label="Happened")
    middle.set(
        title="2. Shifts of past scores", xlabel="Shift in rating (×1000)", ylabel="Density", yticks=[]
    )
    middle.legend(reverse=True, handlelength=1, borderaxespad=0)
    return figure


def fixture_chances(forecasts: pd.DataFrame) -> Figure:
    """Draw the first fixtures' chances of a home win, a draw and an away win as stacked bars."""
    shown = forecasts.dropna(subset=CHANCES).head(MAX_FIXTURES_DRAWN)
    figure, axis = plots.new_figure(height=1.1 + 0.27 * len(shown))
    start = np.zeros(len(shown))
    for chance, colour in zip(CHANCES, [plots.SKY, "#D0D3D8", plots.ORANGE], strict=True):
        label = chance.replace("_", " ").capitalize()
        bars = axis.barh(range(len(shown)), shown[chance], left=start, color=colour, label=label)
        axis.bar_label(
            bars, [f"{p:.0%}" if p > 0.05 else "" for p in shown[chance]], label_type="center", size=8
        )
        start = start + shown[chance].to_numpy()
    axis.set_yticks(range(len(shown)), shown["home"].str[:24] + " v " + shown["away"].str[:24])
    axis.set(xlabel="Probability", xlim=(0, 1), ylim=(len(shown) - 0.5, -0.5))
    axis.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper right", ncols=3)
    return figure


def calibration(tested: pd.DataFrame) -> Figure:
    """Set how often outcomes happened against how likely each method had called them, in eight equal bins."""
    figure, axis = plots.new_figure(height=3.4, width=5)
    axis.plot([0, 0.8], [0, 0.8], color=plots.GREY, linewidth=1, linestyle=":")
    for (method, colour), marker in zip(COLOURS.items(), "Ds^o", strict=True):
        rows = tested[tested["method"] == method]
        said, happened = rows[CHANCES].to_numpy().ravel(), np.eye(3)[outcomes(rows[GOALS].to_numpy())].ravel()
        if said.size:
            bins = np.array_split(np.argsort(said, kind="stable"), min(8, said.size))
            points = np.transpose([(said[each].mean(), happened[each].mean()) for each in bins])
            axis.plot(*points, marker=marker, markersize=4, linewidth=1.2, color=colour, label=method)
    axis.set(xlabel="Forecast probability", ylabel="Share that happened")
    axis.legend()
    return figure


def first_day_gaps(gaps: pd.DataFrame, stated_day: int) -> Figure:
    """Draw each season's gap from the printed odds score against the day on which scoring starts."""
    figure, axis = plots.new_figure(height=3.4)
    axis.axhspan(ROUNDING / 3, ROUNDING, color=plots.GREEN, alpha=0.15, linewidth=0)
    axis.plot(
        gaps["first_day"],
        gaps.drop(columns="first_day").clip(lower=ROUNDING / 2),
        color=plots.BLUE,
        alpha=0.6,
    )
    axis.axvline(stated_day, color=plots.RED, linestyle="--", linewidth=1.2)
    axis.text(stated_day - 0.3, 6 * ROUNDING, f"The text says\nday {stated_day}", color=plots.RED, ha="right")
    axis.text(gaps["first_day"].max(), ROUNDING / 2, "Equal to five decimals", color="#005C43", ha="right")
    axis.set(xlabel="First game day that is scored", ylabel="Gap from the printed Brier score", yscale="log")
    axis.set_yticks([1e-5, 1e-4, 1e-3, 1e-2], ["0.00001", "0.0001", "0.001", "0.01"])
    axis.yaxis.set_minor_locator(NullLocator())
    axis.set_ylim(bottom=ROUNDING / 3)
    return figure


def paper_against_rerun(cells: pd.DataFrame) -> Figure:
    """Draw each cell of Table 1 against our rerun of it, a panel for each method."""
    figure, axes = plots.new_figure(1, 3, height=2.9, sharex=True, sharey=True)
    ends = np.array(
        [cells[["paper", "rerun"]].min().min() - 0.01, cells[["paper", "rerun"]].max().max() + 0.01]
    )
    for axis, (method, rows) in zip(axes, cells.groupby("method", sort=False), strict=True):
        axis.fill_between(ends, ends - 0.01, ends + 0.01, color=plots.GREY, alpha=0.2, linewidth=0)
        axis.scatter(rows["paper"], rows["rerun"], color=COLOURS[method], s=22)
        axis.set(title=method, xlabel="Printed Brier score", xlim=ends, ylim=ends)
    axes[0].set_ylabel("Our Brier score")
    return figure
