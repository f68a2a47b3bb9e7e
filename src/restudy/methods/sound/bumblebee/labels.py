"""Labelled buzzes, as Audacity exports them or as a table."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.toolkit.files import read_text
from restudy.toolkit.names import fold
from restudy.toolkit.tables import Column, read_table, refuse_rows

_KINDS = {
    "noise": "noise|background|other|not|no|none|traffic|car|engine|plane|speech|voice|bird|wind|rain",
    "arrival": r"arriv\w*|arr|in|a$",
    "departure": r"depart\w*|dep|out|d$",
}
_COLUMNS = (
    Column(
        "start", "number", ("start (s)", "time", "time (s)", "begin time (s)", "onset", "seconds"), minimum=0
    ),
    Column("end", "number", ("end (s)", "end time (s)", "offset", "stop"), required=False, blank=True),
    Column("label", aliases=("direction", "kind", "annotation", "event"), required=False, blank=True),
)
_NUMBER = r"\d+(?:[.,]\d+)?"


def read_labels(path: str | Path) -> pd.DataFrame:
    """Read ``start`` and ``end`` in seconds, and ``kind``: arrival, departure, noise, or else buzz.

    The file is an Audacity label track, or a table with ``start`` and perhaps ``end`` and ``label``.
    """
    path = Path(path)
    lines = read_text(path).splitlines() if path.suffix.lower() == ".txt" else []
    is_track = any(
        re.match(rf"{_NUMBER}\t{_NUMBER}", line) for line in [line for line in lines if line.strip()][:1]
    )
    table = _read_track(lines, path.name) if is_track else read_table(path, _COLUMNS)
    table["end"] = table.get("end", table["start"]).fillna(table["start"])
    refuse_rows(table, table["end"] < table["start"], "the label ends before it starts")
    table["kind"] = [_kind(text) for text in table.get("label", [""] * len(table))]
    return table[["start", "end", "kind"]].drop_duplicates().sort_values("start", kind="stable")


def _read_track(lines: list[str], source: str) -> pd.DataFrame:
    """A track is not a table: it has no header, no quoting, and an extra line for a label's frequencies."""
    rows = {}
    for number, line in enumerate(lines, 1):
        if found := re.fullmatch(rf"({_NUMBER})\t({_NUMBER})(?:\t(.*))?", line.strip()):
            rows[number] = (*(float(time.replace(",", ".")) for time in found.group(1, 2)), found[3] or "")
        elif line.strip() and not line.startswith("\\"):
            raise InputError(
                f"{source}, row {number}: a label is a start, an end and a text, parted by tabs."
            )
    table = pd.DataFrame.from_dict(rows, "index", columns=["start", "end", "label"])
    table.attrs["source"] = source
    return table


def _kind(text: str) -> str:
    return next(
        (kind for kind, words in _KINDS.items() if re.match(rf"(?:{words})(?![^\W\d_])", fold(text))), "buzz"
    )


def write_labels(buzzes: pd.DataFrame, path: str | Path) -> None:
    """Write each buzz's ``time`` and ``direction`` as a label track, to review in Audacity."""
    spans = zip(np.maximum(buzzes["time"] - 1, 0), buzzes["time"] + 1, buzzes["direction"], strict=True)
    Path(path).write_text("".join(f"{start:.3f}\t{end:.3f}\t{text}\n" for start, end, text in spans), "utf-8")
