"""What the buyers want: for each, a list of ever larger bundles and the most that they would pay for them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.tables import Column, read_table, refuse_rows

MAX_BUYERS, MAX_LEVELS, MAX_RESOURCES = 500, 10, 10
_COLUMNS = [
    Column("buyer", "category", ("household", "consumer", "agent", "member", "name")),
    Column("level", "category", ("bundle", "option"), required=False),
    Column("limit", "number", ("max_price", "max_pay", "willingness_to_pay", "budget", "value"), minimum=0),
]
_IGNORED = [
    Column("note", aliases=("notes", "remark", "remarks", "comment", "comments"), required=False, blank=True),
    *(Column(name, required=False, blank=True) for name in ("address", "email", "phone")),
]


@dataclass(frozen=True)
class Orders:
    """Every buyer's bundles. Level 0 is to buy nothing, and a short list repeats its last bundle.

    Attributes
    ----------
    labels
        For each buyer, the names of their levels from 0 up.
    bundles
        Amounts, by buyer, level and resource.
    limits
        The most that each buyer would pay at each level.
    """

    buyers: list[str]
    resources: list[str]
    labels: list[list[str]]
    bundles: NDArray[np.float64]
    limits: NDArray[np.float64]

    @property
    def top(self) -> NDArray[np.int64]:
        """Each buyer's largest level."""
        return np.array([len(own) - 1 for own in self.labels])

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Self:
        """Check a table with ``buyer``, ``limit``, maybe ``level``, and a column for each resource.

        The rows may come in any order, as a buyer's bundles are sorted by size. A blank amount is none.
        """
        source = table.attrs.get("source", "The table")
        resources = [name for name in table if name not in ("buyer", "level", "limit")]
        sizes = table.groupby("buyer", sort=False).size()
        if (
            not 0 < len(resources) <= MAX_RESOURCES
            or not 0 < len(sizes) <= MAX_BUYERS
            or sizes.max() > MAX_LEVELS
        ):
            raise InputError(
                f"{source} has {len(sizes):,} buyers, up to {sizes.max():,} bundles each, and "
                f"{len(resources)} columns of amounts. It needs one of each, and may have {MAX_BUYERS}, "
                f"{MAX_LEVELS} and {MAX_RESOURCES}."
            )
        table = table.fillna(dict.fromkeys(resources, 0))
        numbers = table[[*resources, "limit"]].to_numpy(dtype=float)
        refuse_rows(table, (numbers < 0).any(axis=1), "an amount or a limit is negative")
        refuse_rows(table, ~(numbers < 1e15).all(axis=1), "a limit is missing, or a number is too large")
        refuse_rows(table, ~numbers[:, :-1].any(axis=1), "the bundle is empty. Leave the row out")
        if "level" in table:
            refuse_rows(table, table.duplicated(["buyer", "level"]), "this buyer has this level already")
        table = table.iloc[np.argsort(numbers[:, :-1].sum(axis=1), kind="stable")]
        growth = table.groupby("buyer")[resources].diff()
        problem = "each of a buyer's bundles must hold all of the next smaller one, and something more"
        refuse_rows(table, (growth < 0).any(axis=1) | (growth == 0).all(axis=1), problem)
        filled = np.zeros((len(sizes), sizes.max() + 1, len(resources) + 1))
        labels, numbers = [], table[[*resources, "limit"]].to_numpy(dtype=float)
        rows_of = table.groupby("buyer").indices
        for own, buyer in zip(filled, sizes.index, strict=True):
            rows = rows_of[buyer]
            own[1:] = numbers[rows[np.minimum(np.arange(sizes.max()), len(rows) - 1)]]
            names = table["level"].to_numpy()[rows] if "level" in table else range(1, len(rows) + 1)
            labels.append(["nothing", *map(str, names)])
        return cls(list(map(str, sizes.index)), resources, labels, filled[..., :-1], filled[..., -1])


def read_orders(path: str | Path) -> Orders:
    """Read a CSV or Excel table in the layout of :meth:`Orders.from_table`. Notes are left out."""
    if Path(path).is_dir():
        raise InputError(f"The folder {Path(path).name} holds no bundles.csv or bundles.xlsx.")
    table = read_table(path, _COLUMNS + _IGNORED, others="number")
    return Orders.from_table(table.drop(columns=[column.name for column in _IGNORED], errors="ignore"))
