"""Complete a display in which the cap has left people with an empty slot."""

import numpy as np

from restudy.methods.markets.displays.group import DIGITS, EMPTY, Display, Group


def fill(group: Group, display: Display) -> Display:
    """Give each empty slot, in place, the item that adds most to the score among those allowed."""
    for person, slot in np.argwhere(display == EMPTY):
        column, row = display[:, slot], display[person]
        friends = np.flatnonzero(group.adjacency[person] & (column != EMPTY))
        gain = group.alone(person, slice(None))
        np.add.at(gain, column[friends], group.together(person, friends, column[friends]))
        gain[row[row != EMPTY]] = -np.inf
        has_room = np.bincount(column[column != EMPTY], minlength=len(gain)) < group.room
        allowed = np.where(has_room, gain.round(DIGITS), -np.inf)
        if np.isfinite(allowed.max()):
            display[person, slot] = allowed.argmax()
        else:
            unseen, spare = gain.round(DIGITS).argmax(), has_room.argmax()
            _make_room(display, person, slot, int(unseen), int(spare), group.room)
    return display


def _make_room(display: Display, person: int, slot: int, unseen: int, spare: int, room: int) -> None:
    """Show an item that is full, and pass the overflow along a chain of people who swap it for a spare one.

    This is the step by which König coloured the edges of a bipartite graph, and it always ends.
    """
    moved = np.zeros(len(display), bool)
    while True:
        display[person, slot], moved[person] = unseen, True
        viewers = display[:, slot] == unseen
        if viewers.sum() <= room:
            return
        person = int((viewers & ~moved).argmax())
        clash = np.flatnonzero(display[person] == spare)
        display[person, slot] = spare
        if not clash.size:
            return
        slot = clash[0]
