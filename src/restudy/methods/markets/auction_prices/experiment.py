"""The chapter's experiment: hide known prices behind random bids, and see what can be won back."""

import numpy as np
import pandas as pd
from sklearn.base import clone

from restudy.methods.markets.auction_prices.base import PriceModel
from restudy.methods.markets.auction_prices.bidding import Bidder, best_flat_bid, replay
from restudy.methods.markets.auction_prices.features import OneHotFeatures
from restudy.methods.markets.auction_prices.forecaster import MEDIAN, METHODS, TRAIN_SHARE
from restudy.methods.markets.auction_prices.log import Auction, Floats, hide_prices
from restudy.methods.markets.auction_prices.selection import common_edges, log_loss, tune
from restudy.methods.markets.auction_prices.shapeless import KaplanMeier, PriceBins
from restudy.toolkit.intervals import Estimate, mean_interval, paired_difference

WON, AS_PRICES, SECOND, FIRST, ALL = VIEWS = (
    "Won auctions only",
    "Lost bids as prices",
    "Second-price log",
    "First-price log",
    "All true prices",
)
BINS, LOGNORMAL, NORMAL, GUMBEL, DEEP = (label for label, _ in METHODS.values())
ROUGH, KAPLAN_MEIER = "Price bins, not smoothed", "Kaplan-Meier, no features"
Fit = tuple[str, str]
FITS = [(model, view) for model in (BINS, LOGNORMAL) for view in VIEWS]
FITS += [(NORMAL, SECOND), (GUMBEL, SECOND), (DEEP, SECOND), (ROUGH, FIRST)]


class HiddenPrices:
    """Models tuned and fitted on views of the first 70% of the auctions, and scored on the rest.

    Attributes
    ----------
    models, tuning_losses
        By model and view.
    errors, losses
        Each later auction's absolute error and log loss against its true price, a column for each fit.
    """

    def __init__(self, features: pd.DataFrame, prices: Floats, *, top_bid: float, seed: int) -> None:
        self.seed, cut = seed, round(TRAIN_SHARE * len(prices))
        bids = np.random.default_rng([seed, 1]).uniform(1, top_bid, len(prices))
        self.logs = {kind: hide_prices(features, prices, bids, kind)[:cut] for kind in ("second", "first")}
        self.lost = prices[cut:] >= bids[cut:]
        self.past_prices, self.prices = prices[:cut], prices[cut:]
        self.requests, self.encoder = features.iloc[cut:], OneHotFeatures().fit(features.iloc[:cut])
        X, self.X = self.encoder.transform(features.iloc[:cut]), self.encoder.transform(self.requests)
        second = self.logs["second"]
        views = {
            WON: (X[second.won], second.prices[second.won]),
            AS_PRICES: (X, np.fmin(second.prices, second.bids)),
            SECOND: (X, second.bounds),
            FIRST: (X, self.logs["first"].bounds),
            ALL: (X, self.past_prices),
        }
        blanks = dict(METHODS.values()) | {ROUGH: PriceBins(smoothing=0, penalty=3)}
        self.models: dict[Fit, PriceModel] = {(KAPLAN_MEIER, SECOND): KaplanMeier().fit(*views[SECOND])}
        self.tuning_losses: dict[Fit, float] = {}
        for name, view in FITS:
            model, self.tuning_losses[name, view] = tune(blanks[name], *views[view], rng=seed)
            self.models[name, view] = clone(model).fit(*views[view])
        edges = common_edges(self.past_prices)
        self.losses = {fit: log_loss(model, self.X, self.prices, edges) for fit, model in self.models.items()}
        self.errors = {fit: abs(model.predict(self.X) - self.prices) for fit, model in self.models.items()}
        self.errors[MEDIAN, ALL] = abs(np.median(self.past_prices) - self.prices)

    def scores(self) -> dict[str, dict[str, Estimate]]:
        """Each view's mean absolute error, for the two main models."""
        means = {fit: mean_interval(errors, rng=self.seed) for fit, errors in self.errors.items()}
        return {
            name: {MEDIAN: means[MEDIAN, ALL]} | {view: means[name, view] for view in VIEWS}
            for name in (BINS, LOGNORMAL)
        }

    def lead(self, better: Fit, worse: Fit, *, in_loss: bool = False, when_lost: bool = False) -> Estimate:
        """How much lower one fit's error, or log loss, is than another's on the same auctions."""
        scores, rows = self.losses if in_loss else self.errors, self.lost if when_lost else slice(None)
        return paired_difference(scores[worse][rows], scores[better][rows], rng=self.seed)

    def shapes_in_order(self) -> list[Fit]:
        """The three named shapes, from the one that fitted the second-price log best."""
        return sorted(
            [(name, SECOND) for name in (LOGNORMAL, NORMAL, GUMBEL)], key=self.tuning_losses.__getitem__
        )

    def win_rates(self, bids: Floats) -> pd.DataFrame:
        """The share of later auctions that each flat bid wins, and what the main fits predict."""
        fits = [(name, view) for name in (BINS, LOGNORMAL) for view in (WON, SECOND, FIRST)]
        rates = {": ".join(fit): self.models[fit].win_chance(self.X, bids[None]).mean(axis=0) for fit in fits}
        return pd.DataFrame({"bid": bids, "truth": (self.prices[:, None] < bids).mean(axis=0)} | rates)

    def main_errors(self) -> pd.DataFrame:
        """The main models' errors on the two honest logs, and the percentage of guesses above any price."""
        rows = [
            (name, *(self.errors[name, view].mean() for view in (SECOND, FIRST)))
            for name in (BINS, LOGNORMAL)
        ]
        table = pd.DataFrame(rows, columns=["model", SECOND, FIRST])
        guesses = [self.models[name, SECOND].predict(self.X) for name in table["model"]]
        return table.assign(too_dear=[100 * np.mean(guess > self.prices.max()) for guess in guesses])

    def variants(self) -> pd.DataFrame:
        """The mean scores of each model on the two honest logs."""
        fits = [fit for view in (SECOND, FIRST) for fit in self.models if fit[1] == view]
        rows = [(fit[1], fit[0], self.errors[fit].mean(), self.losses[fit].mean()) for fit in fits]
        return pd.DataFrame(rows, columns=["Learnt from", "Model", "Absolute error", "Log loss"])

    def duel(self, auction: Auction, spend: float, value: float | None = None) -> dict[str, pd.DataFrame]:
        """Replay the later auctions with the bids of the price bins, and with the best flat bid."""
        model, budget = self.models[BINS, FIRST if auction == "first" else SECOND], spend * len(self.prices)
        bids = {
            "model": Bidder(model, self.X, auction, value).plan(budget)["bid"],
            "flat": best_flat_bid(self.past_prices, auction, spend, min(value or np.inf, model.levels_[-1])),
        }
        return {rule: replay(bid, self.prices, auction, budget) for rule, bid in bids.items()}

    def cost_curves(self) -> pd.DataFrame:
        """What the two rules pay and win per auction, at 0.1 to 1.5 times what each log spent."""
        auctions: tuple[Auction, ...] = ("first", "second")
        rows = [
            (auction, rule, spend, played["paid"].mean(), played["won"].mean())
            for auction in auctions
            for spend in self.logs[auction].paid.mean() * np.array([0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.25, 1.5])
            for rule, played in self.duel(auction, spend).items()
        ]
        return pd.DataFrame(rows, columns=["auction", "rule", "budget", "spend", "wins"])
