"""Matches as arrays in the order of play, which is how every model reads them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
GOALS = ["home_goals", "away_goals"]
ODDS = ["odds_home", "odds_draw", "odds_away"]
MAX_TEAMS = 1000


@dataclass(frozen=True)
class History:
    """Played matches. A game day is any date with a match, and they are numbered from 0."""

    teams: pd.Index
    #: Shape (matches, 2): the home and the away side, as places in ``teams``.
    sides: Integers
    goals: Floats
    #: The first match of each game day, and then the number of matches.
    starts: Integers
    #: Each game day's date, in days.
    dates: Integers
    #: Each match's game day.
    days: Integers
    #: Each match's row in the table that it came from.
    rows: Integers

    @classmethod
    def of(cls, matches: pd.DataFrame) -> Self:
        played = np.flatnonzero(matches[GOALS].notna().all(axis=1))
        if not played.size:
            raise InputError("There is no played match to learn from: every row lacks its goals.")
        calendar = matches["date"].to_numpy("datetime64[D]").astype(np.intp)
        rows = played[np.argsort(calendar[played], kind="stable")]
        dates, starts, days = np.unique(calendar[rows], return_index=True, return_inverse=True)
        sides, teams = pd.factorize(matches[["home", "away"]].to_numpy()[rows].ravel(), sort=True)
        if len(teams) > MAX_TEAMS:
            raise InputError(f"{len(teams):,} teams play each other here, and the limit is {MAX_TEAMS:,}.")
        goals = matches[GOALS].to_numpy(float)[rows]
        return cls(
            pd.Index(teams), sides.reshape(-1, 2), goals, np.append(starts, rows.size), dates, days, rows
        )

    @property
    def day_count(self) -> int:
        return self.dates.size

    def between(self, first_day: int, end_day: int) -> slice:
        """Select the matches from ``first_day`` up to, but not on, ``end_day``."""
        return slice(self.starts[max(first_day, 0)], self.starts[end_day])

    def number(self, fixtures: pd.DataFrame) -> Integers:
        """Number the sides of fixtures. Teams without a match here get the two numbers after the last."""
        sides = np.column_stack([self.teams.get_indexer(fixtures[side]) for side in ("home", "away")])
        return np.where(sides < 0, len(self.teams) + np.arange(2), sides)


def outcomes(goals: Floats) -> Integers:
    """Return 0 for a home win, 1 for a draw and 2 for an away win."""
    return (1 - np.sign(goals[:, 0] - goals[:, 1])).astype(np.intp)


def renumber(*sides: Integers) -> tuple[int, list[Integers]]:
    """Number just the teams that occur, so that a fit's cost does not grow with teams long gone."""
    present = np.unique(np.concatenate(sides))
    return present.size, [np.searchsorted(present, each) for each in sides]
