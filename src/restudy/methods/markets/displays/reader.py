"""Preferences, friendships, tags and groups, as tables or in the layouts of Last.fm and FilmTrust."""

import re
from pathlib import Path

import pandas as pd

from restudy.errors import InputError
from restudy.methods.markets.displays.shop import Shop
from restudy.methods.markets.ratings import read_ratings
from restudy.toolkit.files import list_files
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    Column,
    MissingColumnsError,
    read_grids,
    read_table,
    refuse_rows,
)

MAX_ROWS = 2_000_000


def _names(*names: str) -> Column:
    return Column(names[0], "category", (*names[1:], *(f"{name} id" for name in names)))


_USER = _names("user", "customer", "person", "shopper", "member", "name")
_ITEM = _names("item", "product", "artist", "movie", "film", "song", "book", "sku")
_SCORES = ("preference", "rating", "stars", "plays", "play count", "count", "purchases", "weight")
_SCORE = Column("score", "number", _SCORES, minimum=0, maximum=1e12)
_ONE = ("user 1", "user a", "friend 1", "friend a", "person 1", "person a", "source", "from", "truster", "u")
_OTHER = ("user 2", "user b", "friend 2", "friend b", "person 2", "person b", "target", "to", "trustee", "v")
_FRIENDS = [_names("user", *_ONE, "trustor", *_USER.aliases[:5]), _names("friend", *_OTHER)]
_TAGS = [_ITEM, _names("tag", "category", "genre")]


def read_shop(
    preferences: str | Path,
    friends: str | Path | None = None,
    tags: str | Path | None = None,
    *,
    counts: bool = False,
) -> Shop:
    """Read a shop from its files, or from one folder in which they are known by their names.

    With ``counts``, the scores count plays or purchases. See :class:`Shop`.
    """
    preferences = Path(preferences)
    if preferences.is_dir():
        folder = preferences
        friends = friends or _find(folder, r".*(friend|trust|user_user(?!\(knn)).*")
        tags = tags or _find(folder, r"(artist|item)_tags?")
        preferences = _find(folder, r".*pref.*|user_(artist|item)s?|plays|scores") or folder
    scores = _read_preferences(preferences)
    if friends is None:
        raise InputError("This job also needs friends, a table of user and friend. Give -p friends=PATH.")
    tagged = _read_pairs(Path(tags), _TAGS) if tags else None
    return Shop(scores, _read_pairs(Path(friends), _FRIENDS), tagged, counts=counts)


def read_groups(path: str | Path) -> pd.DataFrame:
    """Read who is shopping: ``user``, and ``group`` if there are several."""
    table = read_table(path, [_USER, Column("group", "category", ("party", "group id"), required=False)])
    return table if "group" in table else table.assign(group="1")


def _find(folder: Path, pattern: str) -> Path | None:
    files = list_files(folder, (*TABLE_SUFFIXES, ".dat"), nested=True)
    found = [file for file in files if re.fullmatch(pattern, file.stem.lower())]
    if len(found) > 1:
        raise InputError(f"{folder.name} holds both {found[0].name} and {found[1].name}. Keep one of them.")
    return found[0] if found else None


def _read_preferences(path: Path) -> pd.DataFrame:
    if path.is_dir():
        return read_ratings(path).rename(columns={"rating": "score"})
    try:
        return _within_limit(read_table(path, [_USER, _ITEM, _SCORE]), path)
    except MissingColumnsError as missing:
        try:
            return read_ratings(path).rename(columns={"rating": "score"})
        except MissingColumnsError:
            raise missing from None


def _read_pairs(path: Path, columns: list[Column]) -> pd.DataFrame:
    try:
        return _within_limit(read_table(path, columns), path)
    except MissingColumnsError:
        lines = enumerate(read_grids(path, spaces=True)[0].rows(), 1)
        cells = {number: [cell.strip() for cell in line if cell.strip()] for number, line in lines}
        rows = {number: row for number, row in cells.items() if row and row[0][0] != "#"}
        # Only numbers can do without a header: a first row of words might be one that we do not know.
        first = next(iter(rows.values()), [])
        if len(first) < 2 or not "".join(first[:2]).isdigit():
            raise
    table = pd.DataFrame([row[:2] for row in rows.values()], list(rows), [c.name for c in columns])
    table.attrs["source"] = path.name
    uneven = [len(row) != len(first) for row in rows.values()]
    refuse_rows(table, uneven, f"expected {len(first)} cells, as in the first row")
    return _within_limit(table, path)


def _within_limit(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    if len(table) > MAX_ROWS:
        raise InputError(f"{path.name} has {len(table):,} rows, and the limit is {MAX_ROWS:,}.")
    return table
