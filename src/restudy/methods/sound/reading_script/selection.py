"""The greedy choice of sentences, and the shortest cover that it is measured against."""

import heapq
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.methods.sound.reading_script.units import Units

LENGTH_BANDS = 5


class Quotas(NamedTuple):
    """Each sentence's group, and the share of the script that each group should fill."""

    groups: NDArray[np.intp]
    shares: NDArray[np.float64]


def quotas_for(lengths: ArrayLike, kinds: ArrayLike, *, questions: float, exclamations: float) -> Quotas:
    """Ask for at least these shares of two kinds, and within each kind for the corpus's mix of lengths."""
    lengths, kinds = np.asarray(lengths), np.asarray(kinds)
    edges = np.quantile(lengths, np.arange(1, LENGTH_BANDS) / LENGTH_BANDS, method="lower")
    groups = kinds * LENGTH_BANDS + np.searchsorted(edges, lengths)
    counts = np.bincount(groups, minlength=3 * LENGTH_BANDS).reshape(3, -1)
    wanted = np.maximum(counts.sum(axis=1) / len(kinds), [0, questions, exclamations]) * counts.any(axis=1)
    wanted[0] = max(1 - wanted[1:].sum(), 1e-9)
    return Quotas(groups, (counts * (wanted / np.maximum(counts.sum(axis=1), 1))[:, None]).ravel())


def unit_weights(
    units: Units, among: ArrayLike, *, by_frequency: bool = True, diphones_first: bool = True
) -> NDArray[np.int64]:
    """Weigh units by how often they occur among some sentences, or all alike."""
    counts = units.counts_in(among)
    weights = counts if by_frequency else np.minimum(counts, 1)
    # One new diphone then outweighs all that any other unit could.
    return weights + diphones_first * (units.sizes == 2) * (counts > 0) * weights.sum()


def choose_script(
    units: Units,
    *,
    sentences: int | None = None,
    phones: int | None = None,
    among: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    quotas: Quotas | None = None,
) -> NDArray[np.int64]:
    """Take the sentence with most weight of unheard units for each phone, again and again.

    Ties go to the earlier sentence. Any first part of the script is the script for a smaller budget.

    Parameters
    ----------
    sentences, phones
        The budget. The choice ends before it would pass either, or when the corpus is used up.
    among
        The sentences that may be chosen. By default all may.
    weights
        Whole numbers, one for each unit. By default frequency, with diphones first.
    quotas
        With these, each turn goes to the group that is furthest behind its share and has a sentence left.
    """
    among = np.arange(len(units)) if among is None else np.asarray(among, dtype=np.int64)
    left = unit_weights(units, among) if weights is None else np.array(weights, dtype=np.int64)
    left[0] = 0
    groups, shares = quotas or (np.zeros(len(units), np.intp), np.ones(1))
    most = len(among) if sentences is None else min(sentences, len(among))
    budget = int(units.lengths.sum()) if phones is None else phones
    return _lazy_greedy(units.starts, units.strings, units.table, left, among, groups, shares, most, budget)


def shortest_cover(units: Units, among: ArrayLike) -> NDArray[np.intp]:
    """Find the sentences that hold every diphone of ``among`` in the fewest phones, exactly."""
    from scipy.optimize import LinearConstraint, milp
    from scipy.sparse import csr_array

    among = np.asarray(among)
    held = [np.unique(units.of_sentence(sentence, 2)) for sentence in among]
    rows = np.unique(np.concatenate(held), return_inverse=True)[1]
    columns = np.repeat(np.arange(len(among)), list(map(len, held)))
    each_once = LinearConstraint(csr_array((np.ones(len(rows)), (rows, columns))), lb=1)
    best = milp(
        units.lengths[among], integrality=1, bounds=(0, 1), constraints=each_once, options={"mip_rel_gap": 0}
    )
    return among[best.x > 0.5]


@numba.njit(cache=True)
def _lazy_greedy(
    starts: NDArray[Any],
    strings: NDArray[Any],
    table: NDArray[Any],
    left: NDArray[Any],
    among: NDArray[Any],
    groups: NDArray[Any],
    shares: NDArray[Any],
    most: int,
    budget: int,
) -> NDArray[np.int64]:
    # A gain can only fall, so a sentence that still leads once it is rescored is the best of its heap.
    heaps = [[(-np.inf, np.int64(0))][:0] for _ in shares]
    for sentence in among:
        heapq.heappush(heaps[groups[sentence]], (-np.inf, sentence))
    script, taken = np.empty(most, np.int64), np.zeros(len(shares))
    counted_in, scoring = np.zeros(len(left), np.int64), 0
    for turn in range(most):
        group, lag = 0, -np.inf
        for other in range(len(shares)):
            if heaps[other] and shares[other] * (turn + 1) - taken[other] > lag:
                group, lag = other, shares[other] * (turn + 1) - taken[other]
        heap = heaps[group]
        while True:
            sentence = heapq.heappop(heap)[1]
            scoring, gain = scoring + 1, 0
            for position in range(starts[sentence], starts[sentence + 1]):
                string = strings[position]
                for form in range(table.shape[1]):
                    unit = table[string, form]
                    gain += left[unit] * (counted_in[unit] != scoring)
                    counted_in[unit] = scoring
            length = starts[sentence + 1] - starts[sentence] - 1
            if not heap or (-gain / length, sentence) <= heap[0]:
                break
            heapq.heappush(heap, (-gain / length, sentence))
        budget -= length
        if budget < 0:
            return script[:turn]
        for position in range(starts[sentence], starts[sentence + 1]):
            for form in range(table.shape[1]):
                left[table[strings[position], form]] = 0
        script[turn] = sentence
        taken[group] += 1
    return script
