"""Figures of what self-selection does to ratings, to estimates of error and to top lists."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from restudy.methods.markets.ratings.held_back import PLAIN, TRUTH
from restudy.methods.markets.ratings.simulator import simulate_shop
from restudy.toolkit import plots


def three_views() -> Figure:
    """Draw a small made-up shop: all its opinions, those that users give, and those of a random survey."""
    shop = simulate_shop(36, 36, strength=1.5, rng=3)
    order = np.ix_(np.argsort(-shop.ratings.mean(axis=1)), np.argsort(-shop.ratings.mean(axis=0)))
    draws = np.random.default_rng(0).random((2, 36, 36))
    views = {
        "What everyone thinks": np.ones((36, 36), dtype=bool),
        "What they choose to rate": draws[0] < 2 * shop.propensities,
        "Items offered at random": draws[1] < 0.15,
    }
    figure, axes = plots.new_figure(1, 3, height=2.7)
    for axis, (title, seen) in zip(axes, views.items(), strict=True):
        image = axis.imshow(np.where(seen, shop.ratings, np.nan)[order], cmap="RdYlBu", vmin=1, vmax=5)
        axis.set(
            title=title, xlabel=f"Items\nMean: {shop.ratings[seen].mean():.1f} stars", xticks=[], yticks=[]
        )
        axis.set_facecolor("#30343B")
    axes[0].set_ylabel("Users")
    figure.colorbar(
        image, ax=axes, label="Stars", ticks=range(1, 6), boundaries=np.arange(0.5, 6), shrink=0.8
    )
    return figure


def star_shares(shares: pd.DataFrame) -> Figure:
    """Draw how often each rating is given by choice and at random, and the weights that bridge the two."""
    figure, (left, right) = plots.new_figure(1, 2, height=2.9, width_ratios=[3, 2])
    weighted = shares["chosen"] * shares["weight"]
    bars = [
        ("Self-selected", shares["chosen"], plots.ORANGE),
        ("Self-selected, weighted", weighted / weighted.sum(), plots.BLUE),
        ("Random items", shares["random"], plots.GREY),
    ]
    for place, (label, heights, colour) in enumerate(bars):
        left.bar(shares["stars"] + 0.27 * (place - 1), heights, 0.27, color=colour, label=label)
    left.set(xlabel="Stars", ylabel="Share of ratings", xticks=shares["stars"])
    left.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    left.legend()
    right.bar_label(right.bar(shares["stars"], shares["weight"], 0.6, color=plots.BLUE), fmt="%.1f", size=8)
    right.set(xlabel="Stars", ylabel="Weight of one rating", xticks=shares["stars"])
    return figure


def error_estimates(estimates: dict[str, tuple[float, ...]]) -> Figure:
    """Draw the estimates of one model's squared error, and its error on random items if that is known."""
    return plots.plot_scores({"": estimates}, label="Mean squared error", highlight=TRUTH, baseline=PLAIN)


def estimates_by_strength(draws: pd.DataFrame) -> Figure:
    """Draw the true error and the spread of two estimates of it, as the simulator's bias grows."""
    figure, axis = plots.new_figure(height=3.1, width=6.5)
    by_strength = draws.groupby("strength")
    for name, label, colour in [("plain", PLAIN, plots.ORANGE), ("weighted", "Weighted", plots.BLUE)]:
        spread = by_strength[name].quantile([0.05, 0.95]).unstack()
        axis.fill_between(spread.index, spread[0.05], spread[0.95], color=colour, alpha=0.2, linewidth=0)
        axis.plot(by_strength[name].mean(), color=colour, linewidth=2, label=label)
    axis.plot(by_strength["truth"].mean(), "o", color=plots.BLACK, markersize=4, label="True error")
    axis.set(xlabel="Strength of the bias (0 is none)", ylabel="Mean squared error")
    axis.legend(reverse=True)
    return figure


def top_lists(table: pd.DataFrame) -> Figure:
    """Draw how well each model ranks random items, and how much of its top lists popular items take."""
    figure, (left, right) = plots.new_figure(1, 2, height=2.6, sharey=True)
    places = np.arange(len(table))
    left.hlines(places, table["low"], table["high"], color=plots.BLUE, linewidth=3, alpha=0.4)
    left.plot(table["ndcg"], places, "o", color=plots.BLUE)
    left.set(title="Quality", xlabel="nDCG at 5 (higher is better)", ylim=(len(table) - 0.5, -0.5))
    left.set_yticks(places, table["model"])
    left.grid(axis="x")
    right.bar_label(
        right.barh(places, table["popular"], 0.55, color=plots.ORANGE), fmt="{:.0%}", padding=3, size=8
    )
    right.axvline(0.2, color=plots.BLACK, linestyle=":", linewidth=1)
    right.set(title="Popularity", xlabel="Top-10 places of the most rated fifth", xlim=(0, 1.05))
    right.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
