"""A perspective camera over flat ground, drawn one row of pixels at a time."""

from typing import Any

import numba
import numpy as np

HALF_ROAD = 3.5
FOCAL_PIXELS = 30.0
EYE_METRES = 3.0
SKY_ROWS = 6
_POINTS_AHEAD = 45


@numba.njit(cache=True, nogil=True)
def render(points: Any, nearest: Any, poses: Any, frames: Any) -> None:
    """Draw the view from each pose (x, y, heading), given the centre line and the point nearest to it."""
    height, width = frames.shape[1:3]
    for car in range(len(poses)):
        x, y, cos, sin = poses[car, 0], poses[car, 1], np.cos(poses[car, 2]), np.sin(poses[car, 2])
        step, forward, right, last_forward, last_right = -3, -np.inf, 0.0, 0.0, 0.0
        for row in range(height - 1, -1, -1):
            distance = EYE_METRES * FOCAL_PIXELS / max(1, row - SKY_ROWS + 2)
            while forward < distance and step < _POINTS_AHEAD:
                point = points[(nearest[car] + step) % len(points)]
                last_forward, last_right = forward, right
                forward = (point[0] - x) * cos + (point[1] - y) * sin
                right = (point[0] - x) * sin - (point[1] - y) * cos
                step += 1
            centre, narrowing, pixel = 1e6, 1.0, distance / FOCAL_PIXELS
            if -np.inf < last_forward < distance <= forward:
                slope = (right - last_right) / (forward - last_forward)
                centre, narrowing = right - slope * (forward - distance), 1 / np.sqrt(1 + slope * slope)
            for column in range(width):
                side = (column + 0.5 - width / 2) * pixel
                off = abs(side - centre) * narrowing
                road = min(1.0, max(0.0, (HALF_ROAD - off) / pixel + 0.5))
                paint = 150 * max(0.0, 1 - abs(off - HALF_ROAD + 0.3) / (0.15 + pixel)) * 0.3 / (0.3 + pixel)
                east = int(np.floor((x + distance * cos + side * sin) / 1.5))
                north = int(np.floor((y + distance * sin - side * cos) / 1.5))
                grain = (((east * 7919 + north * 104729) ** 2 >> 7) % 64 - 32) * (0.7 - 0.5 * road) + paint
                colour = (86 + 10 * road + grain, 140 - 44 * road + grain, 70 + 32 * road + grain)
                for channel in range(3):
                    frames[car, row, column, channel] = (
                        colour[channel] if row >= SKY_ROWS else 170 + 32 * channel
                    )
