"""Counting the events that entities share, beside networkx's weighted projection."""

from collections.abc import Iterator
from functools import cache, partial

import networkx as nx
from scipy.sparse import triu

from benchmarks.timing import Comparison, compare
from restudy.methods.language.newsmakers import simulate_events
from restudy.methods.language.newsmakers.ranking import shared_events


def comparisons() -> Iterator[Comparison]:
    for count in (1000, 100_000):
        entities = simulate_events(count, rng=0).entities
        names = range(entities.shape[1])
        graph = nx.bipartite.from_biadjacency_matrix(entities.T)
        ours = partial(shared_events, entities)
        # The peer is slow, so its one timed call also gives the answer to check.
        theirs = cache(partial(nx.bipartite.weighted_projected_graph, graph, names))
        size = f"{count:,} events"
        timed = compare("Link entities", size, "networkx", ours=ours, theirs=theirs, repeats=1, warm_up=False)
        assert (triu(ours(), 1) != triu(nx.to_scipy_sparse_array(theirs(), names), 1)).nnz == 0
        yield timed
