"""Figures of routes, calendars and the price of waiting less."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from restudy.methods.optimisation.maintenance.planning import Plan, weighted_choice
from restudy.methods.optimisation.maintenance.services import Service
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, PINK, RED, SKY, new_figure

ALPHAS = (0, 0.3, 0.5, 0.7, 1)


def routes(service: Service, plan: Plan) -> Figure:
    """Map the tours of the first ten periods that have any."""
    sites, periods = service.sites, list(plan.visits.groupby("period"))[:10]
    if "x" not in sites:
        sites = sites.assign(
            x=sites["longitude"] * np.cos(np.radians(sites["latitude"].mean())), y=sites["latitude"]
        )
    rows, colours = (
        -(-len(periods) // 5),
        dict(zip(service.technicians.index, [BLUE, GREEN, PINK, SKY, GREY] * 999, strict=False)),
    )
    figure, axes = new_figure(rows, 5, height=0.5 + 1.7 * rows, squeeze=False)
    for axis, (period, visits) in zip(axes.flat, periods, strict=False):
        axis.plot(sites["x"], sites["y"], ".", color="#C9CDD3")
        for who, tour in visits.groupby("technician"):
            axis.plot(
                *sites.loc[[sites.index[0], *tour["site"], sites.index[0]], ["x", "y"]].T.to_numpy(),
                ".-",
                color=colours[who],
            )
        axis.plot(
            *sites.loc[visits["site"][visits["kind"] == "repair"], ["x", "y"]].T.to_numpy(), "X", color=RED
        )
        axis.plot(*sites[["x", "y"]].iloc[0], "s", color=BLACK)
        axis.set_title(f"Period {period}", size=9, loc="center")
        axis.set_aspect("equal", "datalim")
    for axis in axes.flat:
        axis.set_axis_off()
    keys = [
        Line2D([], [], color=colours[who], label=who[:14]) for who in plan.visits["technician"].unique()[:5]
    ]
    keys += [
        Line2D([], [], ls="", marker=m, color=c, label=n)
        for m, c, n in [("X", RED, "Repair"), ("s", BLACK, "Depot")]
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=7)
    return figure


def trade_off(points: Sequence[tuple[float, float]], others: Mapping[str, Plan]) -> Figure:
    """Draw cost against waiting, with rings round the points that the paper's five weightings can pick."""
    figure, axis = new_figure(height=3)
    table = pd.DataFrame(points, columns=["cost", "waiting"])
    axis.plot(table["waiting"], table["cost"], "o-", color=BLUE, label="Plans")
    picked = table.iloc[[weighted_choice(points, alpha) for alpha in ALPHAS]]
    axis.plot(
        picked["waiting"], picked["cost"], "o", ms=13, mfc="none", color=RED, label="Picked by a weighted sum"
    )
    for (name, plan), marker in zip(others.items(), "xv", strict=False):
        axis.plot(plan.waiting, plan.cost, marker, color=BLACK, label=name)
    axis.set(xlabel="Periods of waiting for repairs, in all", ylabel="Cost")
    axis.xaxis.set_major_locator(MaxNLocator(integer=True))
    axis.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure
