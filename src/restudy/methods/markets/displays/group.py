"""The problem: a group of friends, the rules of their display, and its score."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError

#: For each person and slot, the number of the item shown.
Display = NDArray[np.intp]
Seed = int | list[int] | np.random.Generator
EMPTY = -1
MAX_SLOTS = 30
# Values are rounded before they are compared, so that no tie is broken by a processor's last digit.
DIGITS = 9


class Score(NamedTuple):
    """The two parts of a display's score, each already weighted."""

    personal: float
    social: float

    @property
    def total(self) -> float:
        """Their sum, which the methods maximise."""
        return self.personal + self.social


@dataclass(frozen=True, eq=False)
class Group:
    """People who walk through a shop together.

    Each person earns ``1 - social_weight`` times their taste for every item that they see. For every friend
    who sees it in the same slot, they also earn ``social_weight`` times the lesser of the two tastes.

    Parameters
    ----------
    taste
        Shape (people, items), zero or more.
    friends
        Shape (friendships, 2): pairs of people, each pair once.
    slots
        How many items each person sees. Nobody sees one twice.
    social_weight
        From 0, where only taste counts, to 1, where only company does.
    cap
        The most people who may see one item in one slot, or 0 for no limit.
    people, items
        Their names, if they have any.
    """

    taste: NDArray[np.float64]
    friends: NDArray[np.intp]
    slots: int = 5
    social_weight: float = 0.5
    cap: int = 0
    people: tuple[str, ...] = ()
    items: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        taste, friends = np.array(self.taste, float), np.array(self.friends, np.intp).reshape(-1, 2)
        if taste.ndim != 2 or not taste.size or not (np.isfinite(taste) & (taste >= 0)).all():
            raise InputError("taste must be a matrix of people by items, with finite scores of 0 or more.")
        size, stock = taste.shape
        distinct = {frozenset(pair) for pair in friends.tolist() if pair[0] != pair[1]}
        if len(distinct) < len(friends) or not np.isin(friends, range(size)).all():
            raise InputError(f"friends must list pairs of two people from 0 to {size - 1}, each pair once.")
        if not (1 <= self.slots <= MAX_SLOTS and 0 <= self.social_weight <= 1 and self.cap >= 0):
            raise InputError(f"slots must be from 1 to {MAX_SLOTS}, social_weight 0 to 1, and cap 0 or more.")
        if stock < self.slots:
            raise InputError(f"{self.slots} slots need as many items, and there are {stock}. Lower slots.")
        if self.room * stock < size:
            raise InputError(
                f"With a cap of {self.cap}, {stock} items cannot serve {size} people at once. "
                f"Raise cap to {-(-size // stock)} or more."
            )
        object.__setattr__(self, "taste", taste)
        object.__setattr__(self, "friends", friends)
        object.__setattr__(self, "people", self.people or tuple(map(str, range(size))))
        object.__setattr__(self, "items", self.items or tuple(map(str, range(stock))))

    @property
    def size(self) -> int:
        """The number of people."""
        return len(self.taste)

    @property
    def room(self) -> int:
        """How many people can share a view."""
        return min(self.cap or self.size, self.size)

    @cached_property
    def adjacency(self) -> NDArray[np.bool_]:
        """Shape (people, people): who is whose friend."""
        matrix = np.zeros((self.size, self.size), bool)
        matrix[tuple(self.friends.T)] = True
        return matrix | matrix.T

    def alone(self, person: int | NDArray, item: slice | NDArray) -> NDArray[np.float64]:
        """Return what it is worth that a person sees an item."""
        return (1 - self.social_weight) * self.taste[person, item]

    def together(self, one: int | NDArray, other: NDArray, item: slice | NDArray) -> NDArray[np.float64]:
        """Return what two friends gain between them by seeing an item in the same slot."""
        return 2 * self.social_weight * np.minimum(self.taste[one, item], self.taste[other, item])

    def shared(self, display: Display) -> NDArray[np.bool_]:
        """Tell for each friendship and slot whether the two see the same item."""
        return display[self.friends[:, 0]] == display[self.friends[:, 1]]

    def score(self, display: Display) -> Score:
        """Score a full display of shape (people, slots)."""
        one, other = self.friends.T
        social = self.together(one[:, None], other[:, None], display[one])[self.shared(display)]
        personal = self.alone(np.arange(self.size)[:, None], display)
        return Score(float(personal.sum()), float(social.sum()))

    @cached_property
    def shortlist(self) -> NDArray[np.bool_]:
        """Shape (people, items): the offers worth considering. Some best display uses no others.

        A person can always switch to one of their favourites, since the other slots and the cap block only so
        many. An item that cannot beat those even with every friend watching is left out.
        """
        always_one_free = self.slots + (self.size - 1) // self.room
        favourites = np.argsort(-self.taste, axis=1, kind="stable")[:, :always_one_free]
        keep = np.zeros(self.taste.shape, bool)
        for person, own in enumerate(favourites):
            liked, friends = np.flatnonzero(self.taste[person]), np.flatnonzero(self.adjacency[person])
            at_best = self.alone(person, liked) + self.together(person, friends[:, None], liked).sum(axis=0)
            keep[person, liked] = (at_best - self.alone(person, own[-1])).round(DIGITS) > 0
            keep[person, own] = True
        return keep
