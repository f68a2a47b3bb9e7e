"""Ratings as a table with a header, as bare lines of user, item and rating, or as a matrix."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    CellError,
    Column,
    MissingColumnsError,
    parse_numbers,
    read_table,
    refuse_rows,
)

MAX_RATINGS = 2_000_000
PAIR = ["user", "item"]
_SUFFIXES = (*TABLE_SUFFIXES, ".ascii", ".dat", ".data")
# A fourth cell is taken for a time. Rows of more cells than this are a matrix.
_MAX_LINE_CELLS = 4


def _identifier(*names: str) -> Column:
    return Column(names[0], "text", (*(f"{name} id" for name in names), *names[1:], f"{names[0][0]}id"))


_PAIR = [
    _identifier("user", "customer", "member", "reviewer"),
    _identifier(
        "item", "product", "movie", "film", "book", "song", "video", "business", "sku", "asin", "isbn"
    ),
]
_RATING = Column("rating", "number", ("ratings", "stars", "score", "overall"), minimum=-1e9, maximum=1e9)
_PROPENSITY = Column("propensity", "number", required=False)


def read_ratings(path: str | Path, *, without: str | Path | None = None) -> pd.DataFrame:
    """Read ``user``, ``item``, ``rating`` and any ``propensity`` from a file or a folder.

    Users and items are text, and those of a matrix are numbered from 0. Of a repeated pair the last rating
    is kept. Of a folder's files, those with ``rating`` in their name are read, or all if there are none
    such, but never the file ``without``.
    """
    path = Path(path)
    files = [path]
    if path.is_dir():
        files = [f for f in list_files(path, _SUFFIXES, nested=True) if not (without and f.samefile(without))]
        files = [file for file in files if "rating" in file.name.lower()] or files
    if not files:
        raise InputError(f"{path} holds no file of ratings.")
    ratings = pd.concat(map(_read_file, files), ignore_index=True)
    if len(ratings) > MAX_RATINGS:
        raise InputError(f"{path.name} has {len(ratings):,} ratings, and the limit is {MAX_RATINGS:,}.")
    if ratings.isna().any(axis=None):
        raise InputError(f"Only some files in {path.name} have propensities. Give them in all or none.")
    return ratings.drop_duplicates(PAIR, keep="last", ignore_index=True)


def read_shop(path: str | Path, random: str | Path | None = None) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """Read self-selected ratings and any random ones, which in a folder like Coat's are ``test.ascii``."""
    path = Path(path)
    matrices = {file.stem: file for file in list_files(path, [".ascii"], nested=True)}
    if {"train", "test"} <= matrices.keys():
        path, random = matrices["train"], random or matrices["test"]
    return read_ratings(path, without=random), read_ratings(random) if random else None


def read_pairs(path: str | Path) -> pd.DataFrame:
    """Read a table of ``user`` and ``item`` pairs, or the pairs of a file of ratings without a header."""
    return _read_file(Path(path), _PAIR)[PAIR].reset_index(drop=True)


def _read_file(path: Path, columns: Sequence[Column] = (*_PAIR, _RATING, _PROPENSITY)) -> pd.DataFrame:
    try:
        table = read_table(path, columns)
    except MissingColumnsError:
        rows = {} if path.suffix.lower().startswith(".xls") else _bare_rows(read_text(path))
        first = next(iter(rows.values()), [])
        if len(first) < 3 or not re.fullmatch(r"[\d.,eE+-]+", first[2]):
            raise
        return _without_header(rows, path.name)
    if "propensity" in table:
        outside = ~table["propensity"].between(0, 1, inclusive="right")
        refuse_rows(table, outside, "a propensity is a chance, above 0 and at most 1")
    return table


def _bare_rows(text: str) -> dict[int, list[str]]:
    lines = {
        n: line for n, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;|") and line[0] != "#"
    }
    first = next(iter(lines.values()), "")
    separator = next((mark for mark in ("::", "\t", ";", "|", ",") if first.count(mark) > 1), None)
    return {number: [cell.strip(' "') for cell in line.split(separator)] for number, line in lines.items()}


def _without_header(rows: dict[int, list[str]], source: str) -> pd.DataFrame:
    width, numbers = len(next(iter(rows.values()))), list(rows)
    for number, row in rows.items():
        if len(row) != width or not all(row[:3]):
            raise InputError(f"{source}, row {number}: expected {width} filled cells, as in the first row.")
    is_matrix = width > _MAX_LINE_CELLS
    cells = [cell for row in rows.values() for cell in (row if is_matrix else row[2:3])]
    try:
        values = parse_numbers(cells, decimal=None if "," in "".join(cells) else ".")
    except CellError as error:
        raise InputError(
            f"{source}, row {numbers[error.position // (width if is_matrix else 1)]}: {error}."
        ) from None
    if not is_matrix:
        table = pd.DataFrame([row[:2] for row in rows.values()], numbers, PAIR).assign(rating=values)
        table.attrs["source"] = source
        refuse_rows(table, ~(abs(values) <= _RATING.maximum), "the third cell must be a rating")
        return table
    matrix = np.nan_to_num(values).reshape(-1, width)
    if matrix.all() or abs(matrix).max() > 100 or not matrix.any():
        raise InputError(
            f"{source} is no matrix of ratings with 0 for unrated. Add a header: user, item, rating."
        )
    users, items = matrix.nonzero()
    return pd.DataFrame(
        {"user": users.astype(str), "item": items.astype(str), "rating": matrix[users, items]}
    )
