"""The usual answers: one list for each person, for the whole group, or for each circle of friends."""

import numpy as np
from numpy.typing import NDArray

from restudy.methods.markets.displays.filling import fill
from restudy.methods.markets.displays.group import DIGITS, EMPTY, Display, Group


def personal_lists(group: Group) -> Display:
    """Show each person their favourites, best first. Friends who happen to coincide earn the social part."""
    return _fixed_lists(group, np.arange(group.size))


def group_list(group: Group) -> Display:
    """Show everyone the best single list. Under a cap, the group is cut into parts that fit."""
    return _fixed_lists(group, np.zeros(group.size, np.intp))


def community_lists(group: Group) -> Display:
    """Show each circle of friends its own best list."""
    return _fixed_lists(group, communities(group))


BASELINES = {"personal": personal_lists, "group": group_list, "community": community_lists}


def communities(group: Group) -> NDArray[np.intp]:
    """Label circles of friends, merging two at a time while Newman's modularity rises."""
    labels, links = np.arange(group.size), group.adjacency.astype(int)
    while True:
        degrees = links.sum(axis=1)
        gain = np.triu(links * degrees.sum() - np.outer(degrees, degrees), 1)
        if gain.max() <= 0:
            return labels
        kept, merged = divmod(int(gain.argmax()), group.size)
        labels[labels == merged] = kept
        links[kept] += links[merged]
        links[:, kept] += links[:, merged]
        links[merged] = links[:, merged] = 0


def _fixed_lists(group: Group, labels: NDArray) -> Display:
    display = np.full((group.size, group.slots), EMPTY, np.intp)
    viewers = np.zeros((group.slots, len(group.items)), int)
    for label in np.unique(labels):
        circle = np.flatnonzero(labels == label)
        for part in np.array_split(circle, -(-len(circle) // group.room)):
            value = group.alone(part, slice(None)).sum(axis=0)
            for person in part:
                friends = part[group.adjacency[person, part] & (part > person)]
                value += group.together(person, friends, slice(None)).sum(axis=0)
            ranking = np.lexsort((-group.taste[part].sum(axis=0).round(DIGITS), -value.round(DIGITS)))
            for slot in range(group.slots):
                fitting = ranking[viewers[slot, ranking] + len(part) <= group.room]
                if fitting.size:
                    display[part, slot] = fitting[0]
                    viewers[slot, fitting[0]] += len(part)
                    ranking = ranking[ranking != fitting[0]]
    return fill(group, display)
