"""Texts that repeat one another, and splits that keep them on one side."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from restudy.errors import InputError
from restudy.toolkit.splits import Split
from restudy.toolkit.text.features import count_terms
from restudy.toolkit.text.tokens import plain_words

_BANDS, _HASHES = 32, 3


def duplicate_groups(
    texts: Iterable[str], *, similarity: float = 0.6, same: ArrayLike | None = None
) -> NDArray[np.intp]:
    """Number the texts so that repeats share a number.

    Two texts are repeats if they share ``similarity`` of all their distinct words, or a value of ``same``,
    such as the id of a story in several languages. Equal sets of words are always found. Others are
    found by MinHash, which misses about one pair in a thousand at the default. Texts made from one template
    can chain into a single group, so ``similarity`` is raised until no group holds a fifth of them all.

    >>> duplicate_groups(["a b c d", "x y", "D, C, B, A and"]).tolist()
    [0, 1, 0]
    """
    held, _ = count_terms(map(plain_words, texts))
    held.data[:] = 1
    sizes = np.diff(held.indptr)
    filled = np.flatnonzero(sizes)
    hashes = np.random.default_rng(0)

    def per_text(reduce: np.ufunc) -> NDArray[np.int64]:
        return reduce.reduceat(hashes.integers(2**60, size=held.shape[1])[held.indices], held.indptr[filled])

    keys = [per_text(np.add)]
    keys += [sum(per_text(np.minimum) for _ in range(_HASHES)) for _ in range(_BANDS * (similarity < 1))]  # type: ignore[misc]
    first, second = np.unique(np.hstack([filled[_neighbours(key)] for key in keys]), axis=1)
    shared = np.zeros(len(first))
    for at in range(0, len(first), 5000):
        shared[at : at + 5000] = (held[first[at : at + 5000]] * held[second[at : at + 5000]]).sum(axis=1)
    pairs, overlap = np.array([first, second]), shared / (sizes[first] + sizes[second] - shared)
    for bar in np.linspace(similarity, 1, 5):
        links = pairs[:, overlap >= bar - 1e-9]
        if np.bincount(_components(links, len(sizes))).max(initial=0) <= max(20, len(sizes) / 5):
            break
    if same is not None:
        links = np.hstack([links, _neighbours(np.asarray(same))])
    return _components(links, len(sizes))


def _components(links: NDArray[np.intp], size: int) -> NDArray[np.intp]:
    graph = coo_array((np.ones(links.shape[1]), tuple(links)), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1], dtype=np.intp)


def _neighbours(keys: NDArray[np.generic]) -> NDArray[np.intp]:
    order = np.argsort(keys, kind="stable")
    return np.array([order[:-1], order[1:]])[:, keys[order[:-1]] == keys[order[1:]]]


def stratified_folds(
    labels: ArrayLike, groups: ArrayLike, *, folds: int = 5, held_out: int = 1, rng: int | np.random.Generator
) -> list[Split]:
    """Deal whole groups into folds, with each label spread evenly, and hold out each fold in turn.

    With ``held_out=2`` of five folds, each split is 60/40 and each row is tested twice.
    """
    _, firsts, members = np.unique(np.asarray(groups), return_index=True, return_inverse=True)
    if len(firsts) < folds:
        raise InputError(f"Scoring on unseen texts needs at least {folds} texts that are not repeats.")
    order = np.random.default_rng(rng).permutation(len(firsts))
    order = order[np.argsort(np.asarray(labels)[firsts[order]], kind="stable")]
    fold = (np.argsort(order) % folds)[members]
    tests = [(fold - first) % folds < held_out for first in range(folds)]
    return [Split(np.flatnonzero(~test), np.flatnonzero(test)) for test in tests]
