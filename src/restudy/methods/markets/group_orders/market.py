"""The protocol: quote a price to everybody, let those who refuse step down, and repeat."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.markets.group_orders.checks import ROUNDING, check_cost
from restudy.methods.markets.group_orders.orders import Orders
from restudy.methods.markets.group_orders.sharing import crossings, proportional, serial_layers, shapley
from restudy.methods.markets.group_orders.tariffs import Amounts, Cost

Levels = NDArray[np.int64]
MAX_ALLOCATIONS = 300_000
_RIVALS = {"proportional": proportional, "shapley": shapley}


class Round(NamedTuple):
    """Each buyer's level, the price quoted for it, and whether they refused."""

    levels: Levels
    prices: Amounts
    refused: NDArray[np.bool_]


@dataclass(frozen=True)
class Deal:
    """The rounds of a negotiation. The last is the one that everybody accepted."""

    orders: Orders
    rounds: list[Round]

    @property
    def levels(self) -> Levels:
        """The level that each buyer gets, with 0 for nothing."""
        return self.rounds[-1].levels

    @property
    def payments(self) -> Amounts:
        """What each buyer pays."""
        return self.rounds[-1].prices

    @property
    def surplus(self) -> float:
        """How much less the buyers pay, all together, than the most that they would have."""
        return float((_at(self.orders.limits, self.levels) - self.payments).sum())

    def table(self) -> pd.DataFrame:
        """Return who gets what. ``pays`` is in whole cents, rounded so that they still add up to the bill."""
        cents = (100 * self.payments).round(6)
        whole = np.floor(cents)
        whole[np.argsort(whole - cents, kind="stable")[: round(cents.sum() - whole.sum())]] += 1
        amounts = pd.DataFrame(_at(self.orders.bundles, self.levels), columns=self.orders.resources)
        offer = self._offers(self.levels)
        return pd.concat(
            [offer[["buyer", "level"]], amounts, offer[["limit"]].assign(pays=whole / 100)], axis=1
        )

    def log(self) -> pd.DataFrame:
        """Return every offer of every round, with its answer."""
        offers = (
            self._offers(levels).assign(price=prices, accepted=~refused, round=number)[levels > 0]
            for number, (levels, prices, refused) in enumerate(self.rounds, 1)
        )
        return pd.concat(offers, ignore_index=True)[["round", "buyer", "level", "price", "limit", "accepted"]]

    def _offers(self, levels: Levels) -> pd.DataFrame:
        names = [own[level] for own, level in zip(self.orders.labels, levels, strict=True)]
        return pd.DataFrame(
            {"buyer": self.orders.buyers, "level": names, "limit": _at(self.orders.limits, levels)}
        )


class Market:
    """A group of buyers under one tariff, which is checked for fees, falls and jumps.

    Every price that the serial rule can come to ask rests on where the paths cross the costs of the listed
    bundles. So those crossings are found once, and a round only looks them up.
    """

    def __init__(self, orders: Orders, cost: Cost) -> None:
        check_cost(cost, orders.bundles)
        self.orders, self.cost = orders, cost
        #: What each buyer's bundles would cost them alone.
        self.alone = cost(orders.bundles)
        targets, which = np.unique(self.alone, return_inverse=True)
        self._target = which.reshape(self.alone.shape)
        self._crossings = crossings(orders.bundles, cost, targets)

    def prices(self, levels: Levels, rule: str = "serial") -> Amounts:
        """Split the bill for these levels by the ``serial``, ``proportional`` or ``shapley`` rule."""
        if rule != "serial" and rule not in _RIVALS:
            raise InputError(f"The rule must be serial, proportional or shapley, not {rule!r}.")
        prices, buying = np.zeros(len(levels)), np.flatnonzero(levels)
        if not buying.size:
            return prices
        demands = _at(self.orders.bundles, levels)[buying]
        if rule == "serial":
            cut = self._crossings[_at(self._target, levels)[buying]][:, buying]
            prices[buying] = serial_layers(demands, cut, self.cost).sum(axis=1)
        else:
            prices[buying] = _RIVALS[rule](demands, self.cost)
        return prices

    def negotiate(self, rule: str = "serial") -> Deal:
        """Start everybody at their largest bundle, and step down all whose price is over their limit.

        Everybody is asked again in each round, since a price that was accepted may rise.
        """
        levels, rounds = self.orders.top, []
        while True:
            prices = self.prices(levels, rule)
            refused = over_limit(prices, _at(self.orders.limits, levels))
            rounds.append(Round(levels, prices, refused))
            if not refused.any():
                return Deal(self.orders, rounds)
            levels = levels - refused

    def buy_alone(self) -> Deal:
        """Let each buyer take their largest affordable bundle on a contract of their own."""
        affordable = ~over_limit(self.alone, self.orders.limits)
        levels = np.minimum((affordable * np.arange(affordable.shape[1])).max(axis=1), self.orders.top)
        return Deal(self.orders, [Round(levels, _at(self.alone, levels), levels < 0)])

    def best_surplus(self) -> float | None:
        """Try every joint order for the largest sum of limits less its bill. None past 300,000 orders."""
        if np.log(self.orders.top + 1).sum() > np.log(MAX_ALLOCATIONS):
            return None
        totals, values = np.zeros((1, len(self.orders.resources))), np.zeros(1)
        for bundles, limits, top in zip(
            self.orders.bundles, self.orders.limits, self.orders.top, strict=True
        ):
            totals = (totals[:, None] + bundles[: top + 1]).reshape(-1, totals.shape[1])
            values = (values[:, None] + limits[: top + 1]).ravel()
        return float((values - self.cost(totals)).max())


def over_limit(prices: Amounts, limits: Amounts) -> NDArray[np.bool_]:
    return prices > limits * (1 + ROUNDING)


def _at(by_level: NDArray, levels: Levels) -> NDArray:
    return by_level[np.arange(len(levels)), levels]
