"""Find a map in a sheet or a text file: a list of arrows, or a square matrix with or without names."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from restudy.errors import InputError
from restudy.methods.models.cognitive_maps.merging import MAX_CONCEPTS
from restudy.methods.models.cognitive_maps.words import term_named
from restudy.toolkit.files import read_text
from restudy.toolkit.names import fold
from restudy.toolkit.tables import Column, Grid, read_table
from restudy.toolkit.tables.writer import restore

Row = tuple[int, list[str]]

_ROWS_ABOVE_HEADER = 30
EDGE_COLUMNS = [
    Column("cause", aliases=("from", "source", "src", "sender", "antecedent")),
    Column("effect", aliases=("to", "target", "dst", "receiver", "consequent")),
    Column("weight", aliases=("strength", "influence", "value", "rating", "term", "w"), blank=True),
    Column("expert", "category", ("participant", "respondent", "rater", "stakeholder"), required=False),
]
_LOOKS_NUMERIC = re.compile(r"[+\-−]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


class Cell(NamedTuple):
    """One rating as it was typed. ``expert`` is empty unless the table has a column for it."""

    expert: str
    cause: str
    effect: str
    text: str
    row: int


class Drawing(NamedTuple):
    """The ratings in one table. Only a matrix lists its ``concepts``, and in a matrix 0 means no arrow."""

    source: str
    cells: list[Cell]
    concepts: Sequence[str] = ()


def find_drawing(path: Path, grids: Sequence[Grid]) -> Drawing | None:
    """Read one sheet, or one text file seen through its possible separators. None if it holds no map."""
    if any(map(_names_edge_columns, grids)):
        table = read_table(path, EDGE_COLUMNS, sheet=grids[0].sheet or None)
        experts = table.get("expert", [""] * len(table))
        cells = map(Cell, experts, table["cause"], table["effect"], table["weight"], table.index)
        return Drawing(grids[0].source, list(cells))
    tables = [list(islice(_filled_rows(grid), MAX_CONCEPTS + 2 * _ROWS_ABOVE_HEADER)) for grid in grids]
    # Any of the first rows may be the header, with titles above it.
    starts = (_trimmed(rows[top:]) for rows in tables for top in range(min(len(rows), _ROWS_ABOVE_HEADER)))
    rows = max(starts, key=_names_shared, default=[])
    if _names_shared(rows):
        return _labelled(grids[0].source, rows)
    return next(filter(None, (_unlabelled(grids[0].source, _trimmed(rows)) for rows in tables)), None)


def read_tuples(edges: Path, names: Path) -> Drawing:
    """Read arrows typed as ``(1, 2, 0.4),`` beside names typed as ``{1:"name", ...}``."""
    named = dict(re.findall(r'(\d+)\s*:\s*"([^"]+)"', read_text(names)))
    cells = []
    for number, line in enumerate(read_text(edges).splitlines(), 1):
        parts = [part.strip() for part in line.strip("(), \t").split(",")]
        if len(parts) == 3 and parts[0] in named and parts[1] in named:
            cells.append(Cell("", named[parts[0]], named[parts[1]], parts[2], number))
        elif line.strip():
            raise InputError(
                f"{edges.name}, row {number}: write (from, to, weight), as numbered in {names.name}."
            )
    return Drawing(edges.name, cells, list(named.values()))


def _names_edge_columns(grid: Grid) -> bool:
    wanted = [{column.name, *column.aliases} for column in EDGE_COLUMNS if column.required]
    headers = (
        {re.sub(r"\W", "", fold(cell)) for cell in row} for row in islice(grid.rows(), _ROWS_ABOVE_HEADER)
    )
    return any(all(names & header for names in wanted) for header in headers)


def _trimmed(rows: list[Row]) -> list[Row]:
    """Cut off the empty margin on the left."""
    wide = [cells for _, cells in rows if len(cells) > 1]
    margin = min((next(place for place, cell in enumerate(cells) if cell) for cells in wide), default=0)
    return [(number, cells[margin:]) for number, cells in rows if cells[margin:]]


def _filled_rows(grid: Grid) -> Iterator[Row]:
    for number, row in enumerate(grid.rows(), 1):
        cells = [restore(cell.strip()) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not (len(cells) == 1 and cells[0].startswith("#")):
            yield number, cells


def _is_weight(cell: str) -> bool:
    return not cell or bool(_LOOKS_NUMERIC.fullmatch(cell) or term_named(cell))


def _names_shared(rows: list[Row]) -> int:
    """Count the names in the first row that also start a row below it."""
    if len(rows) < 2:
        return 0
    (_, header), *body = rows
    names = [fold(cell) for cell in header[1:]]
    labels = [fold(cells[0]) for _, cells in body]
    if all(map(_is_weight, labels)):
        # Concepts may be numbered, but then the rows must repeat the header's whole numbers exactly.
        numbered = names == labels and len(set(names)) == len(names) and all(map(str.isdigit, names))
        return len(names) if numbered and (len(names) > 2 or not header[0] or "2" in names) else 0
    return sum(not _is_weight(name) or name.isalpha() for name in set(names) & set(labels))


def _labelled(source: str, rows: list[Row]) -> Drawing:
    (top, header), *body = rows
    labels = {fold(cells[0]) for _, cells in body}
    # R leaves the corner out.
    names = header if fold(header[0]) in labels - set(map(fold, header[1:])) else header[1:]
    columns = _distinct(source, top, names)
    # Below the matrix, a lone cell that names no concept is a footnote.
    while len(body) > len(names) and len(body[-1][1]) == 1 and fold(body[-1][1][0]) not in columns:
        body.pop()
    seen = set()
    for number, (label, *_) in body:
        if fold(label) not in columns or fold(label) in seen:
            problem = "comes twice" if fold(label) in seen else "has no column. A map must be square"
            raise InputError(f"{source}, row {number}: the concept {label!r} {problem}.")
        seen.add(fold(label))
    if lacking := [name for name in names if fold(name) not in seen]:
        raise InputError(f"{source}, row {top}: the column {lacking[0]!r} has no row. A map must be square.")
    return _matrix(source, names, [(number, cells[0], cells[1:]) for number, cells in body])


def _unlabelled(source: str, rows: list[Row]) -> Drawing | None:
    rows = [row for row in rows if len(row[1]) > 1 or _is_weight(row[1][0])]
    if len(rows) < 2 or not all(_is_weight(cell) for _, cells in rows[1:] for cell in cells):
        return None
    top, names = rows[0]
    if all(map(_is_weight, names)) and len(rows) != len(names) + 1:
        names = [f"C{number}" for number in range(1, max(len(cells) for _, cells in rows) + 1)]
    else:
        rows = rows[1:]
    _distinct(source, top, names)
    if len(rows) != len(names):
        excess = "more" if len(rows) > len(names) else "fewer"
        raise InputError(
            f"{source}, row {rows[-1][0]}: the weights have {len(names)} columns and {excess} rows. A map "
            "must be square. For a list of arrows, name the columns cause, effect and weight. For a table "
            "of patients, use cases."
        )
    return _matrix(
        source, names, [(number, name, cells) for (number, cells), name in zip(rows, names, strict=True)]
    )


def _distinct(source: str, row: int, names: list[str]) -> set[str]:
    if len(names) > MAX_CONCEPTS:
        raise InputError(f"{source} has {len(names):,} concepts, and the limit is {MAX_CONCEPTS:,}.")
    seen = {""}
    for name in names:
        if fold(name) in seen:
            raise InputError(
                f"{source}, row {row}: " + (f"{name!r} comes twice." if name else "a column has no name.")
            )
        seen.add(fold(name))
    return seen - {""}


def _matrix(source: str, names: list[str], rows: list[tuple[int, str, list[str]]]) -> Drawing:
    cells = []
    for number, cause, texts in rows:
        if len(texts) > len(names):
            raise InputError(f"{source}, row {number}: {len(texts)} weights for {len(names)} concepts.")
        pairs = zip(names, texts, strict=False)
        cells += [Cell("", cause, effect, text, number) for effect, text in pairs if text not in ("", "0")]
    return Drawing(source, cells, names)
