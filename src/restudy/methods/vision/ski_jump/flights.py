"""From a video to the path of the jumper's feet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.vision.motion import Background, Tracker, find_blobs, spread_pictures
from restudy.toolkit.video import Picture, Video

WORKING_SIDE = 640
# These five are shares of the picture's longer side.
_SMALLEST = 0.006
_SOLID = 0.02
_LEAST_REACH = 0.06
_LEAST_TRAVEL = 0.2
_MAX_CAMERA_SHIFT = 0.005
_BACKGROUND_PICTURES = 7
_LEAST_CORNERS = 20
_SHORTEST_SKI, _SKI_THICKNESS = 10, 3  # pixels


@dataclass(frozen=True)
class Flight:
    """One object's way through the picture: for each sighting its frame, time, box and feet, in pixels."""

    frames: NDArray[np.intp]
    times: NDArray[np.float64]
    boxes: NDArray[np.float64]
    feet: NDArray[np.float64]


def follow_flights(video: Video, *, contrast: float = 20) -> list[Flight]:
    """Track everything that crosses a fifth of the picture, and refuse a camera that moves.

    The feet are the middle of the skis, which are the longest straight edge under the outline. Something
    with no such edge stands on its lowest point.
    """
    pictures = spread_pictures(video, _BACKGROUND_PICTURES, longest=WORKING_SIDE)
    side = max(pictures[0].shape)
    if camera_shift(pictures) > _MAX_CAMERA_SHIFT * side:
        raise InputError(f"The camera moves in {video.name}, so its marks would not stay put. Use a tripod.")
    background, times, feet = Background(pictures, contrast=contrast), [], []
    tracker = Tracker(patience=0.3, least_reach=_LEAST_REACH * side)
    for frame in video.frames(longest=WORKING_SIDE, label=f"Watching {video.name}"):
        picture = frame.rgb()
        mask = background.subtract(frame.time, picture)
        # Something faint or only a few pixels wide looks like a shadow itself, and is followed whole.
        if cv2.countNonZero(solid := background.without_shadows(mask, picture)) > (_SOLID * side) ** 2:
            mask = solid
        boxes, outlines = find_blobs(mask, least_area=(_SMALLEST * side) ** 2)
        tracker.update(frame.time, boxes)
        times.append(frame.time)
        feet.append(np.array(list(map(_feet, boxes.tolist(), outlines))))
    reduced, flights = video.reduced(WORKING_SIDE), []
    scale = np.divide(video.size, reduced)
    for track in tracker.tracks():
        whole = track.is_whole(reduced)
        if whole.any() and np.ptp(track.centres[whole, 0]) > _LEAST_TRAVEL * side:
            frames = np.searchsorted(times, track.times[whole])
            places = [feet[frame][source] for frame, source in zip(frames, track.sources[whole], strict=True)]
            boxes = track.boxes[whole] * np.tile(scale, 2)
            flights.append(Flight(frames, track.times[whole], boxes, np.array(places) * scale))
    return flights


def follow_largest_contour(video: Video, *, history: int = 5) -> Flight:
    """Follow the paper's recipe: blur, subtract a background of ``history`` frames, take the largest patch.

    The feet are the middle of the box's lower edge. Boxes far smaller than the largest are not the jumper.
    """
    subtractor, rows = cv2.createBackgroundSubtractorMOG2(history, detectShadows=False), []
    for number, frame in enumerate(video.frames(longest=WORKING_SIDE)):
        mask = np.asarray(subtractor.apply(cv2.GaussianBlur(frame.rgb(), (5, 5), 0)), np.uint8)
        boxes, outlines = find_blobs(mask, least_area=1)
        if outlines:
            areas = [cv2.contourArea(outline) for outline in outlines]
            box = boxes[np.argmax(areas)]
            if (box[:2] > 0).all() and (box[2:] < mask.shape[::-1]).all():
                rows.append((number, frame.time, max(areas), *box * video.size[0] / mask.shape[1]))
    if not rows:
        raise InputError(f"Nothing moves in {video.name}.")
    table = np.array(rows)
    table = table[table[:, 2] > np.quantile(table[:, 2], 0.9) / 3]
    feet = np.column_stack([table[:, [3, 5]].mean(axis=1), table[:, 6]])
    return Flight(table[:, 0].astype(np.intp), table[:, 1], table[:, 3:], feet)


def camera_shift(pictures: list[Picture]) -> float:
    """Return how many pixels the scenery strays over these pictures. A blank scene gives 0."""
    shifts = [np.zeros(2)]
    for before, after in pairwise(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) for picture in pictures):
        # Corners far apart, so that few of them can be on the jumper.
        corners = cv2.goodFeaturesToTrack(before[::2, ::2].copy(), 60, 0.005, max(before.shape) / 50)
        if corners is not None and len(corners) >= _LEAST_CORNERS:
            moved = cv2.calcOpticalFlowPyrLK(before, after, 2 * corners, corners.copy(), maxLevel=4)[0]
            moves = (moved - 2 * corners)[:, 0]
            # Something large may carry most corners along, but only a moving camera carries them all.
            if np.mean(abs(moves).max(axis=1) < 0.5) < 0.2:
                shifts.append(np.median(moves, axis=0))
    return float(np.ptp(np.cumsum(shifts, axis=0), axis=0).max())


def _feet(box: list[float], outline: NDArray) -> Sequence[float]:
    lowest = (box[0] + box[2]) / 2, box[3] - 1
    if box[2] - box[0] <= _SHORTEST_SKI:
        return lowest
    # Going round this way, the edges of the hull that face down run to the right.
    hull = cv2.convexHull(outline, clockwise=True)[:, 0] + (0.5, 0)
    edges = np.vstack([hull[1:], hull[:1]]) - hull
    if edges[:, 0].max() >= _SHORTEST_SKI:
        under = edges[:, 0].argmax()
        # Pixels break a straight edge into several, so all that lies close to it is ski.
        along = edges[under] / np.linalg.norm(edges[under])
        skis = hull[abs((hull - hull[under]) @ (along[1], -along[0])) <= _SKI_THICKNESS]
        reach = (skis - hull[under]) @ along
        return hull[under] + along * (reach.min() + reach.max()) / 2
    return lowest
