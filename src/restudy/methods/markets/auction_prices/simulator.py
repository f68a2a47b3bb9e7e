"""Auctions whose prices follow a known log-normal law."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.markets.auction_prices.log import Floats, hide_prices
from restudy.toolkit.tables import write_table

TYPICAL_PRICE = 75
SCALE = 0.5
# What each value adds to the logarithm of the price.
EFFECTS = {
    "site": {"news": 0.3, "sport": 0.1, "finance": 0.8, "games": -0.7, "recipes": -0.1, "forum": -0.9},
    "slot": {"top": 0.45, "side": 0.0, "footer": -0.45},
    "device": {"phone": 0.15, "desktop": 0.0, "tablet": -0.15},
    "time": {"morning": 0.0, "afternoon": 0.05, "evening": 0.25, "night": -0.3},
}


def simulate_auctions(count: int, *, rng: int | np.random.Generator = 0) -> tuple[pd.DataFrame, Floats]:
    """Return requests for advertising slots, and the highest rival bid for each."""
    generator = np.random.default_rng(rng)
    requests = pd.DataFrame({name: generator.choice(list(values), count) for name, values in EFFECTS.items()})
    location = np.sum([requests[name].map(values) for name, values in EFFECTS.items()], axis=0)
    return requests, TYPICAL_PRICE * np.exp(location + SCALE * generator.standard_normal(count))


def write_example(folder: Path) -> None:
    """Write simulated ``log.csv``, ``first-price-log.csv`` and ``requests.csv``."""
    requests, prices = simulate_auctions(2000)
    log = hide_prices(requests, prices.round(2), np.random.default_rng(1).integers(1, 201, 2000), "second")
    table = requests.assign(bid=log.bids.astype(int), won=log.won.astype(int), price=log.prices)
    write_table(table, folder / "log.csv")
    write_table(table.drop(columns="price"), folder / "first-price-log.csv")
    write_table(simulate_auctions(200, rng=2)[0], folder / "requests.csv")
