"""One pass over a video: find the face, keep up with it, and note its colour and its nodding."""

import math
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.vision.pulse.skin import Planes, Skin, rgb_moments
from restudy.methods.vision.pulse.traces import Traces
from restudy.toolkit.video import Video

WORKING_SIDE = 640
_CHECK_SECONDS = 1
_GIVE_UP_SECONDS = 60
_SLACK = 0.12  # of the face's width: a box that jitters would add more noise than a box that lags
_PATCH = 64
_POINTS = 12


class Box(NamedTuple):
    """A square in even pixels, so that it cuts all three planes alike."""

    left: int
    top: int
    side: int

    def cut(self, planes: Planes) -> Planes:
        left, top, side = self
        half = np.s_[top // 2 : (top + side) // 2, left // 2 : (left + side) // 2]
        return [planes[0][top : top + side, left : left + side], planes[1][half], planes[2][half]]


def trace_face(video: Video, *, skin: str = "thresholds", motion: bool = True) -> Traces:
    """Follow the largest face, which must look at the camera. No pictures are kept.

    Parameters
    ----------
    skin
        How skin is told: by ``thresholds`` on colour, or by an ``svm`` fitted to the forehead.
    motion
        Whether to follow points of the face too, which only the motion method needs.
    """
    follower, times, sums, gains, steps = _Follower(skin), [], [], [], []
    for frame in video.frames(longest=WORKING_SIDE, label=f"Reading {video.name}"):
        planes = frame.ycbcr()
        if (found := follower.measure(frame.time, planes)) is not None:
            times.append(frame.time)
            sums.append(found)
            gains.append(follower.gain)
            if motion:
                steps.append(follower.nod(planes))
        elif not times and frame.time > _GIVE_UP_SECONDS:
            break
    if not times:
        raise InputError(f"{video.name}: {follower.problem}")
    (colour, spread), gain = rgb_moments(np.array(sums)), np.array(gains)
    traces = {"colour": colour * gain, "spread": spread * gain[:, None] * gain[..., None]}
    if motion:
        traces["heights"] = np.cumsum(steps, axis=0, dtype=float)
    return Traces.from_frames(f"The face in {video.name}", np.array(times), **traces)


def find_face(luma: NDArray[np.uint8], near: Box | None = None) -> Box | None:
    """Return the largest face by a Haar cascade: anywhere, or quickly, about where one was."""
    left = top = 0
    if near:
        left, top = max(0, near.left - near.side // 3), max(0, near.top - near.side // 3)
        luma = luma[top : near.top + near.side * 4 // 3, left : near.left + near.side * 4 // 3]
    # The cascade needs a face of 20 pixels. A small copy is quick, and holds any large face.
    for scale in [30 / near.side] if near else [side / max(luma.shape) for side in (120, 320)]:
        small = cv2.resize(luma, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        limits = {"minSize": (24, 24), "maxSize": (38, 38)} if near else {}
        if len(faces := _cascade().detectMultiScale(small, 1.1, 3, **limits)):
            x, y, side, _ = np.divide(max(faces.tolist(), key=lambda face: (face[2], face)), scale)
            side = min(side, luma.shape[1] - x, luma.shape[0] - y)
            return Box(*(int(value) // 2 * 2 for value in (left + x, top + y, side)))
    return None


@cache
def _cascade() -> Any:
    return cv2.CascadeClassifier(cv2.data.haarcascades + "haarcascade_frontalface_alt2.xml")  # type: ignore[attr-defined]


class _Follower:
    """The face's box and skin, from frame to frame."""

    box: Box
    skin: Skin

    def __init__(self, rule: str) -> None:
        self.rule, self.due, self.pixels, self.gain = rule, 0.0, 0.0, np.ones(3)
        self.problem = "no face was found in the first minute. It must be upright, lit and facing the camera."
        self.last: NDArray | None = None
        self.patch: NDArray | None = None
        self.is_lost = True

    def measure(self, time: float, planes: Planes) -> NDArray | None:
        """Return the skin's sums, or None while there is no face."""
        sums = self.skin.sums(self.box.cut(planes)) if self.pixels else None
        self.is_lost = self.is_lost or sums is None or sums[0, 0] < self.pixels / 2
        if not self.is_lost:
            self.last = sums
        if time >= self.due:
            self.due = time + _CHECK_SECONDS
            box = find_face(planes[0], None if self.is_lost else self.box)
            if box and (self.is_lost or math.dist(box, self.box) > _SLACK * box.side):
                self._move(box, planes)
        return None if self.is_lost else self.last

    def nod(self, planes: Planes) -> NDArray[np.float32]:
        """Return how far each point has dropped since the last frame, by the Lucas-Kanade method."""
        before: Any = self.patch
        self.patch = cv2.resize(self.box.cut(planes)[0], (_PATCH, _PATCH))
        if before is None:
            corners = cv2.goodFeaturesToTrack(self.patch[8:-8, 8:-8], _POINTS, 0.01, 5)
            self.points: Any = np.resize(
                np.float32(_PATCH / 2) if corners is None else corners + 8, (_POINTS, 1, 2)
            )
            return np.zeros(_POINTS, np.float32)
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            before, self.patch, self.points, self.points.copy(), winSize=(11, 11), maxLevel=0
        )
        return (moved - self.points)[:, 0, 1] * found[:, 0]

    def _move(self, box: Box, planes: Planes) -> None:
        face = box.cut(planes)
        if max(abs(plane.astype(int) - 128).max() for plane in face[1:]) <= 2:
            self.problem = "the picture is grey, and the pulse is read from colour."
            return
        skin = Skin(face, self.rule)
        if not skin.is_found:
            self.problem = "the face lacks the usual colour of skin. Film in white light, or try skin=svm."
            return
        sums = skin.sums(face)
        if self.last is not None:  # another box has another mean colour, and the step would pass for a beat
            self.gain = self.gain * rgb_moments(self.last)[0] / rgb_moments(sums)[0]
        self.box, self.skin, self.last, self.pixels = box, skin, sums, sums[0, 0]
        self.patch, self.is_lost = None, False
