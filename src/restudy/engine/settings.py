"""Parameters as the user gives them: ``-p NAME=VALUE``, a YAML file, and a sweep's lists and ranges."""

import csv
import json
import math
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from restudy.catalog.chapters import Chapter
from restudy.errors import InputError
from restudy.parameters import Parameter, find_parameter

MAX_RUNS = 10_000
MAX_FILE_BYTES = 1_000_000
_RANGE = re.compile(r"(-?\d{1,18})\.\.(-?\d{1,18})")


def read_settings(assignments: Sequence[str], file: Path | None) -> dict[str, Any]:
    """Join a YAML file and the assignments that override it. Every value stays text until it is checked."""
    given: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"-p takes NAME=VALUE, and {assignment!r} has no '='.")
        if name.strip() in given:
            raise InputError(f"-p {name} is given twice. Keep one.")
        given[name.strip()] = value
    return (_read_yaml(file) if file else {}) | given


def read_grid(chapter: Chapter, settings: dict[str, Any]) -> dict[str, list[Any]]:
    """Return the checked values of each parameter of a sweep."""
    parameters = {name: find_parameter(chapter.parameters, name) for name in settings}
    spans = {name: _spans(parameters[name], value) for name, value in settings.items()}
    count = math.prod(sum(map(len, parts)) for parts in spans.values())
    if count > MAX_RUNS:
        raise InputError(f"This grid has {count:,} runs, and the limit is {MAX_RUNS:,}. Split the sweep.")
    grid = {}
    for name, parts in spans.items():
        values = [parameters[name].convert(value) for part in parts for value in part]
        if not values:
            raise InputError(f"{name} is given no values.")
        grid[name] = list({json.dumps(value): value for value in values}.values())
    return grid


def _spans(parameter: Parameter, given: Any) -> list[Sequence[Any]]:
    """Cut a setting into ranges and single values, without yet spelling out a range that may be huge."""
    if parameter.is_list:
        if isinstance(given, str):
            try:
                given = json.loads(f"[{given}]")
            except (ValueError, RecursionError):
                return [[given]]
        is_several = isinstance(given, list) and given and all(isinstance(item, list) for item in given)
        return [given if is_several else [given]]
    if isinstance(given, str):
        is_file = parameter.is_path and os.path.exists(given)  # noqa: PTH110 - Path raises on a long name
        is_one = is_file or not given or "\n" in given or "\r" in given
        given = [given] if is_one else next(csv.reader([given], skipinitialspace=True))
    spans: list[Sequence[Any]] = []
    for item in given if isinstance(given, list) else [given]:
        ends = _RANGE.fullmatch(str(item).strip()) if parameter.is_number else None
        if ends and int(ends[1]) > int(ends[2]):
            raise InputError(f"The range {parameter.name}={item} is empty. Write {ends[2]}..{ends[1]}.")
        spans.append(range(int(ends[1]), int(ends[2]) + 1) if ends else [item])
    return spans


class _TextLoader(yaml.BaseLoader):
    """Keeps ``007`` and ``no`` as text, and refuses what would otherwise be lost or blown up."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError("aliases are not supported")
        return super().compose_node(parent, index)

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.YAMLError("a name is given twice")
        return mapping


def _read_yaml(file: Path) -> dict[str, Any]:
    from restudy.toolkit.files import read_text

    text = read_text(file)
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"{file} is over {MAX_FILE_BYTES // 10**6} MB, which is too large for parameters.")
    try:
        settings = yaml.load(text, _TextLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{file} is not valid YAML: {error}") from None
    if not isinstance(settings, dict):
        raise InputError(f"{file} must hold lines of the form `name: value`.")
    return settings
