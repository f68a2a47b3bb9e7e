"""A file as rows of text cells, before anything is known about its columns."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

from restudy.errors import InputError
from restudy.toolkit.files import MAX_FILE_BYTES, read_bytes, read_text

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES)
SEPARATORS = ",;\t|"
MAX_SHEET_CELLS = 20_000_000

# The default of 128 kB would refuse a long document in one cell.
csv.field_size_limit(MAX_FILE_BYTES)


@dataclass(frozen=True)
class Grid:
    """One way to see a file as rows: a workbook's sheet, or a text file cut at one separator."""

    source: str
    rows: Callable[[], Iterator[list[str]]]
    separator: str = ""
    sheet: str = ""
    #: The text's lines as single cells, where it has no comma and so may be a CSV file of one column.
    uncut: "Grid | None" = None

    @property
    def usual_decimal(self) -> str | None:
        """The decimal mark that this kind of file implies, if any."""
        return "." if self.separator in ("", ",", " ") else None


def read_grids(path: str | Path, *, spaces: bool = False) -> list[Grid]:
    """Return a workbook's visible sheets, or a text file once for each separator that it may use.

    With ``spaces``, a file whose lines mostly hold no separator is cut at runs of white space.
    """
    path = Path(path)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path.name} is a kind of workbook that cannot be read. Save it as .xlsx or CSV.")
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return list(_sheets(path, read_bytes(path)))
    return text_grids(read_text(path), path, spaces=spaces)


def text_grids(text: str, path: Path, *, spaces: bool) -> list[Grid]:
    if not text.strip():
        raise InputError(f"{path.name} is empty.")
    if spaces and sum(map(text.count, SEPARATORS)) < len(text.strip().splitlines()) / 2:
        return [Grid(path.name, lambda: map(str.split, text.splitlines()), separator=" ")]
    separators = [mark for mark in SEPARATORS if mark in text] or [","]
    uncut = None if "," in separators else Grid(path.name, partial(_split, text, ",", path.name), ",")
    return [Grid(path.name, partial(_split, text, mark, path.name), mark, uncut=uncut) for mark in separators]


def _split(text: str, separator: str, source: str) -> Iterator[list[str]]:
    # A quote that is never closed swallows every later row, and this last line with them.
    lines = chain(io.StringIO(text.rstrip("\r\n") + "\n", newline=None), ["\0"])
    for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
        if not (row and row[-1].endswith("\0")):
            yield row
        elif row != ["\0"]:
            raise InputError(f"{source}, row {number}: a quote is opened and never closed.")


@lru_cache(maxsize=1)  # a workbook is often read sheet by sheet
def _sheets(path: Path, saved: bytes) -> list[Grid]:
    import openpyxl

    content = io.BytesIO(saved)
    try:
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_FILE_BYTES:
            raise InputError(f"{path.name} unpacks to over {MAX_FILE_BYTES // 10**6} MB. Save it as CSV.")
        workbook = openpyxl.load_workbook(content, read_only=True, data_only=True)
        sheets = {
            sheet.title: _sheet_rows(sheet, path.name)
            for sheet in workbook.worksheets
            if sheet.sheet_state == "visible"
        }
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise InputError(f"{path.name} is not a whole Excel workbook ({error}). Save it again.") from None
    return [Grid(f"{path.name}, sheet {name!r}", rows.__iter__, sheet=name) for name, rows in sheets.items()]


def _sheet_rows(sheet: Any, source: str) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs write a wrong size, which would cut the sheet short
    rows, cells = [], 0
    for row in sheet.iter_rows(values_only=True):
        cells += len(row)
        if cells > MAX_SHEET_CELLS:
            raise InputError(f"{source} has a sheet of over {MAX_SHEET_CELLS:,} cells. Save it as CSV.")
        rows.append(["" if cell is None else str(cell) for cell in row])
    return rows
