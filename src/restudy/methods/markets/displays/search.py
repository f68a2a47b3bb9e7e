"""Improve a display by moving whole subgroups, with a falling tolerance for moves that lose."""

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from restudy.methods.markets.displays.group import DIGITS, Display, Group, Seed

# Who comes along when one person is shown an item. It spreads from friend to friend.
NOBODY, SAME_VIEW, SEES_IT_ELSEWHERE, LIKES_IT, SWAPS_BOTH_SLOTS = range(5)
# Tastes become whole numbers, so that the search takes the same path on every processor.
_UNITS = 1_000_000


def improve(group: Group, display: Display, *, effort: int = 2000, rng: Seed) -> Display:
    """Try ``effort`` moves for each person and slot, and return the best display seen.

    The result obeys the cap, and never scores less than the display given.
    """
    unit = _UNITS / (group.taste.max() or 1)
    alone = np.rint(unit * (1 - group.social_weight) * group.taste).astype(np.int64)
    together = np.rint(unit * 2 * group.social_weight * group.taste).astype(np.int64)
    friends, offers = sparse.csr_array(group.adjacency), sparse.csr_array(group.shortlist)
    lists = [part.astype(np.intp) for rows in (friends, offers) for part in (rows.indptr, rows.indices)]
    dice = np.random.default_rng(rng).integers(2**62, size=effort * display.size)
    score = group.score(display).total
    tolerance = round(unit * score / display.size)
    found = _search(display.astype(np.intp), alone, together, tuple(lists), group.room, tolerance, dice)
    return found if round(group.score(found).total - score, DIGITS) > 0 else display


@numba.njit(cache=True)
def _search(
    display: Display,
    alone: NDArray,
    together: NDArray,
    lists: tuple[NDArray, ...],
    room: int,
    tolerance: int,
    dice: NDArray,
) -> Display:
    friends_at, friends, offers_at, offers = lists
    size, slots = display.shape
    best, lead = display.copy(), 0
    party, joined = np.zeros(size, np.intp), np.zeros(size, np.intp)
    undo = np.zeros((2 * size, 3), np.intp)
    for step in range(1, len(dice) + 1):
        roll, person = divmod(dice[step - 1], size)
        roll, slot = divmod(roll, slots)
        roll, second = divmod(roll, slots)
        roll, kind = divmod(roll, 5)
        roll, pick = divmod(roll, 1 << 16)
        roll, luck = divmod(roll, 1024)
        known = friends_at[person + 1] - friends_at[person]
        if roll % 2 and known:
            item = display[friends[friends_at[person] + pick % known], slot]
        else:
            item = offers[offers_at[person] + pick % (offers_at[person + 1] - offers_at[person])]
        if (second == slot) if kind == SWAPS_BOTH_SLOTS else (item == display[person, slot]):
            continue

        party[0], joined[person], count, done = person, step, 1, 0
        while kind != NOBODY and done < count < room:
            member = party[done]
            done += 1
            for at in range(friends_at[member], friends_at[member + 1]):
                friend = friends[at]
                if joined[friend] == step or count == room:
                    continue
                comes = display[friend, slot] == display[member, slot]
                if kind == SWAPS_BOTH_SLOTS:
                    comes = comes or display[friend, second] == display[member, second]
                elif kind == SEES_IT_ELSEWHERE:
                    comes = _place(display, friend, item) >= 0
                elif kind == LIKES_IT:
                    comes = together[friend, item] > 0
                if comes:
                    party[count], joined[friend] = friend, step
                    count += 1

        change, edits = 0, 0
        for index in range(count):
            member = party[index]
            new = display[member, second] if kind == SWAPS_BOTH_SLOTS else item
            # Whoever sees the item in another slot gets the displaced one there.
            for where, what in ((_place(display, member, new), display[member, slot]), (slot, new)):
                if where >= 0 and display[member, where] != what:
                    old = display[member, where]
                    change += alone[member, what] - alone[member, old]
                    for at in range(friends_at[member], friends_at[member + 1]):
                        theirs = display[friends[at], where]
                        if theirs in (what, old):
                            bond = min(together[member, theirs], together[friends[at], theirs])
                            change += bond if theirs == what else -bond
                    undo[edits, 0], undo[edits, 1], undo[edits, 2] = member, where, old
                    display[member, where] = what
                    edits += 1

        keep = -change <= tolerance * luck // 1024 * (len(dice) - step) // len(dice)
        for edit in range(edits if keep and room < size else 0):
            where, viewers = undo[edit, 1], 0
            for other in range(size):
                viewers += display[other, where] == display[undo[edit, 0], where]
            keep = keep and viewers <= room
        if not keep:
            for edit in range(edits):
                display[undo[edit, 0], undo[edit, 1]] = undo[edit, 2]
        elif (lead := lead + change) > 0:
            best, lead = display.copy(), 0
    return best


@numba.njit(cache=True)
def _place(display: Display, person: int, item: int) -> int:
    for slot in range(display.shape[1]):
        if display[person, slot] == item:
            return slot
    return -1
