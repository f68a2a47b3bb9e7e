"""From fixes to a forecast, the thesis's experiments, and what warnings cost."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from restudy.methods.activity.places.predictors import DAY
from restudy.methods.activity.places.stays import EARTH_RADIUS, XYZ, to_degrees
from restudy.toolkit.plots import BLUE, GREEN, GREY, PALETTE, RED, new_figure

_COLOURS = {"Most visited": GREY, "Markov": BLUE, "Network": GREEN, "Habits": RED}


def fixes_to_forecast(trace: pd.DataFrame, visits: pd.DataFrame, chances: NDArray[np.float64]) -> Figure:
    """Draw a trace as a map, its last days as visits, and the forecast. Keep it to simulated people."""
    figure, (plan, days, forecast) = new_figure(1, 3, height=2.9, width_ratios=[1.2, 1.5, 0.8])
    origin = trace[["latitude", "longitude"]].median().to_numpy()
    scale = np.radians(EARTH_RADIUS) / 1000 * np.array([1, np.cos(np.radians(origin[0]))])
    fixes = (trace.query("accuracy < 100")[["latitude", "longitude"]].to_numpy() - origin) * scale
    plan.plot(fixes[:, 1], fixes[:, 0], ".", color=GREY, ms=1.5, alpha=0.5)
    spots = (to_degrees(visits.groupby("place")[XYZ].mean()) - origin) * scale
    colours = [(*PALETTE[:7], GREY)[place % 8] for place in range(len(spots))]
    for place, (north, east) in enumerate(spots):
        disc = {"boxstyle": "circle", "color": colours[place]}
        plan.text(east, north, str(place), color="white", size=7, ha="center", va="center", bbox=disc)
    plan.set(title="Fixes and places", xlabel="Kilometres east", ylabel="Kilometres north", aspect="equal")
    last = int(visits["end"].iloc[-1] // DAY)
    for row, day in enumerate(range(last - 7, last + 1)):
        hours = ((visits[["start", "end"]] - day * DAY) / 3600).clip(0, 24).to_numpy()
        for (start, end), place in zip(hours, visits["place"], strict=True):
            if end > start:
                days.barh(row + 1, end - start, left=start, color=colours[place], linewidth=0)
    days.set(
        title="Visits", xlabel="Hour", ylabel="Day", xticks=range(0, 25, 6), xlim=(0, 24), ylim=(8.6, 0.4)
    )
    forecast.barh(range(len(chances)), 100 * chances, color=colours)
    forecast.set(title="Where next?", xlabel="Chance (%)", ylabel="Place", yticks=range(len(chances)))
    forecast.invert_yaxis()
    return figure


def experiments(table: pd.DataFrame) -> Figure:
    """Draw the accuracy against the order, and against the amount of history."""
    figure, axes = new_figure(1, 2, sharey=True)
    labels = {"order": "Past places given (order)", "history": "Share of the history used (%)"}
    for axis, (experiment, label) in zip(axes, labels.items(), strict=True):
        own = table[table["experiment"] == experiment]
        for method, rows in own.groupby("method", sort=False):
            axis.plot(rows["setting"], 100 * rows["accuracy"], "o-", color=_COLOURS[method], label=method)
            axis.fill_between(
                rows["setting"],
                100 * rows["low"],
                100 * rows["high"],
                color=_COLOURS[method],
                alpha=0.1,
                lw=0,
            )
        axis.set(xlabel=label, xticks=own["setting"].unique())
        axis.grid(axis="y")
    axes[0].set_ylabel("First guess right (%)")
    figure.legend(*axes[1].get_legend_handles_labels(), loc="outside upper right", ncols=4)
    return figure


def warnings(table: pd.DataFrame) -> Figure:
    """Draw the share of detours caught against the false alarms a day."""
    figure, axis = new_figure(height=2.9)
    for kind, label, colour in (("new", "to a new place", RED), ("another", "to another known place", BLUE)):
        axis.plot(table["false_alarm"], 100 * table[kind], "o-", color=colour, label=f"Detours {label}")
        ends = 100 * table[[f"{kind}_low", f"{kind}_high"]].to_numpy(float).T
        axis.fill_between(table["false_alarm"], *ends, color=colour, alpha=0.1, lw=0)
    axis.set(xlabel="False alarms a day", ylabel="Detours caught (%)", xlim=(0, None), ylim=(0, 102))
    axis.grid()
    axis.legend(loc="lower right")
    return figure
