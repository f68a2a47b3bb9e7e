"""The integer program, which is exact, and its relaxation, which gives a bound and guides the rounding."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import LinearConstraint, milp

from restudy.errors import InputError
from restudy.methods.markets.displays.group import Display, Group

MAX_LINKS = 50_000
MAX_EXACT_VARIABLES = 10_000
MAX_NODES = 2000


class Relaxation(NamedTuple):
    """The best display if people could see fractions of items.

    ``shares`` has shape (people, items), and each row adds up to the number of slots. No real display scores
    more than ``bound``.
    """

    shares: NDArray[np.float64]
    bound: float


def relax(group: Group) -> Relaxation:
    """Solve the linear relaxation. All slots are alike in it, so one variable stands for them all."""
    values, rules = _program(group, per_layer=group.slots)
    solved = milp(-values, constraints=rules, bounds=(0, 1))
    shares = np.zeros(group.taste.shape)
    shares[group.shortlist] = solved.x[: group.shortlist.sum()].round(6)
    return Relaxation(shares, abs(solved.fun))


def exact_display(group: Group, *, gap: float = 0) -> Display:
    """Solve the integer program, to within a share ``gap`` of the best score. It suits small groups.

    It is refused beyond 10,000 variables, or 2,000 nodes of branch and bound.
    """
    values, (matrix, low, high) = _program(group, per_layer=1)
    slots, (people, items) = group.slots, group.shortlist.nonzero()
    too_hard = InputError(f"This group of {group.size} is too hard to solve exactly. Use method=search.")
    if slots * len(values) > MAX_EXACT_VARIABLES:
        raise too_hard
    offers = sparse.eye_array(len(items), len(values))
    solved = milp(
        -np.tile(values, slots),
        constraints=[
            LinearConstraint(sparse.block_diag([matrix] * slots), np.tile(low, slots), np.tile(high, slots)),
            LinearConstraint(sparse.hstack([offers] * slots), ub=1),  # nobody sees an item twice
        ],
        integrality=np.tile(np.arange(len(values)) < len(items), slots),
        bounds=(0, 1),
        options={"mip_rel_gap": gap, "node_limit": MAX_NODES},
    )
    if not solved.success:
        raise too_hard
    slot, offer = np.nonzero(solved.x.reshape(slots, -1)[:, : len(items)] > 0.5)
    display = np.empty((group.size, slots), np.intp)
    display[people[offer], slot] = items[offer]
    return display


def _program(group: Group, per_layer: int) -> tuple[NDArray, tuple[sparse.csr_array, NDArray, NDArray]]:
    """State one layer of the program, in which each person sees ``per_layer`` items.

    Its variables are the offers, of an item to a person, and then the links, of two friends over an item.
    """
    people, items = group.shortlist.nonzero()
    one, other, item = _links(group)
    offer = np.cumsum(group.shortlist).reshape(group.taste.shape) - 1
    offers, links = np.arange(len(items)), len(items) + np.arange(len(item))
    ends, both = np.concatenate([offer[one, item], offer[other, item]]), np.tile(links, 2)

    def ones(rows: NDArray, columns: NDArray, height: int) -> sparse.coo_array:
        return sparse.coo_array((np.ones(len(rows)), (rows, columns)), (height, len(offers) + len(links)))

    each_end = np.arange(len(ends))
    rules = [
        (ones(people, offers, group.size), per_layer, per_layer),
        (ones(each_end, both, len(ends)) - ones(each_end, ends, len(ends)), -np.inf, 0),
    ]
    if group.room < group.size:
        # The cap also limits each viewer's company. Saying so changes no display, and tightens the bound.
        company = ones(ends, both, len(offers)) - (group.room - 1) * ones(offers, offers, len(offers))
        rules += [(ones(items, offers, len(group.items)), 0, group.room * per_layer), (company, -np.inf, 0)]
    blocks, low, high = zip(*rules, strict=True)
    heights = [block.shape[0] for block in blocks]
    values = np.concatenate([group.alone(people, items), group.together(one, other, item)])
    return values, (sparse.vstack(blocks, format="csr"), np.repeat(low, heights), np.repeat(high, heights))


def _links(group: Group) -> tuple[NDArray, NDArray, NDArray]:
    liked = group.shortlist & (group.taste > 0)
    count = (liked.astype(float) @ liked.T)[tuple(group.friends.T)].sum()
    if count > MAX_LINKS:
        raise InputError(
            f"Friends in this group of {group.size} have {count:,.0f} likes in common, and the limit is "
            f"{MAX_LINKS:,}. Split it into smaller groups, or keep each person's best items."
        )
    rows = sparse.csr_array(liked)
    friendship, item = (rows[group.friends[:, 0]] * rows[group.friends[:, 1]]).nonzero()
    return group.friends[friendship, 0], group.friends[friendship, 1], item
