"""Put the slots in an order that keeps subgroups together and related items side by side."""

from collections.abc import Mapping, Set
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from restudy.methods.markets.displays.group import DIGITS, Display, Group

Tags = Mapping[str, Set[str]]


def slot_affinity(group: Group, display: Display, tags: Tags) -> NDArray[np.float64]:
    """Say how well each two slots would follow one another.

    This is the share of friendships that stay together or stay apart, plus the mean overlap (Jaccard) between
    the tags of the two items that a person sees.
    """
    shared = group.shared(display)
    labels = [[tags.get(group.items[item], frozenset()) for item in column] for column in display.T]
    affinity = np.zeros((group.slots, group.slots))
    for one, other in combinations(range(group.slots), 2):
        steady = np.sum(shared[:, one] == shared[:, other]) / max(len(shared), 1)
        overlaps = [len(a & b) / (len(a | b) or 1) for a, b in zip(labels[one], labels[other], strict=True)]
        affinity[one, other] = affinity[other, one] = steady + np.mean(overlaps)
    return affinity


def order_slots(group: Group, display: Display, tags: Tags) -> Display:
    """Reorder whole slots, which leaves the score as it is, to raise the affinity of neighbours.

    Each rotation of the given order is a start, from which stretches are reversed while that helps.
    """
    affinity = slot_affinity(group, display, tags).tolist()

    def smoothness(order: list[int]) -> float:
        return round(sum(affinity[a][b] for a, b in pairwise(order)), DIGITS)

    def settle(order: list[int]) -> list[int]:
        stretches = combinations(range(len(order) + 1), 2)
        best = max([order, *(order[:i] + order[i:j][::-1] + order[j:] for i, j in stretches)], key=smoothness)
        return order if best is order else settle(best)

    given = list(range(group.slots))
    return display[:, max((settle(given[n:] + given[:n]) for n in given), key=smoothness)]
