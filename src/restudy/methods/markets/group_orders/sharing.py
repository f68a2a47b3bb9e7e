"""Ways to split one bill: the path serial rule, and the two usual rivals."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.methods.markets.group_orders.checks import ROUNDING, falling_cost
from restudy.methods.markets.group_orders.tariffs import Amounts, Cost

MAX_SHAPLEY_BUYERS = 14
_HALVINGS = 56


def crossings(bundles: Amounts, cost: Cost, targets: Amounts) -> Amounts:
    """Find how far along each path each sum of money goes. The axes are target, buyer and resource.

    A path runs in straight lines through a buyer's bundles, from the empty one at level 0, and ends at the
    last. All crossings are found together, by halving.
    """
    reached = (cost(bundles) <= targets[:, None, None]).sum(axis=2) - 1
    points = bundles[np.arange(len(bundles)), reached]
    target, buyer = np.nonzero(reached < bundles.shape[1] - 1)
    # Resources come first in memory, since a cost reads them one at a time.
    start = np.ascontiguousarray(points[target, buyer].T)
    step = np.ascontiguousarray(bundles[buyer, reached[target, buyer] + 1].T) - start
    money, share = targets[target], np.zeros(len(target))
    for halving in range(1, _HALVINGS + 1):
        share += 0.5**halving * (cost((start + (share + 0.5**halving) * step).T) <= money)
    points[target, buyer] = (start + share * step).T
    return points


def serial_layers(demands: Amounts, cut: Amounts, cost: Cost) -> Amounts:
    """Return what each buyer pays of each layer of the bill, by buyer and layer.

    ``cut[k, j]`` is the point of buyer ``j``'s path that costs as much as buyer ``k``'s demand.
    """
    order = np.argsort(cost(demands), kind="stable")
    totals = np.minimum(cut[order], demands).sum(axis=1)
    bills = cost(totals)
    extra = np.diff(bills, prepend=0)
    if (falls := np.flatnonzero(extra[1:] < -ROUNDING * bills[1:])).size:
        raise falling_cost(totals[falls[0]], totals[falls[0] + 1])
    layers = np.arange(len(order))
    return (np.argsort(order)[:, None] >= layers) * (np.maximum(extra, 0) / (len(order) - layers))


def path_serial(paths: ArrayLike, cost: Cost) -> Amounts:
    """Split the cost of everybody's last bundle by the path serial rule.

    Sort the buyers by what their demand would cost alone. Cut every demand back, along its path, to the cost
    of the cheapest, and let all share that order's bill equally. Then let the demands grow to the cost of the
    second cheapest, and let all but the first buyer share the extra. And so on.

    Parameters
    ----------
    paths
        Amounts by buyer, bundle and resource, smallest bundle first; or one number for each buyer.

    Examples
    --------
    >>> path_serial([1, 2, 3], lambda bundles: bundles[..., 0] ** 2).tolist()
    [3.0, 11.0, 22.0]
    """
    given = np.asarray(paths, dtype=float)
    bundles = np.pad(given[:, None, None] if given.ndim == 1 else given, [(0, 0), (1, 0), (0, 0)])
    if not (np.diff(bundles, axis=1) >= 0).all():
        raise InputError("No amount may be negative, and each bundle must hold the one before.")
    demands = bundles[:, -1]
    return serial_layers(demands, crossings(bundles, cost, cost(demands)), cost).sum(axis=1)


def proportional(demands: Amounts, cost: Cost) -> Amounts:
    """Split the bill in proportion to what each demand would cost alone, or equally if all would be free."""
    alone = cost(demands)
    weights = alone if alone.any() else np.ones(len(demands))
    return cost(demands.sum(axis=0)) * weights / weights.sum()


def shapley(demands: Amounts, cost: Cost) -> Amounts:
    """Charge each buyer what they add to the bill, averaged over all orders of joining."""
    count = len(demands)
    if count > MAX_SHAPLEY_BUYERS:
        raise InputError(
            f"The Shapley value is worked out for up to {MAX_SHAPLEY_BUYERS} buyers, not {count}."
        )
    members: NDArray[np.int64] = np.arange(1 << count)[:, None] >> np.arange(count) & 1
    bills = cost(members @ demands)
    joined = np.arange(1 << count)[:, None] | 1 << np.arange(count)
    weights = np.array([1 / (count * comb(count - 1, size)) for size in range(count)] + [0])
    return weights[members.sum(axis=1)] @ (bills[joined] - bills[:, None])
