"""From video to landing, beside OpenCV decoding it and subtracting the background, and nothing more."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.timing import Comparison, compare
from restudy.methods.vision import ski_jump
from restudy.toolkit.video import Video


def ours(path: Path) -> ski_jump.Landing:
    return ski_jump.find_landings(Video(path))[0]


def bare_subtraction(path: Path, kept: int) -> np.ndarray:
    """Return the mask of one frame."""
    capture, subtractor, number = cv2.VideoCapture(str(path)), cv2.createBackgroundSubtractorMOG2(5), 0
    while (picture := capture.read()[1]) is not None:
        mask = subtractor.apply(picture)
        if number == kept:
            found = mask
        number += 1
    return found


def comparisons() -> Iterator[Comparison]:
    with TemporaryDirectory() as folder:
        for width, rate in ((640, 100), (1920, 50)):
            path = Path(folder, "jump.mp4")
            ski_jump.simulate_jump(width=width, rng=0).film(path, rate=rate)
            landing = ours(path)
            theirs = partial(bare_subtraction, path, landing.frame)
            # The peer names no landing, but its mask must show the jumper where we put the feet.
            (x, y), reach = landing.place.astype(int), width // 40
            assert (theirs()[y - reach : y + reach, x - reach : x + reach] > 0).mean() > 0.05
            size = f"{round(1.4 * rate)} frames of {width} by {width * 9 // 16}"
            run = {"ours": partial(ours, path), "theirs": theirs}
            yield compare("Landing from video", size, "OpenCV, decoding and MOG2", **run, warm_up=False)
