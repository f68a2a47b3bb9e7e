"""Labelled recordings of a group of people, read from a folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.sound.heart_sounds.segments import Segments, describe_file
from restudy.toolkit import audio
from restudy.toolkit.names import fold
from restudy.toolkit.tables import Column, read_table

HEALTHY = ("healthy", "normal", "n", "control", "absent", "negative", "no", "false", "0", "0.0", "-1")
_NO_VERDICT = ("", "artifact", "artefact", "unsure", "noise")
LEAST_PEOPLE = 3


@dataclass(frozen=True)
class Cohort:
    """Recordings to learn from.

    Attributes
    ----------
    recordings
        A row for each, with ``file``, ``person``, ``label`` and ``ill``, and perhaps ``age`` and ``site``.
    segments
        Each one's description, in the same order.
    left_out
        The ``file`` and ``problem`` of those that could not be used.
    """

    recordings: pd.DataFrame
    segments: Sequence[Segments]
    left_out: pd.DataFrame

    def __post_init__(self) -> None:
        ill = self.recordings.groupby("person")["ill"].mean() > 0.5
        if min(ill.sum(), (~ill).sum()) < LEAST_PEOPLE:
            raise InputError(
                f"At least {LEAST_PEOPLE} healthy and {LEAST_PEOPLE} ill people are needed, and there are "
                f"usable recordings of {(~ill).sum()} healthy and {ill.sum()} ill."
            )

    @property
    def features(self) -> list[NDArray[np.float64]]:
        """Each recording's features, with a row for each segment."""
        return [segments.features for segments in self.segments]

    def with_ages(self, path: str | Path) -> Self:
        """Add ages from a table of ``person`` and ``age``."""
        table = read_table(path, [Column("person", aliases=("patient id",)), Column("age", "number")])
        ages = self.recordings["person"].map(dict(zip(table["person"], table["age"], strict=True)))
        return type(self)(self.recordings.assign(age=ages), self.segments, self.left_out)

    def in_words(self) -> str:
        """Say who is in the cohort, and what the reader should know of how it was read."""
        table, groups = self.recordings, []
        for kind, rows in (("healthy", table[~table["ill"]]), ("ill", table[table["ill"]])):
            labels = ", ".join(sorted(set(rows["label"]))[:8])
            named = "" if labels == kind else f" (labelled {labels})"
            groups.append(f"{len(rows)} recordings of {rows['person'].nunique()} {kind} people{named}")
        text = f"There are {groups[0]} and {groups[1]}."
        if both := int((table.groupby("person")["ill"].nunique() > 1).sum()):
            text += f" {both} of the people have both kinds of label; their recordings still stay together."
        return text + audio.clip_warnings(table, self.left_out)


def parse_name(stem: str) -> audio.ClipName | None:
    """Read a file name of the BUET Multi-disease Heart Sound set.

    >>> parse_name("AS_005_sup_Tri")
    ClipName(label='AS', person='patient_005')
    """
    found = re.fullmatch(r"(N|AS|AR|MS|MR|MD)_(\d{3})_(?:sup|sit)_\w+", stem)
    return audio.ClipName(found[1], f"patient_{found[2]}") if found else None


def read_cohort(folder: str | Path, labels: str | Path | None = None, *, healthy: str = "") -> Cohort:
    """Read and describe labelled recordings, as :func:`~restudy.toolkit.audio.read_clips` finds them.

    ``healthy`` is the label of healthy hearts, where it is no usual word such as *normal*, *control* or 0.
    Every other label counts as ill.
    """
    clips = audio.read_clips(folder, labels, parse_name=parse_name)
    words = clips["label"].map(fold)
    is_healthy, unlabelled = words.isin([fold(healthy)] if healthy else HEALTHY), words.isin(_NO_VERDICT)
    if not is_healthy.any():
        found = ", ".join(sorted(set(clips["label"][~unlabelled]))[:8])
        raise InputError(
            f"None of the labels ({found}) is known to mean healthy. Recordings of healthy people are "
            "needed too; give their label as the parameter healthy."
        )
    clips = clips.assign(ill=~is_healthy, label=clips["label"].mask(unlabelled, ""))
    return Cohort(*audio.describe_labelled(clips, describe_file))
