"""Read the rows below a header, and give each column its declared type."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.toolkit.names import usual_spellings
from restudy.toolkit.tables.cells import (
    AmbiguousNumberError,
    CellError,
    decimal_mark,
    is_missing,
    parse_numbers,
    parse_truths,
)
from restudy.toolkit.tables.dates import parse_clocks, parse_datetimes
from restudy.toolkit.tables.grids import Grid, read_grids, text_grids
from restudy.toolkit.tables.headers import (
    TOTALS,
    Column,
    Header,
    Kind,
    find_header,
    header_key,
    implied_header,
    other_places,
)
from restudy.toolkit.tables.plain import plain_columns, top_of
from restudy.toolkit.tables.writer import restore

_NUMBER_LIKE = re.compile(r"[+−-]?[\d.,' \u00a0\u202f]*\d[.,]?(?:[eE][+-]?\d+)?")


def read_table(
    path: str | Path,
    columns: Sequence[Column],
    *,
    others: Kind | None = None,
    sheet: str | None = None,
    spaces: bool = False,
    headerless: bool = False,
) -> pd.DataFrame:
    """Read a CSV or Excel table by its declared columns.

    The separator, sheet and header row are the ones that yield the declared names. Empty rows,
    comment rows, repeated headers and a closing row of totals are passed over.

    Parameters
    ----------
    others
        The kind of every undeclared column, which may have blanks. Without it they are left out.
    sheet
        The sheet to read, where several of a workbook's sheets hold the columns.
    spaces
        Whether white space may part the cells, as in the data files of scientific programs.
    headerless
        Whether a file may lack a header. It then holds the declared columns in their order, and is known
        by a first row that has a number in each column of numbers.

    Returns
    -------
    pandas.DataFrame
        Indexed by row number as a spreadsheet shows it, ready for :func:`refuse_rows`.
    """

    def header_in(grids: list[Grid]) -> tuple[Header, dict[Column, int]]:
        header = (headerless and implied_header(grids, columns)) or find_header(path, grids, columns, sheet)
        return header, header.places | (other_places(header, others) if others else {})

    if top := top_of(path):
        with suppress(InputError):
            return _read_plain(path, top[1], *header_in(text_grids(top[0], Path(path), spaces=spaces)))
    return _read_carefully(*header_in(read_grids(path, spaces=spaces)))


def _read_plain(path: str | Path, encoding: str, header: Header, places: dict[Column, int]) -> pd.DataFrame:
    read = plain_columns(path, encoding, header, places)
    if read is None:
        raise InputError("not plain")
    rows, cells = read
    for column, values in cells.items():
        if isinstance(values, list):
            cells[column] = _convert(column, cells, header.grid)
            continue
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        is_whole = column.kind == "integer"
        if (
            (low < column.minimum or high > column.maximum or np.isinf([low, high]).any())
            or (is_whole and ((values % 1 > 0).any() or max(-low, high) > 2**53))
            or (not column.blank and np.isnan(values).any())
        ):
            raise InputError("not plain")
        cells[column] = values.astype(np.int64) if is_whole and not column.blank else values
    frame = pd.DataFrame({column.name: values for column, values in cells.items()}, index=rows, copy=False)
    frame.attrs["source"] = header.grid.source
    return frame


def _read_carefully(header: Header, places: dict[Column, int]) -> pd.DataFrame:
    row_numbers, cells = _body(header, places)
    source = header.grid.source
    if not row_numbers:
        raise InputError(f"{source} has a header and no rows below it.")
    table = {}
    for column, place in places.items():
        try:
            table[column.name] = _convert(column, cells, header.grid)
        except CellError as error:
            where = f"{source}, row {row_numbers[error.position]}, column {header.cells[place]!r}"
            raise InputError(f"{where}: {error}.") from None
    frame = pd.DataFrame(table, index=pd.Index(row_numbers, name="row"))
    frame.attrs["source"] = source
    return frame


def read_mixed_table(
    path: str | Path, columns: Sequence[Column], *, verbatim: Collection[str] = ()
) -> pd.DataFrame:
    """Read a table whose other columns are not known beforehand.

    A column that is undeclared, or declared as numbers, is read as numbers if most of its filled cells
    are, and otherwise as a category. So one mistyped number is refused by its row, not taken for a word.
    Words such as ``NA`` become empty, except in the ``verbatim`` columns, where they may be initials.
    """
    as_text = [replace(column, kind="text") for column in columns]
    table = None
    if top := top_of(path):
        with suppress(InputError):
            header = find_header(path, text_grids(top[0], Path(path), spaces=False), as_text, None)
            places = header.places | other_places(header, "text")
            kinds = _mixed_kinds(_read_carefully(header, places), columns)
            table = _read_plain(path, top[1], header, {kinds[text.name]: at for text, at in places.items()})
    if table is None:
        text = read_table(path, as_text, others="text")
        kinds = _mixed_kinds(text, columns)
        words = [column for column in kinds.values() if column.kind == "category"]
        declared = {column.name: column for column in (*columns, *words)}
        table = read_table(path, list(declared.values()), others="number")[list(text)]
    for name in table.select_dtypes(exclude="number"):
        if name not in verbatim:
            blanks = [cell for cell in table[name].unique() if is_missing(cell) and cell.lower() != "none"]
            table[name] = table[name].mask(table[name].isin(blanks), "")
    return table


def _mixed_kinds(text: pd.DataFrame, columns: Sequence[Column]) -> dict[str, Column]:
    declared = {column.name: column for column in columns}
    kinds = {}
    for name in text:
        column = declared.get(name, Column(name, "number", blank=True))
        filled = [cell for cell in text[name].iloc[:: len(text) // 1000 + 1] if not is_missing(cell)]
        filled = filled or [cell for cell in text[name] if not is_missing(cell)]
        is_words = 2 * sum(bool(_NUMBER_LIKE.fullmatch(cell)) for cell in filled) < len(filled)
        kinds[name] = replace(column, kind="category") if column.kind == "number" and is_words else column
    return kinds


def refuse_rows(table: pd.DataFrame, bad: ArrayLike, problem: str) -> None:
    """Refuse a table from :func:`read_table` if any row is bad, naming the file and the first such row."""
    rows = np.flatnonzero(np.asarray(bad, dtype=bool))
    if len(rows):
        more = f" (and {len(rows) - 1} more)" if len(rows) > 1 else ""
        raise InputError(
            f"{table.attrs.get('source', 'The table')}, row {table.index[rows[0]]}{more}: {problem}."
        )


def _body(header: Header, places: dict[Column, int]) -> tuple[list[int], dict[Column, list[str]]]:
    width = len(header.cells)
    row_numbers = []
    cells: dict[Column, list[str]] = {column: [] for column in places}
    sinks = [(cells[column].append, place) for column, place in places.items()]
    for number, row in enumerate(islice(header.grid.rows(), header.row, None), header.row + 1):
        is_comment = width > 1 and len(row) == 1 and row[0].startswith("#")
        if is_comment or row == header.cells or not "".join(row).strip():
            continue
        if len(row) > width and header.grid.separator and "".join(row[width:]).strip():
            raise InputError(
                f"{header.grid.source}, row {number}: {len(row)} cells under a header of {width}. "
                f"Put quotes round any value that holds {header.grid.separator!r}."
            )
        if len(row) < width:
            row = row + [""] * (width - len(row))
        row_numbers.append(number)
        for keep, place in sinks:
            keep(row[place].strip())
        last = row
    if row_numbers and _is_total(last, cells):
        return row_numbers[:-1], {column: values[:-1] for column, values in cells.items()}
    return row_numbers, cells


def _is_total(row: list[str], cells: dict[Column, list[str]]) -> bool:
    """Tell a closing row of sums from a row about something that is called Total."""
    label, *others = (cell for cell in row if cell.strip())
    if header_key(label) not in TOTALS:
        return False
    for values in cells.values():
        with suppress(CellError):
            numbers = parse_numbers(values, decimal=decimal_mark(values) or ".")
            if numbers[-1] and np.isclose(np.nansum(numbers[:-1]), numbers[-1], rtol=1e-4):
                return True
    return not others and len(row) > 1


def _convert(column: Column, table: dict[Column, list[str]], grid: Grid) -> Any:
    cells = table[column]
    values: Any
    match column.kind:
        case "text":
            values = list(map(restore, cells))
        case "category":
            usual = {cell: restore(name) for cell, name in usual_spellings(cells).items()}
            values = [usual[cell] for cell in cells]
        case "datetime" | "instant":
            values = parse_datetimes(cells, utc=column.kind == "instant")
        case "clock":
            values = parse_clocks(cells)
        case "boolean":
            values = parse_truths(cells)
        case _:
            values = _numbers(column, table, grid)
    if column.blank:
        return values
    empty = [not cell for cell in cells] if isinstance(values, list) else pd.isna(values)
    _refuse_cells(empty, cells, "a value is needed here, and the cell holds {}")
    whole_type = {"integer": np.int64, "boolean": np.bool_}.get(column.kind)
    return values.astype(whole_type) if whole_type else values


def _numbers(column: Column, table: dict[Column, list[str]], grid: Grid) -> Any:
    cells = table[column]
    # In a file cut at commas, "1.234" is a fraction, but a quoted "1,234" could be either.
    decimal = None if any("," in cell for cell in cells) else grid.usual_decimal or decimal_mark(cells)
    try:
        values = parse_numbers(cells, decimal=decimal)
    except AmbiguousNumberError:
        marks = {decimal_mark(table[other]) for other in table if other.kind in ("number", "integer")}
        marks.discard(None)
        if len(marks) != 1:
            raise
        values = parse_numbers(cells, decimal=marks.pop())
    if column.kind == "integer":
        _refuse_cells(values % 1 > 0, cells, "{} is not a whole number")
        _refuse_cells(abs(values) > 2**53, cells, "{} is too large a number")
    _refuse_cells(values < column.minimum, cells, f"{{}} is below the least allowed, {column.minimum:g}")
    _refuse_cells(values > column.maximum, cells, f"{{}} is above the most allowed, {column.maximum:g}")
    return values


def _refuse_cells(bad: ArrayLike, cells: list[str], problem: str) -> None:
    if np.any(bad):
        position = int(np.argmax(bad))
        raise CellError(position, problem.format(repr(cells[position]) if cells[position] else "nothing"))
