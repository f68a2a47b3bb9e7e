"""Rules as boxes in a decision table, and the largest boxes that a table allows."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from restudy.errors import InputError

MAX_BOXES = 3_000_000
MAX_BOX_CELLS = 50_000_000

Corner = tuple[int, ...]
Box = tuple[Corner, Corner]


class Rule(NamedTuple):
    """If each child's place on its scale is from ``low`` to ``high``, the table gives ``output``."""

    output: int
    low: Corner
    high: Corner


def slices(low: Sequence[int], high: Sequence[int]) -> tuple[slice, ...]:
    """Index the cells of a box."""
    return tuple(slice(start, end + 1) for start, end in zip(low, high, strict=True))


def by_output(table: ArrayLike) -> list[tuple[int, NDArray[np.bool_]]]:
    """Return each output of a table with the cells that give it."""
    table = np.asarray(table)
    if table.dtype.kind not in "iub" or not table.ndim or not table.size:
        raise InputError("A decision table is an array of whole numbers, with an axis for each child.")
    return [(int(output), table == output) for output in np.unique(table)]


def says_the_same(rules: Iterable[Rule], table: ArrayLike) -> bool:
    """Check cell by cell that no rule contradicts the table, and that some rule covers every cell."""
    table = np.asarray(table)
    covered = np.zeros(table.shape, dtype=bool)
    for rule in rules:
        box = slices(rule.low, rule.high)
        if (table[box] != rule.output).any():
            return False
        covered[box] = True
    return bool(covered.all())


def maximal_boxes(cells: NDArray[np.bool_]) -> list[Box]:
    """Return every box of true cells that cannot grow in any direction, in order.

    For each interval of the first axis, keep the cells that are true all along it and solve that smaller
    table. A box of it can grow along the first axis only if it is also a box of a wider interval.
    Tables are held as the bits of an integer, so that equal ones are solved once.

    >>> maximal_boxes(np.array([[True, True], [True, False]]))
    [((0, 0), (0, 1)), ((0, 0), (1, 0))]
    """
    shape, made = cells.shape, 0

    @cache
    def solve(bits: int, axis: int) -> frozenset[Box]:
        nonlocal made
        if not bits or axis == len(shape):
            return frozenset([((), ())] if bits else [])
        width = math.prod(shape[axis + 1 :])
        layers = [bits >> (place * width) & ((1 << width) - 1) for place in range(shape[axis])]
        inner = {}
        for low in range(shape[axis]):
            common = -1
            for high in range(low, shape[axis]):
                if not (common := common & layers[high]):
                    break
                inner[low, high] = solve(common, axis + 1)
        boxes = frozenset(
            ((low, *lows), (high, *highs))
            for (low, high), found in inner.items()
            for lows, highs in found.difference(
                inner.get((low - 1, high), ()), inner.get((low, high + 1), ())
            )
        )
        made += len(boxes)
        if made > MAX_BOXES:
            raise InputError(f"The table is too intricate: the search passed {MAX_BOXES:,} boxes. Use jRule.")
        return boxes

    boxes = sorted(solve(int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little"), 0))
    solve.cache_clear()
    return boxes


def incidence(boxes: Sequence[Box], shape: tuple[int, ...]) -> csr_array:
    """Return a matrix with a row for each box and a 1 for each cell in it."""
    corners = np.array(boxes)
    if (corners[:, 1] - corners[:, 0] + 1).prod(axis=1).sum() > MAX_BOX_CELLS:
        raise InputError(f"The table's boxes overlap in over {MAX_BOX_CELLS:,} cells. Use jRule.")
    numbers = np.arange(math.prod(shape), dtype=np.int32).reshape(shape)
    members = [numbers[slices(*box)].ravel() for box in boxes]
    starts = np.cumsum([0, *map(len, members)], dtype=np.int32)
    ones = np.ones(starts[-1], dtype=np.int32)
    return csr_array((ones, np.concatenate(members), starts), shape=(len(boxes), numbers.size))


def row_of(matrix: csr_array, row: int | np.integer) -> NDArray[np.int32]:
    """Return the columns that hold a 1 in one row."""
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
