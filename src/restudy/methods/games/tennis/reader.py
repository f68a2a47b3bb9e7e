"""Tables of points, in the columns of Tennis Australia's release."""

import re
from pathlib import Path

import pandas as pd

from restudy.errors import InputError
from restudy.methods.games.tennis.features import CLEARANCES, DISTANCES, FLAGS, SPEEDS
from restudy.toolkit.files import list_files
from restudy.toolkit.names import fold
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, read_table, refuse_rows

MAX_METRES, MAX_SPEED, MAX_SECONDS = 40, 80, 10
_SHOTS = {"F": "f forehand fh", "B": "b backhand bh", "V": "v volley", "U": "u unknown"}
_CODES = {
    "hitpoint": _SHOTS,
    "previous.hitpoint": _SHOTS,
    "gender": {"mens": "mens men m male", "womens": "womens women w f female", "": "na"},
    "outcome": {
        "W": "w winner",
        "FE": "fe forced forcederror",
        "UE": "ue unforced unforcederror",
        "": "na nan",
    },
}


def _other_spellings(name: str) -> tuple[str, ...]:
    changes = [("center", "centre"), ("travelled", "traveled"), ("opponent", "oponent")]
    return tuple(name.replace(old, new) for old, new in changes if old in name)


_COLUMNS = [
    Column("rally", "integer", minimum=1),
    Column("serve", "integer", minimum=1, maximum=2),
    *(Column(name, "number") for name in (*SPEEDS, *CLEARANCES, "previous.time.to.net")),
    *(Column(name, "number", _other_spellings(name), minimum=0) for name in DISTANCES),
    *(Column(name, "boolean", required=name != "server.is.impact.player") for name in FLAGS),
    Column("hitpoint"),
    Column("previous.hitpoint"),
    Column("gender", required=False, blank=True),
    Column("outcome", aliases=("label",), required=False, blank=True),
    Column("id", aliases=("point id", "point"), required=False, blank=True),
    Column("match", "category", aliases=("match id",), required=False),
    Column("train", "boolean", required=False, blank=True),
]


def read_points(path: str | Path) -> pd.DataFrame:
    """Read a CSV or Excel table of points, or all those below a folder.

    The result also has the ``file`` and ``row`` of each point. Its ``outcome`` is empty where it has no
    label, or has ``train`` set to 0 as the contest's unlabelled points do. Values that can only be in
    other units than metres and seconds are refused.
    """
    path = Path(path)
    files = list_files(path, TABLE_SUFFIXES, nested=True) if path.is_dir() else [path]
    if not files:
        raise InputError(f"The folder {path.name} holds no CSV or Excel file.")
    points = pd.concat([_read_file(file) for file in files], ignore_index=True)
    if "match" in points and points["match"].isna().any():
        raise InputError(
            f"Only some of the files in {path.name} have a column 'match'. Give it in all or none."
        )
    return points.fillna({"id": ""})


def _read_file(path: Path) -> pd.DataFrame:
    points = read_table(path, _COLUMNS)
    for names, most, advice in [
        ((*CLEARANCES, *DISTANCES), MAX_METRES, "Give metres, not centimetres"),
        (SPEEDS, MAX_SPEED, "Give metres a second, not km/h or mph"),
        (("previous.time.to.net",), MAX_SECONDS, "Give seconds"),
    ]:
        for name in names:
            refuse_rows(points, points[name].abs() > most, f"{name!r} is beyond {most}. {advice}")
    for name in (*SPEEDS, "previous.time.to.net"):
        refuse_rows(points, points[name] <= 0, f"{name!r} must be above zero, since features divide by it")
    for name, codes in _CODES.items():
        points[name] = _decode(points, name, codes) if name in points else ""
    if "train" in points:
        points.loc[points.pop("train") == 0, "outcome"] = ""
    if "server.is.impact.player" not in points:
        points["server.is.impact.player"] = points["rally"] % 2 == 1
    return points.reset_index().assign(file=path.name)


def _decode(points: pd.DataFrame, name: str, codes: dict[str, str]) -> pd.Series:
    known = {spelling: code for code, spellings in codes.items() for spelling in spellings.split()} | {"": ""}
    decoded = points[name].map(
        {cell: known.get(re.sub(r"[\W_]", "", fold(cell))) for cell in set(points[name])}
    )
    unknown = ~decoded.isin(codes)
    if unknown.any():
        allowed = ", ".join(filter(None, codes))
        refuse_rows(points, unknown, f"{name!r} is {points[name][unknown].iloc[0]!r}, not one of {allowed}")
    return decoded
