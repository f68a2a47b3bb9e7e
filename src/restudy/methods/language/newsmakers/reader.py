"""Events from tables and JSON, annotated or as plain text, and from Event Registry's exports."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.language.newsmakers.annotate import annotate
from restudy.methods.language.newsmakers.events import MAX_ENTITIES, PUBLISHERS, Event, Events
from restudy.toolkit.tables import CellError, Column, parse_datetimes, parse_numbers, refuse_rows
from restudy.toolkit.text import TEXT, optional, read_json, read_texts, table_of_records
from restudy.toolkit.text.reader import JSON_SUFFIXES

_KINDS = {"persons": "person", "organizations": "organisation", "entities": "name"}
_COLUMNS = (
    Column("date", "text", ("eventDate", "timestamp", "published", "datetime", "time")),
    Column("title", "text", ("headline",), False, True),
    Column("articles", "text", ("totalArticleCount", "article count"), False, True),
    Column("persons", "text", ("people",), False, True),
    Column("organizations", "text", ("organisations",), False, True),
    Column("entities", "text", ("names",), False, True),
    Column("concepts", "text", ("themes", "keywords", "tags"), False, True),
    optional(TEXT),
)


def read_events(
    path: str | Path, *, ignore: Iterable[str] = (), pretrained: str = "", opening: int | None = None
) -> Events:
    """Read dated events. Well-known publishers, and the names in ``ignore``, are no entities.

    A list of entities or concepts is parted by semicolons, each item with an optional ``: score``. Without
    such lists they are taken from the text, by capital letters or by the ``pretrained`` tagger. An event has
    at most 1,000 entities. With ``opening``, only so many characters of each text are read.
    """
    path = Path(path)
    if path.suffix.lower() in JSON_SUFFIXES:
        table = table_of_records(_flattened(read_json(path)), _COLUMNS, path.name)
    else:
        table = read_texts(path, _COLUMNS)
    annotated = any(column in table for column in _KINDS)
    table = table.reindex(columns=[column.name for column in _COLUMNS], fill_value="")
    # GDELT writes a time as 14 digits.
    days = table["date"].str.replace(r"^(\d{8})\d{6}$", r"\1", regex=True)
    dates = _parsed(parse_datetimes, days, path)
    articles = _parsed(parse_numbers, table["articles"].replace("", "1"), path)
    refuse_rows(table, pd.isna(dates), "it needs a date")
    refuse_rows(table, ~((articles >= 0) & (articles < 1e12)), "articles must be a count")
    lists = {column: list(map(_scored, table[column])) for column in (*_KINDS, "concepts")}
    entities = [a | b | c for a, b, c in zip(*map(lists.__getitem__, _KINDS), strict=True)]
    concepts = lists["concepts"]
    if not (annotated and any(concepts)):
        guessed = annotate(
            list(table["text"].where(table["text"] != "", table["title"]).str[:opening]), pretrained
        )
        entities = entities if annotated else [names for names, _ in guessed]
        concepts = concepts if any(concepts) else [terms for _, terms in guessed]
    refuse_rows(
        table, [len(one) > MAX_ENTITIES for one in entities], f"it has over {MAX_ENTITIES:,} entities"
    )
    kinds = {name: _KINDS[column] for column in reversed(_KINDS) for row in lists[column] for name in row}
    events = Events.of(
        list(map(Event, dates, table["title"], articles, entities, concepts)), kinds, [*PUBLISHERS, *ignore]
    )
    if not len(events.names):
        raise InputError(
            f"No names were found in {path.name}. Give the columns persons, organisations or entities, or a "
            "text. Names in a script without capital letters need those columns, or a pretrained tagger."
        )
    return events


def _parsed(parse: Any, cells: pd.Series, path: Path) -> np.ndarray:
    try:
        return np.asarray(parse(list(cells)))
    except CellError as error:
        raise InputError(f"{path.name}, row {cells.index[error.position]}: {error}.") from None


def _scored(cell: str) -> dict[str, float]:
    scores = {}
    for item in filter(None, map(str.strip, cell.split(";"))):
        name, _, score = item.rpartition(":")
        is_scored = name and re.fullmatch(r"\s*[0-9]{1,12}([.,][0-9]+)?(e-[0-9]+)?", score)
        scores[name.strip() if is_scored else item] = float(score.replace(",", ".")) if is_scored else 1.0
    return scores


def _flattened(content: Any) -> Any:
    """Turn Event Registry's nested concepts, and mappings from name to score, into lists of text."""
    for key in ("events", "results"):
        content = content.get(key, content) if isinstance(content, dict) else content
    if not isinstance(content, list):
        content = [content]
    return [_flat(record) if isinstance(record, dict) else record for record in content]


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    def english(value: Any) -> Any:
        return value.get("eng", next(iter(value.values()), "")) if isinstance(value, dict) else value

    flat = record | {"title": english(record["title"])} if "title" in record else dict(record)
    for column in (*_KINDS, "people", "organisations", "concepts"):
        items = record.get(column)
        if isinstance(items, dict):
            flat[column] = [f"{name}: {score}" for name, score in items.items()]
        elif isinstance(items, list) and items and all(isinstance(item, dict) for item in items):
            flat[column] = []
            for item in items:
                goes = {"person": "persons", "org": "organizations", "loc": "places"}.get(
                    str(item.get("type")), column
                )
                name = english(item.get("label", item.get("name", "")))
                flat[goes] = f"{flat.get(goes) or ''}; {name}: {item.get('score', 1)}"
    return flat
