"""Tell what moves from what stays, while the camera changes its exposure."""

from collections.abc import Iterable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.toolkit.video import Picture, Video

_UPDATE_SECONDS = 0.25
_SAMPLES_ACROSS = 32
_NOISE_MULTIPLE = 5
_LEARNING_SECONDS = 120
_DEEPEST_SHADE, _SKY_TINT = 0.5, 0.25


class Background:
    """The empty scene: the median of some pictures, which then follows slow changes.

    Parameters
    ----------
    pictures
        Pictures spread over a time in which every part of the scene is more often empty than not.
    contrast
        How many of 255 levels a pixel must differ by, in any colour, to count as moving. Noise raises it.
    drift
        The levels a second by which the background may follow the picture.
    """

    def __init__(self, pictures: Sequence[Picture], *, contrast: float = 20, drift: float = 8) -> None:
        self.contrast, self.drift = contrast, drift
        self._stride = max(1, max(pictures[0].shape) // _SAMPLES_ACROSS)
        usual = _median([self._sample(picture) for picture in pictures])
        levelled = [_expose(picture, 1 / _gains(self._sample(picture), usual)) for picture in pictures]
        #: The empty scene, at the usual exposure.
        self.picture: Picture = _median(levelled)
        self._updated: float | None = None

    def subtract(self, time: float, picture: Picture, *, held: Iterable[ArrayLike] = ()) -> NDArray[np.uint8]:
        """Return a mask that is 255 where something moves. Nothing is learnt inside the ``held`` boxes."""
        gains = _gains(self._sample(picture), self._sample(self.picture))
        red, green, blue = cv2.split(cv2.absdiff(picture, _expose(self.picture, gains)))
        difference = cv2.blur(cv2.max(cv2.max(red, green), blue), (3, 3))
        # The lower quartile measures the noise even where most of the picture is traffic.
        sample = np.sort(difference[:: self._stride, :: self._stride], axis=None)
        least = max(self.contrast, _NOISE_MULTIPLE * int(sample[sample.size // 4]))
        if self._updated is None:
            self._updated = time
        elif time - self._updated >= _UPDATE_SECONDS:
            self._follow(_expose(picture, 1 / gains), round(self.drift * (time - self._updated)), held)
            self._updated = time
        return np.asarray(cv2.threshold(difference, least, 255, cv2.THRESH_BINARY)[1], np.uint8)

    def without_shadows(self, mask: NDArray[np.uint8], picture: Picture) -> NDArray[np.uint8]:
        """Clear from a mask what is only the background in shade: dimmed by up to half, in all colours alike.

        The tolerance of colour lets a shadow be as blue as the sky makes it.
        """
        moving = cv2.findNonZero(mask)
        if moving is None:
            return mask
        columns, rows = np.asarray(moving, np.intp).reshape(-1, 2).T
        gains = _gains(self._sample(picture), self._sample(self.picture))
        light = (picture[rows, columns] + 1.0) / (self.picture[rows, columns] * gains + 1.0)
        is_shade = (
            (light.mean(axis=1) > _DEEPEST_SHADE)
            & (light.max(axis=1) < 1.1)
            & (np.ptp(light, axis=1) < _SKY_TINT)
        )
        cleared = mask.copy()
        cleared[rows[is_shade], columns[is_shade]] = 0
        return cleared

    def _sample(self, picture: Picture) -> Picture:
        return picture[:: self._stride, :: self._stride].reshape(-1, 3)

    def _follow(self, picture: Any, step: int, held: Iterable[ArrayLike]) -> None:
        """Move each pixel at most a step towards the picture, which makes a running median."""
        old, steps = self.picture, np.full_like(picture, min(step, 255))
        new = cv2.min(cv2.max(picture, cv2.subtract(old, steps)), cv2.add(old, steps))
        for box in held:
            left, top, right, bottom = np.maximum(np.add(box, [-2, -2, 3, 3]), 0).astype(int)
            new[top:bottom, left:right] = old[top:bottom, left:right]
        self.picture = np.asarray(new, np.uint8)


def spread_pictures(video: Video, count: int, *, longest: int) -> list[Picture]:
    """Return about ``count`` pictures from all over the first two minutes, to learn a background from."""
    span = min(video.seconds or _LEARNING_SECONDS, _LEARNING_SECONDS)
    return [frame.rgb() for frame in video.frames(longest=longest, stop=span, gap=span / count)]


def find_blobs(
    mask: NDArray[np.uint8], *, least_area: float, bridge: int = 3
) -> tuple[NDArray, list[NDArray]]:
    """Return the box and outline of each patch of a mask, once gaps under ``bridge`` pixels are closed."""
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((bridge, bridge), np.uint8))
    outlines = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    kept = [outline[:, 0] for outline in outlines if cv2.contourArea(outline) >= least_area]
    boxes = np.array([cv2.boundingRect(outline) for outline in kept], float).reshape(-1, 4)
    boxes[:, 2:] += boxes[:, :2]
    return boxes, kept


def _median(arrays: Sequence[NDArray]) -> NDArray:
    """Bubble the larger half out, whole arrays at a time, which beats sorting each pixel's few values."""
    rest = list(arrays)
    for _ in range((len(arrays) + 1) // 2):
        largest = rest.pop()
        for place, other in enumerate(rest):
            rest[place], largest = np.minimum(other, largest), np.maximum(other, largest)
    return largest


def _gains(sample: Picture, reference: Picture) -> NDArray[np.float64]:
    """Return by how much each colour is brighter than in the reference, at most pixels."""
    return np.sort((sample + 1.0) / (reference + 1.0), axis=0)[len(sample) // 2]


def _expose(picture: Picture, gains: NDArray[np.float64]) -> Any:
    is_unchanged = abs(gains - 1).max() < 0.01
    return picture if is_unchanged else cv2.transform(picture, np.diag(gains))
