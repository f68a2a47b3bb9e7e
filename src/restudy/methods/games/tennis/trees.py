"""Boosted trees as plain, checked arrays, so that a saved model is data that no other library must parse."""

import json
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

CLASSES = 3


class Trees(NamedTuple):
    """Complete binary trees of one depth, a row for each. They vote for the three classes in turn.

    Node ``n`` sends a point to node ``2n + 1`` if its feature is below the threshold, else to ``2n + 2``.
    """

    features: NDArray[np.int32]
    thresholds: NDArray[np.float32]
    leaves: NDArray[np.float32]

    @classmethod
    def from_booster(cls, booster: Any, depth: int) -> "Trees":
        """Copy XGBoost's trees. A leaf above the full depth is repeated in all the leaves below it."""
        trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
        features, values = [], []
        for tree in trees:
            children = list(zip(tree["left_children"], tree["right_children"], strict=True))
            nodes = [0]
            for place in range(2**depth - 1):
                node = nodes[place]
                nodes += children[node] if children[node][0] > 0 else (node, node)
            features.append([tree["split_indices"][n] * (children[n][0] > 0) for n in nodes[: 2**depth - 1]])
            values.append([tree["split_conditions"][node] for node in nodes])
        thresholds, leaves = np.split(np.array(values, dtype=np.float32), [2**depth - 1], axis=1)
        return cls(np.array(features, dtype=np.int32), thresholds.copy(), leaves.copy())

    def first(self, rounds: int) -> "Trees":
        """Return the trees of the first rounds of boosting."""
        count = CLASSES * rounds
        return Trees(self.features[:count], self.thresholds[:count], self.leaves[:count])

    def probabilities(self, table: NDArray[np.float32]) -> NDArray[np.float64]:
        """Return the chances of the classes for each row of features."""
        return softmax(_votes(np.ascontiguousarray(table, dtype=np.float32), *self), axis=1)


@numba.njit(cache=True)
def _votes(table: NDArray, features: NDArray, thresholds: NDArray, leaves: NDArray) -> NDArray:
    # A block of rows descends one level at a time, with no branch to mispredict and no wait between rows.
    votes = np.zeros((len(table), CLASSES))
    inner = features.shape[1]
    depth = round(np.log2(inner + 1))
    nodes = np.empty(128, dtype=np.uint32)
    for start in range(0, len(table), len(nodes)):
        block, sums = table[start : start + len(nodes)], votes[start : start + len(nodes)]
        for tree in range(len(features)):
            feature, threshold, leaf = features[tree], thresholds[tree], leaves[tree]
            nodes[:] = 0
            for _ in range(depth):
                for row in range(len(block)):
                    node = nodes[row]
                    nodes[row] = 2 * node + 1 + (block[row, np.uint32(feature[node])] >= threshold[node])
            for row in range(len(block)):
                sums[row, tree % CLASSES] += leaf[nodes[row] - inner]
    return votes
