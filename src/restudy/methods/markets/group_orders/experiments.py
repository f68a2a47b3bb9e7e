"""The chapter's measurements: the surplus under each way to buy, and the paper's theorems on random cases."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from restudy.methods.markets.group_orders.market import Market
from restudy.methods.markets.group_orders.orders import Orders
from restudy.methods.markets.group_orders.sharing import MAX_SHAPLEY_BUYERS, crossings, path_serial
from restudy.methods.markets.group_orders.simulator import TARIFFS, simulate_bundles
from restudy.methods.markets.group_orders.tariffs import Amounts, parse_tariff
from restudy.toolkit.intervals import Estimate, bootstrap


def surpluses(market: Market) -> dict[str, float]:
    """Return the buyers' total surplus under each way to buy that can be worked out for so many."""
    rules = ["serial", "proportional", *["shapley"] * (len(market.orders.buyers) <= MAX_SHAPLEY_BUYERS)]
    found = {"Buying alone": market.buy_alone().surplus}
    found |= {rule.title(): market.negotiate(rule).surplus for rule in rules}
    best = market.best_surplus()
    return found if best is None else found | {"Best possible": best}


def random_markets(groups: int, *, rng: int) -> Iterator[tuple[str, Market]]:
    """Put each of some simulated groups of six households under each of the five tariffs."""
    generator = np.random.default_rng(rng)
    costs = {name: parse_tariff(formula, ["power", "heat"]) for name, formula in TARIFFS.items()}
    for _ in range(groups):
        orders = Orders.from_table(simulate_bundles(rng=generator))
        for name, cost in costs.items():
            yield name, Market(orders, cost)


def shares_of_best(markets: list[tuple[str, Market]]) -> pd.DataFrame:
    """Return each group's surpluses as percentages of its tariff's mean best one, indexed by tariff."""
    table = pd.DataFrame([surpluses(market) for _, market in markets], index=[name for name, _ in markets])
    return 100 * table.div(table["Best possible"].groupby(level=0).transform("mean"), axis=0)


def with_intervals(shares: pd.DataFrame, *, rng: int) -> dict[str, Estimate]:
    """Estimate each way's share of the best surplus under one tariff, resampling the groups."""
    best = shares["Best possible"].to_numpy()

    def estimate(own: Amounts) -> Estimate:
        return bootstrap(lambda rows: 100 * own[rows].sum() / best[rows].sum(), np.arange(len(best)), rng=rng)

    return {way: estimate(shares[way].to_numpy()) for way in shares.columns.drop("Best possible")}


def theorem_gaps(market: Market, *, rng: np.random.Generator) -> dict[str, float]:
    """Measure how far one market departs from each of the paper's five results. All should be 0."""
    bundles, cost = market.orders.bundles, market.cost
    paths, alone = bundles[:, 1:], market.alone[:, -1]
    paid = path_serial(paths, cost)
    cheapest, second, *_, dearest = np.argsort(alone)

    def with_dearest_cut_to(money: float) -> Amounts:
        shorter = paths.copy()
        shorter[dearest] = np.minimum(paths[dearest], crossings(bundles, cost, np.array([money]))[0, dearest])
        return path_serial(shorter, cost)

    along = cost(np.linspace(bundles[:, :-1], bundles[:, 1:], 50, axis=2)).reshape(len(paths), -1)
    meetings = np.diff(along > rng.uniform(0, alone)[:, None]).sum(axis=1)
    levelled, units = with_dearest_cut_to(alone[cheapest]), 10 ** rng.uniform(-3, 3, paths.shape[2])
    moved = with_dearest_cut_to(rng.uniform(alone[second], alone[dearest]))
    return {
        "J1": np.abs(meetings - 1).max(),
        "J2": max(0, len(market.negotiate().rounds) - market.orders.top.sum() - 1),
        "J3": abs(levelled[dearest] - levelled[cheapest]),
        "J4": np.abs(moved - paid)[[cheapest, second]].max(),
        "J5": np.abs(path_serial(paths * units, lambda scaled: cost(scaled / units)) - paid).max(),
    }


def printed_formula(demands: list[float], cost: Callable[[float], float]) -> list[float]:
    """Split a bill by the one-resource formula as it stands in Section 3.1 of the paper.

    >>> [round(share, 2) for share in printed_formula([1, 2, 3], lambda amount: amount**2)]
    [1.33, 1.33, -2.67]
    """
    q, n = [0, *sorted(demands)], len(demands)
    terms = [(cost((n - k) * q[k]) - cost((n - k + 1) * q[k - 1])) / (n - k + 1) for k in range(1, n + 1)]
    return np.cumsum(terms).tolist()


def three_neighbours() -> pd.DataFrame:
    """Split the bill for demands of 1, 2 and 3 under a square tariff, in three ways."""
    demands, cost = np.array([[1.0], [2], [3]]), parse_tariff("units^2", ["units"])
    splits = {
        "Equally": np.full(3, cost(demands.sum(axis=0)) / 3),
        "By units": cost(demands.sum(axis=0)) * demands[:, 0] / demands.sum(),
        "Serially": path_serial(demands[:, 0], cost),
    }
    return pd.DataFrame({"Buyer": list("ABC"), "Units": [1, 2, 3], "Alone": cost(demands), **splits})
