"""A column of text cells as numbers or truth values. The whole column follows one convention."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?"})
TRUTH = dict.fromkeys(["true", "yes", "y", "1", "1.0"], 1.0) | dict.fromkeys(
    ["false", "no", "n", "0", "0.0"], 0.0
)

_GROUP_MARKS = {".": ", '", ",": ". '"}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?"
    )
    for mark, groups in _GROUP_MARKS.items()
}
_TO_PLAIN = {
    mark: str.maketrans({mark: "."} | dict.fromkeys(groups, "")) for mark, groups in _GROUP_MARKS.items()
}
_PLAIN_CHARACTERS = re.compile(r"[0-9.eE+-]*")


class CellError(InputError):
    """One cell of a column was refused; ``position`` is its place in the column."""

    def __init__(self, position: int, problem: str) -> None:
        super().__init__(problem)
        self.position = position


class AmbiguousNumberError(CellError):
    """Both decimal marks fit the column, and they give different numbers."""


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def parse_numbers(cells: Sequence[str], *, decimal: str | None = None) -> NDArray[np.float64]:
    """Read cells with the one decimal mark that fits them all. Blank cells become NaN.

    ``decimal`` settles a column such as ``1,234`` that both marks fit.

    >>> parse_numbers(["1,5", "", "1.200,25"]).tolist()
    [1.5, nan, 1200.25]
    """
    numbers = _plain_numbers(cells) if decimal == "." else None
    if numbers is None:
        numbers = _spelt_numbers(cells, decimal)
    if np.isinf(numbers).any():
        position = int(np.isinf(numbers).argmax())
        raise CellError(position, f"{cells[position]!r} is too large a number")
    return numbers


def decimal_mark(cells: Sequence[str]) -> str | None:
    """Return the decimal mark that these cells prove, if they prove one."""
    for cell in cells:
        fitting = [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)]
        if len(fitting) == 1:
            return fitting[0]
    return None


def parse_truths(cells: Sequence[str]) -> NDArray[np.float64]:
    """Read true, false, yes, no, 1 and 0 as 1 and 0. Blank cells become NaN."""
    for position, cell in enumerate(cells):
        if cell.lower() not in TRUTH and not is_missing(cell):
            raise CellError(position, f"{cell!r} is neither true nor false")
    return np.array([TRUTH.get(cell.lower(), np.nan) for cell in cells])


def _plain_numbers(cells: Sequence[str]) -> NDArray[np.float64] | None:
    if not _PLAIN_CHARACTERS.fullmatch("".join(cells)):
        return None
    try:
        return np.array([float(cell or "nan") for cell in cells])
    except ValueError:
        return None


def _spelt_numbers(cells: Sequence[str], decimal: str | None) -> NDArray[np.float64]:
    spelt = {
        cell: unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
        for cell in dict.fromkeys(cells)
        if not is_missing(cell.strip())
    }
    readings = {
        mark: {cell: float(text.translate(_TO_PLAIN[mark])) for cell, text in spelt.items()}
        for mark, pattern in _NUMBER.items()
        if all(map(pattern.fullmatch, spelt.values()))
    }
    if not readings:
        pattern = _NUMBER[decimal_mark(list(spelt.values())) or "."]
        cell = next(cell for cell, text in spelt.items() if not pattern.fullmatch(text))
        problem = "has another decimal mark than the rest" if decimal_mark([cell]) else "is not a number"
        raise CellError(list(cells).index(cell), f"{cell!r} {problem}")
    if len(readings) == 2 and readings["."] != readings[","] and decimal is None:
        cell = next(cell for cell in spelt if readings["."][cell] != readings[","][cell])
        raise AmbiguousNumberError(
            list(cells).index(cell),
            f"{cell!r} may mean {readings['.'][cell]:g} or {readings[','][cell]:g}. Save the file as .xlsx, "
            "or with commas between cells, decimal points and no thousands marks",
        )
    reading = readings[decimal] if decimal in readings else next(iter(readings.values()))
    return np.array([reading.get(cell, np.nan) for cell in cells], dtype=float)
