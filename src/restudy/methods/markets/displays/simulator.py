"""Made-up shops: a small one to look at, a larger one to test on, and one whose best display is known."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.markets.displays.group import Group, Seed
from restudy.toolkit.tables import write_table

_ROOMS = {
    "lounge": ("sofa", "lamp", "rug", "shelf", "clock", "vase"),
    "kitchen": ("kettle", "pan", "whisk", "mug", "knife", "jug"),
    "garden": ("spade", "hose", "bench", "fern", "rake", "grill"),
    "camping": ("tent", "kayak", "torch", "stove", "map", "boots"),
    "music": ("guitar", "drum", "flute", "radio", "banjo", "piano"),
}
_TAGS = pd.DataFrame([(item, room) for room in _ROOMS for item in _ROOMS[room]], columns=["item", "tag"])


def furniture_trip() -> Group:
    """Return six friends, eight items and three slots, made up to show the problem."""
    stars = [
        [5, 4, 0, 3, 0, 0, 1, 0],
        [3, 5, 4, 2, 0, 0, 0, 0],
        [4, 0, 5, 3, 3, 0, 0, 0],
        [0, 0, 1, 3, 5, 3, 0, 4],
        [0, 0, 0, 3, 3, 5, 4, 0],
        [1, 0, 0, 2, 0, 4, 5, 3],
    ]
    friends = [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (3, 5), (4, 5)]
    items = ("sofa", "lamp", "rug", "grill", "tent", "kayak", "boots", "drum")
    return Group(np.divide(stars, 5), np.array(friends), slots=3, people=tuple("ABCDEF"), items=items)


def planted_cliques(cliques: int, size: int, slots: int, *, rng: Seed) -> tuple[Group, float]:
    """Make cliques of friends with separate tastes, and return the group with its best possible score.

    Each clique likes its own ``slots`` items. Each member likes one other item still more, but the company
    that they would lose outweighs it. So the best display keeps every clique together, on its own items.
    """
    generator, people = np.random.default_rng(rng), cliques * size
    clique = np.arange(people) // size
    common = generator.uniform(0.6, 0.9, (people, cliques * slots))
    common *= clique[:, None] == np.arange(cliques * slots) // slots
    friends = np.array([pair for pair in combinations(range(people), 2) if len(set(clique[[*pair]])) == 1])
    best = common.sum() / 2 + np.minimum(*common[friends.T]).sum()
    return Group(np.hstack([common, np.eye(people)]), friends, slots), float(best)


def simulate_tables(people: int = 90, *, rng: Seed) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Simulate the preferences, friendships and tags of a shop, as :class:`Shop` takes them.

    People come in circles of six, who are mostly friends and lean towards the same kind of goods.
    """
    generator, circle = np.random.default_rng(rng), np.arange(people) // 6
    names = np.array([f"Shopper {number}" for number in range(1, people + 1)])
    leaning = circle[:, None] % len(_ROOMS) == pd.factorize(_TAGS["tag"])[0]
    appeal = 1.5 * leaning + generator.normal(0, 0.5, len(_TAGS)) + generator.normal(size=leaning.shape)
    person, item = np.nonzero(appeal >= np.sort(appeal)[:, [-10]])
    stars = np.clip(np.rint(1 + 1.5 * appeal[person, item]), 1, 5).astype(int)
    preferences = pd.DataFrame(
        {"user": names[person], "item": _TAGS["item"].to_numpy()[item], "score": stars}
    )
    linked = generator.random((people, people)) < np.where(circle[:, None] == circle, 0.6, 1.5 / people)
    pairs = np.argwhere(np.triu(linked, 1) | np.eye(people, k=1, dtype=bool))
    return preferences, pd.DataFrame(names[pairs], columns=["user", "friend"]), _TAGS.copy()


def write_example(folder: Path) -> None:
    """Write the preferences, friendships and tags of a simulated shop, and two groups of its customers."""
    preferences, friends, tags = simulate_tables(12, rng=0)
    groups = pd.DataFrame({"user": preferences["user"].unique(), "group": ["Friday"] * 7 + ["Saturday"] * 5})
    for name, table in {
        "preferences": preferences,
        "friends": friends,
        "tags": tags,
        "outings": groups,
    }.items():
        write_table(table, folder / f"{name}.csv")
