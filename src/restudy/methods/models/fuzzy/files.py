"""A controller as two tables, ``sets`` and ``rules``, and a table of measurements for it."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from restudy.errors import InputError, nearest
from restudy.methods.models.fuzzy.controller import Controller, Linear, Rule, Variable
from restudy.methods.models.fuzzy.sets import FuzzySet
from restudy.toolkit.names import fold
from restudy.toolkit.tables import Column, read_table, refuse_rows

MAX_RULES = 5000
_NUMBERS = "abcdefgh"
_SET_COLUMNS = [
    Column("variable", "category"),
    Column("term", aliases=("word", "label", "set")),
    Column("shape", aliases=("type",)),
    *(
        Column(letter, "number", (f"p{place}",), required=place == 1, blank=place > 1)
        for place, letter in enumerate(_NUMBERS, 1)
    ),
    Column("minimum", "number", ("min",), required=False, blank=True),
    Column("maximum", "number", ("max",), required=False, blank=True),
]
_SHAPE_ALIASES = {
    "trimf": "triangle",
    "triangular": "triangle",
    "trapmf": "trapezoid",
    "trapezoidal": "trapezoid",
    "gbellmf": "bell",
    "gaussmf": "gaussian",
    "sigmf": "sigmoid",
}
_ANY = ("", "any", "-", "*")

_EXAMPLE = {
    "sets.csv": """variable,term,shape,a,b,c,d
temperature,cool,trapezoid,0,0,15,22
temperature,warm,triangle,15,22,30,
temperature,hot,trapezoid,22,30,45,45
humidity,dry,trapezoid,0,0,30,70
humidity,damp,trapezoid,30,70,100,100
fan,slow,triangle,0,0,50,
fan,medium,triangle,20,50,80,
fan,fast,triangle,50,100,100,
""",
    "rules.csv": "temperature,humidity,fan\ncool,any,slow\nwarm,dry,slow\nwarm,damp,medium\nhot,any,fast\n",
    "measurements.csv": "room,temperature,humidity\ncellar,12,80\nward,23.5,55\nattic,34,20\n",
}


def read_controller(sets: str | Path, rules: str | Path, **settings: Any) -> Controller:
    """Read a controller from two CSV or Excel tables.

    Parameters
    ----------
    sets
        A row for each term: ``variable``, ``term``, ``shape``, and the shape's numbers in ``a``, ``b``,
        ``c``, ``d``. Sugeno outputs have the shape ``constant`` or ``linear`` (slopes, then the constant).
        ``minimum`` and ``maximum`` may fix a variable's range. The variable listed last is the output.
    rules
        A column for each variable and a row for each rule. A blank or ``any`` leaves an input out, and
        an optional column ``joined by`` holds ``and`` or ``or``.
    **settings
        Passed to :class:`Controller`.
    """
    *inputs, output = variables = _read_variables(sets)
    columns = [Column(variable.name, blank=variable is not output) for variable in variables]
    joiner = Column("joined by", aliases=("connective", "operator"), required=False, blank=True)
    table = read_table(rules, [*columns, joiner])
    refuse_rows(table, np.arange(len(table)) >= MAX_RULES, f"the limit is {MAX_RULES:,} rules")
    terms = pd.DataFrame({variable.name: _terms(table, variable) for variable in variables})
    refuse_rows(table, terms.iloc[:, :-1].eq("").all(axis=1), "the rule has no condition")
    refuse_rows(table, terms[output.name] == "", f"the rule gives no term for {output.name!r}")
    joiners = [fold(word) or "and" for word in table.get("joined by", [""] * len(table))]
    refuse_rows(table, ~np.isin(joiners, ["and", "or"]), "'joined by' must be 'and' or 'or'")
    parsed = [
        Rule(
            {variable.name: row[variable.name] for variable in inputs if row[variable.name]},
            row[output.name],
            "or" if word == "or" else "and",
        )
        for row, word in zip(terms.to_dict("records"), joiners, strict=True)
    ]
    return Controller(inputs, output, parsed, **settings)


def read_measurements(path: str | Path, controller: Controller) -> pd.DataFrame:
    """Read a table with a column for each of the controller's inputs. Other columns are kept as text."""
    columns = [Column(variable.name, "number", blank=True) for variable in controller.inputs]
    return read_table(path, columns, others="text")


def write_example(folder: Path) -> None:
    """Write the sets, rules and measurements of a small controller for a fan."""
    for name, text in _EXAMPLE.items():
        (folder / name).write_text(text, encoding="utf-8")


def _read_variables(path: str | Path) -> list[Variable]:
    table = read_table(path, _SET_COLUMNS)
    repeated = table.assign(term=table["term"].map(fold)).duplicated(["variable", "term"])
    refuse_rows(table, repeated, "this variable already has this term")
    numbers = table.reindex(columns=[*_NUMBERS, "minimum", "maximum"])
    variables = []
    for name, rows in table.groupby("variable", sort=False):
        terms = {}
        for row in rows.index:
            try:
                terms[rows["term"][row]] = _term(rows["shape"][row], numbers.loc[row, list(_NUMBERS)])
            except InputError as error:
                refuse_rows(table, table.index == row, str(error))
        given = numbers.loc[rows.index, "minimum"].min(), numbers.loc[rows.index, "maximum"].max()
        low, high = np.where(np.isnan(given), Variable(name, terms).range, given).tolist()
        refuse_rows(
            table, (table["variable"] == name) & (low >= high), "the minimum must be below the maximum"
        )
        variables.append(Variable(name, terms, (low, high)))
    if len(variables) < 2:
        raise InputError(f"{table.attrs['source']} needs two variables or more: the inputs, then the output.")
    return variables


def _term(shape: str, cells: pd.Series) -> FuzzySet | Linear:
    numbers = tuple(cells.dropna())
    if cells.iloc[: len(numbers)].isna().any():
        raise InputError("the numbers must fill the columns a, b, c, d from the left, with no gap")
    name: Any = _SHAPE_ALIASES.get(fold(shape), fold(shape))
    if name == "constant" and len(numbers) > 1:
        raise InputError("a constant needs one number")
    return Linear(numbers[-1], numbers[:-1]) if name in ("constant", "linear") else FuzzySet(name, numbers)


def _terms(table: pd.DataFrame, variable: Variable) -> pd.Series:
    cells = table[variable.name]
    terms = cells.map(fold).map(dict.fromkeys(_ANY, "") | {fold(term): term for term in variable.terms})
    if terms.isna().any():
        word = cells[terms.isna()].iloc[0]
        hint = f"Did you mean {nearest(word, variable.terms)!r}? If not, add it to the sets"
        refuse_rows(table, cells == word, f"{word!r} is not a term of {variable.name!r}. {hint}")
    return terms
