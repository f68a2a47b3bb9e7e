"""The types that a chapter's parameters cell may use, and the check of values against them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from restudy.errors import InputError, nearest

__all__ = [
    "Data",
    "InputPath",
    "NonNegativeFloat",
    "NonNegativeInt",
    "PositiveFloat",
    "PositiveInt",
    "Scale",
    "Seed",
    "Share",
    "between",
    "one_of",
]

DATA_KINDS = ("embedded", "public")
_PATH = "a file or folder"

#: ``embedded``, ``public``, or the user's main file or folder.
Data = Annotated[str, _PATH, Field(min_length=1)]
#: A file or folder of the user's, or ``""`` for none.
InputPath = Annotated[str, _PATH]
#: All chance in a run.
Seed = Annotated[int, Field(ge=0, le=2**32 - 1)]
#: A multiplier on the size of an experiment.
Scale = Annotated[float, Field(ge=0.01, le=1000)]
#: A number from 0 to 1.
Share = Annotated[float, Field(ge=0, le=1)]
PositiveInt = Annotated[int, Field(ge=1)]
NonNegativeInt = Annotated[int, Field(ge=0)]
PositiveFloat = Annotated[float, Field(ge=1e-12)]
NonNegativeFloat = Annotated[float, Field(ge=0)]


def between(low: float, high: float) -> Any:
    """Make the type of numbers from ``low`` to ``high``: whole numbers if both ends are ``int``."""
    kind = int if isinstance(low, int) and isinstance(high, int) else float
    return Annotated[kind, Field(ge=low, le=high)]


def one_of(*choices: str) -> Any:
    """Make the type of a choice among words."""
    return Literal[choices]


@dataclass(frozen=True)
class Parameter:
    """One line of a parameters cell."""

    name: str
    annotation: Any
    default: Any = None
    meaning: str = ""

    @cached_property
    def _adapter(self) -> TypeAdapter:
        return TypeAdapter(self.annotation, config=ConfigDict(allow_inf_nan=False))

    @cached_property
    def _schema(self) -> dict[str, Any]:
        return self._adapter.json_schema()

    @property
    def is_path(self) -> bool:
        return get_origin(self.annotation) is Annotated and _PATH in get_args(self.annotation)

    @property
    def is_number(self) -> bool:
        return self._schema["type"] in ("integer", "number")

    @property
    def is_list(self) -> bool:
        return self._schema["type"] == "array"

    @property
    def allowed(self) -> str:
        """The valid values, in words."""
        if self.is_path:
            return f"embedded, public, or {_PATH}" if self.name == "data" else _PATH
        return _describe(self._schema)

    def convert(self, value: Any) -> Any:
        """Return the value in the declared type. Text is read as that type; a path becomes absolute."""
        given, kind = value, self._schema["type"]
        if kind == "string" and isinstance(value, int | float):
            raise InputError(
                f"{self.name} must be text, and was given as {value!r}. Under papermill, pass it with "
                f"-r {self.name} VALUE, which keeps it as typed."
            )
        if self.is_list and isinstance(value, str):
            with suppress(ValueError, RecursionError):
                value = json.loads(value)
        if isinstance(value, bool) and kind != "boolean":
            value = str(value)  # or True would pass for 1
        try:
            value = self._adapter.validate_python(value)
        except ValidationError as error:
            advice = self._advice(error.errors()[0])
            raise InputError(f"{self.name} must be {self.allowed}, not {given!r}.{advice}") from None
        return self._locate(value) if self.is_path else value

    def _advice(self, problem: Mapping[str, Any]) -> str:
        context, value = problem.get("ctx", {}), problem["input"]
        closest = context.get("ge", context.get("le"))
        schema = self._schema.get("items", self._schema)
        if "enum" in schema or schema["type"] == "boolean":
            closest = nearest(str(value), schema.get("enum", ["true", "false"]))
        elif closest is None and self.is_number:
            with suppress(ValueError, OverflowError):
                number = float(str(value).replace(",", "."))
                number = min(max(number, schema.get("minimum", number)), schema.get("maximum", number))
                closest = self._adapter.validate_python(
                    round(number) if schema["type"] == "integer" else number
                )
        if closest is not None:
            return f" The nearest valid value is {closest}."
        return "" if self.default is None else f" The default is {json.dumps(self.default)}."

    def _locate(self, value: str) -> str:
        if not value or (self.name == "data" and value in DATA_KINDS):
            return value
        with suppress(OSError, ValueError, RuntimeError):
            path = Path(value).expanduser().absolute()
            if path.is_file() or path.is_dir():
                return str(path)
        advice = f"A relative path starts from {Path.cwd()}. Check the spelling"
        if self.name == "data" and Path(value).name == value and not Path(value).suffix:
            advice += f", or use data={nearest(value, DATA_KINDS)}"
        raise InputError(f"{self.name}: there is no file or folder {value!r}. {advice}.")


def find_parameter(declared: Mapping[str, Parameter], name: str) -> Parameter:
    """Look a parameter up, and name the nearest one if there is none so called."""
    if name not in declared:
        raise InputError(
            f"There is no parameter {name!r}. Did you mean {nearest(str(name), declared)!r}? "
            f"This chapter takes: {', '.join(declared)}."
        )
    return declared[name]


def check_parameters(declared: Mapping[str, Parameter], given: Mapping[str, Any]) -> dict[str, Any]:
    """Return every declared parameter's value, checked and converted, with defaults filled in."""
    for name in given:
        find_parameter(declared, name)
    return {name: item.convert(given.get(name, item.default)) for name, item in declared.items()}


def _describe(schema: Mapping[str, Any]) -> str:
    if "enum" in schema:
        return "one of " + ", ".join(schema["enum"])
    if schema["type"] == "array":
        return f"a JSON list, each item {_describe(schema['items'])}"
    words = {"integer": "a whole number", "number": "a number", "boolean": "true or false", "string": "text"}
    low, high = schema.get("minimum"), schema.get("maximum")
    bounds = "" if low is None else f" of at least {low}" if high is None else f" from {low} to {high}"
    return words[schema["type"]] + bounds
