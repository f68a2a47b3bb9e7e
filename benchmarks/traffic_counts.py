"""Tracking and counting beside supervision, and the whole pass beside OpenCV's background subtractor."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import pandas as pd
import supervision

from benchmarks.timing import Comparison, compare
from restudy.methods.vision import traffic
from restudy.toolkit.video import Video, write_video

LINE = [300, 0, 300, 400]


def lanes_of_boxes(seconds: int) -> pd.DataFrame:
    """A vehicle every two seconds in each of six lanes, at 25 frames a second."""
    rng, steps, vehicles = np.random.default_rng(0), np.arange(140), []
    for lane in range(6):
        for first in range(lane, 25 * seconds - len(steps), 50):
            left = 4 * steps[:: (-1) ** lane] + rng.normal(0, 0.5, len(steps))
            box = {"left": left, "top": 60 * lane, "right": left + 70, "bottom": 60 * lane + 40}
            vehicles.append(pd.DataFrame({"time": (first + steps) / 25} | box))
    return pd.concat(vehicles).sort_values("time")


def count_with_supervision(frames: list[np.ndarray], line: list[float], rate: int) -> int:
    tracker = supervision.ByteTrack(frame_rate=rate)
    ends = supervision.Point(*line[:2]), supervision.Point(*line[2:])
    zone = supervision.LineZone(*ends, triggering_anchors=[supervision.Position.CENTER])
    for boxes in frames:
        found = supervision.Detections(
            boxes, confidence=np.ones(len(boxes)), class_id=np.zeros(len(boxes), int)
        )
        zone.trigger(tracker.update_with_detections(found))
    return zone.in_count + zone.out_count


def count_with_opencv(path: Path, line: list[float]) -> int:
    """The usual recipe, on pictures of the size that ours works at."""
    capture, subtractor, frames = cv2.VideoCapture(str(path)), cv2.createBackgroundSubtractorMOG2(), []
    while (picture := capture.read()[1]) is not None:
        mask = subtractor.apply(cv2.resize(picture, (384, 144)))
        outlines = cv2.findContours((mask == 255).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[
            0
        ]
        boxes = np.reshape([cv2.boundingRect(o) for o in outlines if cv2.contourArea(o) > 92], (-1, 4)) / 0.6
        frames.append(np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]]))
    return count_with_supervision(frames, line, 15)


def count_boxes(boxes: pd.DataFrame) -> int:
    return len(traffic.find_crossings(traffic.follow_boxes(boxes), LINE))


def count_video(path: Path, line: list[float]) -> int:
    return len(traffic.find_crossings(traffic.follow_vehicles(Video(path)), line))


def comparisons() -> Iterator[Comparison]:
    for seconds in (15, 90):
        boxes = lanes_of_boxes(seconds)
        frames = [rows.to_numpy()[:, 1:] for _, rows in boxes.groupby("time")]
        ours, theirs = partial(count_boxes, boxes), partial(count_with_supervision, frames, LINE, 25)
        assert ours() == theirs() > 0
        size = f"{len(boxes):,} boxes"
        yield compare(
            "Track and count", size, "supervision", ours=ours, theirs=theirs, repeats=1, warm_up=False
        )

    # The usual recipe miscounts under a changing exposure and in a queue, so it is spared both.
    street = traffic.simulate_street(rng=0)
    line = street.camera.project([[10, 0.5, 0], [10, 10, 0]]).ravel().tolist()
    with TemporaryDirectory() as folder:
        path = Path(folder, "street.mp4")
        write_video(path, street.frames(np.arange(0, 45, 1 / 15), swing=0), loss=23)
        ours, theirs = partial(count_video, path, line), partial(count_with_opencv, path, line)
        assert ours() == theirs() > 0, (ours(), theirs())
        yield compare(
            "Count from video", "675 frames", "OpenCV's MOG2 and supervision", ours=ours, theirs=theirs
        )
