"""A bidder's log, and what it tells of each auction's price."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

Floats = NDArray[np.float64]
Auction = Literal["first", "second"]


@dataclass(frozen=True)
class Log:
    """Auctions as one bidder saw them. The price of an auction is the highest rival bid.

    Attributes
    ----------
    features
        What was known of each request before bidding.
    bids
        The bidder's own bids, NaN in a log that holds only prices.
    won
        Whether each bid won.
    prices
        The prices that were seen, NaN where hidden.
    auction
        ``first`` if a winner pays its bid, ``second`` if it pays the price.
    """

    features: pd.DataFrame
    bids: Floats
    won: NDArray[np.bool_]
    prices: Floats
    auction: Auction

    def __len__(self) -> int:
        return len(self.won)

    def __getitem__(self, rows: slice | NDArray) -> "Log":
        return Log(self.features.iloc[rows], self.bids[rows], self.won[rows], self.prices[rows], self.auction)

    @property
    def bounds(self) -> Floats:
        """The least and the most that each price can be, shape (auctions, 2): the target of every model."""
        hidden = np.column_stack([np.where(self.won, 0, self.bids), np.where(self.won, self.bids, np.inf)])
        return np.where(np.isnan(self.prices)[:, None], hidden, self.prices[:, None])

    @property
    def paid(self) -> Floats:
        """What each auction cost. The bid stands in for a second price that was not recorded."""
        charge = self.bids if self.auction == "first" else np.fmin(self.prices, self.bids)
        return np.where(self.won, np.where(np.isnan(charge), self.prices, charge), 0)


def hide_prices(features: pd.DataFrame, prices: ArrayLike, bids: ArrayLike, auction: Auction) -> Log:
    """Return the log that these bids would have left. A tie is a loss.

    >>> hide_prices(pd.DataFrame(index=range(3)), [30, 50, 80], [50, 50, 50], "second").bounds.tolist()
    [[30.0, 30.0], [50.0, inf], [50.0, inf]]
    """
    prices, bids = np.asarray(prices, dtype=float), np.asarray(bids, dtype=float)
    won = prices < bids
    return Log(features, bids, won, np.where(won & (auction == "second"), prices, np.nan), auction)


def as_bounds(y: ArrayLike) -> Floats:
    """Take known prices, or pairs of bounds, as pairs of bounds."""
    y = np.asarray(y, dtype=float)
    bounds = np.column_stack([y, y]) if y.ndim == 1 else y
    if bounds.shape[1:] != (2,) or not len(bounds):
        raise InputError(
            f"Give a price or a pair of bounds for each auction, not an array of shape {y.shape}."
        )
    low, high = bounds.T
    if not ((low >= 0) & (low <= high) & np.isfinite(low)).all():
        raise InputError(
            "Prices must be numbers of 0 or more, and no lower bound may exceed its upper bound."
        )
    return bounds


def landmarks(bounds: Floats) -> Floats:
    """Return the prices and bids at which a log says something."""
    low, high = bounds.T
    points = np.where(np.isfinite(high), high, low)
    return points[points > 0]


def check_learnable(bounds: Floats) -> None:
    """Refuse a log from which no price distribution follows."""
    low, high = bounds.T
    if np.isinf(high).all():
        raise InputError(
            "The log has no wins, so it shows only that prices exceed the bids. Add higher bids."
        )
    if not low.any():
        raise InputError(
            "The log has no losses and no price above 0, so nothing bounds the prices from below."
        )
    if np.unique(landmarks(bounds)).size < 2:
        raise InputError(
            "The log shows a single bid or price, which says nothing of how prices spread. Vary the bids."
        )
