"""The centroid of clipped sets without drawing them, which makes large batches fast.

The maximum of several sets is the sum of the sets, less the overlap of each pair, plus that of each triple,
and so on. Each overlap is one fixed curve clipped at one level, so its area and moment can be tabulated.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from restudy.methods.models.fuzzy.sets import Floats, integration_weights

MAX_OVERLAPS = 64


class Overlap(NamedTuple):
    """What some sets share: the signed area and moment of that curve when clipped at each of ``levels``."""

    members: list[int]
    levels: Floats
    areas: Floats
    moments: Floats


def tabulate_overlaps(points: Floats, curves: Sequence[Floats]) -> list[Overlap] | None:
    """Tabulate every group of sets that overlap, or return None if there are too many to be worth it."""
    shared: list[tuple[list[int], Floats]] = []
    for place, curve in enumerate(curves):
        grown = [([*members, place], np.minimum(common, curve)) for members, common in shared]
        shared += [(members, common) for members, common in [([place], curve), *grown] if common.any()]
        if len(shared) > MAX_OVERLAPS:
            return None
    weights = np.array(integration_weights(points))
    overlaps = []
    for members, common in shared:
        order = np.argsort(common)
        levels = np.append(0, common[order])
        # Raising the level adds area at every point where the curve is still above it.
        above = np.cumsum(weights[:, order[::-1]], axis=1)[:, ::-1]
        totals = np.cumsum(np.pad(np.diff(levels) * above, ((0, 0), (1, 0))), axis=1)
        levels, first = np.unique(levels, return_index=True)
        overlaps.append(Overlap(members, levels, *(-1) ** (len(members) + 1) * totals[:, first]))
    return overlaps


def clipped_centroid(overlaps: Sequence[Overlap], levels: Floats) -> Floats:
    """Return the centroid for each column of ``levels``, which has a row for each set. NaN if all are 0."""
    area, moment = np.zeros((2, levels.shape[1]))
    for overlap in overlaps:
        level = levels[overlap.members].min(axis=0)
        area += np.interp(level, overlap.levels, overlap.areas)
        moment += np.interp(level, overlap.levels, overlap.moments)
    with np.errstate(invalid="ignore"):
        return moment / area
