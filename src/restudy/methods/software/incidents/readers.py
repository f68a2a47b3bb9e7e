"""Metric streams, what is known of them, and an operator's tags."""

import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.software.incidents.feedback import TAGS
from restudy.methods.software.incidents.grouping import Knowledge
from restudy.toolkit.files import list_files
from restudy.toolkit.names import fold
from restudy.toolkit.signals.logs import CALENDAR_FROM, to_seconds
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    CellError,
    Column,
    parse_numbers,
    read_mixed_table,
    read_table,
    refuse_rows,
)
from restudy.toolkit.text import read_texts

_JSON = (".json", ".jsonl", ".ndjson")
_TIME = Column("time", "number", ("timestamp", "datetime", "ts", "date"))
_STREAM = Column("stream", "category", ("metric", "series", "name", "sensor"), required=False)
_VALUE = Column("value", "number", required=False, blank=True)
_LARGEST = 1e100


def read_metrics(path: str | Path, *, window_minutes: float = 0) -> pd.DataFrame:
    """Read a file or a folder of them as rows of ``time``, ``stream`` and ``value``, in order of time.

    A table has a ``stream`` and a ``value``, or a column for each stream. A lone ``value`` is named after
    its file. With ``window_minutes``, each stream becomes its means over such windows.
    """
    path = Path(path)
    files = list_files(path, (*TABLE_SUFFIXES, *_JSON), nested=True) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path.name} holds no CSV, Excel or JSON files.")
    points = pd.concat(map(_read_file, files)).dropna()
    if window_minutes:
        ends = points["time"].dt.ceil(pd.Timedelta(minutes=window_minutes))
        points = points.groupby([ends, "stream"])["value"].mean().reset_index()
    if points.empty:
        raise InputError(f"{path.name} holds no values.")
    return points.sort_values("time", kind="stable", ignore_index=True)


def read_knowledge(path: str | Path, streams: list[str]) -> Knowledge:
    """Read a table of ``stream`` with any of ``importance``, ``low``, ``high`` and ``depends_on``."""
    numbers = [Column(name, "number", required=False, blank=True) for name in ("low", "high")]
    numbers.append(Column("importance", "number", ("weight",), required=False, blank=True, minimum=0))
    names = [Column("stream", aliases=_STREAM.aliases), Column("depends_on", required=False, blank=True)]
    table, known = read_table(path, [*names, *numbers]), {fold(name): name for name in streams}
    table = table.reindex(columns=[column.name for column in (*names, *numbers)]).fillna({"importance": 1})
    needs = [
        [name for name in re.split("[;,|]", cell) if name.strip()] for cell in table["depends_on"].fillna("")
    ]
    strange = [
        any(fold(name) not in known for name in [own, *others])
        for own, others in zip(table["stream"], needs, strict=True)
    ]
    refuse_rows(table, strange, "this names a stream that the metrics do not have")
    refuse_rows(table, table["stream"].map(fold).duplicated(), "this stream is listed twice")
    refuse_rows(table, table["low"] > table["high"], "low is above high")
    own = [known[fold(name)] for name in table["stream"]]
    limits = [
        (None if np.isnan(low) else low, None if np.isnan(high) else high)
        for low, high in table[["low", "high"]].to_numpy(float).tolist()
    ]
    depends_on = {
        name: [known[fold(other)] for other in others]
        for name, others in zip(own, needs, strict=True)
        if others
    }
    return Knowledge(
        dict(zip(own, table["importance"], strict=True)), dict(zip(own, limits, strict=True)), depends_on
    )


def read_tags(path: str | Path) -> pd.DataFrame:
    """Read an earlier run's incidents with the column ``tag`` filled in for some."""
    columns = [Column("start", "instant"), Column("end", "instant"), Column("tag", blank=True)]
    table = read_table(path, [*columns, Column("first", aliases=("stream",), required=False, blank=True)])
    table["tag"] = [re.sub(r"[\W_]+", "-", fold(tag)) for tag in table["tag"]]
    refuse_rows(table, ~table["tag"].isin(["", *TAGS]), f"a tag is one of {', '.join(TAGS)}")
    return table[table["tag"] != ""].reindex(columns=["start", "end", "first", "tag"], fill_value="")


def _read_file(file: Path) -> pd.DataFrame:
    if file.suffix.lower() in _JSON:
        table = read_texts(file, [Column("time", aliases=_TIME.aliases), _STREAM, _VALUE])
        for name in {"time", "value"} & set(table):
            with suppress(CellError):
                table[name] = parse_numbers(table[name].astype(str).tolist(), decimal=".")
    else:
        table = read_mixed_table(file, [_TIME, _STREAM, _VALUE], verbatim=["stream"])
    seconds = to_seconds(table, "time")
    refuse_rows(table, ~(seconds >= CALENDAR_FROM), "the time must be a date or a Unix time")
    numbers = table.drop(columns=["time"]).select_dtypes("number")
    if ("value" in table and "value" not in numbers) or not numbers.shape[1]:
        raise InputError(f"{file.name} has no column of numbers to watch.")
    refuse_rows(table, (numbers.abs() > _LARGEST).any(axis=1), "a value is too large")
    times, parts = np.round(seconds * 1e6).astype("datetime64[us]"), []
    for name in ["value"] if "value" in table and "stream" in table else numbers:
        stream = (
            table["stream"] + f" {name}" * (name != "value")
            if "stream" in table
            else file.stem
            if name == "value"
            else name
        )
        parts.append(pd.DataFrame({"time": times, "stream": stream, "value": numbers[name]}))
    return pd.concat(parts)
