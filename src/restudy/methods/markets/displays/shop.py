"""A shop's customers and their friendships, and the groups that they form."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from restudy.errors import InputError
from restudy.methods.markets.displays.group import Group, Seed
from restudy.methods.markets.displays.ordering import Tags
from restudy.toolkit.names import fold

MAX_PEOPLE = 20_000
MAX_GROUP = 100
MAX_GROUP_ITEMS = 100_000


class Shop:
    """Everyone's tastes and friendships.

    Parameters
    ----------
    preferences
        ``user``, ``item`` and ``score``. Each score is divided by that person's highest, and an item without
        one counts as 0. Of a repeated pair, ratings keep the last and counts add up.
    friends
        ``user`` and ``friend``. A link in one direction is enough.
    tags
        ``item`` and ``tag``, which say what items are related.
    counts
        Whether scores count plays or purchases. If so, ``log(1 + score)`` is taken first.

    Attributes
    ----------
    people, items
        Their names, in order of first appearance.
    strangers
        Names in ``friends`` that have no preferences. Their links are left out.
    """

    def __init__(
        self,
        preferences: pd.DataFrame,
        friends: pd.DataFrame,
        tags: pd.DataFrame | None = None,
        *,
        counts: bool = False,
    ) -> None:
        if not (preferences["score"] >= 0).all() or not preferences["score"].any():
            raise InputError("Scores must be 0 or more, and not all 0. Shift them so that the worst is 0.")
        rows, self.people = pd.factorize(preferences["user"].astype(str))
        columns, self.items = pd.factorize(preferences["item"].astype(str))
        if len(self.people) > MAX_PEOPLE:
            raise InputError(f"There are {len(self.people):,} people, and the limit is {MAX_PEOPLE:,}.")
        scores = preferences["score"].groupby([rows, columns])
        score = np.log1p(scores.sum()) if counts else scores.last()
        taste = (score / score.groupby(level=0).transform("max")).fillna(0).round(6)
        cells = tuple(taste.index.get_level_values(level) for level in (0, 1))
        self._taste = sparse.csr_array((taste.to_numpy(), cells))
        self._by_popularity = np.argsort(-np.bincount(columns), kind="stable")

        named = friends[["user", "friend"]].astype(str).to_numpy().ravel()
        ends = _positions(named, self.people)
        self.strangers: list[str] = list(dict.fromkeys(named[ends < 0]))
        one, other = ends.reshape(-1, 2).T
        valid = (one >= 0) & (other >= 0) & (one != other)
        if len(friends) and not valid.any():
            raise InputError("No friendship joins two people who have preferences. Use the same names.")
        links = sparse.csr_array((valid[valid], (one[valid], other[valid])), (len(self.people),) * 2)
        self._links = links + links.T
        self.tags: Tags = {}
        if tags is not None:
            tagged = _positions(tags["item"].astype(str), self.items)
            if (tagged < 0).all():
                raise InputError("No tagged item appears in the preferences. Use the same names.")
            self.tags = tags["tag"][tagged >= 0].groupby(self.items[tagged[tagged >= 0]]).agg(set).to_dict()

    @property
    def friendships(self) -> int:
        """The number of pairs of friends."""
        return self._links.nnz // 2

    def group(self, members: Sequence[int], **rules: Any) -> Group:
        """Make a :class:`Group` of these positions in ``people``, with its ``slots``, weight and ``cap``."""
        rows = np.asarray(members)
        taste = self._taste[rows]
        # Best sellers stand by, in case the members know too few items to fill their slots.
        stock = np.union1d(taste.indices, self._by_popularity[: rules.get("slots", Group.slots) + len(rows)])
        if len(rows) > MAX_GROUP or len(stock) > MAX_GROUP_ITEMS:
            raise InputError(
                f"A group has {len(rows):,} people and {len(stock):,} items, and the limits are "
                f"{MAX_GROUP} and {MAX_GROUP_ITEMS:,}. Split it."
            )
        friends = np.argwhere(np.triu(self._links[rows][:, rows].toarray()))
        names: dict[str, Any] = {"people": tuple(self.people[rows]), "items": tuple(self.items[stock])}
        return Group(taste[:, stock].toarray(), friends, **names, **rules)

    def walks(self, size: int, count: int, *, rng: Seed) -> list[list[int]]:
        """Draw ``count`` connected groups, each the first ``size`` people met on a random walk."""
        generator = np.random.default_rng(rng)
        component = connected_components(self._links)[1]
        starts = np.flatnonzero(np.bincount(component)[component] >= size)
        if not starts.size:
            raise InputError(f"No {size} people are connected by friendships. Lower group_size.")
        groups = []
        for person in generator.choice(starts, count):
            met = {int(person)}
            while len(met) < size:
                friends = self._friends_of(person)
                person = friends[generator.integers(len(friends))]
                met.add(int(person))
            groups.append(sorted(met))
        return groups

    def parties(self, size: int, listed: pd.DataFrame | None = None) -> dict[str, list[int]]:
        """Say who shops with whom: as ``listed`` by ``user`` and ``group``, or else everyone together.

        Over 100 unlisted people form groups of ``size``, each grown by whoever has most friends in it.
        """
        if listed is not None:
            members = _positions(listed["user"], self.people)
            if (members < 0).any():
                raise InputError(
                    f"{listed['user'][members < 0].iloc[0]!r} is in a group but has no preferences."
                )
            by_group = pd.Series(members).groupby(listed["group"].to_numpy(), sort=False)
            return {str(name): sorted(set(rows)) for name, rows in by_group}
        everyone = len(self.people)
        if everyone <= MAX_GROUP:
            return {"1": list(range(everyone))}
        # Among equals, the one with the fewest friends goes first, having the fewest other chances.
        degrees = np.diff(self._links.indptr)
        priority = np.where(degrees > 0, 1 / (1 + degrees), 0)
        parties = {}
        for number, start in enumerate(range(0, everyone, size), 1):
            pull, party = priority.copy(), []
            for _ in range(min(size, everyone - start)):
                party.append(person := int(pull.argmax()))
                pull[self._friends_of(person)] += 1
                pull[person] = priority[person] = -np.inf
            parties[str(number)] = sorted(party)
        return parties

    def _friends_of(self, person: int) -> np.ndarray:
        return self._links.indices[self._links.indptr[person] : self._links.indptr[person + 1]]


def _positions(names: Any, known: pd.Index) -> np.ndarray:
    """Find names whatever their letter case and spacing. An unknown one gets -1."""
    places = {fold(name): place for place, name in enumerate(known)}
    found = {name: places.get(fold(name), -1) for name in set(names)}
    return np.array([found[name] for name in names], np.intp)
