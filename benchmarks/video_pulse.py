"""A heart rate from a video, beside OpenCV merely decoding it, and beside the usual OpenCV recipe."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.timing import Comparison, compare
from restudy.methods.vision import pulse
from restudy.methods.vision.pulse.waves import pos, tidy
from restudy.toolkit.video import Video, write_video

CASCADE = cv2.CascadeClassifier(cv2.data.haarcascades + "haarcascade_frontalface_alt2.xml")


def pictures(path: Path) -> Iterator[np.ndarray]:
    capture = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    while (picture := capture.read()[1]) is not None:
        yield picture


def decode(path: Path) -> int:
    return sum(1 for _ in pictures(path))


def rate_of(traces: pulse.Traces) -> float:
    return pulse.heart_rate(tidy(pos(traces.colour), traces.seen)).bpm


def ours(path: Path) -> float:
    return rate_of(pulse.trace_face(Video(path), motion=False))


def usual_recipe(path: Path) -> float:
    """Look for the face once a second, where the paper looks in every frame, and average its skin."""
    colours = []
    for number, picture in enumerate(pictures(path)):
        if number % 30 == 0:
            x, y, side, _ = CASCADE.detectMultiScale(
                cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), minSize=(80, 80)
            )[0]
        face = picture[y : y + side, x : x + side]
        skin = cv2.inRange(cv2.cvtColor(face, cv2.COLOR_BGR2YCrCb), (0, 133, 77), (255, 173, 127))
        colours.append(cv2.mean(face, skin)[2::-1])
    return rate_of(
        pulse.Traces.from_frames(path.name, np.arange(len(colours)) / 30, colour=np.array(colours))
    )


def comparisons() -> Iterator[Comparison]:
    with TemporaryDirectory() as folder:
        for seconds, width in ((12, 320), (20, 640)):
            path, size = Path(folder, "face.mp4"), f"{seconds} s, {width} pixels wide"
            sitter = pulse.simulate_sitter(bpm=75, depth=0.01, rng=0)
            write_video(path, sitter.frames(np.arange(30 * seconds) / 30, width))
            assert abs(ours(path) - usual_recipe(path)) <= 1 and decode(path) == 30 * seconds
            for peer, theirs in (
                ("OpenCV, decoding alone", decode),
                ("OpenCV, with a skin mean", usual_recipe),
            ):
                run = {"ours": partial(ours, path), "theirs": partial(theirs, path)}
                yield compare("Heart rate from video", size, peer, **run, warm_up=False)
