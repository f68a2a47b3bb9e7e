"""Tables as CSV files that are safe to open in a spreadsheet."""

import re
from pathlib import Path
from typing import BinaryIO

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]\d+(\.\d*)?([eE][+-]?\d+)?")


def write_table(table: pd.DataFrame, path: str | Path | BinaryIO) -> None:
    """Write a table's columns, not its index, as CSV.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which
    :func:`read_table` takes off again.
    """
    safe = table.rename(columns=_defuse)
    for place, dtype in enumerate(table.dtypes):
        if dtype.kind not in "biufmM":
            safe.isetitem(place, table.iloc[:, place].astype(object).map(_defuse))
    safe.to_csv(path, index=False, lineterminator="\n")


def restore(cell: str) -> str:
    """Undo the apostrophe that :func:`write_table` put before a would-be formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _defuse(value: object) -> object:
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return "'" + value
    return value
