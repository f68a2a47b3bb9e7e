"""From price distributions to bids, and from bids to what they would have won."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.methods.markets.auction_prices.base import PriceModel
from restudy.methods.markets.auction_prices.log import Auction, Floats

HALVINGS = 30
# How many times the highest known bid a win is taken to be worth, when money is no object.
PRICELESS = 1e4


class Bidder:
    """Plans bids for a set of requests, never above the highest bid or price that the model has seen.

    Under second-price rules it bids the value of a win. Under first-price rules it bids the ``b`` that
    maximises ``(value - b) * F(b)``. A budget is met by scaling all values down by one factor.

    Parameters
    ----------
    values
        What a win is worth: one number, or one for each request. Without it, all wins count alike and are
        worth any price.
    """

    def __init__(self, model: PriceModel, X: Any, auction: Auction, values: ArrayLike | None = None) -> None:
        if auction not in ("first", "second"):
            raise InputError(f"auction must be first or second, not {auction!r}.")
        self._auction, self._levels = auction, model.levels_
        self._chances = model.win_chance(X, self._levels[None])
        worth = PRICELESS * self._levels[-1] if values is None else values
        self._values = np.broadcast_to(np.asarray(worth, dtype=float), len(self._chances))
        if not (np.isfinite(self._values) & (self._values >= 0)).all():
            raise InputError("The value of a win must be a number of 0 or more.")
        if auction == "first":
            self._costs = self._chances * self._levels
        else:
            middles = np.append(0, self._levels[:-1] + np.diff(self._levels) / 2)
            self._costs = (np.diff(self._chances, prepend=0) * middles).cumsum(axis=1)

    def plan(self, budget: float = np.inf) -> pd.DataFrame:
        """Return each request's ``bid``, ``win_chance`` and ``expected_cost``, for a budget in all."""
        if not budget >= 0:
            raise InputError(f"The budget must be 0 or more, not {budget}.")
        best = self._at(1)
        if best[2].sum() > budget:
            best = self._at(0)
            low, high = 1e-9 * self._levels[1] / self._values.max(), 1.0
            for _ in range(HALVINGS):
                factor = np.sqrt(low * high)
                if (trial := self._at(factor))[2].sum() <= budget:
                    low, best = factor, trial
                else:
                    high = factor
        return pd.DataFrame(dict(zip(["bid", "win_chance", "expected_cost"], best, strict=True)))

    def curve(self) -> pd.DataFrame:
        """Return the ``spend`` and ``wins`` per request that the model expects, from no budget to any."""
        worths = np.append(self._levels[::5], self._levels[-1] * np.geomspace(1, PRICELESS, 40))
        factors = np.unique(np.minimum(worths / max(self._values.mean(), 1e-12), 1))
        points = [(costs.mean(), chances.mean()) for _, chances, costs in map(self._at, factors)]
        return pd.DataFrame(points, columns=["spend", "wins"]).drop_duplicates(ignore_index=True)

    def _at(self, factor: float) -> tuple[Floats, Floats, Floats]:
        worth, rows, levels = factor * self._values, np.arange(len(self._values)), self._levels
        if self._auction == "first":
            best = (self._chances * worth[:, None] - self._costs).argmax(axis=1)
            return levels[best], self._chances[rows, best], self._costs[rows, best]
        place = np.interp(worth, levels, np.arange(levels.size))
        left = np.minimum(place.astype(int), levels.size - 2)
        chances, costs = (
            table[rows, left] + (place - left) * (table[rows, left + 1] - table[rows, left])
            for table in (self._chances, self._costs)
        )
        return np.minimum(worth, levels[-1]), chances, costs


def replay(bids: ArrayLike, prices: ArrayLike, auction: Auction, budget: float = np.inf) -> pd.DataFrame:
    """Run auctions in order, and return for each whether it was ``won`` and what was ``paid``.

    A bid is not placed if it exceeds the money that is left. Rivals are taken not to react.

    >>> replay([6, 6, 6, 3], [5, 7, 1, 2], "first", budget=10)["paid"].tolist()
    [6.0, 0.0, 0.0, 3.0]
    """
    bids, prices = np.broadcast_arrays(np.asarray(bids, dtype=float), np.asarray(prices, dtype=float))
    won, paid = np.zeros(prices.size, dtype=bool), np.zeros(prices.size)
    for row in np.flatnonzero(prices < bids):
        if bids[row] <= budget:
            won[row], paid[row] = True, bids[row] if auction == "first" else prices[row]
            budget -= paid[row]
    return pd.DataFrame({"won": won, "paid": paid})


def best_flat_bid(prices: ArrayLike, auction: Auction, spend: float, highest: float = np.inf) -> float:
    """Return the one bid that wins most of these auctions, for at most ``spend`` per auction on average.

    >>> round(best_flat_bid([10, 20, 30, 40], "first", spend=12))
    20
    """
    amounts, counts = np.unique(np.asarray(prices, dtype=float), return_counts=True)
    costs = amounts * counts.cumsum() if auction == "first" else (amounts * counts).cumsum()
    affordable = amounts[(costs <= spend * counts.sum()) & (amounts < highest)]
    return float(np.nextafter(affordable[-1], np.inf)) if affordable.size else 0.0
