"""Long files of plain numbers, such as a day of sensor samples, at the speed of pandas' own parser.

Only the top of such a file is read cell by cell. Whatever is not plain below it returns None, and the
careful reader then gives the answer or names the fault.
"""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from restudy.toolkit.files import decode
from restudy.toolkit.tables.cells import MISSING, decimal_mark
from restudy.toolkit.tables.grids import WORKBOOK_SUFFIXES
from restudy.toolkit.tables.headers import TOTALS, Column, Header, header_key

LONG_FROM_BYTES = 400_000
MAX_PLAIN_BYTES = 4_000_000_000
_TOP_BYTES = 100_000
_ROWS_AT_ONCE = 250_000
_BLANKS = sorted({spelling for word in MISSING for spelling in (word, word.upper())} | {"NaN", "None"})


def top_of(path: str | Path) -> tuple[str, str] | None:
    """Return the first lines and the encoding of a long text file, or None for any other file."""
    path = Path(path)
    is_text = path.suffix.lower() not in (*WORKBOOK_SUFFIXES, ".xls", ".ods", ".numbers") and path.is_file()
    if not is_text or not LONG_FROM_BYTES <= path.stat().st_size <= MAX_PLAIN_BYTES:
        return None
    with path.open("rb") as file:
        top = file.read(_TOP_BYTES)
    end = top.rfind(b"\n") + 1
    decoded = decode(top[: end + (end % 2 and top[end : end + 1] == b"\0")])
    return decoded if end else None


def plain_columns(
    path: str | Path, encoding: str, header: Header, places: Mapping[Column, int]
) -> tuple[pd.Index, dict[Column, Any]] | None:
    """Return the row numbers, with each column of numbers as an array and each other as a list of cells."""
    numeric = {place for column, place in places.items() if column.kind in ("number", "integer")}
    top = list(islice(header.grid.rows(), header.row, None))
    marks = {decimal_mark([row[place].strip() for row in top if place < len(row)]) for place in numeric}
    marks = (marks | {header.grid.usual_decimal}) - {None}
    if not numeric or not top or len(marks) > 1:
        return None
    width = max(len(header.cells), *map(len, top))
    try:
        with Path(path).open(encoding=encoding) as file:
            most = 1 + sum(block.count("\n") for block in iter(lambda: file.read(2**22), ""))
        chunks = pd.read_csv(
            path,
            encoding=encoding,
            compression=None,
            sep=r"\s+" if header.grid.separator == " " else header.grid.separator,
            decimal=marks.pop() if marks else "\1",  # with no mark proved, only whole numbers are plain
            header=None,
            names=range(width),
            skiprows=header.row,
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=dict.fromkeys(numeric, _BLANKS),
            dtype={place: object for place in range(width) if place not in numeric},
            chunksize=_ROWS_AT_ONCE,
            low_memory=False,
        )
        with chunks:
            return _gather(chunks, most, header, places, numeric)
    except ValueError:  # pandas' parser errors and undecodable bytes among them
        return None


def _gather(
    chunks: Any, most: int, header: Header, places: Mapping[Column, int], numeric: set[int]
) -> tuple[pd.Index, dict[Column, Any]] | None:
    columns: dict[int, Any] = {at: np.empty(most) if at in numeric else [] for at in places.values()}
    size, seen, blanks = 0, 0, []
    for chunk in chunks:
        if not isinstance(chunk.index, pd.RangeIndex) or any(
            chunk[n].dtype.kind not in "fi" for n in numeric
        ):
            return None
        texts = {at: [cell.strip() for cell in chunk[at].fillna("")] for at in chunk if at not in numeric}
        if any(any(cells) for at, cells in texts.items() if at >= len(header.cells)):
            return None
        if any(cell.startswith("#") for cell in texts.get(0, ())):
            return None
        filled = chunk[list(numeric)].notna().any(axis=1).to_numpy()
        for cells in texts.values():
            filled = filled | np.fromiter(map(bool, cells), bool)
        for at, column in columns.items():
            if at in numeric:
                column[size : size + filled.sum()] = chunk[at].to_numpy()[filled]
            else:
                column += np.array(texts[at], dtype=object)[filled].tolist()
        if filled.any():
            last = [cells[np.flatnonzero(filled)[-1]] for cells in texts.values()]
        blanks.append(seen + np.flatnonzero(~filled))
        size, seen = size + int(filled.sum()), seen + len(chunk)
    if not size or any(header_key(cell) in TOTALS for cell in last):
        return None
    skipped = np.concatenate(blanks)
    rows = pd.RangeIndex(header.row + 1, header.row + 1 + seen, name="row")
    rows = rows.delete(skipped) if (skipped < size).any() else rows[:size]
    return rows, {
        column: columns[at][:size] if at in numeric else columns[at] for column, at in places.items()
    }
