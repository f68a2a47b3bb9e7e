"""Pictures of a group, of its displays, and of how the methods compare."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from restudy.methods.markets.displays.group import Display, Group
from restudy.methods.markets.displays.planner import METHODS
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, ORANGE, PALETTE, RED, new_figure

MAX_PEOPLE_SHOWN, MAX_SLOTS_SHOWN = 30, 10
_SWEPT = {"weight": "Social weight λ", "size": "People in the group"}


def tastes_and_friends(group: Group) -> Figure:
    """Draw a small group's tastes as a grid, with an arc for each friendship."""
    figure, (arcs, grid) = new_figure(1, 2, height=2.5, width=6, width_ratios=[1, 4.5], sharey=True)
    grid.imshow(group.taste, cmap="Blues", vmin=0, vmax=1.5, aspect="auto")
    for (person, item), taste in np.ndenumerate(group.taste):
        grid.text(item, person, f"{taste:.1f}" if taste else "", ha="center", va="center", color=BLACK)
    grid.set_xticks(range(len(group.items)), group.items)
    grid.set_yticks(range(group.size), group.people)
    grid.tick_params(length=0, labelleft=True)
    grid.spines[:].set_visible(False)
    grid.set_title("Taste for each item")
    turn = np.linspace(0, np.pi, 40)
    for one, other in group.friends:
        radius = abs(other - one) / 2
        arcs.plot(-radius * np.sin(turn), (one + other) / 2 + radius * np.cos(turn), color=GREY)
    arcs.plot(np.zeros(group.size), range(group.size), "o", color=BLACK, clip_on=False)
    arcs.set_title("Friends")
    arcs.axis("off")
    return figure


def shelves(group: Group, displays: Mapping[str, Display]) -> Figure:
    """Draw displays side by side. A view shared with a friend has a colour, and a lone one is grey."""
    rows = min(group.size, MAX_PEOPLE_SHOWN)
    figure, axes = new_figure(1, len(displays), height=1.0 + 0.28 * rows, squeeze=False, sharey=True)
    for axis, (title, display) in zip(axes[0], displays.items(), strict=True):
        _draw_display(axis, group, display)
        score = group.score(display)
        axis.set_title(f"{title}: {score.total:.1f}")
        axis.set_xlabel(f"{score.personal:.1f} for taste + {score.social:.1f} for company")
    axes[0, 0].set_yticks(range(rows), [name[:20] for name in group.people[:rows]])
    return figure


def _draw_display(axis: Axes, group: Group, display: Display) -> None:
    colours = [colour for colour in PALETTE if colour != BLACK]
    shown = display[:MAX_PEOPLE_SHOWN, :MAX_SLOTS_SHOWN]
    letters = 90 // max(shown.shape[1], 3)
    for slot, column in enumerate(display.T[:MAX_SLOTS_SHOWN]):
        in_company = (group.adjacency & (column[:, None] == column)).any(axis=1)
        shared = list(dict.fromkeys(column[in_company]))
        for person, item in enumerate(shown[:, slot]):
            colour = colours[(shared.index(item) + 2 * slot) % len(colours)] if in_company[person] else None
            fill = to_rgba(colour, 0.45) if colour else to_rgba(GREY, 0.12)
            axis.add_patch(Rectangle((slot - 0.48, person - 0.46), 0.96, 0.92, color=fill, linewidth=0))
            name = group.items[item]
            label = name if len(name) <= letters else name[: letters - 1] + "…"
            axis.text(slot, person, label, ha="center", va="center", size=8.5, color=BLACK)
    axis.set_xticks(range(shown.shape[1]), [f"Slot {slot + 1}" for slot in range(shown.shape[1])])
    axis.set(xlim=(-0.5, shown.shape[1] - 0.5), ylim=(len(shown) - 0.5, -0.5))
    axis.tick_params(length=0)
    axis.spines[:].set_visible(False)


def score_parts(results: Mapping[str, pd.DataFrame]) -> Figure:
    """Split each method's score into taste and company, with a panel for each set of results."""
    figure, axes = new_figure(1, len(results), height=2.7, squeeze=False, sharey=True)
    for axis, (title, table) in zip(axes[0], results.items(), strict=True):
        taste, company = ((table[part] / table["bound"]).mean() for part in ("personal", "social"))
        names = [METHODS[method] for method in taste.index]
        axis.barh(names, taste, 0.65, color=BLUE, label="Own taste")
        axis.barh(names, company, 0.65, left=taste, color=ORANGE, label="Company")
        axis.set(title=title, xlim=(0, 1), xlabel="Share of the bound")
        axis.xaxis.set_major_formatter(PercentFormatter(1))
    axes[0, 0].invert_yaxis()
    figure.legend(*axis.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def leads(sweep: pd.DataFrame, promised: float) -> Figure:
    """Draw the lead over the better simple list, for each data set and each thing varied."""
    lines = {"bound": ("The most possible", GREY), "avg-d": ("AVG-D", RED), "avg": ("AVG", BLUE)}
    return _sweep(sweep, lines, "Lead", (promised, f"The claimed {promised:.0%}"))


def togetherness(sweep: pd.DataFrame) -> Figure:
    """Draw how much friends see together in AVG's displays."""
    lines = {
        "friends_who_meet": ("Friends who ever meet", GREEN),
        "views_shared": ("Views that friends share", BLUE),
        "views_shared_avg-d": ("The same, with AVG-D", RED),
        "social_part": ("Company's part of the score", ORANGE),
    }
    return _sweep(sweep, lines, "Share", (0.5, "Half"))


def _sweep(
    sweep: pd.DataFrame, lines: Mapping[str, tuple[str, str]], label: str, mark: tuple[float, str]
) -> Figure:
    sources = sweep["data"].unique()
    figure, axes = new_figure(len(sources), 2, height=4.6, squeeze=False, sharex="col", sharey=True)
    for row, source in zip(axes, sources, strict=True):
        for axis, varied in zip(row, _SWEPT, strict=True):
            table = sweep[(sweep["data"] == source) & (sweep["varied"] == varied)]
            for column, (name, colour) in lines.items():
                axis.plot(table["value"], table[column], "o-", color=colour, label=name, markersize=4)
            if "avg-d" in lines:
                axis.fill_between(table["value"], table["low"], table["high"], color=RED, alpha=0.12, lw=0)
            axis.axhline(mark[0], color=BLACK, linestyle=":", linewidth=1, label=mark[1])
            axis.set_xticks(table["value"], [f"{value:g}" for value in table["value"]])
            axis.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        row[0].set(title=source, ylabel=label)
    axis.set_ylim(bottom=min(0, axis.get_ylim()[0]))
    for bottom, name in zip(axes[-1], _SWEPT.values(), strict=True):
        bottom.set_xlabel(name)
    figure.legend(*axis.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure
