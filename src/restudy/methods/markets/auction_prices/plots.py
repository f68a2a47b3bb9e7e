"""Figures of hidden prices, of the models that guess them, and of what bids win."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from restudy.methods.markets.auction_prices.experiment import BINS, FIRST, LOGNORMAL, SECOND, WON
from restudy.methods.markets.auction_prices.forecaster import PriceForecaster
from restudy.methods.markets.auction_prices.log import hide_prices
from restudy.methods.markets.auction_prices.simulator import simulate_auctions
from restudy.toolkit import plots

PALE = "#D0D3D8"
VIEW_COLOURS = {WON: plots.ORANGE, SECOND: plots.BLUE, FIRST: plots.RED}


def what_logs_show() -> Figure:
    """Draw twelve made-up auctions as they were, and as each kind of log has them."""
    requests, prices = simulate_auctions(12, rng=1)
    bids, rows, edge = np.linspace(30, 190, 12), np.arange(1, 13), 1.1 * max(prices.max(), 200)
    figure, axes = plots.new_figure(1, 3, height=3.3, sharex=True, sharey=True)
    axes[0].plot(prices, rows, "o", color=plots.BLACK, markersize=5, label="The price")
    for axis, auction in zip(axes[1:], ("second", "first"), strict=True):
        log = hide_prices(requests, prices, bids, auction)  # type: ignore[arg-type]
        low, high = np.minimum(log.bounds, edge).T
        for shown, colour, label in [
            (log.won, plots.SKY, "Won: it is here"),
            (~log.won, plots.ORANGE, "Lost: it is here"),
        ]:
            label = label if auction == "first" else ""
            axis.barh(
                rows[shown], (high - low)[shown], 0.55, low[shown], color=colour, linewidth=0, label=label
            )
        axis.plot(log.prices, rows, "o", color=plots.BLACK, markersize=5)
    for axis, title in zip(axes, ["What happened", SECOND, FIRST], strict=True):
        label = "Our bid" if axis is axes[0] else ""
        axis.plot(bids, rows, "|", color=plots.RED, markersize=11, markeredgewidth=2, label=label)
        axis.set(title=title, xlabel="Price", xlim=(0, edge), ylim=(12.7, 0.3), yticks=[])
    axes[0].set_ylabel("Twelve auctions")
    figure.legend(loc="outside lower center", ncols=4)
    return figure


def three_requests(forecaster: PriceForecaster, forecasts: pd.DataFrame) -> Figure:
    """Draw the chance of winning a cheap, a typical and a dear request, with the bid planned for each."""
    order = np.argsort(forecasts["price_median"].to_numpy(), kind="stable")
    shown = forecasts.iloc[order[[len(order) // 10, len(order) // 2, 9 * len(order) // 10]]]
    bids = np.linspace(0, forecaster.levels[-2], 300)
    curves = forecaster.model.win_chance(forecaster.encoder.transform(shown), bids[None])
    figure, axis = plots.new_figure(height=3.1)
    kinds = zip(["cheap", "typical", "dear"], [plots.GREEN, plots.BLUE, plots.RED], curves, strict=True)
    for kind, colour, curve in kinds:
        axis.plot(bids, curve, color=colour, linewidth=2, label=f"A {kind} request")
    axis.plot(
        shown["plan_bid"],
        shown["plan_win_chance"],
        "o",
        color=plots.BLACK,
        clip_on=False,
        label="Planned bid",
    )
    axis.set(xlabel="Bid", ylabel="Chance of winning", ylim=(0, 1.02), xlim=(0, None))
    axis.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside right center")
    return figure


def win_rates(rates: pd.DataFrame, top_bid: float) -> Figure:
    """Set the share of auctions that each flat bid wins against what the price bins predict."""
    figure, axis = plots.new_figure(height=3.3)
    axis.axvspan(top_bid, rates["bid"].max(), color=PALE, alpha=0.35, linewidth=0)
    axis.text(top_bid + 4, 0.04, "No bid went this high,\nso the curves are guesses", size=8)
    axis.plot(rates["bid"], rates["truth"], color=plots.GREY, linewidth=5, alpha=0.5, label="The truth")
    for view, colour in VIEW_COLOURS.items():
        axis.plot(rates["bid"], rates[f"{BINS}: {view}"], color=colour, linewidth=1.4, label=view)
    axis.set(xlabel="Bid", ylabel="Share of auctions won", xlim=(0, rates["bid"].max()), ylim=(0, 1.02))
    axis.yaxis.set_major_formatter(PercentFormatter(1))
    axis.legend(loc="upper left")
    return figure


def price_shapes(rates: pd.DataFrame) -> Figure:
    """Draw how prices are spread, and how the two main models think they are."""
    figure, axes = plots.new_figure(1, 2, height=2.9, sharey=True)
    for axis, name in zip(axes, [LOGNORMAL, BINS], strict=True):
        axis.stairs(np.diff(rates["truth"]), rates["bid"], fill=True, color=PALE, label="True prices")
        shares = np.diff(rates[f"{name}: {SECOND}"])
        axis.stairs(shares, rates["bid"], color=plots.BLUE, linewidth=1.5, label="From the second-price log")
        axis.set(title=name, xlabel="Price")
    axes[0].set_ylabel("Share of auctions")
    axes[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[0].legend()
    return figure


def cost_curves(curves: pd.DataFrame) -> Figure:
    """Draw wins against spend for the model's bids and for a flat bid, a panel for each kind of auction."""
    figure, axes = plots.new_figure(1, 2, height=3, sharey=True)
    for axis, (auction, rules) in zip(axes, curves.groupby("auction"), strict=True):
        for rule, style, colour, label in [
            ("flat", "s--", plots.GREY, "Best flat bid"),
            ("model", "o-", plots.RED, "Bids from the model"),
        ]:
            rows = rules[rules["rule"] == rule]
            axis.plot(rows["spend"], rows["wins"], style, color=colour, markersize=4, label=label)
        axis.set(title=f"{auction.title()} price", xlabel="Spend per request", xlim=(0, None))
    axes[0].set_ylabel("Share of auctions won")
    axes[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[0].legend(loc="lower right", reverse=True)
    return figure


def expected_wins(curve: pd.DataFrame, forecasts: pd.DataFrame) -> Figure:
    """Draw the wins that the model expects for each budget, and mark the plan."""
    figure, axis = plots.new_figure(height=3, width=5.5)
    axis.plot(curve["spend"], curve["wins"], color=plots.BLUE, linewidth=2)
    plan = forecasts[["plan_expected_cost", "plan_win_chance"]].mean()
    axis.plot(*plan, "o", color=plots.BLACK)
    axis.annotate("The plan", tuple(plan), (6, -12), textcoords="offset points")
    axis.set(xlabel="Expected spend per request", ylabel="Expected share won")
    axis.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def calibration(chances: pd.DataFrame) -> Figure:
    """Set how often bids won against the chance that the model gave them, in ten equal groups."""
    ordered = chances.sort_values("win_chance", kind="stable")
    groups = ordered.groupby(10 * np.arange(len(ordered)) // len(ordered)).mean()
    figure, axis = plots.new_figure(height=3.2, width=4.2)
    axis.plot([0, 1], [0, 1], color=plots.GREY, linewidth=1, linestyle=":")
    axis.plot(groups["win_chance"], groups["won"], "o-", color=plots.BLUE, markersize=4)
    axis.set(xlabel="Predicted chance of winning", ylabel="Share that won")
    return figure
