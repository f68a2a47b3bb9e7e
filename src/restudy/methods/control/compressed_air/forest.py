"""Small regression forests that grow in a millisecond, since one run refits dozens of them.

A tree is two rows in heap order: node ``n`` has the children ``2n`` and ``2n + 1``, and the root is 1.
``feature`` is -1 at a leaf, and ``number`` holds a split's threshold or a leaf's value.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

DEPTH = 7
NODES = 2 ** (DEPTH + 1)
BINS = 32
SMALLEST_LEAF = 3


def fit_forest(rows: NDArray[Any], targets: NDArray[Any], weights: NDArray[Any]) -> tuple[Any, Any]:
    """Grow a tree for each row of bootstrap ``weights``, splitting at up to 31 quantiles of each feature."""
    edges = np.sort(rows.T, axis=1)[:, np.arange(1, BINS) * len(rows) // BINS]
    feature, number = np.full((len(weights), NODES), -1, np.int16), np.zeros((len(weights), NODES))
    rows, edges, targets, weights = (np.ascontiguousarray(a, float) for a in (rows, edges, targets, weights))
    _grow(rows, edges, targets, weights, np.empty(rows.shape, np.uint8), feature, number)
    return feature, number


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _grow(rows: Any, edges: Any, targets: Any, weights: Any, bins: Any, feature: Any, number: Any) -> None:
    count, width = rows.shape
    for row in range(count):
        for column in range(width):
            place = 0
            for step in (16, 8, 4, 2, 1):
                place += step * (rows[row, column] > edges[column, place + step - 1])
            bins[row, column] = place
    order, spans = np.zeros(count, np.uint32), np.zeros((NODES, 2), np.int64)
    tally = np.zeros((width, BINS, 2))
    for tree in range(len(weights)):
        spans[:] = 0
        for row in range(count):
            order[spans[1, 1]] = row
            spans[1, 1] += weights[tree, row] > 0
        for node in range(1, NODES):
            start, stop = spans[node, 0], spans[node, 1]
            if start == stop:
                continue
            mass = total = 0.0
            for row in order[start:stop]:
                mass += weights[tree, row]
                total += weights[tree, row] * targets[row]
            number[tree, node] = total / mass
            if 2 * node >= NODES or mass < 2 * SMALLEST_LEAF:
                continue
            tally.fill(0.0)
            for row in order[start:stop]:
                weight, share = weights[tree, row], weights[tree, row] * targets[row]
                for column in range(width):
                    tally[column, bins[row, column], 0] += weight
                    tally[column, bins[row, column], 1] += share
            best, split, cut = total * total / mass + 1e-12, -1, 0
            for column in range(width):
                left_mass = left = 0.0
                for place in range(BINS - 1):
                    left_mass += tally[column, place, 0]
                    left += tally[column, place, 1]
                    right_mass, right = mass - left_mass, total - left
                    fit = left * left * right_mass + right * right * left_mass
                    if fit > best * left_mass * right_mass and min(left_mass, right_mass) >= SMALLEST_LEAF:
                        best, split, cut = fit / (left_mass * right_mass) + 1e-12, column, place
            if split < 0:
                continue
            feature[tree, node], number[tree, node] = split, edges[split, cut]
            middle = start
            for at in range(start, stop):
                row = order[at]
                order[at], order[middle] = order[middle], row
                middle += bins[row, split] <= cut
            spans[2 * node, 0], spans[2 * node, 1] = start, middle
            spans[2 * node + 1, 0], spans[2 * node + 1, 1] = middle, stop
