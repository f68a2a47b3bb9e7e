"""Tasks from users' files: a library, a model, tables of series and, if there is one, ProBMoT's task file."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import numpy as np
import pandas as pd
from defusedxml import DefusedXmlException, ElementTree

from restudy.errors import InputError, nearest
from restudy.methods.models.process_models.expressions import Expression, names_in, substitute
from restudy.methods.models.process_models.language import parse_formula, parse_library, parse_model
from restudy.methods.models.process_models.space import ModelSpace
from restudy.methods.models.process_models.task import PARTS, TRAIN, VALIDATION, Series, Task
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, read_table, refuse_rows

SERIES_SUFFIXES = (*TABLE_SUFFIXES, ".data", ".dat")
TIME = Column("time", "number", ("t", "date", "day", "datetime", "timestamp", "year", "seconds"))
MAX_ROWS = 1_000_000


@dataclass
class _Plan:
    """Which files make a task, and which column holds what. Variables come with their columns."""

    library: Path
    model: Path
    tables: dict[Path, int | None]
    time: Column = TIME
    inputs: dict[str, str] = field(default_factory=dict)
    starts: dict[str, str] = field(default_factory=dict)
    outputs: dict[str, Expression] = field(default_factory=dict)
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)


def read_task(
    data: str | Path,
    *,
    library: str | Path | None = None,
    model: str | Path | None = None,
    columns: str = "",
    test_share: float = 0.3,
) -> Task:
    """Read a task from a folder, or from one table with its library and model.

    A folder may hold ProBMoT's XML task file, whose files, mappings and training and test sets are then
    used. Its search settings are not. Files are looked for by name, and only inside the folder.

    Parameters
    ----------
    library, model
        Files that take the place of those in the folder.
    columns
        Where no task file says so, the column of each variable, as in ``"time:t, pump1.v:volts"``. It is
        not needed for a column that is named after its variable.
    test_share
        The share of each series to test on, unless the task file names a test set.
    """
    data = Path(data)
    if data.suffix.lower() in (".xml", ".pbl", ".pbm") and not data.is_dir():
        raise InputError(f"{data.name} is only a part of a task. Give the folder that holds all its files.")
    files = list_files(data, (*SERIES_SUFFIXES, ".xml", ".pbl", ".pbm"), nested=True) or [data]
    given = [Path(path) if path else None for path in (library, model)]
    if plans := [_read_plan(path, files, *given) for path in files if path.suffix.lower() == ".xml"]:
        if any(plan != plans[0] for plan in plans):
            raise InputError(f"{data.name} holds XML files for different tasks. Keep one of them.")
        plan = plans[0]
    else:
        tables = [path for path in files if path.suffix.lower() not in (".pbl", ".pbm")]
        plan = _Plan(
            given[0] or _only(files, ".pbl"), given[1] or _only(files, ".pbm"), dict.fromkeys(tables)
        )
    if not plan.tables:
        raise InputError(f"{data.name} holds no table of series.")
    space = ModelSpace(
        parse_library(read_text(plan.library), plan.library.name),
        parse_model(read_text(plan.model), plan.model.name),
    )
    if not plan.outputs:
        _map_by_name(plan, space, columns)
    for name in [*plan.inputs, *plan.starts, *(n for f in plan.outputs.values() for n in names_in(f))]:
        space.model.require(name, space.variables | space.constants, "variable to map a column to, named")
    series = [_read_series(path, plan, space) for path in plan.tables]
    return Task(space, plan.outputs, _assign(series, list(plan.tables.values()), test_share))


def _only(files: list[Path], suffix: str) -> Path:
    found = [path for path in files if path.suffix.lower() == suffix]
    if suffix == ".pbm" and len(found) > 1:
        found = [path for path in found if re.search(r"^\W*incomplete\s", read_text(path), re.M)] or found
    if len(found) != 1:
        role = "library" if suffix == ".pbl" else "incomplete"
        raise InputError(
            f"The task needs one {suffix} file, and has {', '.join(path.name for path in found) or 'none'}. "
            f"Put it in a folder with the series and give that folder, or give it as -p {role}=PATH."
        )
    return found[0]


def _read_plan(path: Path, files: list[Path], library: Path | None, model: Path | None) -> _Plan:
    try:
        root = ElementTree.fromstring(read_text(path).lstrip("\ufeff \r\n"))
    except (ParseError, DefusedXmlException) as error:
        raise InputError(f"{path.name} cannot be read as plain XML, without entities: {error}.") from None

    def locate(text: str | None, what: str) -> Path:
        parts = tuple(re.split(r"[\\/]+", (text or "").strip().casefold()))
        for length in range(len(parts), 0, -1):
            found = [f for f in files if tuple(map(str.casefold, f.parts[-length:])) == parts[-length:]]
            if len(found) == 1:
                return found[0]
        raise InputError(f"{path.name} names {text!r} as its {what}, and the folder has no one such file.")

    def mapped(tag: str) -> dict[str, str]:
        return {item.get("name", ""): item.get("col", "") for item in root.iterfind(f"mappings/*/{tag}")}

    def local(name: str) -> str:
        return ".".join(name.split(".")[-2:])

    parts = {
        number: part
        for part, tag in reversed(list(enumerate(PARTS)))
        for number in _numbers(root.findtext(f".//evaluation/{tag}") or "")
    }
    tables = {
        locate(item.text, "data"): parts.get(item.get("id", str(place)))
        for place, item in enumerate(root.iterfind("data/d"), 1)
    }
    if TRAIN in tables.values():
        tables = {table: part for table, part in tables.items() if part is not None}
    formulas = {item.get("name"): item.text or "" for item in root.iterfind("output/variables/var")}
    outputs = {
        column: substitute(parse_formula(formulas.get(name, name), f"{path.name}, output {name!r}"), local)
        for name, column in mapped("out").items()
    }
    inputs, starts = ({local(name): col for name, col in mapped(tag).items()} for tag in ("exo", "endo"))
    if not outputs and not starts:
        raise InputError(f"{path.name} maps no output to a column.")
    return _Plan(
        library or locate(root.findtext("library"), "library"),
        model or locate(root.findtext("incomplete") or root.findtext("model"), "model"),
        tables,
        Column(mapped("dim").get("time", "time"), "number"),
        inputs,
        starts,
        outputs or {column: name for name, column in starts.items()},
    )


def _numbers(text: str) -> list[str]:
    """Read a list of data sets such as ``1-3, 5``."""
    spans = re.findall(r"(\d{1,4})(?:\s*[-:]\s*(\d{1,4}))?", text)
    return [str(number) for first, last in spans for number in range(int(first), int(last or first) + 1)]


def _map_by_name(plan: _Plan, space: ModelSpace, columns: str) -> None:
    chosen, known = {}, ["time", *space.variables]
    for pair in filter(str.strip, columns.split(",")):
        name, column = (part.strip() for part in [*re.split("[:=]", pair, maxsplit=1), ""][:2])
        if not column or name not in known:
            hint = nearest(name, known)
            raise InputError(f"columns: {pair.strip()!r} must be a variable and its column, as in {hint}:y.")
        chosen[name] = column
    if "time" in chosen:
        plan.time = Column(chosen.pop("time"), "number")
    # An entity's or a variable's own name will do for a header, where no other variable shares it.
    words = [word.casefold() for name in space.variables for word in name.split(".")] + [
        "time",
        *TIME.aliases,
    ]
    wanted = [
        Column(name, "text", tuple(w for w in name.split(".") if words.count(w.casefold()) == 1), False, True)
        for name in space.variables
        if name not in chosen
    ]
    path = next(iter(plan.tables))
    table = read_table(path, [replace(plan.time, kind="text"), *wanted], spaces=True)
    plan.aliases = {column.name: column.aliases for column in wanted}
    for name, column in ({name: name for name in table if name in space.variables} | chosen).items():
        if space.variables[name].get("role") == "exogenous":
            plan.inputs[name] = column
        else:
            plan.outputs[column] = name
    if not plan.outputs:
        computed = [name for name, item in space.variables.items() if item.get("role") != "exogenous"]
        raise InputError(
            f"{path.name} has no column for a variable that the model computes: {', '.join(computed[:12])}. "
            "Name a column after one of them, or map it with -p columns=VARIABLE:COLUMN."
        )


def _read_series(path: Path, plan: _Plan, space: ModelSpace) -> Series:
    names = dict.fromkeys([*plan.inputs.values(), *plan.outputs, *plan.starts.values()])
    columns = [Column(n, "number", plan.aliases.get(n, ()), blank=True) for n in names if n != plan.time.name]
    table = read_table(path, [replace(plan.time, kind="text"), *columns], spaces=True)
    if len(table) > MAX_ROWS:
        raise InputError(f"{path.name} has over {MAX_ROWS:,} rows. Thin it out, or cut it short.")
    time: Any
    if re.search(r"\d[-/.]\w+[-/.]\d|\d:\d|[A-Za-z]{3}.*\d{4}", table[plan.time.name].iloc[0]):
        dates = read_table(path, [replace(plan.time, kind="instant"), *columns], spaces=True)[plan.time.name]
        time = ((dates - dates.iloc[0]) / pd.Timedelta(days=1)).to_numpy()
    else:
        time = read_table(path, [plan.time, *columns], spaces=True)[plan.time.name].to_numpy()
    table[plan.time.name] = time
    refuse_rows(table, np.diff(time, prepend=-np.inf) <= 0, "time must rise from row to row. Sort the rows")

    def filled(column: str) -> Any:
        known = table[column].notna().to_numpy()
        if not known.any():
            raise InputError(f"{path.name}: the column {column!r} is empty.")
        return np.interp(time, time[known], table[column].to_numpy()[known])

    clocks = {
        name: time
        for name, item in space.variables.items()
        if name.endswith(".t") and item.get("role") == "exogenous"
    }
    unstarted = {
        formula: column
        for column, formula in plan.outputs.items()
        if isinstance(formula, str) and "initial" not in space.variables.get(formula, {})
    }
    return Series(
        path.name,
        time,
        clocks | {name: filled(column) for name, column in plan.inputs.items()},
        table[list(plan.outputs)].to_numpy(),
        {name: float(filled(column)[0]) for name, column in (unstarted | plan.starts).items()},
    )


def _assign(series: list[Series], parts: list[int | None], test_share: float) -> list[Series]:
    """Keep the parts that the task file gives, and cut the others from the ends of the training sets."""
    if TRAIN not in parts:
        return [one.split(test_share) for one in series]
    if len(set(parts)) == len(PARTS):
        return [one.whole(part or TRAIN) for one, part in zip(series, parts, strict=True)]
    share = test_share if set(parts) <= {TRAIN, VALIDATION} else 0
    return [one.whole(part) if part else one.split(share) for one, part in zip(series, parts, strict=True)]
