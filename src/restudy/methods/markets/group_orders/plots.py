"""Figures for group orders."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from restudy.methods.markets.group_orders.market import Deal
from restudy.methods.markets.group_orders.sharing import crossings, serial_layers
from restudy.methods.markets.group_orders.tariffs import Amounts, Cost
from restudy.toolkit.plots import BLACK, BLUE, GREEN, ORANGE, RED, new_figure

MOST_BUYERS, MOST_ROUNDS = 20, 8


def rule_at_work(paths: Amounts, cost: Cost) -> Figure:
    """Draw three buyers' paths, where the costs cut them, and the layers of the bill."""
    bundles, names = np.pad(paths, [(0, 0), (1, 0), (0, 0)]), ["A", "B", "C"]
    alone = cost(bundles[:, -1])
    cut = crossings(bundles, cost, alone)
    layers = serial_layers(bundles[:, -1], cut, cost)
    figure, (left, right) = new_figure(1, 2, height=3.6, width_ratios=[1.25, 1])
    grid = np.stack(np.meshgrid(*[np.linspace(0, 1.2 * bundles.max(), 120)] * 2), axis=-1)
    for layer, (buyer, colour) in enumerate(zip(np.argsort(alone), (BLUE, ORANGE, GREEN), strict=True)):
        left.contour(grid[..., 0], grid[..., 1], cost(grid), [alone[buyer]], colors=colour, linewidths=1.2)
        left.plot(*cut[buyer, alone >= alone[buyer]].T, "o", color=colour, markersize=7, zorder=3)
        left.plot(*bundles[buyer].T, ".-", color=BLACK, linewidth=1, markersize=5)
        left.annotate(names[buyer], bundles[buyer, -1], (6, 4), textcoords="offset points", weight="bold")
        shares = layers[:, layer]
        bars = right.bar(names, shares, 0.6, layers[:, :layer].sum(axis=1), color=colour, edgecolor="white")
        labels = [f"{share:.1f}" if share else "" for share in shares]
        right.bar_label(bars, labels, label_type="center", color="white", weight="bold")
    left.set(title="Paths, and lines of equal cost", xlabel="Power (units)", ylabel="Heat (units)", aspect=1)
    right.set(title="The bill, layer by layer", xlabel="Buyer", ylabel="Payment")
    return figure


def negotiation(deal: Deal) -> Figure:
    """Draw the offers of the last rounds to the first buyers, in red where they were refused."""
    buyers, rounds = deal.orders.buyers[:MOST_BUYERS], deal.rounds[-MOST_ROUNDS:]
    first = len(deal.rounds) - len(rounds) + 1
    figure, axis = new_figure(height=0.7 + 0.44 * len(buyers))
    for number, (levels, prices, refused) in enumerate(rounds, first):
        for row, level in enumerate(levels[: len(buyers)]):
            if level:
                colour, sign = (RED, ">") if refused[row] else (GREEN, "≤")
                axis.add_patch(
                    Rectangle((number - 0.48, row - 0.45), 0.96, 0.9, color=colour, alpha=0.18, lw=0)
                )
                offer = f"{prices[row]:,.2f} {sign} {deal.orders.limits[row, level]:,.2f}"
                text = f"level {deal.orders.labels[row][level][:10]}\n{offer}"
                axis.text(number, row, text, ha="center", va="center", size=8 if len(rounds) < 6 else 6.5)
    axis.set_yticks(range(len(buyers)), [buyer[:20] for buyer in buyers])
    axis.set_xticks(range(first, first + len(rounds)))
    axis.set(xlim=(first - 0.5, len(deal.rounds) + 0.5), ylim=(len(buyers) - 0.5, -0.5), xlabel="Round")
    axis.spines[:].set_visible(False)
    axis.tick_params(length=0)
    return figure
