"""Can a lie pay? Every false list is played against every pair of honest neighbours, in a small game.

There is one resource. An honest buyer wants one or two of the amounts 1, 2 and 3, each with a low, a middling
or a high limit. A liar lists any of the amounts 1 to 4, and answers for each honestly, always no or always
yes. A *list* is a row of limits by amount from 0 to 4, with NaN for an amount that is left out.
"""

from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.markets.group_orders.market import Market, over_limit
from restudy.methods.markets.group_orders.orders import Orders
from restudy.methods.markets.group_orders.tariffs import Amounts, Cost

_AMOUNTS = np.arange(5)
#: Where a limit lies between the least and the most that a bundle can come to cost its buyer.
_KEENNESS = (0.27, 0.63, 1.1)
_ALWAYS = 1e9


class Lie(NamedTuple):
    """A buyer's true list, a false one, and two neighbours' lists against which it pays."""

    truth: Amounts
    told: Amounts
    neighbours: tuple[Amounts, Amounts]


class Search(NamedTuple):
    """How often some lie pays, and the simplest lie that pays without risk, if there is one.

    Attributes
    ----------
    games
        The number of negotiations that were played.
    kinds
        The number of kinds of buyer.
    informed
        The share of line-ups in which a buyer who knows the neighbours' lists can gain.
    safe
        The kinds of buyer with a lie that sometimes gains and never loses.
    worst_case
        The kinds of buyer with a lie whose worst outcome beats the worst of the truth.
    """

    games: int
    kinds: int
    informed: float
    safe: int
    worst_case: int
    example: Lie | None


def search_lies(cost: Cost) -> dict[str, Search]:
    """Search for buyers with two aims: ``comfort`` and ``money``.

    For comfort, a larger wanted bundle within its limit is always better, and the price only settles ties.
    For money, what counts is the limit of the bundle less its price.
    """
    prices, kinds = price_table(cost), _honest_lists(cost)
    absent = np.r_[0, np.full(4, np.nan)]
    pairs = np.array(list(combinations_with_replacement([absent, *kinds], 2)))
    findings: dict[str, list] = {"comfort": [], "money": []}
    for truth in kinds:
        # A bundle is worth as much as the largest wanted one that it holds.
        wanted = np.maximum.accumulate(np.where(np.isnan(truth), 0, _AMOUNTS))
        worth = truth[wanted]
        told = np.array(
            [truth, *product([0], *(dict.fromkeys([np.nan, own, 0, _ALWAYS]) for own in worth[1:]))]
        )
        amount, paid = play(prices, told, pairs)
        money = worth[amount] - paid
        comfort = np.where(
            over_limit(paid, worth[amount]), money - prices.max(), wanted[amount] * 2 * prices.max() - paid
        )
        for aim, outcome in (("comfort", comfort), ("money", money)):
            findings[aim].append(_judge(outcome, told, pairs))
    searches = {}
    for aim, rows in findings.items():
        games, informed, worst_case, examples = zip(*rows, strict=True)
        safe = [example for example in examples if example]
        searches[aim] = Search(
            sum(games),
            len(kinds),
            float(np.mean(informed)),
            len(safe),
            sum(worst_case),
            next(iter(safe), None),
        )
    return searches


def price_table(cost: Cost) -> Amounts:
    """Return the three buyers' prices for each triple of amounts. With one resource, paths do not matter."""
    market = market_of([np.zeros(5)] * 3, cost)
    return np.array([market.prices(np.array(levels)) for levels in np.ndindex(5, 5, 5)]).reshape(5, 5, 5, 3)


def play(prices: Amounts, lists: Amounts, pairs: Amounts) -> tuple[NDArray[np.int64], Amounts]:
    """Run the protocol for each list against each pair, and return the first buyer's amount and price."""
    sides = [lists, pairs[:, 0], pairs[:, 1]]
    rows = np.indices((len(lists), len(pairs)))[[0, 1, 1]].reshape(3, -1)
    largest = [np.maximum.accumulate(np.where(np.isnan(side), 0, _AMOUNTS), axis=1) for side in sides]
    amounts = np.array([own[row, -1] for own, row in zip(largest, rows, strict=True)])
    open_games = np.arange(rows.shape[1])
    while open_games.size:
        quoted = prices[*amounts[:, open_games]]
        going_on = np.zeros(len(open_games), bool)
        for buyer, side in enumerate(sides):
            refused = over_limit(quoted[:, buyer], side[rows[buyer, open_games], amounts[buyer, open_games]])
            games = open_games[refused]
            amounts[buyer, games] = largest[buyer][rows[buyer, games], amounts[buyer, games] - 1]
            going_on |= refused
        open_games = open_games[going_on]
    return amounts[0].reshape(len(lists), -1), prices[*amounts, 0].reshape(len(lists), -1)


def market_of(lists: list[Amounts], cost: Cost) -> Market:
    """Make the market in which buyers A, B and C hand in these lists."""
    rows = [(name, n, n, own[n]) for name, own in zip("ABC", lists, strict=True) for n in _AMOUNTS[1:]]
    return Market(
        Orders.from_table(pd.DataFrame(rows, columns=["buyer", "level", "units", "limit"]).dropna()), cost
    )


def retell(lie: Lie, cost: Cost) -> pd.DataFrame:
    """Run the protocol on buyer A's true list and on the false one, and tell each round in words."""
    rows = []
    for name, own in (("Honest", lie.truth), ("Lying", lie.told)):
        neighbours = sorted(lie.neighbours, key=lambda limits: np.isnan(limits).sum())
        for number, offers in market_of([own, *neighbours], cost).negotiate().log().groupby("round"):
            answers = [
                f"{row.buyer} {'takes' if row.accepted else 'refuses'} {row.level} for {row.price:.2f}"
                for row in offers.itertuples()
            ]
            rows.append((name, number, "; ".join(answers)))
    return pd.DataFrame(rows, columns=["A is", "Round", "Units, prices and answers"])


def in_words(limits: Amounts) -> str:
    """Spell a list out.

    >>> in_words(np.array([0, 1.5, np.nan, 4, np.nan]))
    '1 unit for up to 1.50 or 3 units for up to 4.00'
    """
    listed = [n for n in _AMOUNTS[1:] if not np.isnan(limits[n])]
    return " or ".join(f"{n} unit{'s' * (int(n) > 1)} for up to {limits[n]:.2f}" for n in listed)


def _honest_lists(cost: Cost) -> list[Amounts]:
    bundles = _AMOUNTS[:, None].astype(float)
    alone, crowded = cost(bundles), cost(3 * bundles) / 3
    least, spread = np.minimum(alone, crowded), np.abs(alone - crowded)
    lists = []
    for wanted in [*combinations((1, 2, 3), 1), *combinations((1, 2, 3), 2)]:
        for keenness in product(_KEENNESS, repeat=len(wanted)):
            limits = (least[[*wanted]] + keenness * spread[[*wanted]]).round(2)
            if (np.diff(limits) > 0).all():
                lists.append(np.r_[0, np.full(4, np.nan)])
                lists[-1][[*wanted]] = limits
    return lists


def _judge(outcome: Amounts, told: Amounts, pairs: Amounts) -> tuple[int, float, bool, Lie | None]:
    """Compare each false list with the true one, which is the first row."""
    gain = (outcome - outcome[0]).round(7)
    safe = np.flatnonzero((gain.min(axis=1) >= 0) & (gain.max(axis=1) > 0))
    example = None
    if safe.size:
        changes = (np.nan_to_num(told[safe], nan=-1) != np.nan_to_num(told[0], nan=-1)).sum(axis=1)
        simplest = safe[changes.argmin()]
        example = Lie(told[0], told[simplest], tuple(pairs[gain[simplest].argmax()]))
    floors = outcome.min(axis=1)
    return outcome.size, (gain.max(axis=0) > 0).mean(), bool((floors.max() - floors[0]).round(7) > 0), example
