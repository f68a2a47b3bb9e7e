"""The fewest rules that say the same as a table: a set cover by its maximal boxes."""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

from restudy.methods.models.dex.boxes import Rule, by_output, incidence, maximal_boxes, row_of

# Limits of size and not of time, so that the answer does not depend on the machine.
MAX_EXACT_BOXES = 2500
MAX_NODES = 50


class Cover(NamedTuple):
    """Rules for a table, and whether it is proven that no fewer would do."""

    rules: list[Rule]
    proven: bool


def fewest_rules(table: ArrayLike) -> Cover:
    """Find the shortest list of rules that says the same as a table.

    1. Any rule can be widened to a box that cannot grow, so only those are candidates.
    2. A box that alone covers some cell must be taken.
    3. Integer programming covers the remaining cells. If more than 2,500 boxes compete for one output, or
       the search is cut short, a greedy choice may stand in, and the result is not ``proven``.
    """
    rules, proven = [], True
    for output, cells in by_output(table):
        boxes = maximal_boxes(cells)
        members = incidence(boxes, cells.shape)
        taken = members @ (members.sum(axis=0) == 1) > 0
        left = cells.ravel() & (taken @ members == 0)
        if left.any():
            rivals = np.flatnonzero(members @ left)
            chosen, optimal = _set_cover(members[rivals][:, left])
            taken[rivals[chosen]] = True
            proven &= optimal
        rules += [Rule(output, *boxes[number]) for number in np.flatnonzero(taken)]
    return Cover(rules, proven)


def _set_cover(members: csr_array) -> tuple[NDArray[np.intp], bool]:
    greedy = _greedy_cover(members)
    if len(greedy) == 1 or members.shape[0] > MAX_EXACT_BOXES:
        return greedy, len(greedy) == 1
    ones = np.ones(members.shape[0])
    solved = milp(
        ones,
        constraints=LinearConstraint(members.T, lb=1),
        integrality=ones,
        bounds=Bounds(0, 1),
        options={"node_limit": MAX_NODES, "mip_rel_gap": 0},
    )
    # A tie goes to the greedy cover, which is the same on every processor.
    better = solved.x is not None and round(solved.fun) < len(greedy)
    return np.flatnonzero(solved.x > 0.5) if better else greedy, solved.status == 0


def _greedy_cover(members: csr_array) -> NDArray[np.intp]:
    """Take the box whose uncovered cells have the fewest other chances, then drop what became needless."""
    worth = 2**20 // members.sum(axis=0)
    queue = [(-gain, number) for number, gain in enumerate((members @ worth).tolist())]
    heapq.heapify(queue)
    covers = np.zeros(members.shape[1], dtype=int)
    chosen = []
    while queue:
        hoped, number = heapq.heappop(queue)
        cells = row_of(members, number)
        gain = int(worth[cells][covers[cells] == 0].sum())
        if gain == -hoped:
            chosen.append(number)
            covers[cells] += 1
        elif gain:
            heapq.heappush(queue, (-gain, number))
    needed = []
    for number in reversed(chosen):
        if covers[row_of(members, number)].min() > 1:
            covers[row_of(members, number)] -= 1
        else:
            needed.append(number)
    return np.array(needed, dtype=np.intp)
