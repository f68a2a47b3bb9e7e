"""One reader for every table that users bring, and one writer for every table that they get."""

from restudy.toolkit.tables.cells import CellError, parse_numbers
from restudy.toolkit.tables.dates import parse_clocks, parse_datetimes
from restudy.toolkit.tables.grids import TABLE_SUFFIXES, Grid, read_grids
from restudy.toolkit.tables.headers import Column, MissingColumnsError
from restudy.toolkit.tables.reader import read_mixed_table, read_table, refuse_rows
from restudy.toolkit.tables.writer import write_table

__all__ = [
    "TABLE_SUFFIXES",
    "CellError",
    "Column",
    "Grid",
    "MissingColumnsError",
    "parse_clocks",
    "parse_datetimes",
    "parse_numbers",
    "read_grids",
    "read_mixed_table",
    "read_table",
    "refuse_rows",
    "write_table",
]
