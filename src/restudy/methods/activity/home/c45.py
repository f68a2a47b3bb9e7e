"""Quinlan's C4.5 decision tree for numeric features, with the conventions of Weka's J48."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import xlogy
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

Floats = NDArray[np.float64]
# J48's allowances: for rounding, for a gain just under the mean, and in favour of the smaller tree.
_TINY, _GAIN_SLACK, _PRUNING_SLACK = 1e-6, 1e-3, 0.1


@dataclass
class _Node:
    """Class counts and, unless it is a leaf, a test with its two branches."""

    counts: Floats
    feature: int = 0
    threshold: float = 0.0
    branches: tuple["_Node", ...] = ()

    def sides(self, X: Floats) -> list[tuple["_Node", NDArray[np.bool_]]]:
        low = X[:, self.feature] <= self.threshold
        return list(zip(self.branches, (low, ~low), strict=True))

    def leaves(self) -> list["_Node"]:
        return [leaf for branch in self.branches for leaf in branch.leaves()] or [self]


class C45(ClassifierMixin, BaseEstimator):
    """A tree that splits by gain ratio, then is pruned by a pessimistic estimate of its errors.

    scikit-learn's tree is CART, which does neither.

    Parameters
    ----------
    confidence
        The smaller it is, the harder the tree is pruned.
    min_leaf
        The fewest training rows on either side of a split.
    """

    def __init__(self, confidence: float = 0.25, min_leaf: int = 2) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the tree and prune it."""
        rows, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        members = np.eye(self.classes_.size)[codes]
        self.tree_ = self._prune(self._grow(rows, members, rows), rows, members)
        self.n_leaves_ = len(self.tree_.leaves())
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """Return the commonest class of the leaf that each row reaches."""
        check_is_fitted(self)
        return self.classes_[_descend(self.tree_, validate_data(self, X, dtype=float, reset=False))]

    def _grow(self, X: Floats, members: Floats, everything: Floats) -> _Node:
        leaf = _Node(members.sum(axis=0))
        split = _best_split(X, members, self.min_leaf) if _errors(leaf.counts) else None
        if split is None:
            return leaf
        feature, midpoint = split
        # C4.5 cuts at a value that occurs in the data.
        threshold = everything[everything[:, feature] <= midpoint, feature].max()
        low = X[:, feature] <= threshold
        branches = tuple(self._grow(X[side], members[side], everything) for side in (low, ~low))
        node = _Node(leaf.counts, feature, threshold, branches)
        return node if sum(_errors(end.counts) for end in node.leaves()) < _errors(leaf.counts) else leaf

    def _prune(self, node: _Node, X: Floats, members: Floats) -> _Node:
        """Choose between the subtree, a leaf, and the larger branch raised into the subtree's place."""
        leaf = _Node(members.sum(axis=0))
        if not node.branches:
            return leaf
        branches = tuple(self._prune(branch, X[side], members[side]) for branch, side in node.sides(X))
        tree = _Node(leaf.counts, node.feature, node.threshold, branches)
        larger = max(reversed(branches), key=lambda branch: branch.counts.sum())
        as_leaf, as_tree, as_larger = (self._expected_errors(one, X, members) for one in (leaf, tree, larger))
        if as_leaf <= min(as_tree, as_larger) + _PRUNING_SLACK + _TINY:
            return leaf
        return self._prune(larger, X, members) if as_larger <= as_tree + _PRUNING_SLACK + _TINY else tree

    def _expected_errors(self, node: _Node, X: Floats, members: Floats) -> float:
        if node.branches:
            return sum(
                self._expected_errors(branch, X[side], members[side]) for branch, side in node.sides(X)
            )
        return _upper_errors(len(X), _errors(members.sum(axis=0)), self.confidence)


def _descend(node: _Node, X: Floats) -> NDArray[np.intp]:
    codes = np.full(len(X), node.counts.argmax())
    if node.branches and len(X):
        for branch, side in node.sides(X):
            codes[side] = _descend(branch, X[side])
    return codes


def _errors(counts: Floats) -> float:
    return float(counts.sum() - counts.max())


def _upper_errors(size: int, errors: float, confidence: float) -> float:
    """The upper confidence limit of a leaf's errors: exact for none, else Wilson's with a half added."""
    if not errors:
        return size * (1 - confidence ** (1 / size))
    z, rate = NormalDist().inv_cdf(1 - confidence), (errors + 0.5) / size
    spread = z * sqrt(rate * (1 - rate) / size + (z / size) ** 2 / 4)
    return size * (rate + z**2 / (2 * size) + spread) / (1 + z**2 / size)


def _bits(counts: Floats) -> Floats:
    """Entropy times size, along the last axis."""
    total = counts.sum(axis=-1)
    return (xlogy(total, total) - xlogy(counts, counts).sum(axis=-1)) / np.log(2)


def _best_split(X: Floats, members: Floats, min_leaf: int) -> tuple[int, float] | None:
    """Take each feature's cut of highest gain; among those of at least mean gain, the highest gain ratio."""
    size, classes = members.shape
    smallest = max(min_leaf, min(25, 0.1 * size / classes))
    varying = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    order = X[:, varying].argsort(axis=0)
    values = np.take_along_axis(X[:, varying], order, axis=0)
    below = np.arange(1, size)
    allowed = (np.diff(values, axis=0) > 1e-5) & (np.minimum(below, size - below) >= smallest)[:, None]
    if not allowed.any():
        return None
    low, counts = members[order[:-1]].cumsum(axis=0)[allowed], members.sum(axis=0)
    gains = np.zeros(allowed.shape)
    gains[allowed] = (_bits(counts) - _bits(low) - _bits(counts - low)) / size
    cuts = (gains >= gains.max(axis=0) - _TINY).argmax(axis=0)
    # Naming one cut among many costs bits, which C4.5 takes off the gain.
    gain = gains.max(axis=0) - np.log2(np.maximum(allowed.sum(axis=0), 1)) / size
    useful = gain > _TINY
    if not useful.any():
        return None
    ratio = gain * size / _bits(np.column_stack([below[cuts], size - below[cuts]]))
    ratio[~useful | (gain < gain[useful].mean() - _GAIN_SLACK)] = 0
    best = (ratio >= ratio.max() - _TINY).argmax()
    return int(varying[best]), float(values[cuts[best] : cuts[best] + 2, best].mean())
