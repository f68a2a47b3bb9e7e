"""A whole negotiation. No package has the path serial rule, so the baseline is a plain loop over brentq."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import brentq

from benchmarks.timing import Comparison, compare
from restudy.methods.markets.group_orders import Market, Orders, simulate_bundles


def comparisons() -> Iterator[Comparison]:
    yield _negotiation(6, 3)
    yield _negotiation(50, 5)


def _negotiation(buyers: int, levels: int) -> Comparison:
    table = simulate_bundles(buyers, levels)
    orders = Orders.from_table(table.assign(water=table["heat"] ** 0.5))

    def cost(bundles: np.ndarray) -> np.ndarray:
        return 3.5 / buyers * (bundles[..., 0] ** 2 + bundles[..., 1] ** 2 + bundles[..., 2] ** 2)

    def cut(path: np.ndarray, money: float) -> np.ndarray:
        if cost(path[-1]) <= money:
            return path[-1]
        beyond = int(np.searchsorted(cost(path), money, side="right"))
        start, step = path[beyond - 1], path[beyond] - path[beyond - 1]
        return start + step * brentq(lambda share: cost(start + share * step) - money, 0, 1)

    def theirs() -> np.ndarray:
        at = orders.top
        while True:
            paths = {buyer: orders.bundles[buyer, : at[buyer] + 1] for buyer in np.flatnonzero(at)}
            prices, bill, share = np.zeros(buyers), 0.0, 0.0
            for done, buyer in enumerate(sorted(paths, key=lambda buyer: cost(paths[buyer][-1]))):
                grown = cost(sum(cut(path, cost(paths[buyer][-1])) for path in paths.values()))
                prices[buyer] = share = share + (grown - bill) / (len(paths) - done)
                bill = grown
            refused = prices > orders.limits[np.arange(buyers), at]
            if not refused.any():
                return prices
            at = at - refused

    def ours() -> np.ndarray:
        return Market(orders, cost).negotiate().payments

    np.testing.assert_allclose(ours(), theirs(), atol=1e-8)
    size = f"{buyers} buyers, {levels} levels, 3 resources"
    return compare("Settle a group order", size, "a loop over SciPy's brentq", ours=ours, theirs=theirs)
