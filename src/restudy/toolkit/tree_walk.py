"""The compiled walk through a frozen forest."""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

_BLOCK = 256
_ABREAST = 8


@numba.njit(cache=True, nogil=True)
def sum_leaves(
    rows: NDArray[Any],
    roots: NDArray[Any],
    steps: NDArray[Any],
    feature: NDArray[Any],
    threshold: NDArray[Any],
    blank_left: NDArray[Any],
    values: NDArray[Any],
) -> NDArray[np.float64]:
    """Add up the leaves that each row reaches. ``steps`` leads from a node to its children, 0 at a leaf."""
    sums = np.zeros((len(rows), values.shape[1]))
    nodes = np.empty(_ABREAST, np.uint32)
    for block in range(0, len(rows), _BLOCK):
        for root in roots:
            # Several rows descend side by side without a branch, so the processor overlaps their loads.
            for first in range(block, min(block + _BLOCK, len(rows)), _ABREAST):
                count = min(_ABREAST, len(rows) - first)
                nodes[:] = root
                moved = 1
                while moved:
                    moved = 0
                    for k in range(count):
                        node = nodes[k]
                        value = rows[np.uint64(first + k), np.uint32(feature[node])]
                        right = value > threshold[node]
                        if value != value:
                            right = not blank_left[node]
                        step = steps[node, np.uint8(right)]
                        nodes[k] = node + step
                        moved |= step
                for k in range(count):
                    for column in range(values.shape[1]):
                        sums[first + k, column] += values[nodes[k], column]
    return sums
