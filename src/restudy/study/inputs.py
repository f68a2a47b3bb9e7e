"""Which kind of data a run is on, and which of the user's files plays which role."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from restudy.catalog.chapters import Chapter
from restudy.errors import InputError
from restudy.parameters import DATA_KINDS

DataKind = Literal["embedded", "public", "own"]


def data_kind(chapter: Chapter, parameters: Mapping[str, Any], paths: Sequence[str]) -> DataKind:
    """Tell the kind of data, and refuse a mixture whose answers would mislead."""
    data = parameters["data"]
    own = [name for name in paths if parameters[name] and name not in ("data", "apply_to")]
    if data == "public" and own:
        raise InputError(f"data=public cannot be mixed with your own {own[0]}. Leave one of them out.")
    if own or data not in DATA_KINDS:
        return "own"
    if data not in chapter.paper.evidence:
        raise InputError(f"{chapter.slug} has no public data. Use data=embedded, or your own files.")
    if parameters.get("apply_to") and chapter.paper.evidence[data] == "simulated":
        raise InputError(
            "apply_to needs a model of real data, and this run would fit one to a simulation. "
            "Give your own files as data."
        )
    return data


def find_role(chapter: Chapter, parameters: Mapping[str, Any], role: str) -> Path | None:
    """Find a role's file: its own parameter, else its name in the data folder, else the data file."""
    if parameters.get(role):
        return Path(parameters[role])
    if parameters["data"] in DATA_KINDS or role in ("apply_to", "model"):
        return None
    data = Path(parameters["data"])
    if data.is_dir():
        named = sorted(path for path in data.iterdir() if path.stem.casefold() == role)
        if len(named) > 1:
            names = " and ".join(path.name for path in named)
            raise InputError(f"{data} holds both {names}. Keep one of them.")
        if named:
            return named[0]
    # A folder that names no file by role is the main input itself, as in a public set's own layout.
    return data if role == next(iter(chapter.paper.inputs)) else None
