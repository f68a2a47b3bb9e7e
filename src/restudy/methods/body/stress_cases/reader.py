"""A user's labelled files as cases, whether they hold recordings or a ready table."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from restudy.errors import InputError
from restudy.methods.body.stress_cases.body import (
    is_body_signal,
    usual_signal,
    usual_states,
    with_usual_names,
)
from restudy.methods.body.stress_cases.cases import Cases, count_in_words, label_column, read_case_table
from restudy.methods.body.stress_cases.describe import Recipe, cut_cases
from restudy.toolkit.names import fold
from restudy.toolkit.signals import NoClockError, Recording, read_recordings
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, MissingColumnsError, read_table

SECONDS = 120
# Exercise raises the pulse without being the kind of stress that is meant.
IGNORED = ("PhysicalStress",)


class Source(NamedTuple):
    """Labelled cases and, unless they came as a table, the recordings and recipe behind them."""

    cases: Cases
    recipe: Recipe | None = None
    recordings: Sequence[Recording] = ()

    def in_words(self) -> str:
        """Say how many cases there are, of which classes, and from how many people."""
        length = f" of {self.recipe.seconds} s" if self.recipe else ", one for each labelled row"
        people = [person for person in self.cases.about["person"].unique() if person]
        names = ", ".join(people[:3]) + ", …" * (len(people) > 3)
        whose = f", from {len(people)} {'people' if people[1:] else 'person'} ({names})" if people else ""
        return f"{len(self.cases):,} cases{length}{whose}: {count_in_words(self.cases.about['label'])}"

    def summary(self) -> pd.DataFrame:
        """Tabulate each channel that was read, and whether it is used; or each feature of a table."""
        features = self.cases.features
        if self.recipe is None:
            kinds = ["number" if dtype.kind == "f" else "category" for dtype in features.dtypes]
            return pd.DataFrame(
                {"feature": list(features), "kind": kinds, "cases": features.count().tolist()}
            )
        found = pd.DataFrame(
            [(name, c.unit, c.rate) for one in self.recordings for name, c in one.channels.items()],
            columns=["signal", "unit", "rate"],
        ).groupby("signal")
        table = pd.DataFrame({"unit": found.unit.max(), "samples a second": found.rate.median().round(3)})
        counts = [
            features[f"{s}: mean"].count() if s in self.recipe.units else "not used" for s in table.index
        ]
        return table.replace({"unit": {"": "not stated"}}).assign(cases=counts).reset_index()


def cases_from(
    recordings: Sequence[Recording],
    *,
    seconds: int = SECONDS,
    signals: Sequence[str] = (),
    ignore: Collection[str] = IGNORED,
) -> Source:
    """Cut labelled cases from recordings, after giving signals and states their usual names."""
    recordings = tidy([one for one in recordings if one.spans], ignore)
    if not recordings:
        raise InputError(
            "No recording has labels. Add a column named label, or a labels.csv with the columns recording, "
            "start, end and label. To classify unlabelled files, give them as apply_to."
        )
    recipe = Recipe.for_recordings(recordings, seconds, signals)
    return Source(cut_cases(recordings, recipe), recipe, recordings)


def read_cases(
    path: str | Path,
    *,
    labels: str | Path | None = None,
    label: str = "",
    rate: float | None = None,
    seconds: int = SECONDS,
    signals: Sequence[str] = (),
    ignore: Collection[str] = IGNORED,
) -> Source:
    """Read labelled recordings, or a table with a row for each case. What has no label is left out.

    A table holds cases if it has a column named ``case``, or has neither a time column nor a ``rate``.

    Parameters
    ----------
    labels, rate
        As for :func:`restudy.toolkit.signals.read_recordings`.
    label
        The name of the column of labels, if it is not a usual one.
    seconds, signals
        The length of a case, and the signals to describe it by.
    ignore
        Labels whose cases are left out.
    """
    path, column = Path(path), label_column(label)
    if not _names_its_cases(path):
        try:
            recordings = read_recordings(path, rate=rate, labels=labels, label=column)
            return cases_from(recordings, seconds=seconds, signals=signals, ignore=ignore)
        except NoClockError as error:
            if path.is_dir() or labels:
                raise
            cases = read_case_table(path, label=column)
            if _looks_like_samples(cases.features):
                raise InputError(f"{error} If each row is a whole case, add a column named case.") from None
    else:
        cases = read_case_table(path, label=column)
    cases = cases.take([bool(name) and fold(name) not in map(fold, ignore) for name in cases.labels])
    if not len(cases):
        wanted = label or "label"
        raise InputError(f"{path.name} has no labels in a column {wanted!r}. Add them, or name their column.")
    if len(set(cases.labels)) > max(20, len(cases) / 2):
        raise InputError(
            f"Most labels in {path.name} occur only once. A label must be a class, not a measure."
        )
    return Source(cases)


def tidy(
    recordings: Sequence[Recording], ignore: Collection[str] = IGNORED, classes: Collection[str] = ()
) -> list[Recording]:
    """Give signals and states their usual names, and drop the spans with ignored labels."""
    ignored = set(map(fold, ignore))
    labels = {span.label for one in recordings for span in one.spans if fold(span.label) not in ignored}
    states = usual_states(labels, classes)
    return [
        replace(
            with_usual_names(one),
            spans=tuple(
                span._replace(label=states[span.label]) for span in one.spans if span.label in states
            ),
        )
        for one in recordings
    ]


def _names_its_cases(path: Path) -> bool:
    if path.is_dir() or path.suffix.lower() not in TABLE_SUFFIXES:
        return False
    try:
        read_table(path, [Column("case", aliases=("case id",), blank=True)])
    except MissingColumnsError:
        return False
    return True


def _looks_like_samples(features: pd.DataFrame) -> bool:
    """Samples taken for cases would be scored against their own neighbours in time, and far too well."""
    numbers = features.select_dtypes("number")
    body = numbers[[name for name in numbers if is_body_signal(usual_signal(name.partition("(")[0])[0])]]
    return len(body) >= SECONDS and bool((body.diff().var() < 0.5 * body.var()).mean() > 0.5)
