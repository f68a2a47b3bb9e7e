"""How alike two cases are: feature by feature, and on the whole."""

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

# A stored case that lacks most of a query's features must not look alike on the few that remain.
LEAST_SHARED_WEIGHT = 0.5


def fuzzy_overlap(distance: ArrayLike, half_width: ArrayLike) -> NDArray[np.float64]:
    """Return the share of their area that two equal triangles have in common.

    Each value is blurred into a triangle that reaches ``half_width`` to either side.

    >>> fuzzy_overlap([0, 0.5, 1, 2], half_width=1).tolist()
    [1.0, 0.5625, 0.25, 0.0]
    """
    return np.maximum(1 - np.abs(distance) / np.multiply(2, half_width), 0) ** 2


@numba.njit(cache=True)
def mean_similarity(
    queries: NDArray[np.float64], stored: NDArray[np.float64], weights: NDArray[np.float64], squared: bool
) -> NDArray[np.float64]:
    """Return the weighted mean similarity of each query to each stored case. NaN features drop out.

    ``queries`` is (queries, features) and ``stored`` is (features, cases), both in units of a triangle's
    base. Similarity falls to zero at distance one: as the triangles' overlap if ``squared``, else linearly.
    """
    cases = stored.shape[1]
    result = np.zeros((len(queries), cases))
    shared = np.empty(cases)
    for number in range(len(queries)):
        total, asked = result[number], 0.0
        shared[:] = 0.0
        for feature in range(len(weights)):
            value, weight, values = queries[number, feature], weights[feature], stored[feature]
            if np.isnan(value) or weight == 0:
                continue
            asked += weight
            for case in range(cases):
                nearness = 1.0 - abs(values[case] - value)
                shared[case] += weight if nearness == nearness else 0.0
                nearness = nearness if nearness > 0.0 else 0.0
                total[case] += weight * (nearness * nearness if squared else nearness)
        if asked > 0:
            for case in range(cases):
                total[case] /= max(shared[case], LEAST_SHARED_WEIGHT * asked)
    return result
