"""The columns that a caller declares, and the search for the row that names them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Literal

import numpy as np

from restudy.errors import InputError
from restudy.toolkit.names import fold
from restudy.toolkit.tables.cells import decimal_mark, parse_numbers
from restudy.toolkit.tables.grids import Grid

Kind = Literal["text", "category", "number", "integer", "boolean", "datetime", "instant", "clock"]
MAX_ROWS_ABOVE_HEADER = 100
TOTALS = ("total", "totals", "grandtotal", "sum")


@dataclass(frozen=True)
class Column:
    """A column that the caller expects.

    Parameters
    ----------
    name
        Its name in the result. A header matches whatever its letter case, spaces or punctuation.
    kind
        ``text`` is kept as written. A ``category`` takes its commonest spelling. A ``datetime`` is the
        clock time as written, an ``instant`` is moved to UTC, and a ``clock`` is seconds since midnight.
        An ``integer`` or ``boolean`` that may be blank comes back as floats.
    aliases
        Other headers that mean the same. Where a file has several, the earliest listed wins.
    required
        Whether the file must have it. An absent column is absent from the result too.
    blank
        Whether cells may be empty. They become NaN, NaT or empty text.
    minimum, maximum
        Bounds on numbers, both included.
    """

    name: str
    kind: Kind = "text"
    aliases: tuple[str, ...] = ()
    required: bool = True
    blank: bool = False
    minimum: float = -np.inf
    maximum: float = np.inf


class MissingColumnsError(InputError):
    """No row of the file names the required columns, so it may be in another layout."""


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: int
    cells: list[str]
    places: dict[Column, int]

    @property
    def fit(self) -> tuple[int, int, int]:
        return sum(column.required for column in self.places), len(self.places), sum(map(bool, self.cells))


def header_key(header: str) -> str:
    return re.sub(r"[\W_]+", "", fold(header))


def find_header(path: str | Path, grids: list[Grid], columns: Sequence[Column], sheet: str | None) -> Header:
    keys = {column: [header_key(name) for name in (column.name, *column.aliases)] for column in columns}
    headers = []
    for grid in grids:
        rows = islice(grid.rows(), MAX_ROWS_ABOVE_HEADER + 1) if sheet in (None, grid.sheet) else ()
        candidates = []
        with suppress(InputError):  # an unclosed quote may only mean that this is the wrong separator
            for number, row in enumerate(rows, 1):
                candidates.append(_as_header(grid, number, row, keys))
        if candidates:
            # Of rows that name equally many columns, the first is the header.
            named = max(candidates, key=lambda header: header.fit[:2])
            headers.append(named if named.places else max(candidates, key=lambda header: header.fit))
    if not headers:
        raise InputError(f"{Path(path).name} has no rows" + (f" on a sheet {sheet!r}." if sheet else "."))
    best = max(headers, key=lambda header: header.fit)
    missing = [column for column in columns if column.required and column not in best.places]
    if missing:
        wanted = "; ".join(" or ".join(map(repr, (column.name, *column.aliases))) for column in missing)
        found = ", ".join(repr(cell[:30]) for cell in best.cells[:12] if cell)
        raise MissingColumnsError(
            f"{best.grid.source} lacks these columns: {wanted}. The likeliest header, row {best.row}, "
            f"has {found or 'nothing'}. Rename or add them."
        )
    sheets = [header.grid.sheet for header in headers if header.fit[0] == best.fit[0] > 0]
    if best.grid.sheet and len(sheets) > 1:
        raise InputError(f"{Path(path).name} has this table on several sheets: {sheets}. Keep one of them.")
    for place in best.places.values():
        if sum(fold(cell) == fold(best.cells[place]) for cell in best.cells) > 1:
            raise InputError(f"{best.grid.source} has two columns named {best.cells[place]!r}. Keep one.")
    # Under a lone header, a semicolon or a bar is part of the text.
    return replace(best, grid=best.grid.uncut) if len(best.cells) == 1 and best.grid.uncut else best


def implied_header(grids: list[Grid], columns: Sequence[Column]) -> Header | None:
    """Name the columns of a file by their order, if its first row has a number in each column of numbers."""
    for grid in grids:
        with suppress(InputError):
            rows = enumerate(islice(grid.rows(), MAX_ROWS_ABOVE_HEADER))
            above, row = next(((n, row) for n, row in rows if "".join(row).strip()), (0, []))
            while row and not row[-1].strip():
                row = row[:-1]
            if len(row) > len(columns) or any(column.required for column in columns[len(row) :]):
                continue
            places = {column: place for place, column in enumerate(columns[: len(row)])}
            numbers = [row[at] for column, at in places.items() if column.kind in ("number", "integer")]
            if (
                row
                and parse_numbers(numbers, decimal=grid.usual_decimal or decimal_mark(numbers) or ",").size
            ):
                return Header(grid, above, [column.name for column in places], places)
    return None


def _as_header(grid: Grid, number: int, row: list[str], keys: dict[Column, list[str]]) -> Header:
    present = {header_key(cell): place for place, cell in reversed(list(enumerate(row)))}
    places = {}
    for column, names in keys.items():
        if (name := next((name for name in names if name in present), None)) is not None:
            places[column] = present.pop(name)
    return Header(grid, number, [cell.strip() for cell in row], places)


def other_places(header: Header, kind: Kind) -> dict[Column, int]:
    places = {}
    taken = {fold(column.name) for column in header.places}
    for place, name in enumerate(header.cells):
        if name and place not in header.places.values():
            if fold(name) in taken:
                raise InputError(f"{header.grid.source} has two columns named {name!r}. Rename one.")
            taken.add(fold(name))
            places[Column(name, kind, blank=True)] = place
    return places
