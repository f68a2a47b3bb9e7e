"""AVG and AVG-D: turn fractional shares into a display, one subgroup at a time."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from restudy.methods.markets.displays.filling import fill
from restudy.methods.markets.displays.group import DIGITS, EMPTY, Display, Group, Seed


class _Board:
    """A display being filled from the offers that have a share, sorted by item and then by falling share."""

    def __init__(self, group: Group, shares: NDArray) -> None:
        people, items = np.nonzero(shares > 0)
        order = np.lexsort((-shares[people, items], items))
        self.people, self.items = people[order], items[order]
        self.shares = shares[self.people, self.items]
        self.first = np.searchsorted(self.items, self.items)
        self.display = np.full((group.size, group.slots), EMPTY, np.intp)
        #: For each offer and slot: the slot is free, the item is unseen, and the cap leaves room.
        self.open = np.ones((len(order), group.slots), bool)
        self._room = group.room

    def running_sum(self, values: NDArray) -> NDArray:
        """Add up the rows of offers, starting afresh at each item."""
        sums = values.cumsum(axis=0)
        return sums - (sums - values)[self.first]

    def shown(self) -> NDArray[np.bool_]:
        return self.display[self.people] == self.items[:, None]

    def show(self, item: int, slot: int, threshold: float) -> None:
        """Show an item to all who are open to it and whose share reaches the threshold, keenest first."""
        offers, column = self.items == item, self.display[:, slot]
        room = self._room - np.count_nonzero(column == item)
        chosen = np.flatnonzero(offers & self.open[:, slot] & (self.shares >= threshold))[:room]
        column[self.people[chosen]] = item
        self.open[chosen] = False
        self.open[(column[self.people] != EMPTY) | (offers & (len(chosen) == room)), slot] = False


def round_at_random(group: Group, shares: NDArray, *, rng: Seed) -> Display:
    """Round by AVG: draw an item, a slot and a threshold, and show it to all whose share is above that.

    Draws that would show nothing to anyone are skipped, which leaves the chance of each display as it was.
    """
    generator, board = np.random.default_rng(rng), _Board(group, shares)
    starts = np.unique(board.first)
    while board.open.any():
        keenest = np.maximum.reduceat(board.open * board.shares[:, None], starts)
        reach = keenest.cumsum()
        drawn = int(reach.searchsorted(generator.random() * reach[-1], side="right"))
        row, slot = divmod(drawn, group.slots)
        board.show(board.items[starts[row]], slot, generator.random() * keenest[row, slot])
    return fill(group, board.display)


def round_greedily(group: Group, shares: NDArray, *, foresight: float = 0.25) -> Display:
    """Round by AVG-D, which draws nothing.

    Each step takes the item, slot and threshold with the best immediate gain plus ``foresight`` times the
    relaxed value of the slots that stay empty.
    """
    board = _Board(group, shares)
    people, items = board.people, board.items
    later, earlier = np.nonzero(np.tril((items[:, None] == items) & group.adjacency[np.ix_(people, people)]))
    bond = group.together(people[later], people[earlier], items[later])
    # What one empty slot is worth in the relaxation: to a person, and to two friends who both have it empty.
    own = np.bincount(people, group.alone(people, items) * board.shares, group.size) / group.slots
    joint = np.zeros((group.size, group.size))
    np.add.at(joint, (people[later], people[earlier]), bond * board.shares[later] / group.slots)
    joint += joint.T

    def between_offers(values: NDArray) -> sparse.csr_array:
        return sparse.csr_array((values, (later, earlier)), (len(items), len(items)))

    with_seated = between_offers(bond) + between_offers(bond).T
    # Two friends who sit down together give up their joint value once, not twice.
    with_keener = between_offers(bond + foresight * joint[people[later], people[earlier]])
    alone = group.alone(people, items)[:, None]
    is_threshold = np.append((np.diff(items) != 0) | (np.diff(board.shares) != 0), True)[:, None]
    while board.open.any():
        shown, joins = board.shown(), board.open
        if group.room < group.size:
            seated = np.zeros((len(items), group.slots), int)
            np.add.at(seated, board.first, shown)
            joins = joins & (board.running_sum(joins) + seated[board.first] <= group.room)
        given_up = own[:, None] + joint @ (board.display == EMPTY)
        gain = alone + with_seated @ shown + with_keener @ joins - foresight * given_up[people]
        is_move = is_threshold & (board.running_sum(joins) > 0)
        merit = np.where(is_move, board.running_sum(gain * joins).round(DIGITS), -np.inf)
        offer, slot = divmod(int(merit.argmax()), group.slots)
        board.show(items[offer], slot, board.shares[offer])
    return fill(group, board.display)
