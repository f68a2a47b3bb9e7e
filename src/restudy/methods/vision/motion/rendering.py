"""What the simulators share: a pinhole camera that paints, and a sensor's noise."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.toolkit.video import Picture

Colour = tuple[int, int, int]
_SUBPIXEL_BITS = 4


class Camera:
    """A level camera at ``place`` that looks at ``target``, where its picture is ``span`` metres wide.

    The third coordinate points up.
    """

    def __init__(self, place: ArrayLike, target: ArrayLike, span: float, size: tuple[int, int]) -> None:
        self.place, self.size = np.asarray(place, float), size
        forward = np.asarray(target) - self.place
        right = np.cross(forward, [0, 0, 1])
        axes = np.array([right, np.cross(forward, right), forward])
        self._axes = axes / np.linalg.norm(axes, axis=1, keepdims=True)
        self._focal = size[0] * np.linalg.norm(forward) / span

    def project(self, points: ArrayLike) -> NDArray[np.float64]:
        """Return the pixel of each point."""
        seen = (points - self.place) @ self._axes.T
        return self._focal * seen[..., :2] / seen[..., 2:] + (self.size[0] / 2, self.size[1] / 2)

    def paint(self, picture: Picture, corners: ArrayLike, colour: Colour) -> None:
        """Fill the convex hull of some points."""
        hull = cv2.convexHull(((self.project(corners) - 0.5) * 2**_SUBPIXEL_BITS).round().astype(np.int32))
        cv2.fillConvexPoly(picture, hull, colour, cv2.LINE_AA, _SUBPIXEL_BITS)


class Sensor:
    """Adds noise of standard deviation ``noise``. Each frame's is cut from one store, which is quick."""

    def __init__(self, size: tuple[int, int], noise: float, rng: np.random.Generator) -> None:
        self._rng, self._count = rng, size[0] * size[1] * 3
        self._store = (128.5 + noise * rng.standard_normal(2 * self._count, np.float32)).astype(np.uint8)

    def record(self, picture: NDArray, exposure: float = 1) -> Any:
        """Return the picture as the sensor gives it."""
        start = self._rng.integers(self._count)
        noise = self._store[start : start + self._count].reshape(picture.shape)
        return cv2.addWeighted(picture, exposure, noise, 1, -128, dtype=cv2.CV_8U)


def mottled(size: tuple[int, int], colour: Colour, depth: float, rng: np.random.Generator) -> Picture:
    """Return a picture of one colour with soft patches, which are the same at any size."""
    patches = cv2.resize(rng.normal(0, depth, (27, 48)), size, interpolation=cv2.INTER_CUBIC)
    return np.clip(patches[..., None] + colour, 0, 255).astype(np.uint8)
