"""A closed track, a car on it, and a teacher that knows the way."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from restudy.methods.control.driving.camera import HALF_ROAD, render
from restudy.methods.control.driving.frames import HEIGHT, WIDTH, Drive, Driver, Frames
from restudy.toolkit.tables import write_table

Floats = NDArray[np.float64]
LAP_METRES = 2000
SPACING = 2.0
STEP_METRES = 3.0
WHEELBASE = 2.7
FULL_LOCK = 0.25
LOOK_AHEAD = 12.0
TIGHTEST_RADIUS = 25.0


class Track(NamedTuple):
    """A road 7 m wide, as the points of its centre line: one every 2 m, anticlockwise."""

    points: Floats

    @classmethod
    def random(cls, *, rng: Any) -> "Track":
        """Draw a circuit of 2 km, with no bend of less than 25 m in radius."""
        generator, waves = np.random.default_rng(rng), np.arange(2, 10)[:, None]
        angle = np.linspace(0, 2 * np.pi, 4001)
        sizes, phases = (
            generator.uniform(0.1, 0.5, waves.shape) / waves,
            generator.uniform(0, 2 * np.pi, waves.shape),
        )
        wiggle = (sizes * np.cos(waves * angle + phases)).sum(axis=0)
        while True:
            curve = np.exp(wiggle + 1j * angle)
            along = np.append(0, np.abs(np.diff(curve)).cumsum())
            places = np.interp(np.arange(0, LAP_METRES, SPACING), along * LAP_METRES / along[-1], curve)
            places *= LAP_METRES / along[-1]
            chords = np.roll(places, -1) - places
            if np.abs(np.angle(chords / np.roll(chords, 1))).max() <= SPACING / TIGHTEST_RADIUS:
                return cls(np.column_stack([places.real, places.imag]))
            wiggle *= 0.95

    def poses(self, at: Any, offsets: ArrayLike) -> Floats:
        """Return x, y and heading for cars beside the points ``at``, some metres to the right."""
        east, north = (self.point(at + 1) - self.point(at - 1)).T
        heading = np.arctan2(north, east)
        x, y = self.point(at).T + np.asarray(offsets) * [np.sin(heading), -np.cos(heading)]
        return np.column_stack([x, y, heading])

    def point(self, at: Any) -> Floats:
        """Return points of the centre line, counting on past the end of a lap."""
        return self.points[at % len(self.points)]

    def view(self, at: Any, poses: Floats) -> Frames:
        """Return what the camera sees from poses near the points ``at``."""
        frames = np.empty((len(poses), HEIGHT, WIDTH, 3), np.uint8)
        render(self.points, at, poses, frames)
        return frames

    def teach(self, at: Any, poses: Floats) -> Floats:
        """Steer by pure pursuit: along the arc that meets the centre line 12 m ahead."""
        east, north = (self.point(at + round(LOOK_AHEAD / SPACING)) - poses[:, :2]).T
        right = east * np.sin(poses[:, 2]) - north * np.cos(poses[:, 2])
        return np.clip(np.arctan(2 * WHEELBASE * right / (east**2 + north**2)) / FULL_LOCK, -1, 1)


class Laps(NamedTuple):
    """The metres that each car got along the track, and each step's pose, nearest point and offset."""

    metres: Floats
    poses: Floats
    at: NDArray[np.int64]
    offsets: Floats


def drive_laps(track: Track, driver: Driver | None, offsets: ArrayLike) -> Laps:
    """Drive a bicycle model until it leaves the road or finishes a lap, deciding every 3 m.

    There is a car for each of ``offsets``, the metres that it starts to the right of the centre line. The
    cars start evenly round the track. Without a ``driver``, the teacher steers.
    """
    cars = np.size(offsets)
    at = start = np.arange(cars) * len(track.points) // cars
    poses, going, history = track.poses(at, offsets), np.ones(cars, bool), list[tuple[Any, ...]]()
    offset = np.asarray(offsets, float)
    while going.any() and len(history) < 2 * LAP_METRES / STEP_METRES:
        history.append((poses, at, np.where(going, offset, np.nan)))
        steering = driver(track.view(at, poses)) if driver else track.teach(at, poses)
        poses = move(poses, np.asarray(steering), STEP_METRES * going)
        near = at[:, None] + np.arange(-1, 5)
        gaps = np.linalg.norm(track.point(near) - poses[:, None, :2], axis=2)
        at = near[np.arange(cars), gaps.argmin(axis=1)]
        x, y, heading = track.poses(at, 0.0).T
        offset = (poses[:, 0] - x) * np.sin(heading) - (poses[:, 1] - y) * np.cos(heading)
        going &= (np.abs(offset) <= HALF_ROAD) & (at - start < len(track.points))
    return Laps(np.clip((at - start) * SPACING, 0, LAP_METRES), *map(np.array, zip(*history, strict=True)))


def move(poses: Floats, steering: Any, metres: Any) -> Floats:
    """Roll each car along the arc that its steering gives."""
    turn = -np.tan(np.clip(steering, -1, 1) * FULL_LOCK) / WHEELBASE * metres
    chord, towards = metres * np.sinc(turn / (2 * np.pi)), poses[:, 2] + turn / 2
    return poses + np.column_stack([chord * np.cos(towards), chord * np.sin(towards), turn])


def record_lap(track: Track) -> Drive:
    """Record the teacher's frames and steering over one lap."""
    _, poses, at, _ = drive_laps(track, None, [0.0])
    return Drive(track.view(at[:, 0].copy(), poses[:, 0].copy()), track.teach(at[:, 0], poses[:, 0]))


def write_example(folder: Path) -> None:
    """Write a short simulated drive with its steering, and a few more frames without."""
    frames, steering = record_lap(Track.random(rng=0))
    for name, numbers in {"drive": range(200), "new": range(300, 310)}.items():
        (folder / name).mkdir(exist_ok=True)
        for number in numbers:
            Image.fromarray(frames[number]).save(folder / name / f"{number:03}.png")
    log = pd.DataFrame(
        {"image": [f"{number:03}.png" for number in range(200)], "steering": steering[:200].round(4)}
    )
    write_table(log, folder / "drive" / "steering.csv")
