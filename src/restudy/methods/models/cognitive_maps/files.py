"""Experts' maps as they arrive (a file, a workbook or a folder), and tables of scenarios and targets."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from restudy.errors import InputError, nearest
from restudy.methods.models.cognitive_maps.layouts import Drawing, find_drawing, read_tuples
from restudy.methods.models.cognitive_maps.maps import CognitiveMap
from restudy.methods.models.cognitive_maps.merging import Panel
from restudy.methods.models.cognitive_maps.words import peak, term_named
from restudy.toolkit.files import list_files
from restudy.toolkit.names import fold, usual_spellings
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    CellError,
    Column,
    parse_numbers,
    read_grids,
    read_table,
    refuse_rows,
)

#: In a folder, files with these names are other inputs, not experts.
OTHER_INPUTS = ("cases", "new-cases", "scenarios", "targets", "sets", "rules", "measurements", "readme")
_LAYOUTS = (
    "Give a square matrix with the same concept names along the top and down the side, "
    "or a list of arrows with the columns cause, effect and weight. For a table of patients, use cases."
)


def map_files(path: str | Path) -> list[Path]:
    """List the files at a path that may hold maps: the file itself, or a folder's tables."""
    path = Path(path)
    if not path.is_dir():
        return [path]
    files = list_files(path, (*TABLE_SUFFIXES, ".xls", ".ods", ".arff"))
    return [file for file in files if file.stem.casefold() not in OTHER_INPUTS]


def read_panel(
    path: str | Path,
    *,
    strongest: float = 1,
    out_of_range: Literal["refuse", "skip"] = "refuse",
    leave_out: Collection[str] = (),
) -> Panel:
    """Read experts' maps from CSV or Excel: one for each file, sheet, or name in an ``expert`` column.

    A map is a square matrix whose rows act on its columns, or a list with the columns ``cause``, ``effect``
    and ``weight``. Weights are numbers, or words such as ``negative strong``. A blank is no rating, and
    nor is the number 0 in a matrix. Concepts are matched by name, whatever their case or spacing.

    Parameters
    ----------
    strongest
        The number that stands for the strongest influence, such as 3 on a scale from -3 to 3.
    out_of_range
        What to do with a number beyond it. Skipped cells are listed in the result.
    leave_out
        Names of files, sheets or experts to pass over.
    """
    skipped: list[str] = []
    tables, concepts, unwanted = [], {}, set(map(fold, leave_out))
    for name, drawing in _drawings(Path(path), unwanted, skipped):
        table = _ratings(drawing, strongest, out_of_range, skipped)
        table["expert"] = table["expert"].replace("", name)
        for expert in table["expert"].unique() if len(table) else [name]:
            if expert in concepts:
                raise InputError(f"{drawing.source} holds a second map by {expert!r}. Rename one of them.")
            if fold(expert) not in unwanted:
                tables.append(table[table["expert"] == expert])
                concepts[expert] = [*drawing.concepts, *tables[-1][["cause", "effect"]].to_numpy().ravel()]
    if not any(map(len, tables)):
        raise InputError(f"{Path(path).name} holds no map with an arrow. {_LAYOUTS}")
    usual = usual_spellings(name for names in concepts.values() for name in dict.fromkeys(names))
    ratings = pd.concat([table for table in tables if len(table)], ignore_index=True)
    ratings[["cause", "effect"]] = ratings[["cause", "effect"]].map(usual.get)
    return Panel(
        ratings[["expert", "cause", "effect", "weight"]],
        {expert: list(dict.fromkeys(usual[name] for name in names)) for expert, names in concepts.items()},
        in_words=bool(ratings["in_words"].all()),
        skipped=skipped,
    )


def read_scenarios(path: str | Path, fcm: CognitiveMap) -> dict[str, dict[str, float]]:
    """Read ``scenario``, ``concept`` and ``value``: a row for each concept that a scenario holds."""
    columns = [
        Column("scenario", "category"),
        Column("concept"),
        Column("value", "number", minimum=-1, maximum=1),
    ]
    table = _with_concepts(read_table(path, columns), fcm)
    refuse_rows(table, table.duplicated(["scenario", "concept"]), "the scenario already holds this concept")
    groups = table.groupby("scenario", sort=False)
    return {name: dict(zip(rows["concept"], rows["value"], strict=True)) for name, rows in groups}


def read_targets(path: str | Path, fcm: CognitiveMap) -> dict[str, tuple[float, float]]:
    """Read ``concept``, ``low`` and ``high``: the range that each chosen concept should rest in."""
    ends = {"low": ("min", "minimum", "lower"), "high": ("max", "maximum", "upper")}
    columns = [Column(name, "number", aliases, minimum=-1, maximum=1) for name, aliases in ends.items()]
    table = _with_concepts(read_table(path, [Column("concept"), *columns]), fcm)
    refuse_rows(table, table.duplicated("concept"), "this concept already has a target")
    refuse_rows(table, table["low"] >= table["high"], "low must be below high")
    return {row.concept: (row.low, row.high) for row in table.itertuples()}


def _with_concepts(table: pd.DataFrame, fcm: CognitiveMap) -> pd.DataFrame:
    names = table["concept"].map(fold).map({fold(name): name for name in fcm.concepts})
    if names.isna().any():
        name = table["concept"][names.isna()].iloc[0]
        problem = f"the map has no concept {name!r}. The nearest is {nearest(name, fcm.concepts)!r}"
        refuse_rows(table, table["concept"] == name, problem)
    return table.assign(concept=names)


def _drawings(path: Path, unwanted: set[str], skipped: list[str]) -> Iterator[tuple[str, Drawing]]:
    files = [file for file in map_files(path) if not {fold(file.stem), fold(file.name)} & unwanted]
    for file in files:
        names = file.with_name(file.name.replace("-fcm.", "-verts."))
        if names != file and names in files:
            yield file.stem, read_tuples(file, names)
            continue
        if "-verts." in file.name:
            continue
        grids = read_grids(file)
        parts = [[grid] for grid in grids] if grids and grids[0].sheet else [grids]
        found = {}
        for part in (part for part in parts if part and fold(part[0].sheet) not in unwanted):
            if drawing := find_drawing(file, part):
                found[part[0].sheet] = drawing
            else:
                skipped.append(f"{part[0].source} holds no map")
        if not found:
            raise InputError(f"{file.name} holds no map. {_LAYOUTS}")
        for sheet, drawing in found.items():
            yield (
                file.stem if len(found) == 1 else sheet if len(files) == 1 else f"{file.stem}, {sheet}",
                drawing,
            )


def _ratings(drawing: Drawing, strongest: float, out_of_range: str, skipped: list[str]) -> pd.DataFrame:
    def where(position: int) -> str:
        cell = drawing.cells[position]
        return f"{drawing.source}, row {cell.row}, {cell.cause!r} acting on {cell.effect!r}"

    table = pd.DataFrame(drawing.cells, columns=["expert", "cause", "effect", "text", "row"], dtype=object)
    peaks = {text: peak(term) for text in table["text"].unique() if (term := term_named(text))}
    table["in_words"] = table["text"].isin(peaks)
    typed = table["text"].mask(table["in_words"], "").tolist()
    try:
        # No weight needs a thousands mark, so a comma is a decimal one.
        numbers = parse_numbers(typed, decimal="," if "," in "".join(typed) else ".") / strongest
    except CellError as error:
        raise InputError(
            f"{where(error.position)}: {error}. Write a number, or zero, or positive or negative with weak, "
            "medium, strong or very strong."
        ) from None
    for position in np.flatnonzero(np.abs(numbers) > 1).tolist():
        problem = f"{where(position)}: {typed[position]} is outside -{strongest:g} to {strongest:g}"
        if out_of_range == "refuse":
            raise InputError(
                f"{problem}. Mend it, set strongest to the top of your scale, or set out_of_range to skip."
            )
        skipped.append(problem)
    usable = (np.abs(numbers) <= 1) & ((numbers != 0) | (not drawing.concepts))
    table["weight"] = np.where(usable, numbers, table["text"].map(peaks).astype(float))
    table = table.dropna(subset="weight")
    repeated = table.index[table[["expert", "cause", "effect"]].map(fold).duplicated().to_numpy(dtype=bool)]
    if len(repeated):
        raise InputError(
            f"{where(repeated[0])}: this arrow is rated twice. For several experts, add a column expert."
        )
    return table.copy()
