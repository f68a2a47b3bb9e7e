"""A heart of voxels: when each one fires, and how much of it each electrode sees."""

import heapq
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.optimisation.evolution.problems import Floats, Rows

START_MS = 1.0


@dataclass(frozen=True, eq=False)
class Heart:
    """A heart wall in layers.

    Attributes
    ----------
    voxels
        Shape (x, y, z). 0 is empty, 1 the inner layer, and a negative layer is where the beat starts.
    conduction
        The milliseconds that a step of one voxel takes, by the layers that it leaves and enters.
    electrodes
        Shape (lead, 3), in voxels. The first voxel is at (1, 1, 1).
    """

    voxels: NDArray[Any]
    conduction: Floats
    electrodes: Floats

    def activation(self) -> Floats:
        """Return when each voxel fires, in ms, by the quickest path from a start. Empty ones get infinity."""
        padded = np.ascontiguousarray(np.pad(self.voxels, 1), dtype=np.int16)
        layers, starts = abs(padded).ravel(), np.flatnonzero(padded < 0)
        if not len(starts):
            raise InputError("The heart has no start voxel. Mark one by making its layer negative.")
        used = self.conduction[1 : layers.max() + 1, 1 : layers.max() + 1]
        if used.shape != (layers.max(),) * 2 or not (used > 0).all():
            raise InputError(
                f"The conduction table needs a positive delay between all {layers.max()} layers."
            )
        steps = np.argwhere(np.ones((3, 3, 3))) - 1
        offsets = steps @ padded.strides // padded.itemsize
        times = _spread(layers, starts, offsets, np.linalg.norm(steps, axis=1), self.conduction.astype(float))
        if unreached := int((np.isinf(times) & (layers > 0)).sum()):
            raise InputError(f"{unreached:,} voxels of the heart are not connected to a start voxel.")
        return times.reshape(padded.shape)[1:-1, 1:-1, 1:-1]

    def lead_field(self, electrode: Floats) -> Floats:
        """Return the weight of each voxel's potential in one lead.

        A lead sums dipoles, and a dipole sums differences across faces. So each inner face adds a weight to
        the voxel on one side and takes the same from the other.
        """
        grid: Any = np.indices(self.voxels.shape, sparse=True)
        offsets = [at - 1 - places for at, places in zip(electrode, grid, strict=True)]
        squares = offsets[0] ** 2 + offsets[1] ** 2 + offsets[2] ** 2
        inside, weights = self.voxels != 0, np.zeros(self.voxels.shape)
        if (squares[inside] < 1).any():
            raise InputError(f"The electrode at {electrode.tolist()} lies inside the heart wall.")
        falloff = 1 / np.maximum(squares * np.sqrt(squares), 1)
        for axis, offset in enumerate(offsets):
            field, tissue, total = (
                np.moveaxis(cube, axis, 0) for cube in (offset * falloff, inside, weights)
            )
            faces = (field[:-1] + field[1:]) * tissue[:-1] * tissue[1:]
            total[:-1] += faces
            total[1:] -= faces
        return weights


@njit(cache=True)
def _spread(
    layers: NDArray[np.int16], starts: Rows, offsets: Rows, lengths: Floats, delays: Floats
) -> Floats:
    times = np.full(len(layers), np.inf)
    queue = [(START_MS, start) for start in starts]
    for start in starts:
        times[start] = START_MS
    while queue:
        time, voxel = heapq.heappop(queue)
        if time > times[voxel]:
            continue
        for step in range(len(offsets)):
            other = voxel + offsets[step]
            if layers[other]:
                arrival = time + delays[layers[voxel], layers[other]] * lengths[step]
                if arrival < times[other]:
                    times[other] = arrival
                    heapq.heappush(queue, (arrival, other))
    return times


def cup_heart(radius: int = 24, layers: int = 12) -> Heart:
    """Make up a ventricle: half a hollow ball that starts to beat inside its tip, with two electrodes."""
    x, y, z = (
        np.indices((2 * radius + 1, 2 * radius + 1, radius + 1))
        - np.array([radius, radius, 0])[:, None, None, None]
    )
    depth = np.rint(np.sqrt(x**2 + y**2 + z**2)).astype(int) - (radius - layers)
    voxels = np.where((depth >= 1) & (depth <= layers), depth, 0)
    voxels[radius, radius, radius - layers + 1] *= -1
    apart = abs(np.subtract.outer(*[np.arange(layers + 1)] * 2))
    return Heart(voxels, np.where(apart, 2.0 * apart, 0.5), radius * np.array([[1, 1.5, 3], [4, 1, 1]]))
