"""The base of the book's own YAML files, which refuses a field that it does not know."""

from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from restudy.errors import InputError


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate(read_yaml(path))
        except (ValidationError, yaml.YAMLError) as error:
            raise InputError(f"{path.name} needs mending: {error}") from None


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)
