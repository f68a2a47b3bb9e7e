"""Prices of sealed-bid auctions, learnt from logs that hide them, and bids that follow from those prices.

The price is the highest rival bid. Under second-price rules only the winner sees it, and under first-price
rules nobody does. Every model learns from bounds on the price, so one ``fit`` serves both.

>>> import numpy as np
>>> requests, prices = simulate_auctions(20_000, rng=0)
>>> bids = np.random.default_rng(1).uniform(1, 200, 20_000)
>>> log = hide_prices(requests, prices, bids, "first")
>>> X = OneHotFeatures().fit_transform(requests)
>>> model = CensoredRegression("lognormal", penalty=1).fit(X, log.bounds)
>>> round(model.scale_, 1)  # the simulator's is 0.5, and the log showed no price
0.5
>>> plan = Bidder(model, X, "first").plan(budget=400_000)
>>> bool(replay(plan["bid"], prices, "first", budget=400_000)["paid"].sum() <= 400_000)
True
"""

from restudy.methods.markets.auction_prices.base import PriceModel
from restudy.methods.markets.auction_prices.bidding import Bidder, best_flat_bid, replay
from restudy.methods.markets.auction_prices.features import OneHotFeatures
from restudy.methods.markets.auction_prices.forecaster import Advice, Learnt, PriceForecaster, learn_prices
from restudy.methods.markets.auction_prices.log import Log, hide_prices
from restudy.methods.markets.auction_prices.reader import read_log, read_requests
from restudy.methods.markets.auction_prices.regression import CensoredRegression
from restudy.methods.markets.auction_prices.selection import Tuned, common_edges, log_loss, tune
from restudy.methods.markets.auction_prices.shapeless import KaplanMeier, PriceBins
from restudy.methods.markets.auction_prices.simulator import simulate_auctions, write_example

__all__ = [
    "Advice",
    "Bidder",
    "CensoredRegression",
    "KaplanMeier",
    "Learnt",
    "Log",
    "OneHotFeatures",
    "PriceBins",
    "PriceForecaster",
    "PriceModel",
    "Tuned",
    "best_flat_bid",
    "common_edges",
    "hide_prices",
    "learn_prices",
    "log_loss",
    "read_log",
    "read_requests",
    "replay",
    "simulate_auctions",
    "tune",
    "write_example",
]
