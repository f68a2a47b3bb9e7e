"""Results and fixtures, in the layout of football-data.co.uk or under plain column names."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from restudy.errors import InputError
from restudy.methods.games.football.history import GOALS, ODDS
from restudy.toolkit.files import list_files
from restudy.toolkit.names import usual_spellings
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, read_table, refuse_rows

MAX_MATCHES = 500_000
MAX_GOALS = 50
_BOOKMAKERS = ("B365", "PS", "PSC", "B365C", "Avg", "AvgC", "BbAv", "WH", "BW")

_DATE = Column("date", "datetime", ("match date", "datetime", "kickoff", "day"))
_TEAMS = [
    Column("home", "text", ("home team", "home club", "team 1", "HT")),
    Column("away", "text", ("away team", "away club", "team 2", "visitor", "AT")),
]
_GOALS = [
    Column(f"{side}_goals", "integer", aliases, blank=True, minimum=0, maximum=MAX_GOALS)
    for side, aliases in [
        ("home", ("FTHG", "HG", "home score", "goals home", "score 1", "hgoal")),
        ("away", ("FTAG", "AG", "away score", "goals away", "score 2", "vgoal")),
    ]
]
# Old files write 0 for odds that are missing, so the bounds are checked later.
_ODDS = [
    Column(f"odds_{side}", "number", (f"{side} odds", *(name + side[0] for name in _BOOKMAKERS)), False, True)
    for side in ("home", "draw", "away")
]


def read_matches(path: str | Path, *, fixtures: str | Path | None = None) -> pd.DataFrame:
    """Read results from a table, or from all tables in a folder and its subfolders, in the order of play.

    A row without goals is a fixture, and so is each row of the table ``fixtures``. A match that is listed
    twice counts once.
    """
    path = Path(path)
    files = list_files(path, TABLE_SUFFIXES, nested=True) if path.is_dir() else [path]
    files = [file for file in files if not (path.is_dir() and fixtures and file.samefile(fixtures))]
    if not files:
        raise InputError(f"{path} holds no CSV or Excel file of results.")
    return join_matches([*map(_read_results, files), *([read_fixtures(fixtures)] if fixtures else [])])


def join_matches(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Join tables of results and fixtures, with one spelling for each team and one row for each match."""
    matches = pd.concat(tables, ignore_index=True)
    if len(matches) > MAX_MATCHES:
        raise InputError(f"These are {len(matches):,} matches, and the limit is {MAX_MATCHES:,}.")
    usual = usual_spellings([*matches["home"], *matches["away"]])
    matches = matches.assign(home=matches["home"].map(usual), away=matches["away"].map(usual))
    matches["date"] = matches["date"].dt.normalize()
    matches = matches.drop_duplicates(["date", "home", "away", *GOALS])
    played = matches.dropna(subset=GOALS)
    for match in played[played.duplicated(["date", "home", "away"])].itertuples():
        raise InputError(f"{match.home} v {match.away} on {match.date:%Y-%m-%d} has two scores. Keep one.")
    return matches.sort_values("date", kind="stable", ignore_index=True)


def read_fixtures(path: str | Path) -> pd.DataFrame:
    """Read matches to forecast: ``home``, ``away`` and, if there is one, ``date``."""
    return _read_sides(path, [replace(_DATE, required=False, blank=True)])


def _read_sides(path: str | Path, columns: list[Column]) -> pd.DataFrame:
    table = read_table(path, [*_TEAMS, *columns])
    refuse_rows(table, table["home"].str.casefold() == table["away"].str.casefold(), "a team plays itself")
    return table


def _read_results(path: Path) -> pd.DataFrame:
    table = _read_sides(path, [_DATE, *_GOALS, *_ODDS])
    refuse_rows(table, table[GOALS].isna().sum(axis=1) == 1, "only one side's goals are given")
    if present := [name for name in ODDS if name in table]:
        table[present] = table[present].mask(table[present] == 0)
        refuse_rows(
            table, (table[present] < 1).any(axis=1), "odds must be decimal odds, which are at least 1"
        )
    return table
