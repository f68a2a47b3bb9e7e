"""Users' files: DEXi models, single decision tables, and alternatives."""

import itertools
import math
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError, nearest
from restudy.methods.models.dex.dxi import MAX_ATTRIBUTES, MAX_CHILDREN, number_namesakes, parse_dxi
from restudy.methods.models.dex.model import MAX_CELLS, Attribute, Model
from restudy.methods.models.dex.scales import MAX_WORDS, Scale
from restudy.toolkit.files import list_files, read_bytes
from restudy.toolkit.names import fold
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    CellError,
    Column,
    parse_numbers,
    read_grids,
    read_table,
    refuse_rows,
)

_NAME_HEADERS = ("alternative", "name", "option", "id")


def read_model(path: str | Path) -> Model:
    """Read a DEXi model (see :func:`parse_dxi`), or one decision table from CSV or Excel.

    A table has a column for each child, the outcome last, and a row for each combination. Words go on their
    scale in the order in which they first appear, and numbers in order of size.
    """
    path = Path(path)
    if path.suffix.lower() in (*TABLE_SUFFIXES, ".xls", ".ods"):
        return _single_table(path)
    return parse_dxi(read_bytes(path), path.name)


def read_models(path: str | Path) -> dict[str, Model]:
    """Read one model, or every ``.dxi`` file below a folder, by name."""
    path = Path(path)
    if not path.is_dir():
        return {path.stem: read_model(path)}
    files = list_files(path, [".dxi"], nested=True)
    if not files:
        raise InputError(f"The folder {path.name} holds no .dxi file. Give a model or a table by its name.")
    return {file.relative_to(path).with_suffix("").as_posix(): read_model(file) for file in files}


def _single_table(path: Path) -> Model:
    rows = read_table(path, [], others="category")
    source = rows.attrs["source"]
    if rows.shape[1] > 2 and rows.iloc[:, 0].is_unique and rows.iloc[:, 1].nunique() > 1:
        rows = rows.iloc[:, 1:]  # the rows are numbered
    if not 2 <= rows.shape[1] <= MAX_CHILDREN + 1:
        raise InputError(f"{source} needs 1 to {MAX_CHILDREN} columns of conditions, then one of outcomes.")
    for name in rows:
        refuse_rows(rows, rows[name] == "", f"{name!r} is blank")
    scales = {name: _scale_of(rows[name], source) for name in rows}
    *children, outcome = scales
    shape = [len(scales[child].words) for child in children]
    if math.prod(shape) > MAX_CELLS:
        raise InputError(
            f"{source}: its conditions have over {MAX_CELLS:,} combinations, which is the limit."
        )
    *places, outputs = (pd.Index(scale.words).get_indexer(rows[name]) for name, scale in scales.items())
    clash = rows.duplicated(children) & ~rows.duplicated()
    refuse_rows(rows, clash, f"an earlier row has these conditions and another {outcome!r}, the last column")
    table = np.zeros(shape, dtype=np.int64)
    table[tuple(places)] = 1 << outputs
    if not table.all():
        first = zip(children, np.argwhere(table == 0)[0], strict=True)
        example = ", ".join(f"{child} is {scales[child].words[place]!r}" for child, place in first)
        raise InputError(
            f"{source}: the table for {outcome!r} lacks {np.sum(table == 0):,} of its {table.size:,} "
            f"combinations, such as {example}. Add them. Or look for a misspelt word, a missing header, or a "
            "column after the outcome."
        )
    attributes = {child: Attribute(child, scales[child]) for child in children}
    return Model(attributes | {outcome: Attribute(outcome, scales[outcome], tuple(children), table)}, outcome)


def _scale_of(column: pd.Series, source: str) -> Scale:
    words = list(column.unique())
    if len(words) > MAX_WORDS:
        raise InputError(f"{source}: {column.name!r} has {len(words):,} values. The limit is {MAX_WORDS}.")
    try:
        numbers = parse_numbers(words)
    except CellError:
        return Scale(tuple(words))
    return Scale(tuple(words if np.isnan(numbers).any() else (words[i] for i in np.argsort(numbers))))


def read_alternatives(path: str | Path, model: Model) -> pd.DataFrame:
    """Read alternatives, coded for :meth:`Model.evaluate` and indexed by name.

    The table has a row for each alternative and a column for each input. A cell holds a word of the scale,
    several such as ``low;medium`` or ``>=medium``, or nothing or ``*`` if the value is unknown. DEXi's own
    export is read too: it has a row for each attribute, and words or their places counted from 1.
    """
    if (exported := _read_export(path, model)) is not None:
        return exported
    # The table reader overlooks punctuation in headers, so it may not match a name such as N+ beside N-.
    letters = {a.name: "".join(filter(str.isalnum, fold(a.name))) for a in model.inputs}
    counts = Counter(letters.values())
    columns = [
        Column(a.name, "number" if a.scale.continuous else "text", required=False, blank=True)
        for a in model.inputs
        if letters[a.name] and counts[letters[a.name]] == 1
    ]
    rows = read_table(path, columns, others="text")
    source = rows.attrs["source"]
    others = [name for name in rows if name not in model.attributes]
    if missing := [attribute.name for attribute in model.inputs if attribute.name not in rows]:
        hint = f" Is {nearest(missing[0], others)!r} meant for {missing[0]!r}?" if others else ""
        raise InputError(
            f"{source} lacks a column for {len(missing)} of the model's inputs: {', '.join(missing[:10])}."
            f"{hint} Leave a column blank if its values are unknown."
        )
    values = rows[[attribute.name for attribute in model.inputs]]
    rows = rows[(values.notna() & (values != "")).any(axis=1)]  # a note below the table is no alternative
    coded = {a.name: _coded(a, rows[a.name], f"{source}, row") for a in model.inputs}
    label = next(itertools.chain((name for name in others if fold(name) in _NAME_HEADERS), others), None)
    names = rows[label] if label else [f"Alternative {number}" for number in range(1, len(rows) + 1)]
    return pd.DataFrame(coded).set_axis(pd.Index(names, name="alternative"))


def _coded(attribute: Attribute, cells: pd.Series, where: str) -> pd.Series:
    if attribute.scale.continuous and cells.dtype.kind == "f":
        return cells
    codes = {}
    for place, text in cells.drop_duplicates().items():
        try:
            if attribute.scale.continuous:
                codes[text] = parse_numbers(["" if "undef" in text or text == "*" else text], decimal=".")[0]
            else:
                codes[text] = attribute.scale.parse(text)
        except InputError as error:
            raise InputError(f"{where} {place}, attribute {attribute.name!r}: {error}") from None
    return cells.map(codes)


def _read_export(path: str | Path, model: Model) -> pd.DataFrame | None:
    """Read a table whose first column names every input, indented with points as DEXi does, if it is one."""
    for grid in read_grids(path):
        rows = [row for row in itertools.islice(grid.rows(), 2 * MAX_ATTRIBUTES) if any(row[1:])]
        body = [row for row in rows[1:] if len(row) == len(rows[0])]
        names = map(fold, number_namesakes(row[0].lstrip(". ").strip() for row in body))
        by_name = dict(zip(names, body, strict=True))
        found = {a.name: by_name[fold(a.name)][1:] for a in model.inputs if fold(a.name) in by_name}
        if len(found) == len(model.inputs) > 1:
            cells = pd.DataFrame(found, index=range(2, len(rows[0]) + 1)).map(str.strip)
            coded = _words_or_places(model.inputs, cells, f"{grid.source}, column")
            return pd.DataFrame(coded).set_axis(pd.Index(rows[0][1:], name="alternative"))
    return None


def _words_or_places(inputs: list[Attribute], cells: pd.DataFrame, where: str) -> dict[str, pd.Series]:
    try:
        return {a.name: _coded(a, cells[a.name], where) for a in inputs}
    except InputError:
        worded = cells[[a.name for a in inputs if not a.scale.continuous]]
        if not all(re.fullmatch(r"[\d;:]*|\*|<?undefined>?", cell) for cell in worded.to_numpy().ravel()):
            raise
        return {a.name: _coded(_numbered(a), cells[a.name], where) for a in inputs}


def _numbered(attribute: Attribute) -> Attribute:
    places = tuple(str(place + 1) for place in range(len(attribute.scale.words)))
    return Attribute(attribute.name, Scale(places, continuous=attribute.scale.continuous))
