"""A rendered hill with umpires and falling snow, and a jumper whose landing is known."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.methods.vision.motion import Homography
from restudy.methods.vision.motion.rendering import Camera, Colour, Sensor, mottled
from restudy.methods.vision.ski_jump.umpires import to_half_metre
from restudy.toolkit.tables import write_table
from restudy.toolkit.video import Picture, Video, write_video

# Places are in metres: along the landing slope, across it, and above it. The knoll curves away before 15 m.
_SLOPE = np.radians(30)
_TO_WORLD = np.array([[np.cos(_SLOPE), 0, -np.sin(_SLOPE)], [0, 1, 0], [np.sin(_SLOPE), 0, np.cos(_SLOPE)]])
_UP = _TO_WORLD[:, 2]
_MIDDLE, _KNOLL, _EDGE = 21, 15, 3
_STEP = 0.002
_SECONDS = 1.4
_MARKS = np.array(list(product([16, 21, 26], [-_EDGE, _EDGE], [0])), float)


@dataclass(frozen=True)
class Jump:
    """One jump. ``path`` holds the feet every 2 ms of the clip, and ``time`` is when they land."""

    path: NDArray[np.float64]
    time: float
    camera: Camera
    sunny: bool
    seed: int

    @property
    def distance(self) -> float:
        """The true distance in metres."""
        return float(self._feet(self.time)[0])

    @property
    def ground(self) -> Homography:
        """The map to metres, from six marks that are known to the nearest pixel."""
        return Homography.fit(self.camera.project(_MARKS @ _TO_WORLD).round(), _MARKS[:, :2])

    def film(self, path: str | Path, *, rate: float = 30) -> Video:
        """Write the jump as a video, and open it."""
        write_video(path, self.frames(np.arange(0, _SECONDS, 1 / rate)), loss=23)
        return Video(path)

    def frames(self, times: Iterable[float]) -> Iterator[tuple[float, Picture]]:
        """Draw the jump at these times."""
        rng, size = np.random.default_rng(self.seed), self.camera.size
        hill, sensor, flakes = self._hill(rng), Sensor(size, 2, rng), rng.random((60, 2))
        for time in times:
            picture = hill.copy()
            for along in range(17, 27, 3):
                self._umpire(picture, along + 0.15 * np.sin(2 * time + along), time > self.time + 0.1)
            self._jumper(picture, time)
            for flake in (flakes + time * np.array([0.03, 0.15])) % 1 * size:
                cv2.circle(
                    picture, flake.astype(int).tolist(), round(size[0] / 640), (252, 252, 255), cv2.FILLED
                )
            yield time, sensor.record(picture)

    def _feet(self, time: float) -> NDArray[np.float64]:
        return np.array([np.interp(time / _STEP, np.arange(len(self.path)), axis) for axis in self.path.T])

    def _hill(self, rng: np.random.Generator) -> Picture:
        hill = mottled(self.camera.size, (196, 206, 220), 3, rng)
        for along, across in sorted(
            rng.uniform((5, 6), (45, 22), (40, 2)).tolist(), key=lambda tree: -tree[1]
        ):
            foot = np.array([along, across, _snow(along)])
            side = np.cross([0, 1, 0], _UP) * 0.7
            self._paint(hill, [foot - side, foot + side, foot + rng.uniform(2, 3.2) * _UP], (62, 98, 84))
        for along in range(4, 40):
            self._paint(
                hill,
                [(a, b, _snow(a)) for a, b in product([along, along + 1.1], [-_EDGE, _EDGE])],
                (228, 234, 243),
            )
        for along, across, _ in _MARKS:
            self._limb(hill, (along, across, 0), (along, across, 0.05), 0.1, (200, 50, 40))
        return hill

    def _umpire(self, picture: Picture, along: float, is_pointing: bool) -> None:
        foot = np.array([along, _EDGE + 1.5, 0])
        self._limb(picture, foot, foot + 0.8 * _UP, 0.14, (50, 55, 70))
        self._limb(picture, foot + 0.85 * _UP, foot + 1.3 * _UP, 0.2, (225, 150, 40))
        self._limb(picture, foot + 1.62 * _UP, foot + 1.64 * _UP, 0.11, (120, 90, 80))
        self._limb(
            picture,
            foot + 1.3 * _UP,
            foot + (2 if is_pointing else 0.8) * _UP + (0.3, 0, 0),
            0.05,
            (225, 150, 40),
        )

    def _jumper(self, picture: Picture, time: float) -> None:
        feet, since = self._feet(time), time - self.time
        height = feet[2] - _snow(feet[0])
        if self.sunny:
            centre = feet[:2] + (height + 0.7) * np.array([0.5, -0.9])
            corners = centre + np.array([(-1, 0.6), (0.5, 0.6), (0.7, -0.5), (0.2, -0.7)])
            self._paint(picture, [(a, b, _snow(a)) for a, b in corners], (165, 178, 208))
        # The ski tips are up and the body leans out in flight. The knees give on landing.
        pitch, lean = min(0.25, 0.5 * height), 0.25 + 0.5 * min(1, max(0, -since / 0.3))
        give = 0.3 * np.sin(np.pi * min(1, max(0, since / 0.5)))
        ski = 0.85 * np.array([np.cos(pitch), 0, np.sin(pitch)])
        knee = feet + np.array([0.2 * lean + 0.4 * give, 0, 0.42 - 0.3 * give])
        hip = feet + np.array([0.3 * lean - 0.3 * give, 0, 0.8 - give])
        spine = np.array([np.sin(lean), 0, np.cos(lean)])
        self._limb(picture, feet - ski + (0, 0, 0.04), feet + ski + (0, 0, 0.04), 0.04, (35, 35, 45))
        for start, end, radius in (
            (feet + np.array([0, 0, 0.1]), knee, 0.08),
            (knee, hip, 0.1),
            (hip, hip + 0.4 * spine, 0.14),
        ):
            self._limb(picture, start, end, radius, (30, 90, 190))
        self._limb(picture, hip + 0.62 * spine, hip + 0.64 * spine, 0.11, (215, 45, 40))

    def _limb(
        self, picture: Picture, start: ArrayLike, end: ArrayLike, radius: float, colour: Colour
    ) -> None:
        turn = np.linspace(0, 2 * np.pi, 8, endpoint=False)
        ring = radius * np.column_stack([np.cos(turn), 0 * turn, np.sin(turn)])
        self._paint(picture, np.vstack([start + ring, end + ring]), colour)

    def _paint(self, picture: Picture, corners: NDArray | list, colour: Colour) -> None:
        self.camera.paint(picture, np.asarray(corners) @ _TO_WORLD, colour)


def simulate_jump(
    *, offset: float = 0, sunny: bool = False, width: int = 480, rng: int | list[int] | np.random.Generator
) -> Jump:
    """Simulate a jump of 17 to 25 metres, with lift and drag, a little off the middle of the slope.

    The camera stands 16 metres to the side, and ``offset`` metres down the hill from the 21-metre mark.
    In ``sunny`` weather the jumper casts a shadow.
    """
    generator = np.random.default_rng(rng)
    while True:
        path = _fly(generator.uniform(13, 15.5), generator.uniform(6.2, 7.2), generator.uniform(-0.6, 0.6))
        landed = np.flatnonzero(path[:, 2] > _snow(path[:, 0]))[-1] + 1
        if 17 <= path[landed, 0] <= 25:
            break
    first = int(np.argmax(path[:, 0] > 8)) + int(generator.integers(20))
    target = np.array([_MIDDLE, 0, 0.5]) @ _TO_WORLD
    place = np.array([_MIDDLE + offset, -16, 4.5]) @ _TO_WORLD
    camera = Camera(place, target, 18, (width, round(width * 9 / 32) * 2))
    return Jump(path[first:], float((landed - first) * _STEP), camera, sunny, int(generator.integers(2**32)))


def write_example(folder: Path) -> None:
    """Write a rendered jump with its marks, and a simulated table of umpires' and video distances."""
    jump, rng = simulate_jump(width=640, rng=0), np.random.default_rng(0)
    jump.film(folder / "video.mp4")
    marks = np.hstack([jump.ground.pixels, jump.ground.metres])
    write_table(pd.DataFrame(marks, columns=["x", "y", "distance", "across"]), folder / "marks.csv")
    video = rng.uniform(17, 25, 40)
    distances = {"official": to_half_metre(video + rng.normal(0.5, 0.4, 40)), "video": to_half_metre(video)}
    write_table(pd.DataFrame(distances), folder / "distances.csv")


def _snow(along: ArrayLike) -> NDArray[np.float64]:
    return -(np.minimum(np.subtract(along, _KNOLL), 0) ** 2) / 75


def _fly(forward: float, upward: float, across: float) -> NDArray[np.float64]:
    """Follow the feet from the take-off, and on down the slope."""
    along, above, path = 0.0, -2.5, []
    pull_along, pull_down = float(9.81 * np.sin(_SLOPE)), float(9.81 * np.cos(_SLOPE))
    for _ in range(round(2.5 / _STEP)):
        path.append((along, across, above))
        speed = (forward**2 + upward**2) ** 0.5
        drag, lift = 0.006 * speed, 0.004 * speed
        forward, upward = (
            forward + _STEP * (pull_along - drag * forward - lift * upward),
            upward + _STEP * (lift * forward - drag * upward - pull_down),
        )
        along, above = along + _STEP * forward, above + _STEP * upward
        if along > _KNOLL and above <= 0:
            above = upward = 0
    return np.array(path)
