"""The simulator's camera beside a k-d tree that finds each pixel's distance from the centre line."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.spatial import KDTree

from benchmarks.timing import Comparison, compare
from restudy.methods.control import driving
from restudy.methods.control.driving.camera import EYE_METRES, FOCAL_PIXELS, HALF_ROAD, SKY_ROWS


def road_by_tree(tree: KDTree, poses: np.ndarray) -> np.ndarray:
    """Whether each pixel below the horizon shows road. The tests use this as the camera's twin."""
    rows, columns = np.mgrid[SKY_ROWS:32, :60]
    ground = EYE_METRES / (rows - SKY_ROWS + 2) * (FOCAL_PIXELS - 1j * (columns - 29.5))
    x, y, heading = poses.T[:, :, None, None]
    places = x + 1j * y + ground * np.exp(1j * heading)
    return np.isfinite(
        tree.query(np.stack([places.real, places.imag], -1), distance_upper_bound=HALF_ROAD)[0]
    )


def road_in(frames: np.ndarray) -> np.ndarray:
    return frames[:, SKY_ROWS:, :, 1].astype(int) - frames[:, SKY_ROWS:, :, 0] < 27


def comparisons() -> Iterator[Comparison]:
    track = driving.Track.random(rng=0)
    for count in (8, 1000):
        at = np.arange(count) * 1000 // count
        poses = track.poses(at, 1.0)
        ours, theirs = partial(track.view, at, poses), partial(road_by_tree, KDTree(track.points), poses)
        assert (road_in(ours()) == theirs()).mean() > 0.98
        yield compare("Drawing the road", f"{count:,} frames", "SciPy's k-d tree", ours=ours, theirs=theirs)
