"""Cases: each a problem, described by features, and its solution if that is known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.toolkit.signals import LABEL, PERSON
from restudy.toolkit.tables import Column, read_mixed_table

CASE = Column("case", "text", ("case id", "id", "name"), required=False)
# Where in its recording a case was cut. These are never features: they would give the label away.
START, STAGE = "start_seconds", "stage_id"
LEAST_CASES_A_PERSON = 3
MAX_CASES = 100_000


@dataclass(frozen=True, eq=False)
class Cases:
    """Two tables with a row for each case.

    Attributes
    ----------
    about
        The columns ``case``, ``person`` and ``label``, which are empty text where unknown. Cases cut
        from recordings also have ``start_seconds`` and ``stage_id``.
    features
        Numbers or categories, NaN where missing.
    """

    about: pd.DataFrame
    features: pd.DataFrame

    def __len__(self) -> int:
        return len(self.about)

    @property
    def labels(self) -> np.ndarray:
        """Each case's class, or empty text."""
        return self.about["label"].to_numpy(dtype=str)

    def take(self, chosen: ArrayLike) -> Self:
        """Return the cases that a mask or a list of row numbers picks."""
        rows = np.arange(len(self))[np.asarray(chosen)]
        about, features = (table.iloc[rows].reset_index(drop=True) for table in (self.about, self.features))
        return type(self)(about, features)

    def relabelled(self, labels: Mapping[str, str]) -> Self:
        """Return the cases with some labels replaced by others."""
        renamed = [labels.get(label, label) for label in self.about["label"]]
        return replace(self, about=self.about.assign(label=renamed))

    def to_table(self) -> pd.DataFrame:
        """Return one table, which :func:`read_case_table` reads back."""
        return pd.concat([self.about, self.features], axis=1)

    def per_person(self) -> Self:
        """Standardise each number within each person's own cases. No label is used."""
        people = self.about["person"]
        if (people == "").any():
            raise InputError("per_person needs a column named person.")
        counts = people.value_counts()
        if counts.iloc[-1] < LEAST_CASES_A_PERSON:
            raise InputError(
                f"per_person needs {LEAST_CASES_A_PERSON} or more cases from each person, and "
                f"{counts.index[-1]} has {counts.iloc[-1]}. Give longer recordings, or switch it off."
            )
        numbers = self.features.select_dtypes("number")
        own = numbers.groupby(people)
        spread = own.transform("std")
        scaled = (numbers - own.transform("mean")) / spread.mask(spread == 0, 1)
        return replace(self, features=self.features.assign(**scaled))


def count_in_words(labels: pd.Series) -> str:
    """Count the commonest labels.

    >>> count_in_words(pd.Series(["2", "calm", "calm"]))
    '2 calm, 1 of class 2'
    """
    counts = labels.value_counts()
    parts = [
        f"{count:,} {'of class ' * label[:1].isdigit()}{label}" for label, count in counts.head(8).items()
    ]
    return ", ".join(parts) + " and others" * (len(counts) > 8)


def label_column(name: str = "") -> Column:
    """Declare the column of labels: the one that is named, or else any with a usual name."""
    return replace(LABEL, name=name, aliases=(LABEL.name,)) if name else LABEL


def read_case_table(path: str | Path, *, label: Column = LABEL, features: Sequence[Column] = ()) -> Cases:
    """Read a CSV or Excel table with a row for each case.

    The columns ``label``, ``person`` and ``case`` are optional. Every other one is a feature, unless
    ``features`` declares which are.
    """
    origin = [Column(START, "number", required=False, blank=True), Column(STAGE, required=False, blank=True)]
    table = read_mixed_table(
        path, [*features, label, CASE, replace(PERSON, blank=True), *origin], verbatim=[PERSON.name]
    )
    if len(table) > MAX_CASES:
        raise InputError(f"{Path(path).name} has over {MAX_CASES:,} cases. Split it, or take a sample.")
    about = pd.DataFrame({"case": [f"{Path(path).stem} row {row}" for row in table.index]}, table.index)
    about = about.assign(person="", label="")
    for name in ("case", "person", label.name, START, STAGE):
        if name in table:
            about["label" if name == label.name else name] = table.pop(name)
    if features:
        table = table[[column.name for column in features if column.name in table]]
    if table.columns.empty:
        wanted = f" of the library, such as {features[0].name!r}" if features else ""
        raise InputError(f"{Path(path).name} has no column that is a feature{wanted}.")
    return Cases(about.reset_index(drop=True), table.mask(table == "").reset_index(drop=True))
