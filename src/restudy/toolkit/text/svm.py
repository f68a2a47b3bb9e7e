"""Linear support vector machines for all classes at once."""

from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from restudy.errors import InputError

MAX_WEIGHTS = 250_000_000


def fit_svms(
    rows: Any, targets: NDArray[np.bool_], costs: ArrayLike = 1.0, *, tolerance: float = 0.02
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Fit one machine for each column of ``targets``, and return weights (term, class) and intercepts.

    It solves liblinear's problem (squared hinge loss) by the same descent on the dual. One pass over a
    row serves every class, where liblinear makes a pass for each. ``costs`` is C, for all or for each cell.
    """
    rows = csr_array(rows, dtype=np.float32)
    if rows.shape[1] * targets.shape[1] > MAX_WEIGHTS:
        raise InputError(
            f"{targets.shape[1]:,} classes are too many for {rows.shape[1]:,} terms. Merge or drop rare ones."
        )
    signs = np.ascontiguousarray(np.where(targets, 1.0, -1.0))
    ridge = np.ascontiguousarray(np.broadcast_to(0.5 / np.asarray(costs, dtype=float), targets.shape))
    weights = np.zeros((rows.shape[1], targets.shape[1]), np.float32)
    intercepts, duals = np.zeros(targets.shape[1], np.float32), np.zeros(targets.shape)
    parts = rows.indptr.astype(np.int64), rows.indices.astype(np.uint32), rows.data
    shuffler = np.random.default_rng(0)  # the order changes the path, not the optimum
    for _ in range(1000):
        order = shuffler.permutation(len(signs))
        if _sweep(*parts, signs, ridge, order, duals, weights, intercepts, tolerance / 4) < tolerance:
            break
    return weights, intercepts


@numba.njit(cache=True)
def _sweep(starts, terms, values, signs, ridge, order, duals, weights, intercepts, idle):  # type: ignore[no-untyped-def]
    classes = len(intercepts)
    scores = np.empty(classes, np.float32)
    worst = 0.0
    for row in order:
        for k in range(classes):
            scores[k] = intercepts[k]
        square = 1.0
        for at in range(starts[row], starts[row + 1]):
            term, value = terms[at], values[at]
            square += value * value
            for k in range(classes):
                scores[k] += value * weights[term, k]
        for k in range(classes):
            slope = signs[row, k] * scores[k] - 1 + ridge[row, k] * duals[row, k]
            if abs(slope) < idle or (duals[row, k] == 0 and slope > 0):
                continue
            worst = max(worst, abs(slope))
            change = max(-duals[row, k], -slope / (square + ridge[row, k]))
            duals[row, k] += change
            step = np.float32(change * signs[row, k])
            intercepts[k] += step
            for at in range(starts[row], starts[row + 1]):
                weights[terms[at], k] += step * values[at]
    return worst
