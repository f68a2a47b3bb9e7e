"""Figures of a product's distribution and of what it depends on."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from restudy.methods.models.uncertain_products.product import Product, from_decades
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, RED, new_figure

MAX_BARS = 15
_WIDEST_DECADES = 40


def distribution(product: Product, threshold: float, label: str) -> Figure:
    """Draw the density and the cumulative chance, on a logarithmic axis of at most 40 orders of magnitude."""
    figure, (density, total) = new_figure(2, height=4.4, sharex=True)
    spread, limit = product.distribution, np.log10(threshold)
    low, median, high = spread.decades([0.002, 0.5, 0.9995])
    left = min(max(low, high - _WIDEST_DECADES), median)
    right = min(high, max(left + _WIDEST_DECADES, median))
    margin = 0.05 * (right - left) or 0.1
    edges = np.linspace(left - margin, right + margin, 400)
    chances = spread.cdf(edges * np.log(10))
    middles, heights = (edges[1:] + edges[:-1]) / 2, np.diff(chances) / np.diff(chances).max()
    for colour, side in (
        (RED, middles <= limit + np.diff(edges) / 2),
        (BLUE, middles >= limit - np.diff(edges) / 2),
    ):
        density.fill_between(middles, heights, where=side, color=colour, alpha=0.55, linewidth=0)
    point = product.point_estimate()
    if edges[0] < point < edges[-1]:
        density.vlines(point, 0, 1.05, color=BLACK, linewidth=0.8, linestyle=":")
        density.text(point, 1.08, f"product of the medians: {from_decades(point)}", ha="center", size=8)
    if chances[0] > 0.01:
        density.text(
            0.01, 0.18, f"← {chances[0]:.0%} lies further left", color=RED, transform=density.transAxes
        )
    density.set(ylabel="Density (peak is 1)", ylim=(0, 1.22))
    total.plot(edges, chances, color=BLACK)
    if edges[0] < limit < edges[-1]:
        chance = spread.chance_below(threshold)
        total.plot(limit, chance, "o", color=RED)
        text = f"{chance:.0%} below {threshold:g}"
        total.annotate(text, (limit, chance), (-6, 6), textcoords="offset points", ha="right", color=RED)
    total.set(xlabel=f"{label} (logarithmic scale)", xlim=edges[[0, -1]], ylim=(0, 1.03))
    _percent_axis(total, "Chance of less")
    total.xaxis.set_major_locator(MaxNLocator(8, integer=right - left > 2, steps=[1, 2, 5, 10]))
    total.xaxis.set_major_formatter(lambda decades, _: from_decades(decades))
    return figure


def toy_sweeps(factors: pd.DataFrame, offsets: pd.DataFrame) -> Figure:
    """Draw the chance of being alone against the number of toy factors, and against their offset."""
    figure, (left, right) = new_figure(1, 2)
    _lines(
        left, factors["factors"], {"N is below 1": factors["below_one"], "nobody is there": factors["none"]}
    )
    left.set(xlabel="Number of factors", xticks=factors["factors"], title="More factors")
    _lines(right, offsets["offset"], {shape: offsets[shape] for shape in ("uniform", "log-uniform")})
    right.set(xlabel="Offset from 0 and from 0.2", title="Narrower factors")
    _percent_axis(left, "Chance")
    _percent_axis(right, "Chance that N is below 1")
    return figure


def tornado(table: pd.DataFrame, chance: float, threshold: float) -> Figure:
    """Draw where each factor, once known, could take the chance, and its share of the product's spread."""
    top = table.head(MAX_BARS)
    figure, (swing, share) = new_figure(1, 2, height=1.4 + 0.3 * len(top), sharey=True, width_ratios=[5, 2])
    places = np.arange(len(top))
    for column, colour, name in (("if_low", RED, "low"), ("if_high", BLUE, "high")):
        swing.barh(places, top[column] - chance, 0.6, chance, color=colour, label=f"if it turns out {name}")
    swing.axvline(chance, color=BLACK, linewidth=0.8)
    swing.set_yticks(places, [name[:40] for name in top["factor"]])
    swing.set(xlabel=f"Chance of a product below {threshold:g}", xlim=(0, 1), ylim=(len(top) - 0.4, -0.6))
    bars = share.barh(places, top["share_of_spread"], 0.6, color=GREY)
    share.bar_label(bars, [f"{value:.1%}" for value in top["share_of_spread"]], padding=3, size=8)
    share.set(xlabel="Share of the spread", xlim=(0, 1.35), xticks=[0, 0.5, 1])
    for axis in (swing, share):
        axis.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def sigma_sweep(table: pd.DataFrame, printed: float, threshold: float) -> Figure:
    """Draw the chance against sigma, with a line for each median of the rate of life."""
    figure, axis = new_figure()
    wide = table.pivot(index="sigma", columns="median", values="chance")
    _lines(axis, wide.index, {f"median rate {median:g}": wide[median] for median in wide})
    axis.axvline(printed, color=GREY, linestyle=":")
    axis.text(printed, 0.03, " the paper's σ", color=GREY)
    axis.set(
        xscale="log", xlabel="σ, the spread of the natural logarithm of the rate of life", ylim=(0, 1.03)
    )
    axis.xaxis.set_major_formatter("{x:,.0f}")
    _percent_axis(axis, f"Chance that N is below {threshold:g}")
    return figure


def _lines(axis: Axes, x: pd.Series, lines: Mapping[str, pd.Series]) -> None:
    for (name, y), colour in zip(lines.items(), (RED, BLUE, GREEN), strict=False):
        axis.plot(x, y, "o-", color=colour, markersize=3.5, label=name)
    axis.legend()


def _percent_axis(axis: Axes, label: str) -> None:
    axis.set_ylabel(label)
    axis.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axis.grid(axis="y")
