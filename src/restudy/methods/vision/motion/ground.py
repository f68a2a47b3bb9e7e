"""The map between a picture and the flat ground that it shows."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.toolkit.tables import Column, read_table, refuse_rows

_MAX_MARKS = 200
_LEAST_THICKNESS = 0.005
_MAX_MISFIT = 0.05


@dataclass(frozen=True)
class Homography:
    """A perspective map from pixels to metres on a plane, with the marks that it was fitted to."""

    matrix: NDArray[np.float64]
    pixels: NDArray[np.float64]
    metres: NDArray[np.float64]

    @classmethod
    def fit(cls, pixels: ArrayLike, metres: ArrayLike) -> Self:
        """Fit four or more marks, each of shape (marks, 2), by the normalised direct linear transform."""
        pixels, metres = np.asarray(pixels, float), np.asarray(metres, float)
        if not 4 <= len(pixels) <= _MAX_MARKS:
            raise InputError(
                f"A calibration needs from 4 to {_MAX_MARKS} marks, and there are {len(pixels)}."
            )
        if _lie_in_line(pixels) or _lie_in_line(metres):
            raise InputError(
                "The marks lie on one line, or all but one do, which cannot fix a plane. "
                "Give at least two on each side of the road or slope."
            )
        before, after = _normaliser(pixels), _normaliser(metres)
        source = np.column_stack([_apply(before, pixels), np.ones(len(pixels))])
        target, zero = _apply(after, metres), np.zeros_like(source)
        equations = np.block(
            [[source, zero, -target[:, :1] * source], [zero, source, -target[:, 1:] * source]]
        )
        solution = np.linalg.svd(equations)[2][-1].reshape(3, 3)
        fitted = cls(np.linalg.inv(after) @ solution @ before, pixels, metres)
        # Marks on both sides of the horizon are what two swapped corners look like.
        is_folded = np.ptp(np.sign(source @ solution[2])) > 0
        misfit = np.linalg.norm(fitted.to_pixels(metres) - pixels, axis=1).max()
        if is_folded or misfit > _MAX_MISFIT * np.ptp(pixels, axis=0).max():
            raise InputError("No view of flat ground fits these marks. Look for a swapped or mistyped one.")
        return fitted

    def to_ground(self, pixels: ArrayLike) -> NDArray[np.float64]:
        """Return the place in metres of each pixel."""
        return _apply(self.matrix, pixels)

    def to_pixels(self, metres: ArrayLike) -> NDArray[np.float64]:
        """Return the pixel of each place on the ground."""
        return _apply(np.linalg.inv(self.matrix), metres)


def read_marks(path: str | Path, size: tuple[float, float] | None = None) -> Homography:
    """Fit a table of marks: ``x`` and ``y`` in a picture of this size, ``along`` and ``across`` in metres."""
    names = {
        "x": ("x_px", "pixel_x", "px", "u"),
        "y": ("y_px", "pixel_y", "py", "v"),
        "along": ("along_m", "distance", "distance_m", "ground_x", "world_x", "x_m"),
        "across": ("across_m", "offset", "offset_m", "ground_y", "world_y", "y_m"),
    }
    marks = read_table(path, [Column(name, "number", aliases) for name, aliases in names.items()])
    pixels = marks[["x", "y"]].to_numpy()
    if size is not None:
        outside = ((pixels < 0) | (pixels > size)).any(axis=1)
        refuse_rows(marks, outside, f"the mark is outside the picture of {size[0]:g} by {size[1]:g} pixels")
    try:
        return Homography.fit(pixels, marks[["along", "across"]])
    except InputError as error:
        raise InputError(f"{Path(path).name}: {error}") from None


def _apply(matrix: NDArray, points: ArrayLike) -> NDArray[np.float64]:
    mapped = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return mapped[..., :2] / mapped[..., 2:]


def _normaliser(points: NDArray) -> NDArray[np.float64]:
    centre = points.mean(axis=0)
    scale = 1 / np.sqrt(np.mean((points - centre) ** 2))
    return np.array([[scale, 0, -scale * centre[0]], [0, scale, -scale * centre[1]], [0, 0, 1]])


def _lie_in_line(points: NDArray) -> bool:
    points = np.unique(points, axis=0)
    if len(points) < 4:
        return True
    rests = np.array(list(combinations(points, len(points) - 1)))
    spreads = np.linalg.svd(rests - rests.mean(axis=1, keepdims=True), compute_uv=False)
    return bool((spreads[:, 1] <= _LEAST_THICKNESS * spreads[:, 0]).any())
