"""A shop in which every user's rating of every item is known, and so is its chance of being observed."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.markets.ratings.base import Floats
from restudy.toolkit.tables import write_table

STAR_SHARES = (0.3, 0.27, 0.22, 0.14, 0.07)
OBSERVED_SHARE = 0.08
# At strength 1, each further star makes a rating this many times as likely to be given.
PER_STAR = 1.5


@dataclass(frozen=True)
class Shop:
    """All ``ratings`` and their ``propensities``, shape (users, items), and how much each item is shown."""

    ratings: Floats
    propensities: Floats
    exposure: pd.Series

    def self_selected(self, rng: int | np.random.Generator) -> pd.DataFrame:
        """Observe each cell with its own chance, and return the ratings with their ``propensity``."""
        cells = np.nonzero(np.random.default_rng(rng).random(self.ratings.shape) < self.propensities)
        return self._table(*cells).assign(propensity=self.propensities[cells])

    def offered_at_random(self, per_user: int, rng: int | np.random.Generator) -> pd.DataFrame:
        """Have each user rate items that were drawn at random."""
        items = np.argsort(np.random.default_rng(rng).random(self.ratings.shape))[:, :per_user]
        return self._table(np.repeat(np.arange(len(items)), items.shape[1]), items.ravel())

    def _table(self, users: np.ndarray, items: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame({"user": users, "item": items, "rating": self.ratings[users, items]})


def simulate_shop(
    users: int = 300, items: int = 300, *, strength: float = 1, rng: int | np.random.Generator = 0
) -> Shop:
    """Make ratings of 1 to 5 from offsets, three factors and noise.

    An earlier recommender shows some items more, partly for their quality and partly by accident. A cell's
    chance of being observed rises with that and with its rating. At ``strength`` 0 all chances are equal.
    """
    if min(users, items) < 2 or strength < 0:
        raise InputError("A shop needs two users and two items or more, and a strength of 0 or more.")
    normal = np.random.default_rng(rng).standard_normal
    quality, taste = normal(items), normal((users, 3)) @ normal((3, items))
    liking = 0.5 * normal((users, 1)) + 0.5 * quality + 0.4 * taste + 0.6 * normal((users, items))
    ratings = 1 + np.searchsorted(np.quantile(liking, np.cumsum(STAR_SHARES)[:-1]), liking).astype(float)
    exposure = np.exp(strength * (0.25 * quality + 0.5 * normal(items)))
    appeal = exposure * PER_STAR ** (strength * ratings)
    return Shop(ratings, np.minimum(OBSERVED_SHARE * appeal / appeal.mean(), 1), pd.Series(exposure))


def write_example(folder: Path) -> None:
    """Write simulated ``ratings.csv``, ``random.csv`` and ``pairs.csv``."""
    shop = simulate_shop(150, 200)
    tables = {
        "ratings": shop.self_selected(1).drop(columns="propensity"),
        "random": shop.offered_at_random(6, 2),
        "pairs": shop.offered_at_random(1, 3).drop(columns="rating"),
    }
    for name, table in tables.items():
        named = table.astype(int).assign(
            user=table["user"].map("u{}".format), item=table["item"].map("i{}".format)
        )
        write_table(named, folder / f"{name}.csv")
