"""The paper's two algorithms, and the work that each would do if run as printed.

Both give the rules of the printed pseudo-code by a shorter road. Its work is counted in box checks, the
calls of ``ValidateBounds``, so that the count is exact even where running it would take years.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.methods.models.dex.boxes import (
    Box,
    Corner,
    Rule,
    by_output,
    incidence,
    maximal_boxes,
    row_of,
    slices,
)


def dex_rule(table: ArrayLike) -> list[Rule]:
    """Make rules by generalisation: grow each cell that is still uncovered, every way that it can grow.

    ``table`` has an axis for each child. The rules come sorted by output and then by their corners.
    """
    return sorted(
        Rule(output, *box)
        for output, cells in by_output(table)
        for box in {box for _, grown in _generalise(cells) for box in grown}
    )


def dex_rule_first(table: ArrayLike) -> list[Rule]:
    """Make rules by a thriftier reading of DEX-Rule: keep only the first box that a cell grows into."""
    rules = []
    for output, cells in by_output(table):
        covered = ~cells
        for seed in map(tuple, np.argwhere(cells).tolist()):
            if covered[seed]:
                continue
            box = seed, seed
            while larger := next(
                (b for b in _one_step_larger(box, cells.shape) if cells[slices(*b)].all()), None
            ):
                box = larger
            covered[slices(*box)] = True
            rules.append(Rule(output, *box))
    return sorted(rules)


def jrule(table: ArrayLike) -> list[Rule]:
    """Make rules by specialisation: fix the last uncovered cell as high corner, and raise the low corner."""
    return sorted(Rule(output, *box) for output, cells in by_output(table) for box, _ in specialise(cells))


def specialise(cells: NDArray[np.bool_]) -> Iterator[tuple[Box, int]]:
    """Yield jRule's boxes for the true cells as it finds them, each with how often it was reduced.

    The paper raises the low corner like an odometer, last child fastest, until the box is valid. A box
    inside a valid box is valid, so the same corner is reached by lowering each child in turn from the top.
    """
    places = np.argwhere(cells)
    floor = places.min(axis=0).tolist()
    covered = ~cells
    for high in map(tuple, places[::-1].tolist()):
        if covered[high]:
            continue
        box, reductions = list(slices(high, high)), 0
        for axis, top in enumerate(high):
            bottom = top
            while bottom > floor[axis] and cells[(*box[:axis], bottom - 1, *box[axis + 1 :])].all():
                bottom -= 1
            box[axis] = slice(bottom, top + 1)
            reductions = reductions * (top - floor[axis] + 1) + bottom - floor[axis]
        covered[tuple(box)] = True
        yield (tuple(side.start for side in box), high), reductions


def jrule_checks(table: ArrayLike) -> int:
    """Count the boxes that jRule checks when it is run as printed."""
    return sum(reductions + 1 for _, cells in by_output(table) for _, reductions in specialise(cells))


def dex_rule_checks(table: ArrayLike) -> tuple[int, int]:
    """Count the boxes that DEX-Rule checks: as printed, and if it never checked one box twice.

    The printed recursion reaches a box once for each order in which its sides can be pushed out.
    The time taken here goes with the second count.
    """
    printed = distinct = 0
    for _, cells in by_output(table):
        valid = cache(lambda box, cells=cells: bool(cells[slices(*box)].all()))
        for seed, _ in _generalise(cells):
            routes = Counter({(seed, seed): 1})
            while routes:
                printed += routes.total()
                reached, routes = routes, Counter()
                for box in filter(valid, reached):
                    for larger in _one_step_larger(box, cells.shape):
                        routes[larger] += reached[box]
        distinct += valid.cache_info().currsize
    return printed, distinct


def _generalise(cells: NDArray[np.bool_]) -> Iterator[tuple[Corner, list[Box]]]:
    """Yield each cell that DEX-Rule starts from, with the boxes in which its growth can end."""
    boxes = maximal_boxes(cells)
    members = incidence(boxes, cells.shape)
    holders = members.T.tocsr()
    covered = np.zeros(cells.size, dtype=bool)
    for cell, place in zip(np.flatnonzero(cells), np.argwhere(cells).tolist(), strict=True):
        if not covered[cell]:
            for number in row_of(holders, cell):
                covered[row_of(members, number)] = True
            yield tuple(place), [boxes[number] for number in row_of(holders, cell)]


def _one_step_larger(box: Box, shape: tuple[int, ...]) -> Iterator[Box]:
    low, high = box
    for axis, size in enumerate(shape):
        if high[axis] < size - 1:
            yield low, (*high[:axis], high[axis] + 1, *high[axis + 1 :])
    for axis in range(len(shape)):
        if low[axis] > 0:
            yield (*low[:axis], low[axis] - 1, *low[axis + 1 :]), high
