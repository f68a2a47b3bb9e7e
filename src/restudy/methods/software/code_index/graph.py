"""Walks over the graph of includes, which may have cycles."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

Graph = Mapping[str, Collection[str]]


def reach(graph: Graph, starts: Iterable[str]) -> set[str]:
    """Return these files and all that the graph leads to from them."""
    seen = set(starts)
    fresh = seen
    while fresh:
        fresh = set().union(*(graph.get(file, ()) for file in fresh)) - seen
        seen |= fresh
    return seen


def reversed_graph(graph: Graph) -> dict[str, set[str]]:
    """Turn "includes" into "is included by"."""
    turned = defaultdict(set)
    for file, targets in graph.items():
        for target in targets:
            turned[target].add(file)
    return dict(turned)


def dependents(includes: Graph) -> dict[str, int]:
    """Count, for each file that is included anywhere, the other files that a change to it reaches."""
    includers = reversed_graph(includes)
    return {file: len(reach(includers, [file])) - 1 for file in sorted(includers)}


def visits(includes: Graph, changed: Collection[str]) -> dict[str, int]:
    """Count the files that each of the paper's traversals looks at, with and without a memory."""
    includers = reversed_graph(includes)
    return {
        "Upward": sum(len(reach(includes, [file])) for file in includes),
        "Downward": sum(len(reach(includers, [file])) for file in changed),
        "Upward, remembering": len(reach(includes, includes)),
        "Downward, remembering": len(reach(includers, changed)),
    }
