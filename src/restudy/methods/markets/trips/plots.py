"""Figures for the trip planner."""

from itertools import cycle

import numpy as np
import pandas as pd
import shapely
from matplotlib.figure import Figure

from restudy.methods.markets.trips.itinerary import Trip, worth
from restudy.toolkit.plots import BLUE, GREEN, GREY, ORANGE, RED, new_figure

_KILOMETRES_A_DEGREE = 111.195
_MOST_LABELS = 12


def trip_map(trip: Trip, *, whole: bool = False) -> Figure:
    """Draw a trip among the other sights and the areas: all of them if ``whole``, or else those close by."""
    guide = trip.guide
    origin = guide.points[trip.stops[0]]
    scale = _KILOMETRES_A_DEGREE * np.array([np.cos(np.radians(origin[1])), 1])
    points = (guide.points - origin) * scale
    borders = (shapely.get_coordinates([area.shape for area in guide.areas] or None) - origin) * scale
    framed = np.r_[points, borders] if whole else points[trip.path]
    margin = max(0.1, (0.04 if whole else 0.25) * np.ptp(framed, axis=0).max())
    low, high = framed.min(axis=0) - margin, framed.max(axis=0) + margin
    figure, axis = new_figure(height=4.0)
    for (name, shape), colour in zip(guide.areas, cycle([GREEN, ORANGE, BLUE, BLUE])):
        flat = shapely.transform(shape, lambda corners: (corners - origin) * scale)
        for part in shapely.get_parts(flat):
            outline = shapely.get_coordinates(getattr(part, "exterior", part)).T
            if part.area:
                axis.fill(*outline, facecolor=(colour, 0.1), edgecolor=(colour, 0.5), linewidth=0.8)
            else:
                axis.plot(*outline, color=colour, alpha=0.5, linewidth=2)
        if len(guide.areas) <= _MOST_LABELS:
            corners = shapely.get_coordinates(flat)
            spot, rise = (corners[corners[:, 1].argmax()], 3) if flat.area else (corners[-1], -10)
            axis.annotate(
                name, spot, (0, rise), textcoords="offset points", ha="center", size=8, color=colour
            )
    prizes = worth(guide)
    axis.scatter(*points.T, s=6 + 60 * prizes / max(prizes.max(), 1), color=GREY, alpha=0.55, linewidth=0)
    axis.plot(*points[trip.path].T, color=RED, linewidth=1.6)
    for order, stop in enumerate(trip.stops):
        axis.plot(*points[stop], "o", color=RED if order else BLUE, markersize=11)
        axis.text(*points[stop], str(order), color="white", size=7, ha="center", va="center_baseline")
    axis.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    axis.set(xlabel="Kilometres east of the start", ylabel="Kilometres north")
    return figure


def tour_shares(shares: pd.DataFrame) -> Figure:
    """Draw the greedy and the searched tour of each benchmark problem against the published one."""
    shares = shares.sort_values(["places", "instance"])
    figure, axis = new_figure()
    order = np.arange(len(shares))
    axis.axhline(100, color=GREY, linewidth=1)
    axis.vlines(order, 100 * shares["greedy"], 100 * shares["search"], color=GREY, alpha=0.3)
    axis.plot(order, 100 * shares["search"], "o", color=RED, label="After the search")
    axis.plot(order, 100 * shares["greedy"], "o", color=BLUE, label="Greedy")
    ticks = pd.Series(order).groupby(shares["places"].to_numpy()).mean()
    axis.set_xticks(ticks, ticks.index)
    axis.set(xlabel="Places to choose from", ylabel="Prize, % of the published tour's")
    axis.legend(loc="lower left")
    return figure
