"""Fitted models as checked JSON. Loading one never runs anything that the file holds."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from restudy.errors import InputError
from restudy.toolkit.files import read_text

__all__ = ["SavedModel"]


class SavedModel(BaseModel):
    """Base of every model file. A subclass declares ``kind`` as a literal, and what was learnt as fields."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format: Literal[1] = 1

    def save(self, path: str | Path) -> None:
        """Write the model as JSON."""
        Path(path).write_text(self.model_dump_json(indent=1), encoding="utf-8")

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a model from its file, or from the run folder that holds it as ``model.json``."""
        path = Path(path, "model.json") if Path(path).is_dir() else Path(path)
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            first = min(error.errors(), key=lambda problem: problem["loc"] not in [("kind",), ("format",)])
            where = ".".join(map(str, first["loc"])) or "content"
            raise InputError(
                f"{path.name} is not a model saved by this chapter ({where}: {first['msg']}). "
                "Give the model.json of an earlier run."
            ) from None
