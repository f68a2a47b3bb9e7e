"""Distances over the globe, areas, and travel times. A point is a longitude and a latitude, in degrees."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

EARTH_METRES = 6_371_008.8
#: Streets and paths are about this much longer than the straight line.
DETOUR = 1.3
KILOMETRES_AN_HOUR = {"foot": 4.5, "bicycle": 14.0, "car": 45.0}
BY_MODE = {"foot": "on foot", "bicycle": "by bicycle", "car": "by car"}
#: The seconds that stand for no known way.
NO_WAY = 10**9
SNAP_METRES = 250


class Area(NamedTuple):
    """A named shape: a region or a lake as a polygon, or a river as a line."""

    name: str
    shape: shapely.Geometry


def great_circle(first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
    """Return the metres between points, whose last axis is longitude and latitude. The others broadcast.

    >>> int(great_circle([14.0, 46.0], [14.0, 47.0]))
    111195
    """
    first, second = np.radians(first), np.radians(second)
    halves = np.sin((first - second) / 2) ** 2
    share = halves[..., 1] + np.cos(first[..., 1]) * np.cos(second[..., 1]) * halves[..., 0]
    return 2 * EARTH_METRES * np.arcsin(np.sqrt(np.minimum(share, 1)))


def metres_from(shape: shapely.Geometry, points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return each point's distance to the nearest part of a shape, which is 0 inside it."""
    if shape.geom_type == "Point":
        return great_circle(points, [shape.x, shape.y])
    # The nearest part is found on a flat map that is true at the shape's latitude.
    squeeze = np.array([np.cos(np.radians(shape.centroid.y)), 1])
    flat = shapely.transform(shape, lambda corners: corners * squeeze)
    links = shapely.shortest_line(flat, shapely.points(points * squeeze))
    return great_circle(points, shapely.get_coordinates(links)[::2] / squeeze)


@dataclass(frozen=True)
class TravelTable:
    """Seconds between points as a routing engine measured them, from the row to the column."""

    points: NDArray[np.float64]
    seconds: NDArray[np.float64]

    def between(self, origins: NDArray[np.float64], targets: NDArray[np.float64]) -> NDArray[np.float64]:
        """Look up each pair by the table's nearest points. Beyond 250 m of any, there is no known way."""
        padded = np.pad(np.nan_to_num(self.seconds, nan=NO_WAY), (0, 1), constant_values=NO_WAY)
        return padded[np.ix_(self._snap(origins), self._snap(targets))]

    def _snap(self, points: NDArray[np.float64]) -> list[int]:
        gaps = (great_circle(point, self.points) for point in points)
        return [int(gap.argmin()) if gap.min() <= SNAP_METRES else -1 for gap in gaps]


def travel_seconds(metres: NDArray[np.float64], mode: str) -> NDArray[np.float64]:
    """Estimate the time over straight-line distances, by ``foot``, ``bicycle`` or ``car``."""
    return metres * DETOUR * 3.6 / KILOMETRES_AN_HOUR[mode]
