"""The engineer's tables: settings, tests so far, and allowed designs."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.next_experiment.campaign import Campaign
from restudy.methods.optimisation.next_experiment.settings import Setting, Settings
from restudy.toolkit.names import fold, usual_spellings
from restudy.toolkit.tables import CellError, Column, parse_numbers, read_table, refuse_rows
from restudy.toolkit.tables.cells import decimal_mark, is_missing
from restudy.toolkit.tables.headers import header_key

MAX_SETTINGS = 100
MAX_CHOICES = 50
MAX_ROWS = 20_000
FAILED = ("failed", "fail", "failure", "error")
_RESPONSES = ("result", "results", "response")
_ASIDES = re.compile(
    r"(id|no|nr|index|date|notes?|comments?|remarks?|operator|(run|test|trial|sample|experiment)(id|no|nr|number)?|)"
)
_TYPES = (
    dict.fromkeys(["real", "float", "number", "numeric", "continuous"], "real")
    | dict.fromkeys(["integer", "int", "whole"], "integer")
    | dict.fromkeys(["category", "categorical", "factor", "factorial", "choice"], "category")
)
_SETTING_COLUMNS = [
    Column("name", "text", ("setting", "variable", "parameter", "factor")),
    Column("type", "text", ("kind",), required=False, blank=True),
    Column("low", "number", ("min", "minimum", "lower", "from"), required=False, blank=True),
    Column("high", "number", ("max", "maximum", "upper", "to"), required=False, blank=True),
    Column("step", "number", required=False, blank=True, minimum=0),
    Column("choices", "text", ("levels", "values", "categories"), required=False, blank=True),
]


def read_settings(path: str | Path) -> Settings:
    """Read a row for each setting: its ``name``, and ``low`` and ``high`` or else its ``choices``."""
    table = read_table(path, _SETTING_COLUMNS)
    absent = {"type": "", "choices": "", "low": np.nan, "high": np.nan, "step": np.nan}
    table = table.assign(**{name: blank for name, blank in absent.items() if name not in table})
    kinds = table["type"].map(fold).map(_TYPES | {"": ""})
    refuse_rows(table, kinds.isna(), "the type must be real, integer or category")
    refuse_rows(table, table["name"].map(header_key).duplicated(), "this setting is listed twice")
    choices = table["choices"].map(_choices)
    listed, whole = (kinds == "category") | (choices.map(len) > 0), kinds == "integer"
    refuse_rows(
        table,
        listed & ~choices.map(len).between(1, MAX_CHOICES),
        f"list 1 to {MAX_CHOICES} choices, as a; b; c",
    )
    low, high = table["low"].mask(whole, np.ceil(table["low"])), table["high"]
    refuse_rows(table, ~listed & ~(low <= high), "a number needs a low and a high, with the low one first")
    steps = table["step"].fillna(0).mask(whole, np.ceil(table["step"].fillna(1)).clip(1))
    items = [
        Setting(name, choices=options) if options else Setting(name, *numbers)
        for name, options, *numbers in zip(table["name"], choices, low, high, steps, strict=True)
    ]
    return _settings(items, table)


def _choices(cell: str) -> tuple[str, ...]:
    words = [word.strip() for word in re.split("[;|]" if re.search("[;|]", cell) else ",", cell)]
    return tuple(dict.fromkeys(usual_spellings(filter(None, words)).values()))


def _settings(items: list[Setting], table: pd.DataFrame) -> Settings:
    if not 1 <= len(items) <= MAX_SETTINGS:
        raise InputError(f"{table.attrs['source']} must give 1 to {MAX_SETTINGS} settings, not {len(items)}.")
    return Settings(tuple(items))


def read_campaign(
    path: str | Path | None, settings: Settings | None = None, *, response: str = "", maximise: bool = True
) -> tuple[Campaign, pd.DataFrame]:
    """Read the tests so far. Return them, and the table as it was written.

    An empty result is pending, and ``failed`` is a failure. Without ``settings``, every other
    column is one, within the values seen. Without a ``path``, the campaign is empty.
    """
    if path is None:
        if settings is None:
            raise InputError("Give your tests so far as data, or the settings for a first plan as settings.")
        empty = Campaign(
            settings, np.empty((0, len(settings.items))), np.empty(0), maximise, response or "result"
        )
        return empty, pd.DataFrame(columns=[*settings.names, empty.response])
    names = settings.names if settings else []
    table = _read(path, names, response)
    others = [name for name in table if name not in names and not _ASIDES.fullmatch(header_key(name))]
    if not response:
        named = [name for name in others if header_key(name) in _RESPONSES]
        if not others or (settings and not named and len(others) > 1):
            raise InputError(
                f"Which column of {Path(path).name} holds the result? Name it with -p response=NAME."
            )
        response = (named or others)[-1]
    failed = table[response].map(fold).isin(FAILED)
    results = np.where(failed, np.inf, _numbers(table, response, table[response].mask(failed, "")))
    settings = settings or _settings([_infer(table, name) for name in others if name != response], table)
    designs = _designs(table, settings)
    return Campaign(_with_mixture(settings, designs), designs, results, maximise, response), table


def read_candidates(path: str | Path, settings: Settings) -> Floats:
    """Read the only designs that may be proposed."""
    return _designs(_read(path, settings.names, ""), settings)


def _read(path: str | Path, names: list[str], response: str) -> pd.DataFrame:
    columns = [Column(name, blank=True) for name in (*names, response) if name]
    table = read_table(path, columns, others="text")
    if len(table) > MAX_ROWS:
        raise InputError(f"{table.attrs['source']} is over the limit of {MAX_ROWS:,} rows.")
    if any(re.fullmatch(r"[-+\d.,eE]*\d", name) for name in table):
        raise InputError(f"{table.attrs['source']} needs a first row that names its columns.")
    return table


def _numbers(table: pd.DataFrame, name: str, cells: Any = None) -> Floats:
    cells = list(table[name] if cells is None else cells)
    mark = decimal_mark(cells) or decimal_mark(table.to_numpy().ravel().tolist())
    try:
        return parse_numbers(cells, decimal=mark or (None if "," in "".join(cells) else "."))
    except CellError as error:
        raise InputError(
            f"{table.attrs['source']}, row {table.index[error.position]}, column {name!r}: {error}."
        ) from None


def _infer(table: pd.DataFrame, name: str) -> Setting:
    cells = [cell for cell in table[name] if cell]
    if 2 * sum(bool(re.fullmatch(r"[-+−\d.,eE' \u00a0]*\d\.?", cell)) for cell in cells) <= len(cells):
        choices = tuple(sorted(set(usual_spellings(cells).values())))
        if not 0 < len(choices) <= MAX_CHOICES:
            raise InputError(
                f"{table.attrs['source']}: {name!r} does not look like a setting. Give a settings file."
            )
        return Setting(name, choices=choices)
    values = _numbers(table, name)
    return Setting(name, np.nanmin(values), np.nanmax(values), step=float(not (values % 1 > 0).any()))


def _designs(table: pd.DataFrame, settings: Settings) -> Floats:
    columns = []
    for item in settings.items:
        cells = table[item.name]
        if item.choices:
            places = cells.map(fold).map({fold(choice): place for place, choice in enumerate(item.choices)})
            refuse_rows(table, places.isna(), f"{item.name} must be one of {', '.join(item.choices)}")
            columns.append(places.to_numpy(float))
        else:
            refuse_rows(table, cells.map(is_missing), f"{item.name} is empty")
            columns.append(_numbers(table, item.name))
    return np.column_stack(columns)


def _with_mixture(settings: Settings, designs: Floats) -> Settings:
    """Notice shares that add up to 1 or to 100 in every test, give or take their rounding."""
    if len(settings.items) > 1 and len(np.unique(designs, axis=0)) > 2 and designs.min() >= 0:
        for total in (1, 100):
            if np.allclose(designs.sum(axis=1), total, rtol=0.021) and not any(
                item.choices for item in settings.items
            ):
                return Settings(settings.items, total)
    return settings
