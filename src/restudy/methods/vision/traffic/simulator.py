"""A drawn street with a red light, whose every crossing, speed and queue is known."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.vision.motion import Homography
from restudy.methods.vision.motion.rendering import Camera, Colour, Sensor, mottled
from restudy.toolkit.tables import write_table
from restudy.toolkit.video import Picture, Video, write_video

# Metres and seconds. The near lane runs to the right and has the light; the far lane runs freely to the left.
_STEP = 0.05
_ENTRY, _STOP, _COUNT, _LANE = 42, 4, 10, 2.5
_LENGTH, _GAP = 4.4, 2.2
_CYCLE, _RED = 45, (8, 22)
_PAINTS = ((235, 235, 238), (200, 40, 45), (35, 85, 190), (240, 195, 50), (25, 27, 32), (40, 150, 110))


@dataclass(frozen=True)
class Street:
    """Cars on a street, and a camera. ``fronts`` holds how far each car has got, every 0.05 seconds."""

    fronts: NDArray[np.float64]
    headings: NDArray[np.int_]
    camera: Camera
    seed: int

    @property
    def line(self) -> list[float]:
        """A counting line across both lanes, in pixels."""
        return self.camera.project([[_COUNT, -5, 0], [_COUNT, 10, 0]]).round().ravel().tolist()

    @property
    def stop_line(self) -> list[float]:
        """The stop line of the near lane, in pixels."""
        return self.camera.project([[_STOP, -5, 0], [_STOP, 0, 0]]).round().ravel().tolist()

    @property
    def ground(self) -> Homography:
        """The map to metres, from four marks on the kerbs."""
        marks = np.array(list(product([-10, 10], [-5, 5], [0])))
        return Homography.fit(self.camera.project(marks), marks[:, :2])

    @property
    def crossings(self) -> pd.DataFrame:
        """The true ``time``, ``direction`` and ``speed_kmh`` of each car at the counting line."""
        rows = []
        for front, heading in zip(self.fronts.T, self.headings, strict=True):
            if step := int(np.argmax(front - _LENGTH / 2 > heading * _COUNT)):
                speed = 3.6 * (front[step] - front[step - 1]) / _STEP
                rows.append((step * _STEP, "right" if heading > 0 else "left", speed))
        return pd.DataFrame(sorted(rows), columns=["time", "direction", "speed_kmh"])

    @property
    def queue(self) -> NDArray[np.int_]:
        """How many cars in view are below walking pace behind the stop line, at each whole second."""
        is_slow = np.gradient(self.fronts, _STEP, axis=0) < 1.1
        waits = is_slow & (self.headings > 0) & (self.fronts <= _STOP) & (self.fronts > -20)
        return waits[:: round(1 / _STEP)].sum(axis=1)

    def film(self, path: str | Path, *, rate: float = 10) -> Video:
        """Write the street as a video, and open it."""
        write_video(path, self.frames(np.arange(0, len(self.fronts) * _STEP, 1 / rate)), loss=23)
        return Video(path)

    def frames(self, times: Iterable[float], *, swing: float = 0.25) -> Iterator[tuple[float, Picture]]:
        """Draw the street at these times, with noise and an exposure that varies by the share ``swing``."""
        rng = np.random.default_rng(self.seed)
        road, sensor = self._road(rng), Sensor(self.camera.size, 2, rng)
        for time in times:
            picture = road.copy()
            step, share = divmod(min(time / _STEP, len(self.fronts) - 1.001), 1)
            centres = np.array([1 - share, share]) @ self.fronts[int(step) : int(step) + 2] - _LENGTH / 2
            seen = np.flatnonzero(abs(centres) < _ENTRY - 3)
            for car in sorted(seen, key=lambda car: (self.headings[car], -abs(centres[car]))):
                heading = self.headings[car]
                self._car(picture, heading * centres[car], -heading * _LANE, _PAINTS[car % len(_PAINTS)])
            self._block(
                picture, _STOP, -6, (0.7, 0.7), (0, 0), (225, 40, 30) if _is_red(time) else (60, 220, 90)
            )
            yield time, sensor.record(picture, 0.95 + swing * np.sin(time / 2.3) * np.sin(time / 5.1))

    def _road(self, rng: np.random.Generator) -> Picture:
        road = mottled(self.camera.size, (112, 146, 92), 5, rng)
        self._block(road, 0, 0, (140, 13), (0, 0), (176, 172, 164))
        self._block(road, 0, 0, (140, 10), (0, 0), (104, 106, 110))
        for along in range(-60, 60, 6):
            self._block(road, along, 0, (3, 0.15), (0, 0), (205, 205, 205))
        self._block(road, _STOP, -_LANE, (0.3, 4.8), (0, 0), (205, 205, 205))
        return road

    def _car(self, picture: Picture, along: float, across: float, paint: Colour) -> None:
        self._block(picture, along, across, (_LENGTH, 1.8), (0, 0.25), (30, 30, 32))
        self._block(picture, along, across, (_LENGTH, 1.8), (0.25, 0.9), paint)
        self._block(picture, along, across, (2.4, 1.5), (0.9, 1.4), (45, 60, 75))
        self._block(picture, along, across, (1.8, 1.4), (1.4, 1.4), paint)

    def _block(
        self, picture: Picture, x: float, y: float, size: tuple[float, float], heights: tuple, colour: Colour
    ) -> None:
        sides = [(middle - side / 2, middle + side / 2) for middle, side in zip((x, y), size, strict=True)]
        self.camera.paint(picture, list(product(*sides, heights)), colour)


def simulate_street(
    *,
    seconds: float = 45,
    height: float = 20,
    size: tuple[int, int] = (640, 240),
    rng: int | np.random.Generator,
) -> Street:
    """Simulate two lanes, seen by a camera ``height`` metres up and 16 metres from the middle of the road."""
    generator = np.random.default_rng(rng)
    arrivals = np.cumsum(generator.uniform(2.5, 6, (2, int(seconds / 2.5))), axis=1) - 2.5
    # The last cars arrive in time to cross, so that the truth does not hang on the final frame.
    lanes = [times[times < seconds - 8] for times in arrivals]
    fronts = np.hstack([_drive(times, seconds, lane == 0, generator) for lane, times in enumerate(lanes)])
    camera = Camera([0, -16, height], [0, 0, 0], 46, size)
    return Street(fronts, np.repeat([1, -1], list(map(len, lanes))), camera, int(generator.integers(2**32)))


def write_example(folder: Path) -> None:
    """Write a simulated video, its marks, its true crossings, and its vehicles as a detector's boxes."""
    from restudy.methods.vision.traffic.following import follow_vehicles

    street = simulate_street(rng=0)
    tracks = follow_vehicles(street.film(folder / "video.mp4")).tracks
    marks = np.hstack([street.ground.pixels.round(1), street.ground.metres])
    write_table(pd.DataFrame(marks, columns=["x", "y", "along", "across"]), folder / "marks.csv")
    write_table(street.crossings[["time", "direction"]].round(1), folder / "labels.csv")
    rows = np.vstack([np.column_stack([track.times, track.boxes]) for track in tracks]).round(2)
    boxes = pd.DataFrame(rows, columns=["time", "left", "top", "right", "bottom"])
    write_table(boxes.sort_values("time", kind="stable"), folder / "boxes.csv")


def _is_red(time: float) -> bool:
    return _RED[0] <= time % _CYCLE < _RED[1]


def _drive(arrivals: NDArray, seconds: float, has_light: bool, rng: np.random.Generator) -> NDArray:
    """Each car goes as fast as it likes, if it could still brake for the car ahead and for the light."""
    wish = rng.uniform(8, 15, len(arrivals))
    front, speed = np.full(len(arrivals), -float(_ENTRY)), wish.copy()
    fronts = []
    for time in np.arange(0, seconds, _STEP):
        ahead = np.append(np.inf, front[:-1] + speed[:-1] ** 2 / 8 - _LENGTH - _GAP)
        room = ahead[: len(front)] - front
        if has_light and _is_red(time):
            to_light = _STOP - 0.5 - front
            room = np.where(speed**2 / 10 < to_light + 0.3, np.minimum(room, to_light), room)
        safe = np.sqrt(16 + 8 * np.maximum(room, 0)) - 4  # after a second's reaction, at 4 m/s²
        speed = np.where(arrivals <= time, np.minimum.reduce([wish, speed + 2.5 * _STEP, safe]), wish)
        front = front + speed * _STEP * (arrivals <= time)
        fronts.append(front)
    return np.array(fronts)
