"""A probe for tariffs that the serial rule cannot share. It sees only the bundles that it tries."""

import numpy as np

from restudy.errors import InputError
from restudy.methods.markets.group_orders.tariffs import Amounts, Cost

#: Amounts of money that differ by less than this share count as equal.
ROUNDING = 1e-9
_STEPS = 32
_GROUP_PIECES = 8


def check_cost(cost: Cost, bundles: Amounts) -> None:
    """Refuse a cost that has a fixed fee, or is seen to fall or jump, on a buyer's path or on the group's."""
    whole = bundles[:, -1].sum(axis=0)
    alone, nothing = np.diag(whole), np.zeros((len(whole) + 1, len(whole)))
    # The group's lines: each resource alone, all together, and each as the last to be added.
    group = _walk(np.r_[nothing, whole - alone], np.r_[alone, nothing + whole], _GROUP_PIECES)
    starts, ends = (
        np.r_[own.reshape(-1, len(whole)), joint.reshape(-1, len(whole))]
        for own, joint in [(bundles[:, :-1], group[:, :-1]), (bundles[:, 1:], group[:, 1:])]
    )
    points = _walk(starts, ends, _STEPS)
    with np.errstate(all="ignore"):
        costs = cost(points)
    if not np.isfinite(costs).all():
        raise InputError(f"The cost of {_spelt(points[~np.isfinite(costs)][0])} is not a finite number.")
    noise = ROUNDING * np.abs(costs).max(axis=1, keepdims=True)
    if abs(costs[0, 0]) > noise[0, 0]:
        raise InputError(f"Buying nothing costs {costs[0, 0]:g}. Leave a fixed fee out, and share it apart.")
    if (falls := np.diff(costs) < -noise).any():
        raise falling_cost(points[:, :-1][falls][0], points[:, 1:][falls][0])
    low, high = points[:, :-1], points[:, 1:]
    first = _narrow(cost, low, high)
    low, high, change = _narrow(cost, *first[:2])
    # Over a millionth of the stretch a continuous cost changes far less, while a jump stays as it was.
    if (jumps := (change > 100 * noise) & (change > 0.7 * first[2])).any():
        raise InputError(
            f"The cost jumps by {change[jumps][0]:.3g} at {_spelt(high[jumps][0])}. The rule needs a cost "
            "without fixed fees, and with discounts only on the further units."
        )


def falling_cost(smaller: Amounts, larger: Amounts) -> InputError:
    return InputError(
        f"The cost falls from {_spelt(smaller)} to {_spelt(larger)}. More must never cost less, so a "
        "discount may apply only to the further units."
    )


def _walk(starts: Amounts, ends: Amounts, steps: int) -> Amounts:
    return np.linspace(starts, ends, steps + 1, axis=1)


def _narrow(cost: Cost, low: Amounts, high: Amounts) -> tuple[Amounts, Amounts, Amounts]:
    """Halve each stretch 20 times, keeping the half over which the cost changes more."""
    at_low, at_high = cost(low), cost(high)
    for _ in range(20):
        middle = (low + high) / 2
        at_middle = cost(middle)
        left = np.abs(at_middle - at_low) > np.abs(at_high - at_middle)
        low, high = np.where(left[..., None], low, middle), np.where(left[..., None], middle, high)
        at_low, at_high = np.where(left, at_low, at_middle), np.where(left, at_middle, at_high)
    return low, high, np.abs(at_high - at_low)


def _spelt(bundle: Amounts) -> str:
    return "(" + ", ".join(f"{amount:.4g}" for amount in bundle) + ")"
