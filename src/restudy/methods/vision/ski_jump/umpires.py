"""Umpires' distances against the video's, and the paper's 86 differences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.toolkit.intervals import Estimate, mean_interval
from restudy.toolkit.tables import Column, read_table

#: Distances are given to the half metre.
STEP = 0.5


@dataclass(frozen=True)
class Audit:
    """How two measurements of the same jumps differ, in metres.

    ``differences`` are the umpires' distances less the video's, and ``bias`` is their mean. ``centred`` is
    what remains once the bias, rounded to the half metre, is taken off.
    """

    differences: NDArray[np.float64]
    bias: Estimate
    centred: NDArray[np.float64]

    def counts(self) -> pd.DataFrame:
        """Count the jumps by how far apart the two are, as measured and without the bias."""
        gaps = {"as_measured": self.differences, "without_bias": self.centred}
        table = pd.DataFrame(
            {name: pd.Series(abs(to_half_metre(gap))).value_counts() for name, gap in gaps.items()}
        )
        return table.fillna(0).astype(int).sort_index().rename_axis("metres_apart").reset_index()

    def summary(self) -> str:
        """Say what the audit found."""
        same = [np.mean(to_half_metre(gaps) == 0) for gaps in (self.differences, self.centred)]
        return (
            f"Over {len(self.differences):,} jumps, the umpires' distance less the video's averages "
            f"{self.bias:+.2f} metres. The two agree to the half metre in **{same[0]:.0%}** of jumps, and in "
            f"{same[1]:.0%} once that bias is taken off."
        )


def audit(differences: ArrayLike, *, rng: int | np.random.Generator = 0) -> Audit:
    """Part the umpires' distances less the video's into a common bias and the rest."""
    differences = np.asarray(differences, float)
    return Audit(
        differences, mean_interval(differences, rng=rng), differences - to_half_metre(differences.mean())
    )


def to_half_metre(metres: ArrayLike) -> NDArray:
    return np.round(np.divide(metres, STEP)) * STEP


def read_distances(path: str | Path) -> pd.DataFrame:
    """Read a table with the ``official`` and the ``video`` distance of each jump."""
    names = {"official": ("umpire", "umpires", "judge", "manual"), "video": ("camera",)}
    columns = [
        Column(
            name,
            "number",
            tuple(n + end for n in (name, *others) for end in ("", "_m", "_distance")),
            minimum=0,
            maximum=400,
        )
        for name, others in names.items()
    ]
    return read_table(path, columns)


def recover_differences(
    centred_counts: Sequence[int], *, bias: float, short: int, mean_gap: float
) -> list[NDArray]:
    """Return every set of signed differences that fits the figures which the paper prints.

    Parameters
    ----------
    centred_counts
        The jumps at 0, 0.5, 1 and 1.5 metres from the bias, on either side.
    bias, short, mean_gap
        The difference of the means, the jumps that umpires read short, and the mean absolute difference.
    """
    exact, *others = centred_counts
    values = to_half_metre(bias) + STEP * np.arange(-len(others), len(others) + 1)
    fitting = []
    for below in product(*(range(count + 1) for count in others)):
        signed = np.repeat(values, [*below[::-1], exact, *np.subtract(others, below)])
        # The bias is the difference of two rounded means, so it may be off by a whole last digit.
        fits = abs(signed.mean() - bias) <= 0.01 and abs(abs(signed).mean() - mean_gap) <= 0.005
        if fits and (signed < 0).sum() == short:
            fitting.append(signed)
    return fitting
