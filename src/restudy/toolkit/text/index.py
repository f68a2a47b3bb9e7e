"""Ranked search by BM25."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from restudy.toolkit.text.features import count_terms
from restudy.toolkit.text.tokens import plain_words


class Hits(NamedTuple):
    """Numbers of texts and their scores, the best first. Of equal scores the earlier text leads."""

    rows: NDArray[np.int32]
    scores: NDArray[np.float64]


class SearchIndex:
    """An inverted index with Lucene's BM25 weights. A query is only words: it has no operators.

    >>> SearchIndex(["green tea", "black coffee", "tea, more tea"]).search('"TEA" OR (', 5).rows.tolist()
    [2, 0]
    """

    def __init__(
        self,
        texts: Iterable[str],
        *,
        tokenize: Callable[[str], list[str]] = plain_words,
        k1: float = 1.5,
        b: float = 0.75,
    ) -> None:
        counts, terms = count_terms(map(tokenize, texts))
        self._tokenize, self._size = tokenize, counts.shape[0]
        lengths = counts.sum(axis=1)
        damping = k1 * (1 - b + b * lengths * self._size / max(lengths.sum(), 1))
        postings = counts.tocsc()
        holders = np.diff(postings.indptr)
        weights = postings.data / (postings.data + damping[postings.indices])
        weights *= np.repeat(np.log1p((self._size - holders + 0.5) / (holders + 0.5)), holders)
        self._starts, self._rows = postings.indptr.astype(np.int64), postings.indices.astype(np.int32)
        self._weights = weights.astype(np.float32)
        self._ceilings = np.maximum.reduceat(self._weights, self._starts[:-1]).astype(float)
        self._by_ceiling = np.argsort(-self._ceilings, kind="stable")
        self._ranks = {terms[column]: rank for rank, column in enumerate(self._by_ceiling.tolist())}
        self._totals, self._met = np.zeros(self._size), np.empty(self._size + 1, np.int32)

    def search(self, query: str, k: int | None = None) -> Hits:
        """Return the best ``k`` of the texts that hold any word of the query, or all of them."""
        return self.search_each([query], k)[0]

    def search_each(self, queries: Iterable[str], k: int | None = None) -> list[Hits]:
        """Answer many queries as :meth:`search` does, and quicker than one by one.

        >>> [hits.rows.tolist() for hits in SearchIndex(["tea", "milk tea"]).search_each(["milk", "", "tea"])]
        [[1], [], [0, 1]]
        """
        ranks, ends = [], [0]
        for query in queries:
            ranks += sorted({self._ranks[term] for term in self._tokenize(query) if term in self._ranks})
            ends.append(len(ranks))
        terms = self._by_ceiling[ranks]
        k = max(1, self._size if k is None else min(k, self._size))
        postings, scratch = (self._starts, self._rows, self._weights), (self._totals, self._met)
        rows, scores, cuts = _answer(*postings, terms, self._ceilings[terms], np.array(ends), k, *scratch)
        order = np.lexsort((rows, -scores, np.arange(len(cuts) - 1).repeat(np.diff(cuts))))
        rows, scores = rows[order], scores[order]
        return [Hits(rows[a : min(b, a + k)], scores[a : min(b, a + k)]) for a, b in pairwise(cuts.tolist())]

    def holding_all(self, query: str) -> NDArray[np.intp]:
        """Return the numbers of the texts that hold every word of the query."""
        terms, held = set(self._tokenize(query)), np.zeros(self._size, int)
        for column in self._by_ceiling[[self._ranks[term] for term in terms if term in self._ranks]]:
            held[self._rows[self._starts[column] : self._starts[column + 1]]] += 1
        return np.flatnonzero(held == max(len(terms), 1))


@numba.njit(cache=True)
def _answer(starts, rows, weights, terms, ceilings, ends, k, totals, met):  # type: ignore[no-untyped-def]
    """Gather the candidates of all queries end to end, with the places where each query's begin."""
    found, scores, cuts = np.empty(0, np.int32), np.empty(0), np.zeros(len(ends), np.int64)
    for query in range(len(ends) - 1):
        own = slice(ends[query], ends[query + 1])
        size = _candidates(starts, rows, weights, terms[own], ceilings[own], k, totals, met)
        cuts[query + 1] = end = cuts[query] + size
        if end > len(found):
            found = np.concatenate((found, np.empty(end, np.int32)))
            scores = np.concatenate((scores, np.empty(end)))
        for at in range(size):
            found[end - size + at], scores[end - size + at] = met[at], totals[met[at]]
            totals[met[at]] = 0
    return found[: cuts[-1]], scores[: cuts[-1]], cuts


@numba.njit(cache=True)
def _candidates(starts, rows, weights, terms, ceilings, k, totals, met):  # type: ignore[no-untyped-def]
    """Add up the terms, the rarest first. Once no new text can reach the top, follow only those that can."""
    size, left, bar, closed = 0, ceilings.sum(), 0.0, False
    best = np.empty(k)
    for number in range(len(terms) + 1):
        last = number == len(terms)
        start, end = (0, 0) if last else (starts[terms[number]], starts[terms[number] + 1])
        if size >= k and (last or closed or end - start > size):
            bar = _kth_best(totals, met, size, best) - 1e-9
            closed = closed or left < bar
        if closed:
            kept = 0
            for at in range(size):
                text = np.uint32(met[at])
                stays = totals[text] + left >= bar
                met[np.uint64(kept)], totals[text] = text, totals[text] * stays
                kept += stays
            size = kept
        if last:
            break
        if not closed:
            for at in range(np.uint64(start), np.uint64(end)):  # unsigned, so no index is checked for a sign
                text = np.uint32(rows[at])
                met[np.uint64(size)] = text
                size += totals[text] == 0
                totals[text] += weights[at]
        elif size * 40 > end - start:
            for at in range(np.uint64(start), np.uint64(end)):
                text = np.uint32(rows[at])
                totals[text] += weights[at] * (totals[text] > 0)
        else:
            for place in range(size):
                low, high = start, end - 1
                while low < high:
                    middle = (low + high) // 2
                    low, high = (middle + 1, high) if rows[middle] < met[place] else (low, middle)
                if rows[low] == met[place]:
                    totals[met[place]] += weights[low]
        left -= ceilings[number]
    return size


@numba.njit(cache=True)
def _kth_best(totals, met, size, heap):  # type: ignore[no-untyped-def]
    for at in range(len(heap)):
        heap[at] = 0
    for at in range(size):
        score, hole = totals[np.uint32(met[at])], 0
        if score > heap[0]:
            while 2 * hole + 1 < len(heap):
                child = 2 * hole + 1
                if child + 1 < len(heap) and heap[child + 1] < heap[child]:
                    child += 1
                if heap[child] >= score:
                    break
                heap[hole], hole = heap[child], child
            heap[hole] = score
    return heap[0]
