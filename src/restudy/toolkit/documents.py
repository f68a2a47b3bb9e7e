"""A user's JSON or YAML file, checked against a schema. Nothing in it is run, and aliases are refused."""

import json
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from restudy.errors import InputError
from restudy.toolkit.files import read_text

Shape = TypeVar("Shape")
MAX_YAML_CHARACTERS = 200_000
MAX_YAML_DEPTH = 20


def read_document(path: Path) -> Any:
    """Read a ``.json`` file as JSON, and any other as YAML with every value kept as text."""
    text = read_text(path)
    try:
        if path.suffix.lower() == ".json":
            return json.loads(text)
        _check_yaml(text)
        return yaml.load(text, _TextLoader)
    except RecursionError:
        raise InputError(f"{path.name} is nested too deeply to be read.") from None
    except (ValueError, yaml.YAMLError) as error:
        raise InputError(f"{path.name} cannot be read: {' '.join(str(error).split())[:240]}.") from None


def checked(content: Any, shape: type[Shape], source: str, what: str) -> Shape:
    """Convert a document to a pydantic shape, or refuse it and name the first place that does not fit."""
    try:
        return TypeAdapter(shape).validate_python(content)
    except ValidationError as error:
        first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        where = ", ".join(f"item {at + 1}" if isinstance(at, int) else at for at in first["loc"])
        problem = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{source} is not {what}. {where[:200] or 'As a whole'}: {problem}.") from None


class _TextLoader(yaml.BaseLoader):
    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise ValueError(f"a name is given twice in the block at line {node.start_mark.line + 1}")
        return mapping


def _check_yaml(text: str) -> None:
    if len(text) > MAX_YAML_CHARACTERS:
        raise ValueError(f"it is over the limit of {MAX_YAML_CHARACTERS:,} characters")
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_YAML_DEPTH:
            raise RecursionError
        if isinstance(event, yaml.AliasEvent):
            raise ValueError("aliases (*name) are not supported, so write the value out")
