"""Texts as users keep them: tables, JSON, JSON lines, or a folder of text files."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from restudy.errors import InputError
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.names import usual_spellings
from restudy.toolkit.tables import Column, read_table, refuse_rows
from restudy.toolkit.tables.headers import header_key

MAX_NESTING = 50
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TEXT = Column("text", "text", ("body", "content", "document", "sentence", "message", "joke"), blank=True)
LABEL = Column("category", "category", ("label", "class", "topic", "tag"), blank=True)


def read_json(path: str | Path) -> Any:
    """Read a JSON file that is nested at most 50 deep. JSON lines come back as a list."""
    path = Path(path)
    text = read_text(path).removeprefix("\ufeff")
    if not text.strip():
        raise InputError(f"{path.name} is empty.")
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    by_line = len(lines) > 1 and lines[0][1].strip()[-1] in "}]" and lines[1][1].lstrip()[0] in "{["
    if by_line or path.suffix.lower() in JSON_SUFFIXES[1:]:
        return [_parse(line, path.name, number) for number, line in lines]
    return _parse(text, path.name, 1)


def _parse(text: str, source: str, line: int) -> Any:
    too_deep = InputError(f"{source}, from line {line}: the JSON is nested over {MAX_NESTING} deep.")
    try:
        value = json.loads(text, strict=False)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        where, cause = line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "a number is too long")
        raise InputError(f"{source}, line {where}: this is not valid JSON ({cause}).") from None
    level = [value]
    for _ in range(MAX_NESTING + 1):
        boxes = [
            box.values() if isinstance(box, dict) else box for box in level if isinstance(box, dict | list)
        ]
        if not boxes:
            return value
        level = [item for box in boxes for item in box]
    raise too_deep


def read_texts(path: str | Path, columns: Sequence[Column] = (TEXT, LABEL)) -> pd.DataFrame:
    """Read columns of text or categories from a table, from JSON records or from a folder.

    In JSON, a list becomes its items parted by semicolons. In a folder, each ``.txt`` file has a ``text``,
    its name as ``id``, and its subfolder's name as ``category``. An optional column that the file lacks
    is left out. The index is the row number, as in :func:`~restudy.toolkit.tables.read_table`.
    """
    path = Path(path)
    if path.is_dir():
        records = [
            {"id": file.name, "category": "/".join(file.relative_to(path).parts[:-1]), "text": _content(file)}
            for file in list_files(path, (".txt",), nested=True)
        ]
        if not records:
            raise InputError(
                f"The folder {path.name} holds no .txt files. Give a table, or a folder of texts."
            )
    elif path.suffix.lower() in JSON_SUFFIXES:
        records = read_json(path)
    else:
        return read_table(path, columns)
    return table_of_records(records, columns, path.name)


def optional(column: Column) -> Column:
    """Return the column as one that a file may lack."""
    return replace(column, required=False)


def table_of_records(records: Any, columns: Sequence[Column], source: str) -> pd.DataFrame:
    """Make a table of text from a list of JSON objects, or from an object that holds them."""
    if isinstance(records, dict):
        lists = [value for value in records.values() if value and isinstance(value, list)]
        if all(isinstance(value, dict) for value in records.values()):
            records = [{"id": key, **value} for key, value in records.items()]
        else:
            records = lists[0] if len(lists) == 1 and isinstance(lists[0][0], dict) else [records]
    if not (records and isinstance(records, list) and all(isinstance(record, dict) for record in records)):
        raise InputError(f'{source} should hold a list of records, like [{{"{columns[0].name}": "..."}}].')
    keys = {header_key(key): key for key in dict.fromkeys(key for record in records for key in record)}
    table = pd.DataFrame(index=pd.RangeIndex(1, len(records) + 1, name="row"))
    table.attrs["source"] = source
    for column in columns:
        names = map(header_key, (column.name, *column.aliases))
        key = next((keys[name] for name in names if name in keys), None)
        if key is None and column.required:
            found = ", ".join(list(keys.values())[:12])
            raise InputError(f"{source} has no field {column.name!r}. Its records have: {found}.")
        if key is not None:
            cells = [_cell(record.get(key)) for record in records]
            usual = usual_spellings(cells) if column.kind == "category" else {}
            table[column.name] = [usual.get(cell, cell) for cell in cells]
            refuse_rows(table, [not (cell or column.blank) for cell in cells], f"{key!r} needs a value")
    return table


def _content(file: Path) -> str:
    return read_text(file) if file.stat().st_size else ""


def _cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return "; ".join(filter(None, map(_cell, value.values() if isinstance(value, dict) else value)))
    # JSON can spell half a character, which no file could be written with.
    return "" if value is None or value != value else str(value).encode(errors="replace").decode().strip()
