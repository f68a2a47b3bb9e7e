"""Factors from a table or a YAML file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from restudy.errors import InputError, nearest
from restudy.methods.models.uncertain_products.factors import AT_LEAST_ONCE, DISTRIBUTIONS, NUMBERS, Factor
from restudy.methods.models.uncertain_products.product import MAX_FACTORS, Product
from restudy.toolkit.files import read_text
from restudy.toolkit.names import fold
from restudy.toolkit.tables import CellError, Column, parse_numbers, read_table

MAX_YAML_CHARACTERS = 100_000
_ALIASES = {
    "low": ("min", "minimum", "lower", "from"),
    "high": ("max", "maximum", "upper", "to"),
    "mode": ("most likely", "likeliest"),
    "sd": ("std", "stdev"),
    "power": ("exponent",),
}
_COLUMNS = [
    Column("name", aliases=("factor", "parameter", "variable")),
    Column("distribution", aliases=("dist", "type", "prior")),
    Column("part_of", required=False, blank=True),
    *(
        Column(name, "number", _ALIASES.get(name, ()), required=False, blank=True)
        for name in (*NUMBERS, "power")
    ),
]
_NOTES = ("note", "notes", "description", "unit", "units", "source", "comment", "meaning")
_SYNONYMS = {"fixed": "constant", "point": "constant", "gaussian": "normal", "triangle": "triangular"}

# A factor's fields, with the words that say where it was written.
_Row = tuple[str, dict[str, Any]]


def read_factors(path: str | Path) -> Product:
    """Read a product from a CSV or Excel table with a row for each factor, or from YAML.

    A factor has a ``name``, a ``distribution`` and that distribution's numbers, as :class:`Factor` lists
    them. It may have a ``power``, and may be ``part_of`` a factor that is ``at-least-once``. A YAML file
    holds a list of such entries, or a mapping from names to them, at the top or under ``factors``.
    """
    path = Path(path)
    rows = list(_yaml_rows(path) if path.suffix.lower() in (".yml", ".yaml") else _table_rows(path))
    if not 1 <= len(rows) <= MAX_FACTORS:
        raise InputError(f"{path.name} has {len(rows):,} factors. There must be from 1 to {MAX_FACTORS}.")
    wholes = [fold(row["name"]) for _, row in rows if "part_of" not in row]
    seen = set()
    for where, row in rows:
        if row["name"] in seen:
            raise InputError(f"{where}: there are two factors named {row['name']!r}. Rename one.")
        if "part_of" in row and fold(row["part_of"]) not in wholes:
            raise InputError(
                f"{where}: part_of must name a factor that is no part itself, not {row['part_of']!r}."
            )
        seen.add(row["name"])
    return Product([_factor(where, row, rows) for where, row in rows if "part_of" not in row])


def _factor(where: str, row: dict[str, Any], rows: list[_Row]) -> Factor:
    name = fold(row["name"])
    parts = tuple(_factor(*part, []) for part in rows if fold(part[1].get("part_of", "")) == name)
    spellings = {_key(name): name for name in (*DISTRIBUTIONS, AT_LEAST_ONCE)} | _SYNONYMS
    distribution = spellings.get(_key(row["distribution"]), row["distribution"])
    numbers = {name: row[name] for name in NUMBERS if name in row}
    if distribution == "constant" and len(set(numbers.values())) == 1:
        numbers = {"value": next(iter(numbers.values()))}
    try:
        return Factor(row["name"], distribution, numbers, row.get("power", 1), parts)
    except InputError as error:
        raise InputError(f"{where}, {error}") from None


def _key(word: str) -> str:
    return re.sub(r"[\W_]", "", fold(word))


def _filled(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value != "" and pd.notna(value)}


def _table_rows(path: Path) -> Iterator[_Row]:
    table = read_table(path, _COLUMNS)
    for number, row in table.iterrows():
        yield f"{table.attrs['source']}, row {number}", _filled(row.to_dict())


def _yaml_rows(path: Path) -> Iterator[_Row]:
    text = read_text(path)
    if len(text) > MAX_YAML_CHARACTERS:
        raise InputError(f"{path.name} is over the limit of {MAX_YAML_CHARACTERS:,} characters.")
    try:
        # Nodes keep their lines and their text, where loading would make 1e6 a word and NO a truth value.
        root = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path.name} is not valid YAML: {' '.join(str(error).split())[:300]}") from None
    if isinstance(root, yaml.MappingNode):
        root = next((value for key, value in root.value if key.value == "factors"), root)
    if not isinstance(root, yaml.CollectionNode):
        raise InputError(f"{path.name} holds no list of factors.")
    for item in root.value:
        name, entry = item if isinstance(item, tuple) else (None, item)
        where = f"{path.name}, line {(name or entry).start_mark.line + 1}"
        fields = [("name", name)] if name else []
        if name and isinstance(entry, yaml.ScalarNode):
            fields += [("distribution", yaml.ScalarNode("", "constant")), ("value", entry)]
        elif isinstance(entry, yaml.MappingNode) and all(
            isinstance(k, yaml.ScalarNode) for k, _ in entry.value
        ):
            fields += [(key.value, value) for key, value in entry.value if _key(key.value) not in _NOTES]
        yield where, _yaml_row(where, fields)


def _yaml_row(where: str, fields: list[tuple[str, yaml.Node]]) -> dict[str, Any]:
    columns = {_key(name): column for column in _COLUMNS for name in (column.name, *column.aliases)}
    row: dict[str, Any] = {}
    for key, node in fields:
        if (column := columns.get(_key(key))) is None:
            hint = nearest(key, [column.name for column in _COLUMNS])
            raise InputError(f"{where}: a factor has no field {key!r}. Did you mean {hint}?")
        if column.name in row or not isinstance(node, yaml.ScalarNode):
            raise InputError(f"{where}: {key} must be given once, as one word or number.")
        try:
            is_number = column.kind == "number"
            decimal = None if "," in node.value else "."
            row[column.name] = parse_numbers([node.value], decimal=decimal)[0] if is_number else node.value
        except CellError as error:
            raise InputError(f"{where}, {key}: {error}.") from None
    row = _filled(row)
    if not {"name", "distribution"} <= set(row):
        raise InputError(f"{where}: a factor needs a name and a distribution.")
    return row
