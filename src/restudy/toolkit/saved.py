"""Fitted models as checked JSON. Loading one never runs anything that the file holds."""

import base64
import math
import zlib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, GetPydanticSchema, NonNegativeInt, ValidationError
from pydantic_core import core_schema

from restudy.errors import InputError
from restudy.toolkit.files import read_text

__all__ = ["Array", "SavedModel"]

MAX_ARRAY_BYTES = 2_000_000_000


class _Packed(BaseModel):
    """An array's little-endian bytes, compressed by zlib and written in base64."""

    dtype: Literal["bool", "uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64"]
    shape: list[NonNegativeInt]
    data: str


def _pack(array: NDArray[Any]) -> dict[str, Any]:
    content = zlib.compress(array.astype(array.dtype.newbyteorder("<")).tobytes(), 1)
    packed = {"dtype": array.dtype.name, "shape": array.shape, "data": base64.b64encode(content)}
    return _Packed.model_validate(packed).model_dump()


def _unpack(value: Any) -> NDArray[Any]:
    if not isinstance(value, dict):
        array = np.asarray(value, order="C")
        if array.dtype.kind not in "biuf":
            raise ValueError("an array of numbers is needed")
        return array
    packed = _Packed.model_validate(value)
    dtype = np.dtype(packed.dtype)
    size = math.prod(packed.shape) * dtype.itemsize
    if size > MAX_ARRAY_BYTES:
        raise ValueError(f"an array is over the limit of {MAX_ARRAY_BYTES // 10**9} GB")
    try:
        content = zlib.decompressobj().decompress(base64.b64decode(packed.data), size + 1)
    except zlib.error:
        raise ValueError("an array is damaged") from None
    return np.frombuffer(content, dtype.newbyteorder("<")).astype(dtype).reshape(packed.shape)


#: A field of a saved model that holds a NumPy array of numbers, exactly.
Array = Annotated[
    NDArray[Any],
    GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(
            _unpack, serialization=core_schema.plain_serializer_function_ser_schema(_pack)
        )
    ),
]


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
